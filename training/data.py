"""Batches straight from a dataset's shards, shuffled and grouped by length.

Only a window of row groups is decoded at a time, so the first step does not wait on the rest.
Batch n depends on nothing but n and the seed, so a resumed run skips ahead at no cost.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.dataset.folder import Dataset
from discosplit.errors import InputError
from discosplit.io.layout import open_parquet
from discosplit.io.storage import Location
from discosplit.training.recipe import Recipe

_WINDOW_ROWS = 400_000
_BATCHES_SORTED_TOGETHER = 50
# Each mapping's source columns, target column, and the configs that hold them.
_MAPPINGS = {
    "fuse": (["sentence1", "sentence2"], "target", ["multi_ref"]),
    "c2s": (["complex"], "simple", ["triples"]),
    "c2t": (["complex"], "tree", ["triples", "trees"]),
    "t2s": (["tree"], "simple", ["triples"]),
}
Row = dict[str, str]


class Group(NamedTuple):
    path: Location
    number: int
    rows: int
    mapping: str
    prefix: str

    def load(self) -> pa.Table:
        sources, target, _ = _MAPPINGS[self.mapping]
        labels = ["discourse_type", "connective"] if self.mapping == "fuse" else []
        table = open_parquet(self.path).read_row_group(self.number, [*sources, target, *labels])
        source = pc.binary_join_element_wise(*table.select(sources).columns, " ")
        # Rows from --keep-all lack a tree.
        filled = pc.and_(pc.not_equal(source, ""), pc.not_equal(table[target], ""))
        columns = {
            "source": pc.binary_join_element_wise(self.prefix, source, ""),
            "target": table[target],
        }
        return pa.table(columns | {name: table[name] for name in labels}).filter(filled)


def find_groups(
    datasets: Sequence[Dataset], recipe: Recipe, mappings: Sequence[str], split: str
) -> list[Group]:
    groups = []
    for dataset in datasets:
        wanted = [
            (mapping, "sample" if recipe.augmented and split == "train" else config)
            for mapping in mappings
            for config in _MAPPINGS[mapping][2]
        ]
        found = [
            (mapping, config)
            for mapping, config in wanted
            if split in dataset.row_counts.get(config, {})
        ]
        if split == "train" and not found:
            dataset.require_kind_of(wanted[0][1])
            configs = " or ".join(sorted({f"`{config}`" for _, config in wanted}))
            raise InputError(f"{dataset.path}: this recipe needs a train split of {configs}.")
        for mapping, config in found:
            for path in dataset.shard_paths(config, split):
                metadata = open_parquet(path).metadata
                sizes = (metadata.row_group(n).num_rows for n in range(metadata.num_row_groups))
                groups += [
                    Group(path, n, rows, mapping, recipe.prefix(mapping))
                    for n, rows in enumerate(sizes)
                ]
    return groups


def random_rows(groups: Sequence[Group], count: int, seed: int) -> list[Row]:
    """From as few row groups as give a fair mix."""
    if not groups or not count:
        return []
    random = np.random.default_rng(seed)
    order = random.permutation(len(groups))
    enough = np.searchsorted(np.cumsum([groups[i].rows for i in order]), 10 * count) + 1
    table = pa.concat_tables(groups[i].load() for i in order[:enough])
    return table.take(random.permutation(len(table))[:count]).to_pylist()


def by_length(rows: list[Row], size: int) -> list[list[Row]]:
    rows = sorted(rows, key=lambda row: len(row["source"]))
    return [rows[at : at + size] for at in range(0, len(rows), size)]


class Batches:
    """The batches of as many epochs as it takes to make `length`."""

    def __init__(self, groups: Sequence[Group], size: int, seed: int) -> None:
        self._groups, self._size, self._seed = groups, size, seed
        self.per_epoch = self.length = math.ceil(sum(group.rows for group in groups) / size)
        self._loaded = range(0)

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> list[Row]:
        if index not in self._loaded:
            self._load_window(index)
        return self._table.take(self._batches[index - self._loaded.start]).to_pylist()

    def _load_window(self, index: int) -> None:
        epoch, position = divmod(index, self.per_epoch)
        order = np.random.default_rng([self._seed, epoch]).permutation(len(self._groups))
        ends = np.cumsum([self._groups[i].rows for i in order])
        window_of = (ends - 1) * math.ceil(ends[-1] / _WINDOW_ROWS) // ends[-1]
        batch_ends = -(-ends // self._size)
        window = window_of[np.searchsorted(batch_ends, position, "right")]
        first = int(batch_ends[window_of < window].max(initial=0))
        count = int(batch_ends[window_of == window].max()) - first

        self._table = pa.concat_tables(
            self._groups[i].load() for i in order[window_of == window]
        ).combine_chunks()
        if not len(self._table):
            raise InputError("The training rows have no tree. Build them without --keep-all.")
        random = np.random.default_rng([self._seed, epoch, window])
        rows = np.resize(random.permutation(len(self._table)), max(len(self._table), count))
        lengths = pc.binary_length(self._table["source"]).to_numpy()[rows]
        pools = np.arange(len(rows)) // (self._size * _BATCHES_SORTED_TOGETHER)
        batches = np.array_split(rows[np.lexsort((lengths, pools))], count)
        self._batches = [batches[i] for i in random.permutation(count)]
        self._loaded = range(index - position + first, index - position + first + count)
