"""Whether the two sides of a row say the same."""

from collections.abc import Sequence

import numpy as np

from discosplit.hashing import Mask
from discosplit.text.detokenise import detokenise
from discosplit.text.entailment import entailment

_LEAST_PROBABILITY = 0.8


def are_faithful(ones: Sequence[str], others: Sequence[str]) -> Mask:
    """Each side must entail the other."""
    ones, others = (list(map(detokenise, texts)) for texts in (ones, others))
    passes = entailment(ones, others) >= _LEAST_PROBABILITY
    left = np.flatnonzero(passes)
    passes[left] = (
        entailment([others[n] for n in left], [ones[n] for n in left]) >= _LEAST_PROBABILITY
    )
    return passes
