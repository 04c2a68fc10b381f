import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from discosplit.dataset import lottery, sketch
from discosplit.dataset.decisions import Lottery, column
from discosplit.hashing import mix


class Given(Lottery):
    def __init__(self, quota):
        self.quota = quota

    def draws(self, keys):
        return column(keys, "draw")

    def labels(self, keys):
        return (column(keys, "draw") % 2).astype(np.int64)

    def quotas(self, counts):
        return dict.fromkeys(counts, self.quota)


@given(st.lists(st.integers(0, 40) | st.integers(0, 2**64 - 1), unique=True), st.integers(0, 9))
def test_the_lowest_draws_of_each_label_win(draws, quota):
    groups = [pa.table({"draw": np.array(draws[n::3], np.uint64)}) for n in range(3)]
    held = Given(quota)
    borders = lottery.borders(held, [lottery.histogram(held, keys) for keys in groups])
    close = pa.concat_tables(lottery.on_the_border(held, keys, borders) for keys in groups)
    highest = lottery.thresholds(borders, close)
    won = [
        int(d) for keys in groups for d in held.draws(keys)[lottery.winners(held, keys, highest)]
    ]
    expected = [sorted(d for d in draws if d % 2 == label)[:quota] for label in (0, 1)]
    assert sorted(won) == sorted(expected[0] + expected[1])


def test_the_sketch_counts_distinct_rows():
    known = sketch.EMPTY
    for start, config, count in ((0, 2, 60_000), (40_000, 2, 60_000), (0, 3, 70)):
        texts = mix(np.arange(start, start + count, dtype=np.uint64), 0)
        known = sketch.updated(
            known, pa.table({"config": np.full(count, config, np.int8), "text": texts})
        )
    counts = sketch.distinct_rows(known)
    assert counts["trees"] == 70 and 95_000 < counts["triples"] < 105_000
