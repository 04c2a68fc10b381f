"""The two shapes of a decision over all rows. Each sees only rows' keys, and only some at a time.

Keys are Arrow tables with one row for each row of data.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from typing import Any, ClassVar

import numpy as np
import numpy.typing as npt
import pyarrow as pa

from discosplit.hashing import Hashes, Mask

Labels = npt.NDArray[np.int64]
Verdicts = npt.NDArray[np.int32]


class Comparison(ABC):
    """Rows that share a hash meet in one partition, where they are judged together."""

    name: ClassVar[str]  # also the reason under which the rows that it drops are counted
    entries_a_row: ClassVar[int] = 1

    def is_needed(self, splits: Set[str]) -> bool:
        """Given the splits that rows were written to. If not, every verdict is 0."""
        return True

    @abstractmethod
    def entries(self, keys: pa.Table) -> Mapping[str, npt.NDArray[Any]]:
        """Columns: the `hash`, the `row` of `keys` that it stands for, and what `judge` needs."""

    @abstractmethod
    def judge(self, entries: pa.Table) -> Verdicts:
        """A number for each entry, or 0 if there is nothing to say. They come in input order."""

    def apply(self, keys: pa.Table, verdicts: Verdicts) -> pa.Table:
        """The keys that remain, given each row's highest verdict."""
        return keys.filter(verdicts == 0)


class Lottery(ABC):
    """Rows draw seeded hashes, and under each label the lowest draws win."""

    name: ClassVar[str]

    @abstractmethod
    def draws(self, keys: pa.Table) -> Hashes: ...

    def labels(self, keys: pa.Table) -> Labels | None:
        """One for each draw. None gives all the label 0."""
        return None

    @abstractmethod
    def quotas(self, counts: Mapping[int, int]) -> Mapping[int, int]:
        """How many draws win under each label, given how many there are."""

    def apply(self, keys: pa.Table, winners: Mask) -> pa.Table:
        return keys.filter(winners)


Decision = Comparison | Lottery


def column(table: pa.Table, name: str) -> npt.NDArray[Any]:
    return table[name].to_numpy()
