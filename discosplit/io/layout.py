"""Working out how a table was saved: its format, separator, quoting and header."""

import csv
import itertools
import json
import logging
import re
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import pyarrow as pa
import pyarrow.parquet as pq

from discosplit.errors import InputError
from discosplit.io.files import encoding_of, is_compressed, open_decompressed, suffix_of
from discosplit.io.storage import Location, Place

logger = logging.getLogger(__name__)

MAX_LINE_BYTES = 1 << 20
QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')
STREAMING: dict[str, Any] = {"buffer_size": 1 << 20, "pre_buffer": False}  # for `open_parquet`
_HEAD_BYTES = 1 << 20
_MAX_TITLE_LINES = 30
_SEPARATORS = "\t,;|"


@dataclass(frozen=True)
class Columns:
    """What a reader wants from a table."""

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    any_of: bool = False  # any optional column marks the header
    header_optional: bool = False  # without one, the required columns stand in order

    @property
    def names(self) -> tuple[str, ...]:
        return self.required + self.optional

    def identify(self, heading: str) -> str:
        """The column that a heading means, whatever its case and spacing; else the heading."""
        known = {_squash(name): name for name in self.names}
        known |= {_squash(alias): name for alias, name in self.aliases.items()}
        return known.get(_squash(heading), heading.strip())


def _squash(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.lower())


@dataclass(frozen=True)
class Layout:
    file: Location
    columns: Columns
    format: Literal["delimited", "jsonl", "parquet"]
    fields: Sequence[str] = ()  # the columns in file order
    separator: str = ""  # none where each line is one value
    quoted: bool = False
    encoding: str = "utf-8"
    newline: str = "\n"
    header_lines: int = 0  # the header and all above it

    @property
    def is_plain_text(self) -> bool:
        """Whether the bytes can be parsed as they are."""
        return self.encoding == "utf-8" and self.newline == "\n"

    def saved(self) -> dict[str, Any]:
        """What was worked out, as JSON can hold it."""
        return {
            name: value for name, value in vars(self).items() if name not in ("file", "columns")
        }


def open_parquet(file: Location, **options: Any) -> pq.ParquetFile:
    try:
        if is_compressed(file.name):
            with open_decompressed(file) as stream:
                return pq.ParquetFile(pa.BufferReader(stream.read()), **options)
        return pq.ParquetFile(file.open_arrow(), **options)
    except pa.ArrowInvalid as error:
        raise InputError(f"{file}: not a whole Parquet file ({error})") from error


def read_layout(place: Place, columns: Columns) -> Layout:
    path = Location.of(place)
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    with open_decompressed(path) as file:
        head = file.read(_HEAD_BYTES)
    if head.startswith(b"PAR1") or suffix_of(path.name) == ".parquet":
        fields = tuple(map(columns.identify, open_parquet(path).schema_arrow.names))
        return _checked(Layout(path, columns, "parquet", fields))
    encoding = encoding_of(head)
    text = head.decode(encoding, "replace").removeprefix("\ufeff")
    if "\0" in text[:64]:
        raise InputError(f"{path}: not a text table. Save it as UTF-8 CSV or TSV, or as Parquet.")
    newline = "\r" if "\r" in text and "\n" not in text else "\n"
    lines = [line.rstrip("\r") for line in text.split(newline)]
    if len(head) == _HEAD_BYTES and len(lines) > 1:
        lines.pop()
    if not any(line.strip() for line in lines):
        raise InputError(f"{path}: the file is empty.")
    layout = Layout(path, columns, "delimited", encoding=encoding, newline=newline)
    if suffix_of(path.name) in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith('{"'):
        return _checked(_json_layout(layout, lines))
    return _checked(_delimited_layout(layout, lines))


def _checked(layout: Layout) -> Layout:
    missing = [name for name in layout.columns.required if name not in layout.fields]
    if missing:
        found = ", ".join(name[:40] + "..." * (len(name) > 40) for name in layout.fields[:20])
        raise InputError(
            f"{layout.file}: missing column {', '.join(missing)}. Found: {found}.\n"
            f"The header must name: {', '.join(layout.columns.required)}."
        )
    for name in layout.columns.names:
        if layout.fields.count(name) > 1:
            raise InputError(f"{layout.file}: two columns are named {name}. Rename one.")
    return layout


def _json_layout(layout: Layout, lines: Sequence[str]) -> Layout:
    keys: dict[str, None] = {}
    for line in lines[:1000]:
        try:
            keys |= dict.fromkeys(json.loads(line).keys())
        except (ValueError, AttributeError, RecursionError):
            continue
    if not keys:
        raise InputError(f"{layout.file}: not JSON Lines. Write one JSON object on each line.")
    fields = tuple(dict.fromkeys(map(layout.columns.identify, keys)))
    return replace(layout, format="jsonl", fields=fields)


def _header_candidates(layout: Layout, lines: Sequence[str]) -> Iterator[Layout]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip(" \t,;"))
    for number, line in itertools.islice(filled, _MAX_TITLE_LINES):
        for separator in _SEPARATORS:
            fields = tuple(layout.columns.identify(cell) for cell in line.split(separator)[:1000])
            yield replace(layout, fields=fields, separator=separator, header_lines=number)


def _delimited_layout(layout: Layout, lines: Sequence[str]) -> Layout:
    columns, suffix = layout.columns, suffix_of(layout.file.name)
    wanted = set(columns.optional if columns.any_of else columns.required)
    candidates = list(_header_candidates(layout, lines))
    if columns.header_optional:  # a sentence may hold the word "complex"
        candidates = [
            c for c in candidates if _reads_as_header(lines[c.header_lines - 1], c.separator)
        ]
    best = max(
        candidates, key=lambda candidate: len(wanted & set(candidate.fields)), default=layout
    )
    has_other_header = best.header_lines == 1 and suffix in (".csv", ".tsv")
    if columns.header_optional and not wanted & set(best.fields) and not has_other_header:
        best = _headerless(
            layout, [line.replace("\r", " ") for line in lines[:200] if line.strip()]
        )
    titles = sum(bool(line.strip(" \t,;")) for line in lines[: max(best.header_lines - 1, 0)])
    if titles and columns.required:  # with none, this is only a look at the header
        logger.info("%s: skipping %d line(s) above the header.", layout.file, titles)
    if len(best.fields) == 1:
        best = replace(best, separator="")
    body = lines[max(best.header_lines - 1, 0) :]
    if best.separator == "\t" or (not best.separator and suffix == ".tsv"):
        return replace(best, quoted=_spreadsheet_quoted(body, has_header=best.header_lines > 0))
    return replace(best, quoted=suffix == ".csv" or bool(best.separator))


def _reads_as_header(line: str, separator: str) -> bool:
    is_short = all(len(cell.split()) <= 4 for cell in line.split(separator))
    return is_short and not line.rstrip(' \t"').endswith((".", "?", "!"))


def _headerless(layout: Layout, lines: Sequence[str]) -> Layout:
    """The columns stand in order. One required column is a whole line, unless most have tabs."""
    count, names = len(layout.columns.required), layout.columns.names
    if count == 1:
        width = statistics.mode(line.count("\t") + 1 for line in lines)
        return replace(layout, fields=(*names, *["unused"] * width)[:width], separator="\t")

    def fitting_lines(separator: str) -> int:
        if separator == "\t":
            return sum(line.rstrip().count("\t") + 1 == count for line in lines)
        return sum(
            len(row) == count
            for row in csv.reader((line[:10_000] for line in lines), delimiter=separator)
        )

    return replace(layout, fields=names[:count], separator=max(_SEPARATORS, key=fitting_lines))


def _spreadsheet_quoted(lines: Sequence[str], has_header: bool) -> bool:
    """Whether quotes in a tab-separated file were added on saving. In official files they are text.

    A program that quotes leaves no stray quote, and shows itself by a quoted header, a doubled
    quote, a cell that spans lines, or by quoting just the cells with a comma.
    """
    if has_header and lines[0].startswith('"'):
        return True
    text = "\n".join(lines)
    if '"' not in text:
        return False
    wrapped_cell = re.compile(rf"(?<![^\t\n]){QUOTED_CELL.pattern}(?![^\t\n])")
    wrapped, bare = wrapped_cell.findall(text), wrapped_cell.sub("", text)
    if '"' in bare or any("\t" in cell for cell in wrapped):
        return False
    if any('""' in cell or "\n" in cell for cell in wrapped):
        return True
    return "," not in bare and len(wrapped) > 1 and all("," in cell for cell in wrapped)
