"""Where a task puts what it makes."""

import json
from collections.abc import Iterable
from contextlib import ExitStack
from typing import IO

import pyarrow as pa

from discosplit.beam_pipelines.engine.work import Record, Unit, Work, write_arrow
from discosplit.cutter.tree import count_relations
from discosplit.dataset.shards import ShardWriter
from discosplit.dataset.tally import Tally


def keys_file(unit: Unit) -> str:
    return f"keys/{unit.key}.arrow"


def proposals_file(unit: Unit) -> str:
    return f"proposals/{unit.key}.arrow"


class Output(ExitStack):
    """Nothing appears unless the whole task succeeds."""

    unit: Unit

    def __init__(self, work: Work, name: str) -> None:
        super().__init__()
        self.tally = Tally()
        self._work, self._name = work, name
        self._pieces: dict[tuple[str, str], ShardWriter] = {}
        self._rejects: IO[bytes] | None = None
        self._keys = self._reject_bytes = 0

    def write(self, config: str, rows: pa.RecordBatch | pa.Table, split: str) -> None:
        if "relation" in rows.column_names:
            count_relations(config, rows["relation"].to_pylist(), self.tally)
        if not len(rows):
            return
        if (config, split) not in self._pieces:
            name = f"pieces/{self._name}.{config}.{split}.parquet"
            writer = ShardWriter(self._work.folder, name, config, split)
            self._pieces[config, split] = self.enter_context(writer)
        self._pieces[config, split].write(rows)

    def propose(self, keys: pa.Table, rows: pa.Table | None = None) -> None:
        """Once a unit: the keys that `decide` sees, and any rows that wait for its verdict."""
        self._keys = len(keys)
        if len(keys):
            write_arrow(self._work / keys_file(self.unit), [keys])
        if rows is not None and len(rows):
            write_arrow(self._work / proposals_file(self.unit), [rows], "zstd")

    def store_rejects(self, places: Iterable[tuple[str, int]]) -> None:
        """Moves the unit's rejects from the tally to disk, each with its file and line."""
        for (file, line), (_, reason, text) in zip(places, self.tally.rejects, strict=True):
            if self._rejects is None:
                self._rejects = self.enter_context((self._work / self._rejects_name).create())
            reject = {"file": file, "line": line, "reason": reason, "text": text}
            self._reject_bytes += self._rejects.write(json.dumps(reject).encode() + b"\n")
        self.tally.rejects.clear()

    @property
    def _rejects_name(self) -> str:
        return f"rejects/{self._name}.jsonl"

    def record(self) -> Record:
        return Record(
            lines=self.tally.lines,
            keys=self._keys,
            pieces=[writer.describe() for writer in self._pieces.values()],
            rejects=self._rejects_name if self._reject_bytes else None,
            reject_bytes=self._reject_bytes,
            ledgers={name: dict(counts) for name, counts in self.tally.ledgers.items()},
            statistics={name: dict(counts) for name, counts in self.tally.statistics.items()},
        )
