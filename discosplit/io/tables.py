"""The one table reader: TSV, CSV, JSON Lines or Parquet to Arrow batches of trimmed text."""

import logging
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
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
from discosplit.io.columns import Columns
from discosplit.io.converting import not_decodable, open_text
from discosplit.io.layout import MAX_LINE_BYTES, STREAMING, Layout, open_parquet, read_layout
from discosplit.io.records import Reject, Row, cell_text, parse_lines
from discosplit.io.storage import Location, Place

logger = logging.getLogger(__name__)

_BATCH_ROWS = 10_000
REMEDIES = {
    "not_utf8": "the text is not UTF-8; save the file as UTF-8, or give --encoding",
    "nul_character": "the file is damaged, or is UTF-16 and needs --encoding utf-16-le",
    "wrong_column_count": "the row has more or fewer cells than the header",
    "unbalanced_quote": "a quote is opened and not closed; double it inside a quoted cell",
    "line_too_long": f"the limit is {MAX_LINE_BYTES:,} bytes a line",
    "not_text": "a cell that must hold text holds a list or an object",
    "invalid_json": "each line must be one JSON object",
    "empty_text": "a cell that must hold text is empty",
    "repeated_header": "the header stands again among the rows",
    "unknown_discourse_type": "discourse_type is not one of the 13 types",
    "type_not_found": "the target's join is none of DiscoFuse's; give a discourse_type",
    "invalid_flag": "a flag is not 0, 1, true or false",
    "not_a_list": 'a list must be written in JSON, as ["one", "two"]',
}


@dataclass
class Batch:
    rows: pa.RecordBatch
    lines: npt.NDArray[np.int64]  # each row's line, from 1 at the start of the range that was read
    rejects: list[Reject] = field(default_factory=list)
    last_line: int = 0
    split: str = ""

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


@contextmanager
def opened(place: Place, columns: Columns, encoding: str = "utf-8") -> Iterator[Layout]:
    """A table that is read where it is opened."""
    file = Location.of(place)
    if not file.is_file():
        raise InputError(f"{file}: no such file.")

    def notice(text: str) -> None:
        if columns.required:  # with none, this is only a look at the header
            logger.warning("%s: %s", file, text)

    with tempfile.TemporaryDirectory() as scratch:
        yield read_layout(file, columns, encoding, Location(scratch), file.url, notice)


def read_whole(
    path: Place, columns: Columns, filled: bool = False, encoding: str = "utf-8"
) -> Iterator[dict[str, str]]:
    """Every row, for readers that cannot set one aside. `filled`: no required cell is empty."""
    with opened(path, columns, encoding) as layout:
        for batch in read_batches(layout):
            batch.reject_empty(set(columns.required) & set(layout.fields) if filled else ())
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
        if missing := columns.missing(values):
            raise InputError(f"A row has no {', '.join(missing)}. It has: {', '.join(row)}.")
        found.append(Row(line, [cell_text(values.get(name)) for name in columns.names]))
    layout = Layout(Location(""), columns, "", "parquet", columns.names)
    return _tidied(_collect(layout, found, len(found)), layout)


def iter_lines(place: Place, encoding: str = "utf-8") -> Iterator[str]:
    """Every line of a text file, blank ones too, for files that are matched by position.

    A carriage return ends a line only in a file with no line feed, as old Macs wrote them.
    """
    path = Location.of(place)
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    with open_text(path, encoding, newline="") as text:
        newline = "\n" if "\n" in text.read(MAX_LINE_BYTES + 2) else "\r"
    with open_text(path, encoding, newline=newline) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_BYTES + 2), ""), 1):
            if len(line) > MAX_LINE_BYTES + 1 or "\0" in line:
                reason = "nul_character" if "\0" in line else "line_too_long"
                raise InputError(explain(path, Reject(number, reason, line)))
            yield line.strip().replace("\r", " ")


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


def stored_batches(
    layout: Layout, groups: range | None = None, columns: list[str] | None = None
) -> Iterator[pa.RecordBatch]:
    file = open_parquet(layout.file, layout.name, **STREAMING)
    try:
        yield from file.iter_batches(_BATCH_ROWS, groups, columns, use_threads=False)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{layout.name}: damaged Parquet ({error}). Fetch it again.") from error


def _parquet_batches(layout: Layout, start: int, end: int | None) -> Iterator[Batch]:
    schema = open_parquet(layout.file, layout.name).schema_arrow
    stored = dict(zip(layout.fields, schema.names, strict=True))
    for name in set(layout.columns.required) & set(stored):
        if pa.types.is_nested(schema.field(stored[name]).type):
            raise InputError(f"{layout.name}: the column {name} holds lists or objects, not text.")
    wanted = [stored[name] for name in layout.columns.names if name in stored]
    done = 0
    for rows in stored_batches(layout, None if end is None else range(start, end), wanted):
        try:
            columns = {
                name: _as_text(rows[stored[name]]) if name in stored else pa.repeat("", len(rows))
                for name in layout.columns.names
            }
            batch = pa.record_batch(columns)
            batch.validate(full=True)
        except pa.ArrowException as error:
            raise InputError(f"{layout.name}: damaged Parquet, or not UTF-8 ({error}).") from error
        lines = np.arange(done + 1, done + len(rows) + 1)
        done += len(rows)
        yield Batch(batch, lines, last_line=done)


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_nested(column.type):
        return pa.array(map(cell_text, column.to_pylist()), pa.string())
    return pc.fill_null(column.cast(pa.string()), "")


def _text_batches(layout: Layout, start: int, end: int | None) -> Iterator[Batch]:
    done = 0 if start else layout.header_lines
    for block, _ in blocks.read_blocks(layout, start, end):
        batch = _parse_fast(layout, block, done)
        if batch is None:
            _require_utf8(block, layout, done)
            lines = blocks.numbered_lines(block, done + 1)
            batch = _collect(layout, parse_lines(layout, lines), done + block.count(b"\n"))
        done = batch.last_line
        yield batch
    yield _collect(layout, [], done)


def _require_utf8(block: bytes, layout: Layout, done: int) -> None:
    """Bad bytes among good UTF-8 cost only their rows. Alone, they show another encoding."""
    try:
        block.decode()
    except UnicodeDecodeError as error:
        if block.decode(errors="ignore").isascii():
            line = done + 1 + block.count(b"\n", 0, error.start)
            raise not_decodable(f"{layout.name}, line {line}", "utf-8") from None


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
