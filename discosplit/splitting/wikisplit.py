"""WikiSplit and MUSS."""

import json
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import PurePath

from discosplit.errors import InputError
from discosplit.io.files import TABLE_SUFFIXES, InputFile, find_inputs, is_compressed, suffix_of
from discosplit.io.layout import Columns
from discosplit.io.storage import Location
from discosplit.io.tables import iter_lines

COLUMNS = Columns(
    ("complex", "simple"),
    aliases={"complex_sentence": "complex", "simple_sentences": "simple", "split": "simple"},
    header_optional=True,
)
SEPARATOR = "<::::>"
MUSS_SUFFIXES = (".complex", ".simple")


def find_files(inputs: Sequence[Location], format: str | None) -> list[InputFile]:
    by_format = {"wikisplit": TABLE_SUFFIXES, "muss": MUSS_SUFFIXES}
    files = find_inputs(inputs, by_format.get(format or "", (*TABLE_SUFFIXES, *MUSS_SUFFIXES)))
    is_muss = format == "muss" or any(suffix_of(file.name) in MUSS_SUFFIXES for file in files)
    if format == "wikisplit" or not is_muss:
        return files
    return sorted({_muss_pair(file.location) for file in files}, key=lambda file: file.path)


def origin(files: Sequence[InputFile]) -> str:
    return "muss" if files[0].companions else "wikisplit"


def _muss_pair(file: Location) -> InputFile:
    """`train.complex` with `train.simple`, given either."""
    own = suffix_of(file.name)
    if own not in MUSS_SUFFIXES:
        raise InputError(f"{file}: MUSS files end in .complex and .simple. See --format.")
    compression = PurePath(file.name).suffix if is_compressed(file.name) else ""
    stem = file.url[: -len(own + compression)]
    sides = [file if side == own else file.at(stem + side + compression) for side in MUSS_SUFFIXES]
    for side in sides:
        if not side.is_file():
            raise InputError(f"{side}: no such file, and {file.name} needs it.")
    return InputFile(sides[0], companions=(sides[1],))


def as_table(file: InputFile, folder: Location) -> dict[str, Location]:
    """MUSS's two files become JSON Lines, in which each row keeps its line."""
    if not file.companions:
        return {file.path: file.location}
    table, is_empty = folder / "muss.jsonl", True
    aligned = zip_longest(iter_lines(file.location), iter_lines(file.companions[0]))
    with table.create() as target:
        for number, lines in enumerate(aligned, 1):
            if None in lines and any(lines):
                raise InputError(
                    f"{file.location} and {file.companions[0]} are not aligned: "
                    f"one ends before line {number:,}."
                )
            row = json.dumps(dict(zip(COLUMNS.names, lines, strict=True))) if any(lines) else ""
            target.write(f"{row}\n".encode())
            is_empty = is_empty and not row
        if is_empty:
            raise InputError(f"{file.location}: the file is empty.")
    return {file.path: table}
