"""WikiSplit, and corpora that come as two aligned files, as MUSS and BiSECT do."""

import json
import re
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import PurePath

import pyarrow.compute as pc

from discosplit.errors import InputError
from discosplit.io import hub
from discosplit.io.columns import Columns
from discosplit.io.files import TABLE_SUFFIXES, is_compressed, suffix_of
from discosplit.io.finding import InputFile, find_inputs
from discosplit.io.storage import Location
from discosplit.io.tables import Batch, iter_lines
from discosplit.text.detokenise import detokenise

SEPARATOR = "<::::>"
_ANY_SEPARATOR = re.compile(r"\s*(?:<::::>|<SEP>|<sep>|\[SEP\])\s*")
_SENTENCES = ("simple_sentence_1", "simple_sentence_2")  # as the Hub has them
COLUMNS = Columns(
    ("complex", "simple"),
    _SENTENCES,
    aliases={"complex_sentence": "complex", "simple_sentences": "simple", "split": "simple"},
    header_optional=True,
    stand_ins={"simple": _SENTENCES},
)
HUB_ID = "google-research-datasets/wiki_split"
_OFFICIAL_CHECKSUMS = {
    "90395baac42c9e3ef9172ce9574e4096",
    "f59d1534371bed3d2cd02e1626bbf29c",
}  # of its tune and validation files
_ALIGNED = [(".complex", ".simple"), (".src", ".dst")]
MUSS_SUFFIXES = tuple(suffix for pair in _ALIGNED for suffix in pair)


def marked_sentences(text: str) -> list[str]:
    """The text, cut at each marker that a corpus or a model sets between two sentences."""
    return list(filter(None, _ANY_SEPARATOR.split(text)))


def without_separators(text: str, respells: bool = False) -> str:
    """With `respells`, tokenised sentences also come out in ordinary spelling."""
    sentences = marked_sentences(text)
    return " ".join(map(detokenise, sentences) if respells else sentences)


def find_files(inputs: Sequence[Location], format: str | None) -> list[InputFile]:
    by_format = {"wikisplit": TABLE_SUFFIXES, "muss": MUSS_SUFFIXES}
    files = find_inputs(inputs, by_format.get(format or "", (*TABLE_SUFFIXES, *MUSS_SUFFIXES)))
    muss = [file for file in files if format == "muss" or suffix_of(file.name) in MUSS_SUFFIXES]
    if format == "wikisplit" or not muss:
        return files
    others = [file for file in files if file not in muss]
    return sorted({*map(_muss_pair, muss), *others}, key=lambda file: file.path)


def origin(inputs: Sequence[str], files: Sequence[InputFile]) -> str:
    """WikiSplit only where the input shows that it is: a user's own splits may have its form."""
    if all(hub.dataset_id(given) == HUB_ID for given in inputs):
        return "wikisplit"
    official = re.compile(r"(train|tune|validation|test)\.tsv(\.zip)?")
    if not all(official.fullmatch(file.name) for file in files):
        return "other"
    in_its_folder = all(
        re.fullmatch(r"wiki-split(-master)?", file.location.parent.name) for file in files
    )
    is_known = in_its_folder or all(
        file.location.content_key() in _OFFICIAL_CHECKSUMS for file in files
    )
    return "wikisplit" if is_known else "other"


def clean(batch: Batch) -> None:
    first, second = (batch.rows[name] for name in _SENTENCES)
    joined = pc.binary_join_element_wise(first, second, f" {SEPARATOR} ")
    stands_in = pc.and_(pc.equal(batch.rows["simple"], ""), pc.not_equal(first, ""))
    batch.set_column("simple", pc.if_else(stands_in, joined, batch.rows["simple"]))
    batch.reject_empty(COLUMNS.required)


def _muss_pair(found: InputFile) -> InputFile:
    """`train.complex` with `train.simple`, given either."""
    file = found.location
    own = suffix_of(file.name)
    if own not in MUSS_SUFFIXES:
        endings = ", or in ".join(map(" and ".join, _ALIGNED))
        raise InputError(f"{file}: aligned files end in {endings}. See --format.")
    compression = PurePath(file.name).suffix if is_compressed(file.name) else ""
    stem = file.url[: -len(own + compression)]
    pair = next(pair for pair in _ALIGNED if own in pair)
    sides = [file if side == own else file.at(stem + side + compression) for side in pair]
    for side in sides:
        if not side.is_file():
            raise InputError(f"{side}: no such file, and {file.name} needs it.")
    return InputFile(sides[0], True, found.split, (sides[1],))


def muss_as_table(file: InputFile, encoding: str, folder: Location) -> Location:
    """MUSS's two files as JSON Lines, in which each row keeps its line."""
    table, is_empty = folder / "muss.jsonl", True
    aligned = zip_longest(
        iter_lines(file.location, encoding), iter_lines(file.companions[0], encoding)
    )
    with table.create() as target:
        for number, lines in enumerate(aligned, 1):
            if None in lines and any(lines):
                raise InputError(
                    f"{file.location} and {file.companions[0]} are not aligned: "
                    f"one ends before line {number:,}."
                )
            row = json.dumps(dict(zip(COLUMNS.required, lines, strict=True))) if any(lines) else ""
            target.write(f"{row}\n".encode())
            is_empty = is_empty and not row
        if is_empty:
            raise InputError(f"{file.location}: the file is empty.")
    return table
