"""Text lines to rows, one at a time. This path takes any file; `tables` holds the fast one."""

import json
import math
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from discosplit.io.layout import MAX_LINE_BYTES, QUOTED_CELL, Layout

_UNDECODED = re.compile("[\ud800-\udfff]")
_OPEN_CELL = re.compile(r' *"(?:[^"]++|"")*+\Z')


class Reject(NamedTuple):
    line: int
    reason: str
    text: str


class Row(NamedTuple):
    line: int
    cells: list[str]  # in the order of `Columns.names`


class _Malformed(Exception):
    pass


def parse_lines(layout: Layout, lines: Iterable[tuple[int, str]]) -> Iterator[Row | Reject]:
    """A row or a reject for each numbered line that is not blank."""
    upcoming = _Lookahead(lines)
    names = layout.columns.names
    places = [layout.fields.index(name) if name in layout.fields else None for name in names]
    identify = cache(layout.columns.identify)
    for number, line in upcoming:
        if not line.strip(f" \t{layout.separator}"):
            continue
        try:
            if len(line) > MAX_LINE_BYTES // 4 and len(_utf8(line)) > MAX_LINE_BYTES:
                raise _Malformed("line_too_long")
            if layout.format == "jsonl":
                values = {identify(key): value for key, value in _json_object(line).items()}
                if any(
                    isinstance(values.get(name), list | dict) for name in layout.columns.required
                ):
                    raise _Malformed("not_text")
                cells = [cell_text(values.get(name)) for name in names]
            else:
                found = _quoted(layout, line, upcoming) if layout.quoted else _plain(layout, line)
                cells = ["" if place is None else found[place] for place in places]
            if any(not cell.isascii() and _UNDECODED.search(cell) for cell in cells):
                raise _Malformed("not_utf8")
            if layout.format == "jsonl" and not any(cells):
                raise _Malformed("empty_text")
            yield Row(number, cells)
        except _Malformed as fault:
            yield Reject(number, str(fault), _utf8(line[:2000]).decode())


def _utf8(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def cell_text(value: Any) -> str:
    """A typed value as a TSV would hold it."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float) and math.isnan(value):  # an empty cell, as pandas has it
        return ""
    return json.dumps(value, default=str)


def _json_object(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise _Malformed("invalid_json")
    return value


def _plain(layout: Layout, line: str) -> list[str]:
    if not layout.separator:
        return [line]
    cells = line.split(layout.separator)
    if '""' in line:  # a spreadsheet quoted this row, though none near the top of the file
        cells = [_unquote(cell) if '""' in cell else cell for cell in cells]
    return _fitted(layout, cells)


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if QUOTED_CELL.fullmatch(cell) else cell


def _fitted(layout: Layout, cells: list[str]) -> list[str]:
    """The cells, allowing for empty columns that a spreadsheet adds or drops on the right."""
    width = len(layout.fields)
    if any(cell.strip() for cell in cells[width:]) or any(layout.fields[len(cells) :]):
        raise _Malformed("wrong_column_count")
    return cells


def _quoted(layout: Layout, line: str, upcoming: "_Lookahead") -> list[str]:
    """One CSV record. A stray quote costs its own line, not the lines it would swallow."""
    if '"' not in line or not (layout.separator or line.startswith('"')):
        return _plain(layout, line)
    borrowed: list[tuple[int, str]] = []
    try:
        return _fitted(layout, _record(layout.separator, line, upcoming, borrowed))
    except _Malformed as fault:
        upcoming.give_back(borrowed)
        if str(fault) != "unbalanced_quote" and not borrowed:
            raise
    try:
        return _plain(layout, line)
    except _Malformed:
        raise _Malformed("unbalanced_quote") from None


def _record(
    separator: str, line: str, upcoming: "_Lookahead", borrowed: list[tuple[int, str]]
) -> list[str]:
    """The cells of a record that starts at `line`. The further lines that it took are `borrowed`.

    Python's csv module would do, but its limit on a cell can only be raised for the whole process.
    """
    cells: list[str] = []
    pattern, text, at, size = _cell_pattern(separator), line, 0, len(line)
    while at <= len(text):
        if found := pattern.match(text, at):
            cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
            at = found.end() + 1
            continue
        if not _OPEN_CELL.match(text, at):
            raise _Malformed("unbalanced_quote")
        lines = [text[at:]]
        while len(lines) == 1 or lines[-1].count('"') % 2 == 0:
            following = next(upcoming, None)
            if following:
                borrowed.append(following)
                lines.append(following[1])
                size += len(following[1]) + 1
            if not following or size > MAX_LINE_BYTES:
                raise _Malformed("unbalanced_quote")
        text, at = "\n".join(lines), 0
    return cells


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    end = re.escape(separator or "\0")
    return re.compile(rf' *"((?:[^"]++|"")*+)"(?={end}|\Z)|(?! *")([^{end}]*)')


class _Lookahead(Iterator[tuple[int, str]]):
    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self._lines = iter(lines)
        self._returned: deque[tuple[int, str]] = deque()

    def __next__(self) -> tuple[int, str]:
        return self._returned.popleft() if self._returned else next(self._lines)

    def give_back(self, lines: list[tuple[int, str]]) -> None:
        self._returned.extendleft(reversed(lines))
