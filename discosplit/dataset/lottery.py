"""Finding the lowest draws exactly, with only one group of draws in memory at a time.

A first pass counts the draws by their top bits. That shows the bucket in which a quota runs out,
and a second pass collects that bucket alone.
"""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import pyarrow as pa

from discosplit.dataset.decisions import Lottery, column
from discosplit.hashing import Hashes, Mask

_BUCKETS = 1 << 12
_SHIFT = np.uint64(52)
_ALL, _NONE = 2**64 - 1, -1
Borders = Mapping[int, tuple[int, int]]  # by label: the bucket, and how many of its draws win
Thresholds = Mapping[int, int]  # by label: the highest draw that wins


def _by_label(
    lottery: Lottery, keys: pa.Table, draws: Hashes
) -> Iterator[tuple[int, Mask | slice]]:
    labels = lottery.labels(keys)
    if labels is None:
        yield 0, slice(None)
    else:
        yield from ((int(label), labels == label) for label in np.unique(labels))


def histogram(lottery: Lottery, keys: pa.Table) -> pa.Table:
    draws = lottery.draws(keys)
    counts = {
        label: np.bincount((draws[own] >> _SHIFT).view(np.int64), minlength=_BUCKETS)
        for label, own in _by_label(lottery, keys, draws)
    }
    return pa.table({str(label): values for label, values in counts.items()})


def borders(lottery: Lottery, histograms: Iterable[pa.Table]) -> Borders:
    totals: dict[int, np.ndarray] = {}
    for table in histograms:
        for label in table.column_names:
            totals[int(label)] = totals.get(int(label), 0) + column(table, label)
    quotas = lottery.quotas({label: int(counts.sum()) for label, counts in totals.items()})
    found = {}
    for label, counts in totals.items():
        if quotas[label] < counts.sum():
            bucket = int(np.searchsorted(np.cumsum(counts), quotas[label]))
            found[label] = bucket, int(quotas[label] - counts[:bucket].sum())
    return found


def on_the_border(lottery: Lottery, keys: pa.Table, found: Borders) -> pa.Table:
    draws = lottery.draws(keys)
    tables = [pa.table({"label": np.empty(0, np.int64), "draw": np.empty(0, np.uint64)})]
    for label, own in _by_label(lottery, keys, draws):
        if label in found:
            close = draws[own][draws[own] >> _SHIFT == found[label][0]]
            tables.append(pa.table({"label": np.full(len(close), label), "draw": close}))
    return pa.concat_tables(tables)


def thresholds(found: Borders, close: pa.Table) -> Thresholds:
    labels, draws = column(close, "label"), column(close, "draw")
    return {
        label: int(np.sort(draws[labels == label])[wanted - 1]) if wanted else _NONE
        for label, (_, wanted) in found.items()
    }


def winners(lottery: Lottery, keys: pa.Table, highest: Thresholds) -> Mask:
    draws = lottery.draws(keys)
    won = np.zeros(len(draws), bool)
    for label, own in _by_label(lottery, keys, draws):
        won[own] = draws[own] <= highest.get(label, _ALL)
    return won
