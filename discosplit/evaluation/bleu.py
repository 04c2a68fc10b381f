"""sacrebleu's default BLEU, from counts. A test holds the two equal, and this is far faster."""

from collections.abc import Sequence

import numpy as np

from discosplit.evaluation.ngrams import ORDERS, Chunk, Grams, Table, share


def bleu(statistics: Table) -> Table:
    """From the matches and totals of each order, and then the length of the reference."""
    matches, totals = statistics[..., :ORDERS], statistics[..., ORDERS:-1]
    smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    precision = share(smoothed, totals).prod(axis=-1) ** (1 / ORDERS)
    brevity = np.exp(np.minimum(0, 1 - share(statistics[..., -1], totals[..., 0])))
    return 100 * brevity * precision * (matches[..., 0] > 0)


def _statistics(matches: Sequence[Table], lengths: Table, of_reference: Table) -> Table:
    totals = [np.maximum(lengths - order, 0) for order in range(ORDERS)]
    columns = np.broadcast_arrays(*matches, *totals, of_reference)
    return np.stack(columns, axis=-1).astype(np.float32)


def against_each_reference(chunk: Chunk) -> Table:
    lengths, of_references = chunk.divided(np.diff(chunk.tokens.offsets))
    matches = []
    for grams in chunk.grams():
        found = grams.in_references.tocoo()
        clipped = np.minimum(grams.counts[found.col], found.data[:, None])
        sums = [np.bincount(found.row, column, len(of_references)) for column in clipped.T]
        matches.append(np.stack(sums, axis=1))
    statistics = _statistics(matches, lengths[chunk.example_of_reference], of_references[:, None])
    return bleu(statistics.astype(float))


def matches_in_any_reference(grams: Grams) -> Table:
    most, found = np.zeros(len(grams.counts), np.float32), grams.in_references
    has_any = np.diff(found.indptr) > 0
    most[has_any] = np.maximum.reduceat(found.data, found.indptr[:-1][has_any])
    return grams.by_example @ np.minimum(grams.counts, most[:, None])


def corpus_statistics(chunk: Chunk, matches: Sequence[Table]) -> Table:
    """The length is that of the closest reference, and of two the shorter."""
    lengths, of_references = chunk.divided(np.diff(chunk.tokens.offsets))
    distances = np.abs(of_references[:, None] - lengths[chunk.example_of_reference])
    closest = np.minimum.reduceat(distances << 32 | of_references[:, None], chunk.golds)
    return _statistics(matches, lengths, closest & 0xFFFFFFFF)
