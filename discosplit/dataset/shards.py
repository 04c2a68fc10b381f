"""Writing Parquet shards."""

import hashlib
import io
from contextlib import ExitStack
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from discosplit.dataset.manifest import Shard
from discosplit.dataset.schemas import COLUMNS, SCHEMAS
from discosplit.io.storage import Location

_SMALLEST_GROUP_BYTES = 4 << 20


def label_paths(config: str) -> list[str]:
    """The columns that are stored as dictionaries, as Parquet names them."""
    return [
        f"{name}.list.element" if pa.types.is_list(column.type) else name
        for name, column in COLUMNS[config].items()
        if column.is_label
    ]


def parquet_writer(sink: Any, config: str, schema: pa.Schema | None = None) -> pq.ParquetWriter:
    """`schema` may have dictionaries for labels. It is not stored, so readers get plain text."""
    return pq.ParquetWriter(
        sink,
        schema or SCHEMAS[config],
        compression="zstd",
        use_dictionary=label_paths(config),
        write_statistics=False,
        store_schema=False,
    )


class _Checksummed(io.RawIOBase):
    """Hashes on the way out, which saves reading each shard back."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.digest, self.size = file, hashlib.sha256(), 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.digest.update(data)
        self.size += len(data)
        return self.file.write(data)


class ShardWriter(ExitStack):
    """The shard `name` in `folder`, which appears when this closes without an error."""

    def __init__(self, folder: Location, name: str, config: str, split: str) -> None:
        super().__init__()
        self._name, self._config, self._split, self._rows = name, config, split, 0
        self._sink = _Checksummed(self.enter_context((folder / name).create()))
        self._writer: pq.ParquetWriter | None = None
        self._waiting: list[pa.Table] = []
        self._waiting_bytes = 0

    def write(self, rows: pa.RecordBatch | pa.Table) -> None:
        table = pa.table(rows).select(SCHEMAS[self._config].names)
        if self._writer is None:
            self._writer = self.enter_context(
                parquet_writer(self._sink, self._config, table.schema)
            )
            self.callback(self._flush)
        self._rows += len(table)
        self._waiting.append(table)
        self._waiting_bytes += table.nbytes
        if self._waiting_bytes >= _SMALLEST_GROUP_BYTES:
            self._flush()

    def _flush(self) -> None:
        waiting, self._waiting, self._waiting_bytes = self._waiting, [], 0
        if self._writer and waiting:
            self._writer.write(pa.concat_tables(waiting))

    def describe(self) -> Shard:
        return Shard(
            config=self._config,
            split=self._split,
            path=self._name,
            rows=self._rows,
            bytes=self._sink.size,
            sha256=self._sink.digest.hexdigest(),
        )
