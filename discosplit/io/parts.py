"""Cutting a table into parts of like size that workers can read side by side."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from discosplit.errors import InputError
from discosplit.io import storage
from discosplit.io.layout import Layout, open_parquet
from discosplit.io.records import Reject
from discosplit.io.tables import Batch, explain, read_batches

MAX_UNPACKED_BYTES = 64 << 30


@dataclass(frozen=True)
class Range:
    """Bytes of a plain file, or row groups of a Parquet file."""

    layout: Layout
    start: int
    end: int
    size: int

    def batches(self) -> Iterator[Batch]:
        return read_batches(self.layout, self.start, self.end)


@dataclass(frozen=True)
class Staged:
    """Rows copied out of a file that can only be read from its start."""

    path: str
    size: int

    def batches(self) -> Iterator[Batch]:
        rows = pa.ipc.open_stream(storage.read_bytes(self.path)).read_next_batch()
        rejects = [Reject(*reject) for reject in storage.read_json(f"{self.path}.rejects")]
        # These lines count from the top of the file, so the part spans none of its own.
        yield Batch(rows.drop_columns("line"), rows["line"].to_numpy(), rejects, last_line=0)


Part = Range | Staged


def require_usable_row(layout: Layout, clean: Callable[[Batch], None], name: str) -> None:
    reasons: Counter[str] = Counter()
    first = None
    for batch in read_batches(layout):
        clean(batch)
        if len(batch.rows):
            return
        reasons.update(reject.reason for reject in batch.rejects)
        first = first or min(batch.rejects, default=None)
    if first is None:
        raise InputError(f"{name}: no usable row: the file holds only a header.")
    counts = ", ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
    raise InputError(f"{name}: no usable row ({counts}).\n{explain(name, first)}")


def cut(layout: Layout, part_bytes: int, staging: str) -> list[Part]:
    if not layout.is_seekable:
        return stage(read_batches(layout), part_bytes, staging, layout.path)
    if layout.format == "parquet":
        return _row_groups(layout, part_bytes)
    size = storage.size(layout.path)
    # The first part must reach past any title and the header.
    step = max(math.ceil(size / math.ceil(size / part_bytes)), _header_bytes(layout))
    starts = range(0, size, step)
    return [Range(layout, at, min(at + step, size), min(step, size - at)) for at in starts]


def _header_bytes(layout: Layout) -> int:
    with storage.open_read(layout.path) as file:
        return sum(len(file.readline()) for _ in range(layout.header_lines))


def _row_groups(layout: Layout, part_bytes: int) -> list[Part]:
    metadata = open_parquet(layout.path).metadata
    parts: list[Part] = []
    start = size = 0
    for end in range(1, metadata.num_row_groups + 1):
        size += metadata.row_group(end - 1).total_byte_size
        if size >= part_bytes or end == metadata.num_row_groups:
            parts.append(Range(layout, start, end, size))
            start, size = end, 0
    return parts


def stage(batches: Iterable[Batch], part_bytes: int, folder: str, name: str) -> list[Part]:
    parts: list[Part] = []
    total = 0
    for batch in batches:
        total += batch.rows.nbytes
        if total > MAX_UNPACKED_BYTES:
            raise InputError(f"{name}: unpacks to over {MAX_UNPACKED_BYTES >> 30} GiB, the limit.")
        rows = batch.rows.append_column("line", pa.array(batch.lines))
        count = math.ceil(rows.nbytes / part_bytes) if len(rows) else int(bool(batch.rejects))
        edges = np.linspace(0, len(rows), count + 1, dtype=int).tolist()
        for index in range(count):
            piece = rows[edges[index] : edges[index + 1]]
            path = storage.join(folder, f"{len(parts):05d}.arrow")
            with storage.create(path) as file, pa.ipc.new_stream(file, rows.schema) as writer:
                writer.write_batch(piece)
            storage.write_json(f"{path}.rejects", [] if index else batch.rejects)
            parts.append(Staged(path, piece.nbytes))
    return parts
