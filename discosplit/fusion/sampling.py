"""An exact sample of (example, reference) pairs, whatever their order or division into units."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.dataset.decisions import Comparison, Lottery, Verdicts, column
from discosplit.dataset.schemas import SPLITS
from discosplit.dataset.selection import repeated
from discosplit.dataset.shards import label_paths
from discosplit.errors import InputError
from discosplit.fusion import batches
from discosplit.hashing import Hashes, Mask, hash_text, mix
from discosplit.io.layout import open_parquet
from discosplit.io.storage import Location

_CACHED_EXAMPLES = 4096  # whose draws the processor's cache holds


def with_references(keys: pa.Table, rows: pa.RecordBatch | pa.Table) -> pa.Table:
    """The rows' keys, ready for `Sample`, which draws only from the train split of `multi_ref`."""
    references = np.zeros(len(keys), np.int32)
    if "target" in rows.column_names:
        is_train = column(keys, "split") == SPLITS.index("train")
        references = pc.list_value_length(rows["references"]).to_numpy() * is_train
    return keys.append_column("references", pa.array(references))


class NumberCopies(Comparison):
    """Gives the copies of an identical row distinct hashes, so that each is drawn on its own."""

    name = "copies"

    def entries(self, keys: pa.Table) -> Mapping[str, npt.NDArray[Any]]:
        drawn = np.flatnonzero(column(keys, "references"))
        return {"hash": column(keys, "text")[drawn], "row": drawn}

    def judge(self, entries: pa.Table) -> Verdicts:
        hashes = column(entries, "hash")
        copies = repeated(hashes)
        copies = copies[np.argsort(hashes[copies], kind="stable")]
        verdicts = np.zeros(len(entries), np.int32)
        verdicts[copies] = 1 + ranks(np.unique(hashes[copies], return_counts=True)[1])
        return verdicts

    def apply(self, keys: pa.Table, verdicts: Verdicts) -> pa.Table:
        hashes, copies = column(keys, "text").copy(), np.flatnonzero(verdicts)
        hashes[copies] = mix(hashes[copies], verdicts[copies] - 1)
        return keys.drop_columns("text").append_column("text", pa.array(hashes))


@dataclass(frozen=True)
class Sample(Lottery):
    """Drops no example, but adds the column `sampled`, with a flag for each reference."""

    name = "sample"

    size: int | None  # None takes every pair
    seed: int

    @classmethod
    def of(cls, size: int | Literal["all"], seed: int) -> "Sample":
        if size != "all" and size < 0:
            raise InputError("The sample size cannot be negative.")
        return cls(None if size == "all" else size, seed)

    def draws(self, keys: pa.Table) -> Hashes:
        return pair_keys(column(keys, "text"), column(keys, "references"), self.seed)

    def quotas(self, counts: Mapping[int, int]) -> Mapping[int, int]:
        return counts if self.size is None else dict.fromkeys(counts, self.size)

    def apply(self, keys: pa.Table, winners: Mask) -> pa.Table:
        offsets = np.concatenate([[0], np.cumsum(column(keys, "references"))])
        return keys.append_column("sampled", pa.ListArray.from_arrays(offsets, winners))


def sampled_rows(multi_ref: Location, keys: pa.Table) -> Iterator[pa.Table]:
    """The `sample` rows of a shard, given its unit's keys after `Sample`."""
    keys = keys.filter(column(keys, "references") > 0)
    shard = open_parquet(multi_ref, read_dictionary=label_paths("multi_ref"))
    done = 0
    for group in range(shard.num_row_groups):
        rows = shard.read_row_group(group, batches.SAMPLED_COLUMNS, use_threads=False)
        yield sample_of(rows, keys.slice(done, len(rows)))
        done += len(rows)


def sample_of(rows: pa.Table, keys: pa.Table) -> pa.Table:
    return batches.sample(rows, np.flatnonzero(pc.list_flatten(keys["sampled"]).to_numpy()))


def pair_keys(examples: Hashes, sizes: npt.NDArray[np.int32], seed: int) -> Hashes:
    seeded, step = mix(examples, hash_text("sample", seed)), _CACHED_EXAMPLES
    parts = [(seeded[at : at + step], sizes[at : at + step]) for at in range(0, len(sizes), step)]
    return np.concatenate([seeded[:0], *(mix(np.repeat(h, n), ranks(n)) for h, n in parts)])


def ranks(sizes: npt.NDArray[np.integer]) -> npt.NDArray[np.int64]:
    """0 to size - 1 for each size, end to end."""
    ends = np.cumsum(sizes)
    return np.arange(sizes.sum()) - np.repeat(ends - sizes, sizes)
