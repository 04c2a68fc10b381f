"""An exact sample by hash: the same pairs whatever their order or division into units."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import numpy.typing as npt

from discosplit.hashing import Hashes, Mask, hash_text, lowest, mix


def sample_pairs(
    hashes: Sequence[Hashes], sizes: Sequence[npt.NDArray[np.int32]], count: int, seed: int
) -> Iterator[Mask]:
    """A uniform sample of (example, reference) pairs, given each example's hash and size."""
    if not hashes:
        return iter([])
    distinct = np.split(
        _made_distinct(np.concatenate(hashes)), np.cumsum(list(map(len, hashes)))[:-1]
    )
    return lowest(lambda: map(partial(pair_keys, seed=seed), distinct, sizes), count)


def pair_keys(examples: Hashes, sizes: npt.NDArray[np.int32], seed: int) -> Hashes:
    return mix(np.repeat(mix(examples, hash_text("sample", seed)), sizes), ranks(sizes))


def ranks(sizes: npt.NDArray[np.integer]) -> npt.NDArray[np.int64]:
    """0 to size - 1 for each size, end to end."""
    ends = np.cumsum(sizes)
    return np.arange(sizes.sum()) - np.repeat(ends - sizes, sizes)


def _made_distinct(hashes: Hashes) -> Hashes:
    """Number the copies of an identical row, so that each is drawn on its own."""
    ordered = np.sort(hashes)
    repeated = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
    del ordered
    if len(repeated):
        places = np.flatnonzero(repeated[np.searchsorted(repeated[:-1], hashes)] == hashes)
        places = places[np.argsort(hashes[places], kind="stable")]
        copies = np.unique(hashes[places], return_counts=True)[1]
        hashes[places] = mix(hashes[places], ranks(copies))
    return hashes
