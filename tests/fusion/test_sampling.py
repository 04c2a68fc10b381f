import numpy as np
import pyarrow as pa

from discosplit.fusion.sampling import NumberCopies, Sample
from discosplit.hashing import hash_text


def test_every_pair_is_equally_likely_and_copies_are_drawn_apart():
    hashes = np.array([hash_text(n) for n in (1, 2, 3, 3, 3)], np.uint64)
    keys = pa.table({"text": hashes, "references": np.array([1, 6, 1, 1, 1], np.int32)})
    numbering = NumberCopies()
    keys = numbering.apply(keys, numbering.judge(pa.table(dict(numbering.entries(keys)))))
    draws = [Sample(3, seed).draws(keys) for seed in range(1500)]
    won = np.array([values <= np.sort(values)[2] for values in draws])
    assert (won.sum(axis=1) == 3).all()
    assert np.allclose(won.mean(axis=0), 0.3, atol=0.04)
    assert (won[:, -1] & won[:, -2]).mean() < 0.1
