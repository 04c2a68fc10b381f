"""Reading a system's outputs, or further references, for the rows of a test set."""

import csv
from collections.abc import Sequence

from discosplit.errors import InputError
from discosplit.io.columns import Columns
from discosplit.io.converting import encoding_of
from discosplit.io.files import suffix_of
from discosplit.io.tables import iter_lines, read_whole

_OTHER_NAMES = ("output", "hypothesis", "generated_text", "pred")
_COLUMNS = Columns(("prediction",), ("id",), dict.fromkeys(_OTHER_NAMES, "prediction"))


def read_predictions(path: str, ids: Sequence[str], encoding: str = "utf-8") -> list[str]:
    """One line a row, or JSON Lines, which are matched by id. `ids` are the data's, or empty."""
    encoding = encoding_of(path, encoding)
    if suffix_of(path) in (".json", ".jsonl", ".ndjson", ".parquet"):
        rows = list(read_whole(path, _COLUMNS, encoding=encoding))
        has_ids = any(row["id"] for row in rows)
        texts = _by_id(path, rows, ids) if has_ids else [row["prediction"] for row in rows]
    else:
        texts = _lines(path, len(ids), encoding)
    if len(texts) != len(ids):
        raise InputError(
            f"{path} has {len(texts)} predictions, but the data has {len(ids)} rows.\n"
            "Write one line a row, with no header, and check --split."
        )
    return texts


def _lines(path: str, count: int, encoding: str) -> list[str]:
    """An empty line is an empty prediction."""
    lines = list(iter_lines(path, encoding))
    while len(lines) > count and not lines[-1]:
        lines.pop()
    if suffix_of(path) == ".csv":  # a spreadsheet quotes the lines that hold a comma
        lines = [",".join(next(csv.reader([line]), [])) for line in lines]
    if lines and all("\t" in line for line in lines):
        raise InputError(f"{path}: each line has several columns. Keep only the prediction.")
    if lines and all(line.startswith('{"') for line in lines):
        raise InputError(f"{path}: this looks like JSON Lines. Give it the ending .jsonl.")
    return lines


def _by_id(path: str, rows: Sequence[dict[str, str]], ids: Sequence[str]) -> list[str]:
    if not all(ids):
        raise InputError(f"{path} has ids, but not all of the data's rows have one to match.")
    found: dict[str, str] = {}
    for row in rows:
        if found.setdefault(row["id"], row["prediction"]) != row["prediction"]:
            raise InputError(f"{path}: the id {row['id']!r} has two different predictions.")
    for strays, fault in (
        ([one for one in ids if one not in found], "of the data's ids are missing"),
        (sorted(found.keys() - set(ids)), "of its ids are not in the data"),
    ):
        if strays:
            raise InputError(
                f"{path}: {len(strays):,} {fault}, such as {strays[0]!r}. Check --split."
            )
    return [found[one] for one in ids]
