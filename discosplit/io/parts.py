"""Cutting a table into parts of like size that workers can read side by side."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePath
from typing import Any

import pyarrow.parquet as pq

from discosplit.errors import InputError
from discosplit.io import blocks
from discosplit.io.files import copy_within_limit, is_compressed
from discosplit.io.layout import STREAMING, Layout, open_parquet
from discosplit.io.storage import Location
from discosplit.io.tables import Batch, explain, read_batches

_PARTS_A_FILE = 256  # past this many, a file's parts grow instead
_LARGEST_PART_BYTES = 64 << 20


@dataclass(frozen=True)
class Part:
    """Bytes of a file, or row groups of a Parquet file."""

    name: str  # the file, as messages and rejects name it
    split: str
    start: int
    end: int | None
    size: int
    copy: str = ""  # the copy that is read in place of the file, by its name in the work folder
    layout: dict[str, Any] | None = None

    @property
    def file_name(self) -> str:
        return self.name.rpartition("/")[2]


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


def seekable(layout: Layout, part_bytes: int, folder: Location) -> Layout:
    """The table itself if it can be read in parts, or else a copy of it in `folder` that can."""
    packed = is_compressed(layout.file.name)
    copy = folder / (PurePath(layout.file.name).stem if packed else layout.file.name)
    if layout.format == "parquet":
        if not packed and max(_group_sizes(layout), default=0) <= 4 * part_bytes:
            return layout
        _copy_in_small_groups(layout, part_bytes, copy)
    elif packed or not layout.is_plain_text:
        with blocks.open_utf8(layout) as text:
            copy_within_limit(text, copy, layout.file.url)
    else:
        return layout
    return replace(layout, file=copy, encoding="utf-8", newline="\n")


def _group_sizes(layout: Layout) -> list[int]:
    metadata = open_parquet(layout.file).metadata
    return [metadata.row_group(n).total_byte_size for n in range(metadata.num_row_groups)]


def _copy_in_small_groups(layout: Layout, part_bytes: int, copy: Location) -> None:
    source = open_parquet(layout.file, **STREAMING)
    row_bytes = max(sum(_group_sizes(layout)), 1) / max(source.metadata.num_rows, 1)
    rows = math.ceil(min(part_bytes, blocks.BLOCK_BYTES) / row_bytes)
    settings = {"compression": "none", "use_dictionary": False, "write_statistics": False}
    with copy.create() as file, pq.ParquetWriter(file, source.schema_arrow, **settings) as writer:
        for batch in source.iter_batches(min(rows, 50_000), use_threads=False):
            writer.write(batch)


def cut(layout: Layout, part_bytes: int, name: str, split: str) -> list[Part]:
    """Each part of a seekable table starts at a record."""
    if layout.format == "parquet":
        spans = list(_row_groups(_group_sizes(layout), part_bytes))
    else:
        size = layout.file.size()
        part_bytes = max(part_bytes, min(size // _PARTS_A_FILE, _LARGEST_PART_BYTES))
        step = math.ceil(size / math.ceil(size / part_bytes))
        starts = _record_starts(layout, step) if layout.quoted else _line_starts(layout, step, size)
        edges = sorted({0, *(starts if step < size else ()), size})
        spans = [(start, end, end - start) for start, end in pairwise(edges)]
    return [Part(name, split, *span, layout=layout.saved()) for span in spans]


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
