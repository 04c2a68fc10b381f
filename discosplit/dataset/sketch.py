"""Estimating how many distinct rows there are, from the lowest of their hashes."""

import numpy as np
import pyarrow as pa

from discosplit.dataset.decisions import column
from discosplit.dataset.selection import CONFIGS

_SIZE = 4096  # exact up to this many rows, and within about 2% past it
EMPTY = pa.Table.from_batches([], pa.schema({"config": pa.int8(), "text": pa.uint64()}))


def updated(sketch: pa.Table, keys: pa.Table) -> pa.Table:
    both = pa.concat_tables([sketch, keys.select(EMPTY.column_names)])
    configs, texts = column(both, "config"), column(both, "text")
    tables = [EMPTY]
    for config in np.unique(configs):
        lowest = np.unique(texts[configs == config])[:_SIZE]
        tables.append(pa.table({"config": np.full(len(lowest), config), "text": lowest}))
    return pa.concat_tables(tables)


def distinct_rows(sketch: pa.Table) -> dict[str, int]:
    configs, texts = column(sketch, "config"), column(sketch, "text")
    counts = {}
    for config in np.unique(configs):
        lowest = texts[configs == config]
        is_exact = len(lowest) < _SIZE
        counts[CONFIGS[config]] = (
            len(lowest) if is_exact else (_SIZE - 1) * 2**64 // int(lowest[-1])
        )
    return counts
