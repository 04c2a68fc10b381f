"""Choosing among proposed rows: no duplicate, no sentence in two splits, and no more than a cap."""

import re
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import pyarrow as pa

from discosplit.dataset.decisions import Comparison, Labels, Lottery, Verdicts, column
from discosplit.dataset.schemas import SCHEMAS, SPLITS
from discosplit.errors import InputError
from discosplit.hashing import Hashes, hash_text, mix

CONFIGS = list(SCHEMAS)
_NEVER_TOO_MANY = 300  # rows of one kind, whatever their share


class Keys(NamedTuple):
    """What the decisions know of a row. All are hashes."""

    text: int  # equal for duplicates
    article: int  # decides the split
    tie: int  # decides among duplicates from one article
    first: int  # its sentences; a single one fills both places
    second: int
    kind: int = 0  # a number below 2**63, by which a cap is balanced


class Proposal(NamedTuple):
    config: str
    line: int
    text: str  # how it is shown among the rejects
    row: dict[str, Any]
    keys: Keys


def parse_shares(text: str) -> tuple[float, ...]:
    numbers = re.fullmatch(r"[/,]".join([r"(\d+(?:\.\d+)?)"] * 3), text)
    shares = tuple(map(float, numbers.groups())) if numbers else ()
    if not any(shares):
        raise InputError(f"--split-shares {text}: write three numbers, like 90/5/5.")
    return shares


def split_numbers(hashes: Hashes, shares: Sequence[float]) -> npt.NDArray[np.int8]:
    """Each hash's place in `SPLITS`."""
    edges = np.cumsum(shares)[:-1] / sum(shares)
    fractions = (hashes >> np.uint64(11)) / 2**53
    return np.searchsorted(edges, fractions, "right").astype(np.int8)


def key_table(proposals: Sequence[Proposal], shares: Sequence[float], stated: str = "") -> pa.Table:
    """The rows of a file that is `stated` to be held out stay in that split."""
    hashes = np.array([proposal.keys for proposal in proposals], np.uint64)
    columns = dict(zip(Keys._fields, hashes.reshape(-1, len(Keys._fields)).T, strict=True))
    configs = np.array([CONFIGS.index(proposal.config) for proposal in proposals], np.int8)
    splits = split_numbers(columns["article"], shares)
    if stated in SPLITS[1:]:
        splits[:] = SPLITS.index(stated)
        # Of duplicates the lowest article stays, and that must not be a copy in the train split.
        columns["article"] = np.full(len(splits), SPLITS[::-1].index(stated), np.uint64)
    return pa.table({"config": configs, "split": splits, **columns})


class Duplicates(Comparison):
    """Which copy stays does not depend on the order of the input."""

    name = "duplicate"

    def entries(self, keys: pa.Table) -> Mapping[str, npt.NDArray[Any]]:
        return {
            "hash": mix(column(keys, "text"), column(keys, "config")),
            "row": np.arange(len(keys)),
            "article": column(keys, "article"),
            "tie": column(keys, "tie"),
        }

    def judge(self, entries: pa.Table) -> Verdicts:
        hashes = column(entries, "hash")
        twins = repeated(hashes)
        preference = [column(entries, name)[twins] for name in ("tie", "article")]
        order = twins[np.lexsort([*preference, hashes[twins]])]
        verdicts = np.zeros(len(entries), np.int32)
        verdicts[order[1:]] = hashes[order[1:]] == hashes[order[:-1]]
        return verdicts


class SplitsApart(Comparison):
    """Drops every row that has a sentence which stands in more than one split."""

    name = "shares_sentence_with_other_split"
    entries_a_row = 2

    def entries(self, keys: pa.Table) -> Mapping[str, npt.NDArray[Any]]:
        return {
            "hash": np.concatenate([column(keys, "first"), column(keys, "second")]),
            "row": np.tile(np.arange(len(keys)), 2),
            "split": np.tile(column(keys, "split"), 2),
        }

    def judge(self, entries: pa.Table) -> Verdicts:
        sentences, places = np.unique(column(entries, "hash"), return_inverse=True)
        seen_in = np.zeros(len(sentences), np.int8)
        np.bitwise_or.at(seen_in, places, np.int8(1) << column(entries, "split"))
        return (np.bitwise_count(seen_in) > 1)[places].astype(np.int32)


def overlap_keys(hashes: Hashes, split: str) -> pa.Table:
    return pa.table({"text": hashes, "split": np.full(len(hashes), SPLITS.index(split), np.int8)})


class Overlap(SplitsApart):
    """Drops nothing, but adds a column that says which rows also stand in another split."""

    name = "also_in_another_split"
    entries_a_row = 1

    def is_needed(self, splits: Set[str]) -> bool:
        return len(splits) > 1

    def entries(self, keys: pa.Table) -> Mapping[str, npt.NDArray[Any]]:
        return {
            "hash": column(keys, "text"),
            "row": np.arange(len(keys)),
            "split": column(keys, "split"),
        }

    def apply(self, keys: pa.Table, verdicts: Verdicts) -> pa.Table:
        return keys.append_column(self.name, pa.array(verdicts > 0))


@dataclass(frozen=True)
class Caps(Lottery):
    name = "over_cap"

    rows: Mapping[str, int]  # by config
    seed: int

    def draws(self, keys: pa.Table) -> Hashes:
        return mix(column(keys, "text"), hash_text("cap", self.seed))

    def labels(self, keys: pa.Table) -> Labels:
        return column(keys, "config").astype(np.int64)

    def quotas(self, counts: Mapping[int, int]) -> Mapping[int, int]:
        return {label: self.rows[CONFIGS[label]] for label in counts}


@dataclass(frozen=True)
class BalancedCap(Lottery):
    """Each kind of row gets an even share, and what a rare one cannot fill goes to the others."""

    name = Caps.name

    rows: int
    seed: int
    largest_share: float = 1.0  # that one kind may have, even below the cap

    def draws(self, keys: pa.Table) -> Hashes:
        return mix(column(keys, "text"), hash_text("cap", self.seed))

    def labels(self, keys: pa.Table) -> Labels:
        return column(keys, "kind").astype(np.int64)

    def _most_of_a_kind(self, counts: Collection[int]) -> int:
        most = max(counts, default=0)
        while (share := int(self.largest_share * sum(min(n, most) for n in counts))) < most:
            most = share
        return max(most, _NEVER_TOO_MANY)

    def quotas(self, counts: Mapping[int, int]) -> Mapping[int, int]:
        most = self._most_of_a_kind(counts.values())
        quotas, left = {}, self.rows
        for done, kind in enumerate(sorted(counts, key=lambda kind: (counts[kind], kind))):
            quotas[kind] = min(counts[kind], most, left // (len(counts) - done))
            left -= quotas[kind]
        return quotas


def repeated(hashes: Hashes) -> npt.NDArray[np.intp]:
    """The places of the hashes that occur more than once. Sorting values alone is far quicker."""
    ordered = np.sort(hashes)
    values = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
    if not len(values):
        return np.empty(0, np.intp)
    return np.flatnonzero(values[np.searchsorted(values[:-1], hashes)] == hashes)
