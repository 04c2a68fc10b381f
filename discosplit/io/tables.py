"""The one table reader: TSV, CSV, JSON Lines or Parquet to Arrow batches of trimmed text."""

import io
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as pv

from discosplit.errors import InputError
from discosplit.io import storage
from discosplit.io.files import encoding_of, open_decompressed
from discosplit.io.layout import MAX_LINE_BYTES, Columns, Layout, decoded, open_parquet, read_layout
from discosplit.io.records import Reject, Row, bounded_lines, cell_text, parse_lines

BATCH_BYTES = 8 << 20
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
    "not_two_sentences": "the split must be written `first <::::> second`",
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


def explain(path: str, reject: Reject) -> str:
    remedy = f" ({REMEDIES[reject.reason]})" if reject.reason in REMEDIES else ""
    return f"{path}, line {reject.line}: {reject.reason}{remedy}: {reject.text[:200]!r}"


def read_whole(path: str, columns: Columns, filled: bool = False) -> Iterator[dict[str, str]]:
    """Every row, for readers that cannot set one aside. `filled`: no required cell is empty."""
    for batch in read_batches(read_layout(path, columns)):
        batch.reject_empty(columns.required if filled else ())
        if batch.rejects:
            raise InputError(explain(path, min(batch.rejects)))
        yield from batch.rows.to_pylist()


def iter_lines(path: str) -> Iterator[str]:
    """Every line of a text file, blank ones too, for files that are matched by position."""
    if not storage.is_file(path):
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
    """The rows that begin in a range of bytes, or of a Parquet file's row groups."""
    if layout.format == "parquet":
        batches = _parquet_batches(layout, start, end)
    elif layout.has_byte_lines:
        batches = _byte_range_batches(layout, start, end)
    else:
        batches = _decoded_batches(layout)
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
    file = open_parquet(layout.path)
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


def _byte_range_batches(layout: Layout, start: int, end: int | None) -> Iterator[Batch]:
    with open_decompressed(layout.path) as file:
        done = 0
        if start:
            file.seek(start - 1)
            _rest_of_line(file, end)
        for _ in range(0 if start else layout.header_lines):
            _rest_of_line(file)
            done += 1
        while end is None or file.tell() < end:
            chunk = file.read(BATCH_BYTES if end is None else min(BATCH_BYTES, end - file.tell()))
            if not chunk:
                break
            if not chunk.endswith(b"\n"):
                chunk += _rest_of_line(file) + b"\n"
            if not start and not done:
                chunk = chunk.removeprefix(b"\xef\xbb\xbf")
            batch = _parse_fast(layout, chunk, done) or _parse_slowly(layout, chunk, done)
            done = batch.last_line
            yield batch
        yield _collect(layout, [], done)


def _rest_of_line(file: IO[bytes], give_up_at: int | None = None) -> bytes:
    """Moves past the next newline. What it returns is cut just past the limit on a line."""
    kept = piece = file.readline(MAX_LINE_BYTES + 2)
    while piece and not piece.endswith(b"\n") and (give_up_at is None or file.tell() < give_up_at):
        piece = file.readline(MAX_LINE_BYTES)
    return kept.removesuffix(b"\n")


def _parse_fast(layout: Layout, chunk: bytes, done: int) -> Batch | None:
    """Arrow's parser, for a chunk in which every line is a well-formed row."""
    if layout.separator != "\t" or (b'"' in chunk and b'""' in chunk):
        return None
    if b"\r" in chunk and chunk.count(b"\r") != chunk.count(b"\r\n"):
        return None
    names = layout.columns.names
    fields = [name if name in names else f"unused {i}" for i, name in enumerate(layout.fields)]
    try:
        table = pv.read_csv(
            pa.BufferReader(chunk),
            pv.ReadOptions(column_names=fields, use_threads=False, block_size=len(chunk) + 1),
            pv.ParseOptions(delimiter="\t", quote_char=False, ignore_empty_lines=False),
            pv.ConvertOptions(column_types=dict.fromkeys(fields, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    rows = table.combine_chunks().to_batches()[0]
    lengths = sum(pc.binary_length(column).to_numpy() for column in rows.columns)
    if np.min(lengths) == 0 or np.max(lengths) + len(fields) > MAX_LINE_BYTES:
        return None
    columns = {name: rows[name] if name in fields else pa.repeat("", len(rows)) for name in names}
    last_line = done + len(rows)
    return Batch(pa.record_batch(columns), np.arange(done + 1, last_line + 1), [], last_line)


def _parse_slowly(layout: Layout, chunk: bytes, done: int) -> Batch:
    lines = chunk.decode("utf-8", "surrogateescape").split("\n")[:-1]
    numbered = enumerate((line.rstrip("\r") for line in lines), done + 1)
    return _collect(layout, parse_lines(layout, numbered), done + len(lines))


def _decoded_batches(layout: Layout) -> Iterator[Batch]:
    with open_decompressed(layout.path) as file:
        lines = bounded_lines(decoded(file, layout.encoding, layout.newline), layout.newline)
        numbered = enumerate((line.removeprefix("\ufeff") for line in lines), 1)
        pending: list[Row | Reject] = []
        size = 0
        try:
            for item in parse_lines(layout, itertools.islice(numbered, layout.header_lines, None)):
                pending.append(item)
                size += sum(map(len, item.cells)) + 8 if isinstance(item, Row) else len(item.text)
                if size >= BATCH_BYTES:
                    yield _collect(layout, pending, item.line)
                    pending, size = [], 0
        except UnicodeError as error:
            raise InputError(f"{layout.path}: {error}. Save the file as UTF-8.") from error
        yield _collect(layout, pending, pending[-1].line if pending else 0)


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
