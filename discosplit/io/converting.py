"""Bringing any table into one of the forms that are read in parts: UTF-8 lines, or Parquet."""

import codecs
import csv
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq
from w3lib.encoding import read_bom

from discosplit.errors import InputError
from discosplit.io.columns import Columns
from discosplit.io.files import decompressed, open_decompressed, suffix_of
from discosplit.io.storage import Location
from discosplit.io.unread import require_readable

MAX_DOCUMENT_BYTES = 1 << 30  # of JSON or a workbook, which is held in memory
_HEAD_BYTES = 1 << 20
_GROUP_BYTES = 256 << 10
Notice = Callable[[str], object]


def not_decodable(place: object, encoding: str) -> InputError:
    return InputError(
        f"{place}: not {encoding.upper()} text. Save it as UTF-8, or name its encoding with "
        "--encoding. Excel on Windows writes cp1252."
    )


def encoding_of(path: str, given: str) -> str:
    """Where one --encoding serves several programs' files, it must not garble those in UTF-8."""
    if given.startswith("utf-") or not Location(path).is_file():
        return given
    with open_text(Location(path), "utf-8", errors="replace") as text:
        return given if any("\ufffd" in line for line in text) else "utf-8"


@contextmanager
def open_text(
    file: Location,
    encoding: str,
    name: str = "",
    errors: str = "strict",
    newline: str | None = None,
) -> Iterator[IO[str]]:
    """By default with Unix line ends. A byte order mark overrides `encoding`."""
    with open_decompressed(file, name) as stream:
        head = stream.peek(4)  # type: ignore[attr-defined]
        require_readable(name or file.url, head)
        marked, mark = read_bom(head)
        stream.read(len(mark or b""))
        try:
            yield io.TextIOWrapper(stream, marked or encoding, errors, newline)
        except UnicodeError as error:
            raise not_decodable(name or file, marked or encoding) from error


def standard_form(
    file: Location, columns: Columns, encoding: str, folder: Location, name: str, notice: Notice
) -> Location:
    """The file itself if it has such a form, or else a copy in `folder`."""
    file = decompressed(file, folder / "plain", name)
    head, suffix = _head(file), suffix_of(file.name)
    require_readable(name, head)
    if head.startswith(b"PAR1") or suffix == ".parquet":
        return file
    if suffix in (".arrow", ".feather"):
        return _arrow_as_parquet(file, folder / "rows.parquet", name)
    if suffix in (".xlsx", ".xlsm"):
        return _sheet_as_csv(file, columns, folder / "sheet.csv", name, notice)
    is_utf8 = codecs.lookup(read_bom(head)[0] or encoding).name.startswith("utf-8")
    if not is_utf8 or (b"\r" in head and b"\n" not in head):
        errors = "surrogateescape" if is_utf8 else "strict"  # a bad byte costs only its row
        with open_text(file, encoding, name, errors) as text:
            file = _written(folder / f"utf-8/{file.name}", iter(lambda: text.read(1 << 20), ""))
        head = _head(file)
    head = head.removeprefix(codecs.BOM_UTF8).lstrip()
    if _is_json_document(head, suffix):
        return _json_as_lines(file, columns, folder / "rows.jsonl", name)
    if _is_escaped_as_r_does(head):
        with open_text(file, "utf-8", name) as text:
            return _written(
                folder / f"doubled/{file.name}", (line.replace('\\"', '""') for line in text)
            )
    return file


def _head(file: Location) -> bytes:
    with file.open() as stream:
        return stream.read(_HEAD_BYTES)


def _written(target: Location, texts: Iterable[str]) -> Location:
    with target.create() as file:
        for text in texts:
            file.write(text.encode("utf-8", "surrogateescape"))
    return target


def _is_escaped_as_r_does(head: bytes) -> bool:
    """`write.table` quotes the header, and puts a backslash before a quote in a cell."""
    quoted_header = re.match(rb'"[\w.]+"(?:[ \t]"[\w.]+")*\r?\n', head)
    doubles_quotes = re.search(rb'[^\s,;"\\]""|""[^\s,;"]', head.replace(b'\\"', b"x"))
    return bool(quoted_header and not doubles_quotes)


def _require_small(size: int, name: str) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise InputError(
            f"{name}: over the limit of {MAX_DOCUMENT_BYTES >> 30} GiB for its format. "
            "Save it as CSV, JSON Lines or Parquet."
        )


def write_small_groups(
    batches: Iterable[pa.RecordBatch],
    schema: pa.Schema,
    target: Location,
    group_bytes: int = _GROUP_BYTES,
) -> None:
    settings = {"compression": "none", "use_dictionary": False, "write_statistics": False}
    with target.create() as file, pq.ParquetWriter(file, schema, **settings) as writer:
        for batch in batches:
            writer.write(
                batch, row_group_size=max(len(batch) * group_bytes // max(batch.nbytes, 1), 1)
            )


def _arrow_as_parquet(file: Location, target: Location, name: str) -> Location:
    try:
        with file.open_arrow() as source:
            if _head(file).startswith(b"ARROW1"):
                reader = pa.ipc.open_file(source)
                batches = map(reader.get_batch, range(reader.num_record_batches))
            else:
                reader = batches = pa.ipc.open_stream(source)
            write_small_groups(batches, reader.schema, target)
    except pa.ArrowException as error:
        raise InputError(f"{name}: not a whole Arrow file ({error})") from error
    return target


def _sheet_as_csv(
    file: Location, columns: Columns, target: Location, name: str, notice: Notice
) -> Location:
    sheets = {title: rows for title, rows in _sheets(file, name) if any(map(any, rows))}
    fitting = [
        title
        for title, rows in sheets.items()
        if any(columns.identify(cell) in columns.names for row in rows[:100] for cell in row)
    ] or list(sheets)
    if len(fitting) != 1:
        cause = f"the sheets {', '.join(fitting)} may each be the table. Save each as a file"
        raise InputError(f"{name}: {cause if fitting else 'the file is empty'}.")
    if others := [title for title in sheets if title != fitting[0]]:
        notice(f"left out the sheet {', '.join(others)}.")
    rows, text = sheets[fitting[0]], io.StringIO()
    width = max(map(len, rows))
    csv.writer(text).writerows(
        [*row, *[""] * (width - len(row))] if any(row) else [] for row in rows
    )
    return _written(target, [text.getvalue()])


def _sheets(file: Location, name: str) -> Iterator[tuple[str, list[list[str]]]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    try:
        with file.open() as stream:
            _require_small(
                sum(member.file_size for member in zipfile.ZipFile(stream).infolist()), name
            )
            for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                rows = sheet.iter_rows(values_only=True)
                yield (
                    sheet.title,
                    [["" if cell is None else unescape(str(cell)) for cell in row] for row in rows],
                )
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(
            f"{name}: not a whole workbook, or it has a password ({error})."
        ) from error


def _is_json_document(head: bytes, suffix: str) -> bool:
    """One value for the whole file, where JSON Lines has one on each line."""
    is_json = suffix in (".json", ".jsonl", ".ndjson") or re.match(rb'(\[\s*)?\{\s*"', head)
    first, _, rest = head.partition(b"\n")
    is_whole_object = first.startswith(b"{") and first.rstrip().endswith(b"}")
    if suffix in (".jsonl", ".ndjson") and first.strip() != b"{" and not first.startswith(b"["):
        return is_whole_object and not rest.strip()
    return bool(is_json and head) and not (is_whole_object and rest.strip())


def _json_as_lines(file: Location, columns: Columns, target: Location, name: str) -> Location:
    _require_small(file.size(), name)
    with open_text(file, "utf-8", name) as text:
        content = text.read()
    try:
        rows = _json_rows(json.loads(content), columns)
    except (ValueError, RecursionError) as error:
        if "Extra data" in str(error) and not content.lstrip().startswith("["):
            return file  # JSON Lines after all, with a very long first line
        raise InputError(f"{name}: neither JSON nor JSON Lines ({error}).") from error
    return _written(target, (f"{json.dumps(row)}\n" for row in rows))


def _json_rows(value: Any, columns: Columns) -> list[Any]:
    """From an array of rows, or any of the shapes that pandas writes."""
    if not isinstance(value, dict):
        rows = value if isinstance(value, list) else [value]
        if len(columns.required) == 1:
            return [{columns.required[0]: row} if isinstance(row, str) else row for row in rows]
        return rows
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(value["columns"], row, strict=True)) for row in value["data"]]
    if any(columns.identify(key) in columns.names for key in value):
        if not all(isinstance(cells, dict | list) for cells in value.values()):
            return [value]
        by_index = {
            key: dict(enumerate(c)) if isinstance(c, list) else c for key, c in value.items()
        }
        indices = dict.fromkeys(index for cells in by_index.values() for index in cells)
        return [{key: cells.get(index) for key, cells in by_index.items()} for index in indices]
    arrays = [inner for inner in value.values() if isinstance(inner, list)]
    if len(arrays) == 1 and (columns.required or all(isinstance(row, dict) for row in arrays[0])):
        return _json_rows(arrays[0], columns)
    return list(value.values()) if all(isinstance(row, dict) for row in value.values()) else [value]
