"""Removing the rows whose text stands in a test set, whatever its case, spacing or tokenisation."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.dataset.decisions import Comparison, Verdicts, column
from discosplit.hashing import hash_rows
from discosplit.io.columns import Columns
from discosplit.io.files import suffix_of
from discosplit.io.storage import Location
from discosplit.io.tables import iter_lines, opened, read_whole

EXCLUDING = -1  # in place of a config, for the keys of what is excluded
_SENTENCE_END = r"""[.?!][ "”’')]* """
_TAGS = r"(?i)-[lr][rsc]b-|<sep>"
_FEWEST_LETTERS = 30  # of a sentence within a text. Shorter ones recur by chance.
_TEXTS_A_BATCH = 20_000
_WITH_COLUMNS = (".csv", ".json", ".jsonl", ".ndjson", ".parquet", ".arrow", ".xlsx")


def text_hashes(columns: Sequence[pa.Array]) -> pa.Array:
    """For each row, a list with a hash of each of its texts, and of each sentence in those."""
    rows, hashes = [], []
    for texts in columns:
        sentences = pc.split_pattern_regex(texts, _SENTENCE_END)
        parts = letters(sentences.flatten())
        wholes = pc.binary_join(pa.ListArray.from_arrays(sentences.offsets, parts), "")
        owners = sentences.value_parent_indices().to_numpy()
        is_long = pc.binary_length(parts).to_numpy() >= _FEWEST_LETTERS
        is_part = is_long & (sentences.value_lengths().to_numpy()[owners] > 1)
        has_letters = pc.binary_length(wholes).to_numpy() > 0
        rows += [np.flatnonzero(has_letters), owners[is_part]]
        hashes += [hash_rows([wholes.filter(has_letters)]), hash_rows([parts.filter(is_part)])]
    owners = np.concatenate(rows)
    order = np.argsort(owners, kind="stable")
    offsets = np.searchsorted(owners[order], np.arange(len(columns[0]) + 1))
    return pa.ListArray.from_arrays(offsets, np.concatenate(hashes)[order])


def letters(texts: pa.Array) -> pa.Array:
    """Only the letters and digits, in lower case."""
    untagged = pc.replace_substring_regex(texts, _TAGS, "")
    bare = pc.replace_substring_regex(pc.utf8_normalize(untagged, "NFKD"), r"[^\pL\pN]+", "")
    return pc.utf8_lower(bare)


class Excluded(Comparison):
    name = "excluded"
    entries_a_row = 4

    def entries(self, keys: pa.Table) -> Mapping[str, npt.NDArray[Any]]:
        texts = keys["texts"].combine_chunks()
        rows = texts.value_parent_indices().to_numpy()
        excludes = column(keys, "config")[rows] == EXCLUDING
        return {"hash": texts.flatten().to_numpy(), "row": rows, "excludes": excludes}

    def judge(self, entries: pa.Table) -> Verdicts:
        hashes = entries["hash"]
        found = pc.is_in(hashes, hashes.filter(entries["excludes"]))
        return found.to_numpy().astype(np.int32)

    def apply(self, keys: pa.Table, verdicts: Verdicts) -> pa.Table:
        return keys.filter((verdicts == 0) & (column(keys, "config") != EXCLUDING))


def text_batches(file: Location, encoding: str) -> Iterator[pa.RecordBatch]:
    """Every text of any table or text file, as the column `text`."""
    texts = (text for cell in _cells(file, encoding) for text in _texts_in(cell) if text)
    while batch := list(islice(texts, _TEXTS_A_BATCH)):
        yield pa.record_batch({"text": batch})


def _cells(file: Location, encoding: str) -> Iterator[str]:
    if suffix_of(file.name) not in _WITH_COLUMNS:
        yield from (cell for line in iter_lines(file, encoding) for cell in line.split("\t"))
        return
    with opened(file, Columns(()), encoding) as layout:
        names = tuple(dict.fromkeys(filter(None, layout.fields)))
    yield from names  # a file may have no header
    for row in read_whole(file, Columns(names[:1], names[1:]), encoding=encoding):
        yield from row.values()


def _texts_in(cell: str) -> list[str]:
    with suppress(ValueError, RecursionError):
        if cell.startswith("[") and isinstance(items := json.loads(cell), list):
            return [item for item in items if isinstance(item, str)]
    return [cell]
