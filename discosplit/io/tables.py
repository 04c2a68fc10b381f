"""The one table reader: TSV, CSV, JSON Lines or Parquet to Arrow batches of trimmed text."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as pv

from discosplit.errors import InputError
from discosplit.io import blocks
from discosplit.io.files import encoding_of, open_decompressed
from discosplit.io.layout import (
    MAX_LINE_BYTES,
    STREAMING,
    Columns,
    Layout,
    open_parquet,
    read_layout,
)
from discosplit.io.records import Reject, Row, bounded_lines, cell_text, parse_lines
from discosplit.io.storage import Location, Place

_BATCH_ROWS = 10_000
REMEDIES = {
    "not_utf8": "the text is not UTF-8; save the file as UTF-8",
    "wrong_column_count": "the row has more or fewer cells than the header",
    "unbalanced_quote": "a quote is opened and not closed; double it inside a quoted cell",
    "line_too_long": f"the limit is {MAX_LINE_BYTES:,} bytes a line",
    "invalid_json": "each line must be one JSON object",
    "empty_text": "a cell that must hold text is empty",
    "repeated_header": "the header stands again among the rows",
    "unknown_discourse_type": "discourse_type is not one of the 13 types",
    "invalid_flag": "a coreference flag is not 0 or 1",
}


@dataclass
class Batch:
    rows: pa.RecordBatch
    lines: npt.NDArray[np.int64]  # each row's line, from 1 at the start of the range that was read
    rejects: list[Reject] = field(default_factory=list)
    last_line: int = 0

    def reject(self, mask: pa.Array, reason: str) -> None:
        if not pc.any(mask).as_py():
            return
        lines = self.lines[mask.to_numpy(zero_copy_only=False)].tolist()
        for line, row in zip(lines, self.rows.filter(mask).to_pylist(), strict=True):
            self.rejects.append(Reject(line, reason, "\t".join(row.values())[:2000]))
        self.drop(mask)

    def reject_empty(self, names: Iterable[str]) -> None:
        for name in names:
            self.reject(pc.equal(self.rows[name], ""), "empty_text")

    def drop(self, mask: pa.Array) -> None:
        self.lines = self.lines[~mask.to_numpy(zero_copy_only=False)]
        self.rows = self.rows.filter(pc.invert(mask))

    def set_column(self, name: str, values: pa.Array) -> None:
        self.rows = self.rows.set_column(self.rows.schema.get_field_index(name), name, values)


def explain(path: Place, reject: Reject) -> str:
    remedy = f" ({REMEDIES[reject.reason]})" if reject.reason in REMEDIES else ""
    return f"{path}, line {reject.line}: {reject.reason}{remedy}: {reject.text[:200]!r}"


def read_whole(path: Place, columns: Columns, filled: bool = False) -> Iterator[dict[str, str]]:
    """Every row, for readers that cannot set one aside. `filled`: no required cell is empty."""
    for batch in read_batches(read_layout(path, columns)):
        batch.reject_empty(columns.required if filled else ())
        if batch.rejects:
            raise InputError(explain(path, min(batch.rejects)))
        yield from batch.rows.to_pylist()


def batch_of(rows: Sequence[Mapping[str, Any]], columns: Columns) -> Batch:
    """A program's own rows, read as a table's are."""
    identify = cache(columns.identify)
    found = []
    for line, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise InputError(
                f"Each row must be a dict with {', '.join(columns.required)}, not {row!r:.80}."
            )
        values = {identify(key): value for key, value in row.items()}
        if missing := [name for name in columns.required if name not in values]:
            raise InputError(f"A row has no {', '.join(missing)}. It has: {', '.join(row)}.")
        found.append(Row(line, [cell_text(values.get(name)) for name in columns.names]))
    layout = Layout(Location(""), columns, "parquet", columns.names)
    return _tidied(_collect(layout, found, len(found)), layout)


def iter_lines(place: Place) -> Iterator[str]:
    """Every line of a text file, blank ones too, for files that are matched by position."""
    path = Location.of(place)
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    with open_decompressed(path) as file:
        encoding = encoding_of(file.read(4))
    with open_decompressed(path) as file:
        try:
            for number, line in enumerate(bounded_lines(io.TextIOWrapper(file, encoding), "\n"), 1):
                if len(line) > MAX_LINE_BYTES or "\0" in line:
                    reason = "not_utf8" if "\0" in line else "line_too_long"
                    raise InputError(explain(path, Reject(number, reason, line)))
                yield line.removeprefix("\ufeff").strip()
        except UnicodeError as error:
            raise InputError(f"{path}: {REMEDIES['not_utf8']}.") from error


def read_batches(layout: Layout, start: int = 0, end: int | None = None) -> Iterator[Batch]:
    """The rows of a range of bytes that `parts.cut` gave, or of a Parquet file's row groups."""
    if layout.format == "parquet":
        batches = _parquet_batches(layout, start, end)
    else:
        batches = _text_batches(layout, start, end)
    return (_tidied(batch, layout) for batch in batches)


def _tidied(batch: Batch, layout: Layout) -> Batch:
    names = layout.columns.names
    for name in names:
        if _may_need_trimming(batch.rows[name]):
            trimmed = pc.utf8_trim_whitespace(batch.rows[name])
            batch.set_column(name, pc.if_else(pc.equal(trimmed, "-"), "", trimmed))
    lengths = sum(pc.binary_length(batch.rows[name]).to_numpy() for name in names)
    if not np.all(lengths):
        empty = pa.array(lengths == 0)
        if layout.format == "parquet" or set(layout.fields) - {*names, ""}:
            batch.reject(empty, "empty_text")  # its other columns may hold something
        else:
            batch.drop(empty)
    elif np.max(lengths, initial=0) > MAX_LINE_BYTES:
        batch.reject(pa.array(lengths > MAX_LINE_BYTES), "line_too_long")
    if layout.header_lines:
        batch.reject(pc.equal(batch.rows[names[0]], names[0]), "repeated_header")
    return batch


def _may_need_trimming(column: pa.Array) -> bool:
    """Looks at each cell's first and last byte, which is far cheaper than trimming."""
    _, offset_buffer, data_buffer = column.buffers()
    if not len(column) or not data_buffer:
        return False
    offsets = np.frombuffer(offset_buffer, np.int32, len(column) + 1, column.offset * 4)
    filled = offsets[1:] > offsets[:-1]
    data = np.frombuffer(data_buffer, np.int8)  # signed, so that non-ASCII counts as low
    first, last = data[offsets[:-1][filled]], data[offsets[1:][filled] - 1]
    return bool(((first <= ord(" ")) | (last <= ord(" ")) | (first == ord("-"))).any())


def _parquet_batches(layout: Layout, start: int, end: int | None) -> Iterator[Batch]:
    file = open_parquet(layout.file, **STREAMING)
    stored = dict(zip(layout.fields, file.schema_arrow.names, strict=True))
    wanted = [stored[name] for name in layout.columns.names if name in stored]
    groups = range(start, file.num_row_groups if end is None else end)
    done = 0
    for rows in file.iter_batches(_BATCH_ROWS, groups, wanted, use_threads=False):
        columns = {
            name: _as_text(rows[stored[name]]) if name in stored else pa.repeat("", len(rows))
            for name in layout.columns.names
        }
        lines = np.arange(done + 1, done + len(rows) + 1)
        done += len(rows)
        yield Batch(pa.record_batch(columns), lines, last_line=done)


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_nested(column.type):
        return pa.array(map(cell_text, column.to_pylist()), pa.string())
    return pc.fill_null(column.cast(pa.string()), "")


def _text_batches(layout: Layout, start: int, end: int | None) -> Iterator[Batch]:
    done = 0 if start else layout.header_lines
    for block, _ in blocks.read_blocks(layout, start, end):
        batch = _parse_fast(layout, block, done)
        if batch is None:
            lines = blocks.numbered_lines(block, done + 1)
            batch = _collect(layout, parse_lines(layout, lines), done + block.count(b"\n"))
        done = batch.last_line
        yield batch
    yield _collect(layout, [], done)


def _parse_fast(layout: Layout, block: bytes, done: int) -> Batch | None:
    """Arrow's parser, for a block in which every record is a well-formed row."""
    table = _arrow_table(layout, block) if _suits_arrow(layout, block) else None
    if table is None:
        return None
    rows = table.combine_chunks().to_batches()[0]
    lengths = sum(pc.binary_length(column).to_numpy() for column in rows.columns)
    if np.min(lengths) == 0 or np.max(lengths) + rows.num_columns > MAX_LINE_BYTES:
        return None
    heights = np.ones(len(rows), np.int64)
    if layout.quoted and block.count(b"\n") > len(rows):
        heights += sum(pc.count_substring(column, "\n").to_numpy() for column in rows.columns)
        unix = [pc.replace_substring(column, "\r\n", "\n") for column in rows.columns]
        rows = pa.record_batch(unix, rows.schema)
    columns = {
        name: rows[name] if name in layout.fields else pa.repeat("", len(rows))
        for name in layout.columns.names
    }
    last_lines = done + np.cumsum(heights)
    return Batch(pa.record_batch(columns), last_lines - heights + 1, [], int(last_lines[-1]))


def _suits_arrow(layout: Layout, block: bytes) -> bool:
    if not layout.separator or (b"\r" in block and block.count(b"\r") != block.count(b"\r\n")):
        return False
    if b'"' not in block:
        return True
    if not layout.quoted:
        return b'""' not in block
    quotes = blocks.regular_quotes(block, layout.separator)
    return quotes is not None and len(quotes) % 2 == 0


def _arrow_table(layout: Layout, block: bytes) -> pa.Table | None:
    names = layout.columns.names
    fields = [name if name in names else f"unused {i}" for i, name in enumerate(layout.fields)]
    try:
        return pv.read_csv(
            pa.BufferReader(block),
            pv.ReadOptions(column_names=fields, use_threads=False, block_size=len(block) + 1),
            pv.ParseOptions(
                delimiter=layout.separator,
                quote_char='"' if layout.quoted else False,
                newlines_in_values=layout.quoted,
                ignore_empty_lines=False,
            ),
            pv.ConvertOptions(column_types=dict.fromkeys(fields, pa.string())),
        )
    except pa.ArrowInvalid:
        return None


def _collect(layout: Layout, items: Iterable[Row | Reject], last_line: int) -> Batch:
    rows, rejects = [], []
    for item in items:
        if isinstance(item, Row):
            rows.append(item)
        else:
            rejects.append(item)
    columns = {
        name: pa.array([row.cells[index] for row in rows], pa.string())
        for index, name in enumerate(layout.columns.names)
    }
    lines = np.array([row.line for row in rows], np.int64)
    return Batch(pa.record_batch(columns), lines, rejects, last_line)
