"""WikiSplit and MUSS."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import PurePath

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.errors import InputError
from discosplit.io import storage
from discosplit.io.files import is_compressed, suffix_of
from discosplit.io.layout import Columns
from discosplit.io.tables import Batch, iter_lines

COLUMNS = Columns(
    ("complex", "simple"),
    aliases={"complex_sentence": "complex", "simple_sentences": "simple", "split": "simple"},
    header_optional=True,
)
SEPARATOR = "<::::>"
MUSS_SUFFIXES = (".complex", ".simple")


def muss_partner(path: str) -> str:
    """`train.simple` for `train.complex`, and the other way round."""
    own = suffix_of(path)
    if own not in MUSS_SUFFIXES:
        raise InputError(f"{path}: MUSS files end in .complex and .simple. See --format.")
    compression = PurePath(path).suffix if is_compressed(path) else ""
    partner = path[: -len(own + compression)] + MUSS_SUFFIXES[own == ".complex"] + compression
    if not storage.is_file(partner):
        raise InputError(f"{partner}: no such file, and {PurePath(path).name} needs it.")
    return partner


def muss_batches(complex_path: str) -> Iterator[Batch]:
    simple_path = muss_partner(complex_path)
    aligned = enumerate(zip_longest(iter_lines(complex_path), iter_lines(simple_path)), 1)
    while chunk := list(islice(aligned, 10_000)):
        for number, lines in chunk:
            if None in lines and any(lines):
                raise InputError(
                    f"{complex_path} and {simple_path} are not aligned: "
                    f"one ends before line {number:,}."
                )
        rows = [(number, lines) for number, lines in chunk if any(lines)]
        columns = {
            name: pa.array([r[1][i] for r in rows], pa.string())
            for i, name in enumerate(COLUMNS.names)
        }
        yield Batch(pa.record_batch(columns), np.array([number for number, _ in rows], np.int64))


def lacks_two_sentences(simple: pa.Array) -> pa.Array:
    """For WikiSplit, whose splits are `first <::::> second`."""
    one_separator = pc.equal(pc.count_substring(simple, SEPARATOR), 1)
    at_an_edge = pc.or_(pc.starts_with(simple, SEPARATOR), pc.ends_with(simple, SEPARATOR))
    return pc.or_(pc.invert(one_separator), at_an_edge)
