"""SARI's two definitions: the fusion paper's, for an example, and EASSE's, for a corpus."""

import numpy as np

from discosplit.evaluation.ngrams import ORDERS, Chunk, Grams, Table, share


def sari_parts(chunk: Chunk, deletion_precision: bool) -> Table:
    """Keep, add and delete scores against each reference: over sets, with 0/0 taken as 1.

    The first output is the source.
    """
    parts = np.zeros((3, len(chunk.example_of_reference), chunk.outputs))
    for grams in chunk.grams():
        has = (grams.counts > 0).astype(np.float32)
        both = np.hstack([has, has * has[:, :1]])
        made, kept = np.hsplit((grams.by_example @ both)[chunk.example_of_reference], 2)
        shared, rightly_kept = np.hsplit(grams.by_reference @ both, 2)
        source, should_keep, wanted = made[:, :1], shared[:, :1], grams.by_reference.sum(1)[:, None]
        deleted = source - kept
        rightly_deleted = deleted - (should_keep - rightly_kept)
        parts[0] += share(2 * rightly_kept, kept + should_keep, 1)
        parts[1] += share(2 * (shared - rightly_kept), made - kept + wanted - should_keep, 1)
        if deletion_precision:
            parts[2] += share(rightly_deleted, deleted, 1)
        else:
            parts[2] += share(2 * rightly_deleted, deleted + source - should_keep, 1)
    return 100 * parts / ORDERS


def corpus_statistics(chunk: Chunk, grams: Grams) -> list[Table]:
    """Of one order. For adding, keeping and deleting: how many are right, and chosen plus wanted.

    Kept and deleted grams count as often as they occur, in each reference.
    """
    in_references = grams.in_references.sum(0)[:, None]
    scaled = grams.counts * (grams.by_example.T @ chunk.references.astype(np.float32))[:, None]
    source = scaled[:, :1]
    kept, should_keep = np.minimum(source, scaled), np.minimum(source, in_references)
    operations = [
        (((scaled > 0) & (source == 0)).astype(np.float32), (in_references > 0) & (source == 0)),
        (kept, should_keep),
        (source - kept, source - should_keep),
    ]
    return [
        grams.by_example @ counts
        for chosen, wanted in operations
        for counts in (np.minimum(chosen, wanted), chosen + wanted)
    ]


def corpus_sari(statistics: Table) -> Table:
    return 100 * share(2 * statistics[..., ::2], statistics[..., 1::2]).mean(axis=-1)
