"""CSV that a spreadsheet shows as text, and never runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from discosplit.io.output import write_output

_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def write_sheet(path: str, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    write_output(path, [sheet_text(columns, rows).encode("utf-8-sig")])  # Excel needs the BOM


def sheet_text(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)  # so that no other separator splits a cell
    writer.writerow(columns)
    for row in rows:
        cells = (str(row.get(name, "")) for name in columns)
        writer.writerow(f"'{cell}" if _FORMULA.match(cell.lstrip(" ")) else cell for cell in cells)
    return text.getvalue()


def unguarded(row: Mapping[str, str]) -> dict[str, str]:
    """A row without the apostrophes that `write_sheet` added."""
    return {
        name: cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
        for name, cell in row.items()
    }
