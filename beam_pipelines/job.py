"""What a pipeline declares, and the units that it works on."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from importlib.metadata import version
from pathlib import PurePath
from typing import Any, ClassVar

from discosplit.beam_pipelines.workspace import DEMO, Record, Unit, UnitWriter, Workspace
from discosplit.io import parts, storage
from discosplit.io.files import TABLE_SUFFIXES, InputFile, find_inputs, is_compressed, split_of
from discosplit.io.layout import Columns, read_layout
from discosplit.io.tables import Batch
from discosplit.version import VERSION

_CHUNK_ROWS = 1000


@dataclass(kw_only=True)
class Job(ABC):
    """A pipeline's logic. Its fields are the command's options; it is pickled to the workers.

    A run plans units, calls `process` on each, `select` once, and then `write` on each.
    """

    name: ClassVar[str]
    columns: ClassVar[Columns]
    unit_bytes: ClassVar[int]
    counted: ClassVar[str] = "rows"  # what the manifest's `counts` count
    suffixes: ClassVar[tuple[str, ...]] = TABLE_SUFFIXES

    input: Sequence[str] = ()
    seed: int = 0
    rules: str
    rule_hash: str = field(init=False, default="")

    @property
    def is_demo(self) -> bool:
        return not self.input

    @property
    def source(self) -> str:
        """Whose licence the card states."""
        return "other"

    @property
    def has_waves(self) -> bool:
        return False

    @property
    def warm_up(self) -> Callable[[], object]:
        """What a local worker does before its first unit. A failure here is ignored."""
        return int

    def default_workers(self) -> int:
        """The cores, unless the input is too small to repay starting workers."""
        size = sum(
            storage.size(file.path) * (4 if is_compressed(file.path) else 1) for file in self.files
        )
        return 1 if size <= self.unit_bytes else cores()

    @cached_property
    def files(self) -> list[InputFile]:
        return self.find_files(self.input or [str(DEMO / self.name)])

    def find_files(self, inputs: Sequence[str]) -> list[InputFile]:
        return find_inputs(inputs, self.suffixes)

    def versions(self) -> dict[str, str]:
        return {"discosplit": VERSION, "pyarrow": version("pyarrow")}

    def describe(self) -> dict[str, Any]:
        """Everything that decides the rows. It heads the manifest, and its hash names the run."""
        options = {f.name: getattr(self, f.name) for f in fields(self) if f.init}
        options["input"] = [_without_folder(given) for given in self.input]
        options["rules"] = _without_folder(self.rules)
        return {
            "pipeline": self.name,
            "source": "demo" if self.is_demo else self.source,
            "options": options,
            "inputs": [file.describe() | {"split": self.split_of(file)} for file in self.files],
            "rule_hash": self.rule_hash,
            "versions": self.versions(),
        }

    def split_of(self, file: InputFile) -> str:
        return split_of(file.path)

    def plan(self, work: Workspace) -> Iterator[list[Unit]]:
        """Waves of units. With `has_waves`, each is processed before the next is asked for."""
        units: list[Unit] = []
        for index, file in enumerate(self.files):
            units += self.plan_file(work, f"{index:05d}", file)
        yield units

    def plan_file(self, work: Workspace, key: str, file: InputFile) -> list[Unit]:
        return self.plan_table(work, key, file.path, file.path, self.split_of(file))

    def plan_table(self, work: Workspace, key: str, path: str, name: str, split: str) -> list[Unit]:
        layout = read_layout(work.shared(path, key), self.columns)
        parts.require_usable_row(layout, self.clean, name)
        found = parts.cut(layout, self.unit_bytes, work.path("staged", key))
        return units_of(key, name, split, found)

    def clean(self, batch: Batch) -> None:
        """Set aside the rows that cannot be used."""
        batch.reject_empty(self.columns.required)

    def batches(self, unit: Unit, out: UnitWriter) -> Iterator[Batch]:
        """A table unit's usable rows, with all rows counted and the others set aside."""
        for batch in unit.part.batches():
            self.clean(batch)
            out.read(len(batch.rows) + len(batch.rejects))
            for reject in sorted(batch.rejects):
                out.reject(*reject)
            out.lines = batch.last_line
            if len(batch.rows):
                yield batch

    def chunks(
        self, unit: Unit, out: UnitWriter
    ) -> Iterator[tuple[list[int], list[dict[str, str]]]]:
        """The same rows as Python values with their lines, a bounded number at a time."""
        for batch in self.batches(unit, out):
            for at in range(0, len(batch.rows), _CHUNK_ROWS):
                span = slice(at, at + _CHUNK_ROWS)
                yield batch.lines[span].tolist(), batch.rows[span].to_pylist()

    def ship(self, work: Workspace) -> None:
        """Put in the work folder what workers on other machines need."""
        return

    def receive(self, work: Workspace) -> None:
        """Fetch it, on a worker."""
        return

    @abstractmethod
    def process(self, unit: Unit, out: UnitWriter) -> None:
        """The first pass over one unit."""

    def select(self, units: list[Unit], work: Workspace) -> None:
        """The global step. It reads the side files of `process` and writes some for `write`."""
        return

    def write(self, unit: Unit, first: Record, out: UnitWriter) -> None:
        """The second pass over one unit."""
        return

    def check(self, manifest: dict[str, Any]) -> None:
        """Raise if a finished dataset should still make the command fail."""
        return


def units_of(key: str, file: str, split: str, found: Sequence[Any]) -> list[Unit]:
    return [Unit(f"{key}-{index:05d}", file, split, part) for index, part in enumerate(found)]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _without_folder(given: str) -> str:
    """Manifests get published, so they hold no path of the user's machine."""
    if given.startswith("discofuse:"):
        return given
    return PurePath(given if storage.is_remote(given) else os.path.abspath(given)).name
