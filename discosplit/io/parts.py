"""Cutting a table into parts of like size that workers can read side by side."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from discosplit.errors import InputError
from discosplit.io import blocks
from discosplit.io.converting import write_small_groups
from discosplit.io.layout import Layout, open_parquet
from discosplit.io.storage import Location
from discosplit.io.tables import Batch, explain, read_batches, stored_batches

_PARTS_A_FILE = 256  # past this many, a file's parts grow instead
_LARGEST_PART_BYTES = 64 << 20


@dataclass(frozen=True)
class Part:
    """Bytes of a file, or row groups of a Parquet file."""

    name: str  # the file, as messages and rejects name it
    split: str  # if the input states one
    start: int
    end: int | None
    size: int
    copy: str = ""  # the copy that is read in place of the file, by its name in the work folder
    layout: dict[str, Any] | None = None
    label: str = ""  # its file's

    @property
    def file_name(self) -> str:
        return self.name.rpartition("/")[2]


def require_usable_row(layout: Layout, clean: Callable[[Batch], None]) -> None:
    name = layout.name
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


def with_small_groups(layout: Layout, part_bytes: int, folder: Location) -> Layout:
    """A Parquet file whose row groups are too large to be parts is copied into `folder`."""
    if layout.format != "parquet" or max(_group_sizes(layout), default=0) <= 4 * part_bytes:
        return layout
    schema, copy = open_parquet(layout.file).schema_arrow, folder / "regrouped.parquet"
    write_small_groups(stored_batches(layout), schema, copy, min(part_bytes, blocks.BLOCK_BYTES))
    return replace(layout, file=copy)


def _group_sizes(layout: Layout) -> list[int]:
    metadata = open_parquet(layout.file).metadata
    return [metadata.row_group(n).total_byte_size for n in range(metadata.num_row_groups)]


def cut(layout: Layout, part_bytes: int, split: str) -> list[Part]:
    """Each part starts at a record."""
    if layout.format == "parquet":
        spans = list(_row_groups(_group_sizes(layout), part_bytes))
    else:
        size = layout.file.size()
        part_bytes = max(part_bytes, min(size // _PARTS_A_FILE, _LARGEST_PART_BYTES))
        step = math.ceil(size / math.ceil(size / part_bytes))
        starts = _record_starts(layout, step) if layout.quoted else _line_starts(layout, step, size)
        edges = sorted({0, *(starts if step < size else ()), size})
        spans = [(start, end, end - start) for start, end in pairwise(edges)]
    return [Part(layout.name, split, *span, layout=layout.saved()) for span in spans]


def _line_starts(layout: Layout, step: int, size: int) -> Iterator[int]:
    with layout.file.open() as file:
        blocks.skip_header(file, layout)
        for offset in range(step, size, step):
            if offset > file.tell():
                file.seek(offset - 1)
                blocks.rest_of_line(file)
                yield file.tell()


def _record_starts(layout: Layout, step: int) -> Iterator[int]:
    """A quoted cell may span lines, so the file has to be followed from its top."""
    block_bytes = math.ceil(step / math.ceil(step / blocks.BLOCK_BYTES))
    previous = 0
    for _, offset in blocks.read_blocks(layout, block_bytes=block_bytes):
        if offset - previous >= step - block_bytes // 2:
            previous = offset
            yield offset


def _row_groups(sizes: list[int], part_bytes: int) -> Iterator[tuple[int, int, int]]:
    start = total = 0
    for end, size in enumerate(sizes, 1):
        total += size
        if total >= part_bytes or end == len(sizes):
            yield start, end, total
            start, total = end, 0
