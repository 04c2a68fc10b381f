import random

import numpy as np
import pyarrow as pa

from discosplit.combining.twins import NearTwins, minhash_keys


def dropped(texts):
    size = len(texts)
    order = {"tie": np.arange(size, dtype=np.uint64) << np.uint64(2)}
    zeros = dict.fromkeys(("config", "split"), np.zeros(size, np.int8))
    keys = pa.table(minhash_keys(pa.array(texts)) | order | zeros)
    entries = pa.table(dict(NearTwins().entries(keys)))
    return set(entries["row"].to_numpy()[NearTwins().judge(entries) > 0].tolist())


def test_small_edits_are_found_and_a_shared_half_is_not():
    draw = random.Random(0)
    texts = [[f"w{draw.randrange(3000)}" for _ in range(24)] for _ in range(200)]
    edited = [[*words[: n % 24], "new", *words[n % 24 + 1 :]] for n, words in enumerate(texts)]
    halves = [texts[n][:12] + texts[n - 1][12:] for n in range(200)]
    found = dropped([" ".join(words) for words in (*texts, *edited, *halves)])
    assert len(found) >= 195 and found <= set(range(200, 400))


def test_case_and_punctuation_do_not_count():
    assert dropped(["The well-made net tore.", "the well - made NET tore .", "It rained."]) == {1}
