"""SARI as the published scorers compute it: over sets of 1- to 4-grams, with 0/0 taken as 1."""

import numpy as np
import numpy.typing as npt
import pyarrow as pa

from discosplit.evaluation.tokens import Tokens

Numbers = npt.NDArray[np.int64]
Scores = npt.NDArray[np.float64]
_ORDERS = 4


def sari_parts(
    tokens: Tokens, example_of_text: Numbers, deletion_precision: bool
) -> tuple[Scores, Scores]:
    """Keep, add and delete scores against each text: of the prediction, and of copying the source.

    Each example's texts are its source, its prediction, and then its references.
    """
    texts = len(example_of_text)
    source = np.searchsorted(example_of_text, example_of_text)
    role = np.arange(texts) - source
    lengths = np.diff(tokens.offsets)
    text = np.repeat(np.arange(texts), lengths)
    room = tokens.offsets[1:][text] - np.arange(len(text))
    padded = np.concatenate([tokens.ids, np.zeros(_ORDERS, np.int64)])
    grams = example_of_text[text]
    predicted, copied = np.zeros((3, texts)), np.zeros((3, texts))
    for order in range(_ORDERS):
        # Number the n-grams exactly, each example's apart, by extending the (n-1)-grams.
        extended = pa.array(grams << 32 | padded[order : order + len(text)])
        grams = extended.dictionary_encode().indices.to_numpy().astype(np.int64)
        size, in_source, in_prediction, in_both = _overlaps(
            (grams << 32 | text)[room > order], role
        )
        sizes = size[source], size, in_source
        kept = in_source[source + 1]
        predicted += _parts(
            *sizes, size[source + 1], kept, in_prediction, in_both, deletion_precision
        )
        copied += _parts(
            *sizes, size[source], size[source], in_source, in_source, deletion_precision
        )
    return 100 * predicted / _ORDERS, 100 * copied / _ORDERS


def _overlaps(keys: Numbers, role: Numbers) -> list[Numbers]:
    """Each text's distinct n-grams: all, and those in the source, the prediction and both."""
    keys = np.sort(keys)
    keys = keys[np.diff(keys, prepend=-1) != 0]
    gram, text = keys >> 32, keys & 0xFFFFFFFF
    flags = np.zeros(gram.max(initial=0) + 1, np.int8)
    for number in (0, 1):
        flags[gram[role[text] == number]] |= 1 << number
    neither, source, prediction, both = (
        np.bincount(text * 4 + flags[gram], minlength=4 * len(role)).reshape(-1, 4).T
    )
    return [neither + source + prediction + both, source + both, prediction + both, both]


def _parts(
    source: Numbers,
    reference: Numbers,
    should_keep: Numbers,
    prediction: Numbers,
    kept: Numbers,
    shared: Numbers,
    rightly_kept: Numbers,
    deletion_precision: bool,
) -> Scores:
    deleted = source - kept
    rightly_deleted = deleted - (should_keep - rightly_kept)
    return np.stack(
        [
            _f1(rightly_kept, kept, should_keep),
            _f1(shared - rightly_kept, prediction - kept, reference - should_keep),
            _share(rightly_deleted, deleted)
            if deletion_precision
            else _f1(rightly_deleted, deleted, source - should_keep),
        ]
    )


def _share(part: Numbers, whole: Numbers) -> Scores:
    return np.divide(part, whole, out=np.ones(len(part)), where=whole > 0)


def _f1(right: Numbers, chosen: Numbers, wanted: Numbers) -> Scores:
    return _share(2 * right, chosen + wanted)
