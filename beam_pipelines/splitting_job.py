"""What the four splitting pipelines share: the lexicon and the spaCy model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any

from discosplit.beam_pipelines.job import Job
from discosplit.beam_pipelines.workspace import UnitWriter, Workspace
from discosplit.splitting.lexicon import load_lexicon
from discosplit.splitting.tree import RELATIONS
from discosplit.syntax import model


@dataclass(kw_only=True)
class SplittingJob(Job):
    unit_bytes = 512 << 10
    rules: str = "curated"

    def __post_init__(self) -> None:
        self.lexicon = load_lexicon(self.rules)
        self.rule_hash = self.lexicon.hash

    @property
    def needs_model(self) -> bool:
        return True

    @property
    def warm_up(self) -> Callable[[], object]:
        return partial(model.parse, []) if self.needs_model and model.find_model() else int

    def versions(self) -> dict[str, str]:
        if not self.needs_model:
            return super().versions()
        return super().versions() | {"spacy": version("spacy"), model.NAME: model.model_version()}

    def ship(self, work: Workspace) -> None:
        if self.needs_model:
            model.ship_model(work.path("model.zip"))

    def receive(self, work: Workspace) -> None:
        if self.needs_model:
            model.receive_model(work.path("model.zip"))


def write_rows(out: UnitWriter, config: str, split: str, rows: list[dict[str, Any]]) -> None:
    """Write rows, and count them by relation as the paper's Table 3 does."""
    out.write_dicts(config, split, rows)
    counts = out.statistics[f"{config}_relations"]
    counts.update(dict.fromkeys(RELATIONS, 0))
    counts.update(row["relation"] for row in rows if row["relation"])
