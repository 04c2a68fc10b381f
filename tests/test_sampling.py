import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from discosplit.fusion.sampling import sample_pairs
from discosplit.hashing import hash_text, lowest


@given(
    st.lists(st.lists(st.integers(0, 5) | st.integers(0, 2**64 - 1)), min_size=1),
    st.integers(0, 30),
)
def test_lowest_is_exact_even_with_ties(chunks, count):
    arrays = [np.array(chunk, np.uint64) for chunk in chunks]
    masks = lowest(lambda: iter(arrays), count)
    chosen = [int(key) for keys, mask in zip(arrays, masks, strict=True) for key in keys[mask]]
    assert sorted(chosen) == sorted(key for chunk in chunks for key in chunk)[:count]


def test_every_pair_is_equally_likely_and_copies_are_drawn_apart():
    hashes = np.array([hash_text(n) for n in (1, 2, 3, 3, 3)], np.uint64)
    sizes = np.array([1, 6, 1, 1, 1], np.int32)
    draws = np.array([next(sample_pairs([hashes], [sizes], 3, seed)) for seed in range(1500)])
    assert (draws.sum(axis=1) == 3).all()
    assert np.allclose(draws.mean(axis=0), 0.3, atol=0.04)
    assert (draws[:, -1] & draws[:, -2]).mean() < 0.1
