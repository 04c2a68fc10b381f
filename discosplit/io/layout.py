"""Working out how a table was saved: its format, separator, quoting and header."""

import csv
import itertools
import json
import math
import re
import statistics
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

import pyarrow as pa
import pyarrow.parquet as pq

from discosplit.errors import InputError
from discosplit.io.columns import Columns
from discosplit.io.converting import Notice, not_decodable, standard_form
from discosplit.io.files import suffix_of
from discosplit.io.storage import Location

MAX_LINE_BYTES = 1 << 20
QUOTED_CELL = re.compile(r'"(?:[^"]++|"")*+"')
STREAMING: dict[str, Any] = {"buffer_size": 1 << 20, "pre_buffer": False}  # for `open_parquet`
_HEAD_BYTES = 1 << 20
_SEARCH_BYTES = 1 << 16  # small enough to stay in the processor's cache
_MOST_SEARCHED = 128 << 20
_MAX_TITLE_LINES = 30
_SEPARATORS = "\t,;|"
_WRAPPED_CELL = re.compile(rf"(?<![^\t\n]){QUOTED_CELL.pattern}(?![^\t\n])")
_LAST_CELL_OPEN = re.compile(r'(?<![^\t\n])"(?:[^"]++|"")*+\Z')


class NoSuchTable(InputError):
    """The file has none of the wanted columns."""


@dataclass(frozen=True)
class Layout:
    file: Location  # UTF-8 lines, or Parquet
    columns: Columns
    name: str  # for messages, since `file` may be a copy
    format: Literal["delimited", "jsonl", "parquet"]
    fields: Sequence[str] = ()  # the columns in file order
    separator: str = ""  # none where each line is one value
    quoted: bool = False
    header_lines: int = 0  # the header and all above it

    def saved(self) -> dict[str, Any]:
        """What was worked out, as JSON can hold it."""
        return {
            key: value
            for key, value in vars(self).items()
            if key not in ("file", "columns", "name")
        }


def open_parquet(file: Location, name: str = "", **options: Any) -> pq.ParquetFile:
    source = file.open_arrow()
    try:
        return pq.ParquetFile(source, **options)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name or file}: not a whole Parquet file ({error})") from error


def read_layout(
    file: Location, columns: Columns, encoding: str, folder: Location, name: str, notice: Notice
) -> Layout:
    """`folder` gets any copy that is needed, and `notice` is told of whatever is left out."""
    file = standard_form(file, columns, encoding, folder, name, notice)
    with file.open() as stream:
        head = stream.read(_HEAD_BYTES)
    layout, suffix = Layout(file, columns, name, "delimited"), suffix_of(file.name)
    if head.startswith(b"PAR1") or suffix == ".parquet":
        fields = tuple(map(columns.identify, open_parquet(file, name).schema_arrow.names))
        return _checked(replace(layout, format="parquet", fields=fields))
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise InputError(f"{name}: not a text table. Save it as CSV, TSV, .xlsx or Parquet.")
    if b"\0" in head[:64]:
        raise not_decodable(name, "utf-8")
    lines = _lines(head)
    if not any(line.strip() for line in lines):
        raise InputError(f"{name}: the file is empty.")
    if suffix in (".jsonl", ".ndjson", ".json") or lines[0].lstrip().startswith('{"'):
        return _checked(_json_layout(layout, lines))
    layout = _delimited_layout(layout, lines)
    if titles := sum(
        bool(line.strip(" \t,;")) for line in lines[: max(layout.header_lines - 1, 0)]
    ):
        _checked(layout)
        notice(f"skipped {titles} line(s) above the header.")
    return _checked(layout)


def _lines(head: bytes) -> list[str]:
    lines = [line.rstrip("\r") for line in head.decode("utf-8-sig", "replace").split("\n")]
    return lines[:-1] if len(head) >= _HEAD_BYTES and len(lines) > 1 else lines


def _checked(layout: Layout) -> Layout:
    columns = layout.columns
    if missing := columns.missing(layout.fields):
        found = ", ".join(name[:40] + "..." * (len(name) > 40) for name in layout.fields[:20])
        raise (InputError if set(layout.fields) & set(columns.required) else NoSuchTable)(
            f"{layout.name}: missing column {', '.join(missing)}. Found: {found}.\n"
            f"The header must name: {', '.join(columns.required)}."
        )
    for name in columns.names:
        if layout.fields.count(name) > 1:
            raise InputError(f"{layout.name}: two columns are named {name}. Rename one.")
    return layout


def _json_layout(layout: Layout, lines: Sequence[str]) -> Layout:
    keys: dict[str, None] = {}
    for line in lines[:1000]:
        with suppress(ValueError, AttributeError, RecursionError):
            keys |= dict.fromkeys(json.loads(line).keys())
    if not keys:
        raise NoSuchTable(f"{layout.name}: its rows must be JSON objects, with named columns.")
    fields = tuple(dict.fromkeys(map(layout.columns.identify, keys)))
    return replace(layout, format="jsonl", fields=fields)


def _header_candidates(layout: Layout, lines: Sequence[str]) -> Iterator[Layout]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip(" \t,;"))
    for place, (number, line) in enumerate(itertools.islice(filled, _MAX_TITLE_LINES)):
        for separator in _SEPARATORS + " " * ('" "' in line):  # R's default is a space
            cells = line.split(separator)[:1000]
            if separator == " ":
                cells = re.findall(QUOTED_CELL, line)[:1000]
            # Where the file may be plain sentences, a lone word further down is one of its lines.
            may_be_a_row = layout.columns.header_optional and (
                not _reads_as_header(cells)
                or (place and len(cells) == 1 and not _has_titles(layout, lines[: number - 1]))
            )
            if not may_be_a_row:
                fields = tuple(map(layout.columns.identify, cells))
                yield replace(layout, fields=fields, separator=separator, header_lines=number)


def _reads_as_header(cells: Sequence[str]) -> bool:
    return all(len(cell.split()) <= 4 and not _ends_a_sentence(cell) for cell in cells)


def _ends_a_sentence(text: str) -> bool:
    return text.rstrip(" \t\"”'").endswith((".", "?", "!"))


def _has_titles(layout: Layout, above: Sequence[str]) -> bool:
    return suffix_of(layout.file.name) in (".csv", ".tsv") and not any(map(_ends_a_sentence, above))


def _delimited_layout(layout: Layout, lines: Sequence[str]) -> Layout:
    columns, suffix = layout.columns, suffix_of(layout.file.name)
    wanted = set(columns.names)
    candidates = _header_candidates(layout, lines)
    best = max(candidates, key=lambda one: len(wanted & set(one.fields)), default=layout)
    has_other_header = best.header_lines == 1 and suffix in (".csv", ".tsv")
    if columns.header_optional and not wanted & set(best.fields) and not has_other_header:
        best = _headerless(
            layout, [line.replace("\r", " ") for line in lines[:200] if line.strip()]
        )
    elif best.header_lines:
        best = _with_row_names(best, lines[best.header_lines :])
    if len(best.fields) == 1:
        best = replace(best, separator="")
    if best.separator not in ("\t", "") or (suffix == ".csv" and not best.separator):
        return replace(best, quoted=True)
    is_plain_text = not (best.separator or best.header_lines or suffix == ".tsv")
    return replace(best, quoted=not is_plain_text and _is_quoted(best, lines))


def _records(lines: Sequence[str], separator: str) -> list[list[str]]:
    """The first few, as far as they are CSV."""
    records: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator)
        records.extend(itertools.islice(filter(None, reader), 20))
    return records


def _with_row_names(layout: Layout, body: Sequence[str]) -> Layout:
    """R numbers its rows in a first column, for which the header has no cell."""
    for separator in layout.separator if len(layout.fields) > 1 else f"{_SEPARATORS} ":
        numbered = re.compile(rf'"?\d+"?{re.escape(separator)}{chr(34) * (separator == " ")}')
        if not (body and numbered.match(body[0])):
            continue
        records = _records(body, separator)
        one_more = all(
            len(cells) == len(layout.fields) + 1 and cells[0].isdigit() for cells in records
        )
        if one_more and any(cells[-1].strip() for cells in records):
            return replace(layout, fields=("", *layout.fields), separator=separator)
    return layout


def _headerless(layout: Layout, lines: Sequence[str]) -> Layout:
    """The columns stand in order. One required column is a whole line, unless most have tabs."""
    count, names = len(layout.columns.required), layout.columns.names
    if count == 1:
        width = statistics.mode(line.count("\t") + 1 for line in lines)
        return replace(layout, fields=(*names, *["unused"] * width)[:width], separator="\t")

    def fitting_lines(separator: str) -> int:
        if separator == "\t":
            return sum(line.rstrip().count("\t") + 1 == count for line in lines[:20])
        return sum(len(cells) == count for cells in _records(lines, separator))

    return replace(layout, fields=names[:count], separator=max(_SEPARATORS, key=fitting_lines))


def _is_quoted(layout: Layout, lines: Sequence[str]) -> bool:
    """Whether quotes in a tab-separated file were added on saving. In official files they are text.

    A program that quotes leaves no stray quote, and shows itself by a quoted header, a doubled
    quote, a cell that holds a line end or a tab, or by quoting just the cells with a comma.
    """
    if layout.header_lines and lines[layout.header_lines - 1].startswith('"'):
        return True
    text = "\n".join(lines[layout.header_lines :])
    if '"' not in text:
        # With more columns, a quoted line end that comes later is rejected, and so not misread.
        text = _first_quotes(layout.file, _MOST_SEARCHED if len(layout.fields) > 2 else math.inf)
    wrapped = _WRAPPED_CELL.findall(text)
    bare = _LAST_CELL_OPEN.sub("", _WRAPPED_CELL.sub("", text))
    if '"' in bare or not wrapped:
        return False
    if any('""' in cell[1:-1] for cell in wrapped):
        return True
    if any("\n" in cell or "\t" in cell for cell in wrapped):
        widths = {line.count("\t") + 1 for line in text.split("\n") if line}
        return not layout.separator or widths != {len(layout.fields)}
    return "," not in bare and len(wrapped) > 1 and all("," in cell for cell in wrapped)


def _first_quotes(file: Location, within: float) -> str:
    """Text from the first line that holds a quote."""
    with file.open() as stream:
        while stream.tell() < within and (block := stream.read(_SEARCH_BYTES)):
            if (at := block.find(b'"')) >= 0:
                start = max(stream.tell() - len(block) + at - MAX_LINE_BYTES, 0)
                stream.seek(start)
                text = stream.read(MAX_LINE_BYTES + _HEAD_BYTES)
                line = text.rfind(b"\n", 0, text.find(b'"')) + 1
                return "\n".join(_lines(text[line : line + _HEAD_BYTES]))
    return ""
