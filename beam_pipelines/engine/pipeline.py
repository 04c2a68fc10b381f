"""What a pipeline's file declares."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

import pyarrow as pa

from discosplit.beam_pipelines.engine.output import Output
from discosplit.beam_pipelines.engine.sources import Source
from discosplit.beam_pipelines.engine.work import Unit
from discosplit.beam_pipelines.options import Options
from discosplit.cutter.parse import model
from discosplit.dataset.decisions import Decision
from discosplit.dataset.emptiness import misreading
from discosplit.dataset.manifest import Manifest, Shard
from discosplit.io.storage import Location
from discosplit.version import VERSION


@dataclass(frozen=True)
class Decided:
    """A unit after `decide`. Rows are numbered as `process` gave their keys."""

    unit: Unit
    keys: pa.Table  # of the rows that remain, each with its `row`
    dropped: Mapping[int, str]  # the reason, by row
    folder: Location
    pieces: Sequence[Shard]  # what `process` wrote, by paths within `folder`
    proposals: Location


@dataclass(frozen=True, kw_only=True)
class Pipeline:
    """The stages: fetch (per file), process (per unit), decide (per partition), and then select.

    Packing and committing are the same for all. It is pickled to the workers.
    """

    options: Options
    rule_hash: str
    counted: str = "rows"  # what the manifest's `counts` count
    spacy_model: str = ""  # if it parses
    libraries: Sequence[str] = ()  # whose versions also decide the rows

    fetch: Source
    process: Callable[[Iterator[Any], Output], None]  # takes what `fetch` reads
    decide: Sequence[Decision] = ()
    select: Callable[[Decided, Output], None] | None = None
    # By config: reading stops once there are this many distinct rows.
    enough: Mapping[str, int] = field(default_factory=dict)
    refusal: Callable[[Manifest], str] = misreading  # why the result must not be committed

    def versions(self) -> dict[str, str]:
        of_parser = ["spacy", "lemminflect", "onnxruntime"] * bool(self.spacy_model)
        libraries = ["pyarrow", *of_parser, *self.libraries]
        versions = {"discosplit": VERSION} | {name: version(name) for name in libraries}
        for name in (self.spacy_model, model.ENCODER) if self.spacy_model else ():
            versions[name] = model.model_version(name)
        return versions
