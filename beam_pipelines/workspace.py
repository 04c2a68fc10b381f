"""A run's work folder. A unit is finished once its record exists, which makes retries safe."""

import io
import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, TypedDict

import numpy as np
import numpy.typing as npt
import pyarrow as pa

from discosplit.dataset.output import WORK
from discosplit.dataset.schemas import SCHEMAS
from discosplit.dataset.shards import Shard, ShardWriter
from discosplit.io import storage

DEMO = Path(__file__).parent / "demo"
INPUT = "input"  # the ledger that becomes the manifest's `counts`


@dataclass(frozen=True)
class Unit:
    key: str  # sorts in input order
    file: str
    split: str
    part: Any
    skip: tuple[str, ...] = ()  # configs that are already full
    lines_before: int = 0  # known only after the first pass over the units before it

    @property
    def file_name(self) -> str:
        return self.file.rpartition("/")[2]


class Record(TypedDict):
    lines: int
    shards: list[Shard]
    rejects: str | None
    ledgers: dict[str, dict[str, int]]
    statistics: dict[str, dict[str, int]]


@dataclass(frozen=True)
class Workspace:
    output: str
    run: str
    bucket_options: Mapping[str, Any] = field(default_factory=dict)
    remote_workers: bool = False

    def path(self, *names: str) -> str:
        return storage.join(self.output, WORK, self.run, *names)

    def shared(self, path: str, key: str) -> str:
        """A local input where workers that see only the output's bucket can read it."""
        unseen = storage.is_remote(self.output) or path.startswith(str(DEMO))
        if not self.remote_workers or not unseen or storage.is_remote(path):
            return path
        copy = self.path("inputs", key, path.rpartition("/")[2])
        if not storage.is_file(copy):
            with storage.open_read(path) as source, storage.create(copy) as target:
                shutil.copyfileobj(source, target, 1 << 20)
        return copy

    def record_path(self, unit: Unit, step: str) -> str:
        return self.path("records", f"{unit.key}.{step}.json")

    def record(self, unit: Unit, step: str) -> Record:
        record: Record = storage.read_json(self.record_path(unit, step))
        return record

    def finished_steps(self) -> int:
        return sum(name.endswith(".json") for name in storage.list_files(self.path("records")))

    def save(self, unit: Unit, name: str, **arrays: npt.NDArray[Any]) -> None:
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, **arrays)
        storage.write_bytes(self.path("side", f"{unit.key}.{name}.npz"), buffer.getvalue())

    def load(self, unit: Unit, name: str) -> Mapping[str, npt.NDArray[Any]]:
        data = storage.read_bytes(self.path("side", f"{unit.key}.{name}.npz"))
        return np.load(io.BytesIO(data))


class UnitWriter(ExitStack):
    """Collects one pass over one unit. Nothing appears unless the whole pass succeeds."""

    def __init__(self, work: Workspace, unit: Unit, step: str) -> None:
        super().__init__()
        self.work, self.lines = work, 0
        self._unit, self._step = unit, step
        self._shards: dict[tuple[str, str], ShardWriter] = {}
        self._rejects: IO[bytes] | None = None
        self._ledgers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.statistics: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def _path(self, name: str) -> str:
        return self.work.path("units", f"{self._unit.key}.{self._step}.{name}")

    def write(self, config: str, split: str, rows: pa.RecordBatch | pa.Table) -> None:
        if not len(rows):
            return
        rows = rows.select(SCHEMAS[config].names)
        if (config, split) not in self._shards:
            path = self._path(f"{config}.{split}.parquet")
            self._shards[config, split] = ShardWriter(self, path, config, split, rows.schema)
        self._shards[config, split].write(rows)

    def write_dicts(self, config: str, split: str, rows: list[dict[str, Any]]) -> None:
        self.write(config, split, pa.Table.from_pylist(rows, SCHEMAS[config]))

    def read(self, count: int = 1, ledger: str = INPUT) -> None:
        self._ledgers[ledger]["read"] += count

    def keep(self, count: int = 1, ledger: str = INPUT) -> None:
        self._ledgers[ledger]["kept"] += count

    def drop(self, reason: str, count: int = 1, ledger: str = INPUT) -> None:
        """Count a rejection without storing the row."""
        if count:
            self._ledgers[ledger][reason] += count

    def reject(self, line: int, reason: str, text: str, ledger: str = INPUT) -> None:
        self.drop(reason, 1, ledger)
        self.store_rejects(
            [{"file": self._unit.file, "line": line, "reason": reason, "text": text}]
        )

    def store_rejects(self, rejects: Iterable[dict[str, Any]]) -> None:
        for reject in rejects:
            if self._rejects is None:
                self._rejects = self.enter_context(storage.create(self._path("rejects.jsonl")))
            placed = reject | {"line": reject["line"] + self._unit.lines_before}
            self._rejects.write(json.dumps(placed).encode() + b"\n")

    def record(self) -> Record:
        return Record(
            lines=self.lines,
            shards=[writer.describe() for writer in self._shards.values()],
            rejects=self._path("rejects.jsonl") if self._rejects is not None else None,
            ledgers={name: dict(counts) for name, counts in self._ledgers.items()},
            statistics={name: dict(counts) for name, counts in self.statistics.items()},
        )
