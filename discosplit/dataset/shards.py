"""Writing Parquet shards."""

import hashlib
import io
from contextlib import ExitStack
from typing import IO, Any, TypedDict

import pyarrow as pa
import pyarrow.parquet as pq

from discosplit.dataset.schemas import COLUMNS, SCHEMAS
from discosplit.io import storage


class Shard(TypedDict):
    config: str
    split: str
    path: str
    rows: int
    bytes: int
    sha256: str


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


class ShardWriter:
    """A shard that appears when `stack` closes without an error."""

    def __init__(
        self, stack: ExitStack, path: str, config: str, split: str, schema: pa.Schema
    ) -> None:
        self._path, self._config, self._split, self._rows = path, config, split, 0
        self._sink = _Checksummed(stack.enter_context(storage.create(path)))
        self._writer = stack.enter_context(parquet_writer(self._sink, config, schema))

    def write(self, rows: pa.RecordBatch | pa.Table) -> None:
        self._writer.write(rows)
        self._rows += len(rows)

    def describe(self) -> Shard:
        return Shard(
            config=self._config,
            split=self._split,
            path=self._path,
            rows=self._rows,
            bytes=self._sink.size,
            sha256=self._sink.digest.hexdigest(),
        )
