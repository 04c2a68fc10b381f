"""Seeded draws of rows that are even across connectives, rules or relations."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.dataset.folder import Dataset
from discosplit.errors import InputError, unknown_name
from discosplit.fusion.sampling import ranks
from discosplit.hashing import Hashes, hash_rows, hash_text, mix

Row = dict[str, Any]
_PER_VARIANT = {
    "rule": "reference_rules",
    "connective": "reference_connectives",
    "discourse_type": "reference_discourse_types",
}
_PICK = np.dtype([("key", np.uint64), ("position", np.int64), ("reference", np.int64)])
_PER_ROW = ("connective", "discourse_type", "cluster", "relation", "adverbial")


def main_config(dataset: Dataset) -> str:
    if not dataset.row_counts:
        raise InputError(f"{dataset.path}: the dataset is empty.")
    return next(iter(dataset.row_counts))


def draw(
    dataset: Dataset,
    config: str,
    split: str | None,
    by: str,
    size: int,
    seed: int,
    variants: bool = False,
    per_group: int | None = None,
) -> list[Row]:
    """One row for each value of `by` in turn. Each gets its `position` and its `group`.

    With `variants`, what is drawn is a reference other than the gold, given as `variant`.
    """
    groups = _lowest_draws(dataset, config, split, by, per_group or size, seed, variants)
    turns = np.concatenate([np.empty(0, int), *(np.arange(len(g)) for g in groups.values())])
    labels = [label for label, group in groups.items() for _ in range(len(group))]
    order = np.repeat(
        np.array([hash_text(seed, label) for label in groups], np.uint64),
        list(map(len, groups.values())),
    )
    picks = np.concatenate([np.empty(0, _PICK), *groups.values()])
    chosen = np.lexsort((order, turns))[:size]
    rows = _rows_at(dataset, config, split, np.unique(picks["position"][chosen]))
    drawn = []
    for place in np.sort(chosen):
        _, position, reference = picks[place].item()
        row = rows[position] | {"position": position, "group": labels[place]}
        drawn.append(row | ({"variant": row["references"][reference]} if variants else {}))
    return drawn


def shuffled(rows: list[Row], seed: int) -> list[Row]:
    return sorted(rows, key=lambda row: hash_text("order", seed, row["id"], row.get("variant")))


def _lowest_draws(
    dataset: Dataset, config: str, split: str | None, by: str, count: int, seed: int, variants: bool
) -> dict[str, Any]:
    """By label. Only places are kept, since most of these are not taken in the end."""
    kept: dict[str, Any] = {}
    position = 0
    for batch in dataset.batches(config, split):
        rows, references, labels = _candidates(batch, by, variants)
        keys = mix(mix(hash_rows([batch["id"]]), hash_text("draw", seed))[rows], references)
        picks = np.rec.fromarrays([keys, position + rows, references], dtype=_PICK)
        for label, places in _lowest_by_label(labels, keys, count):
            both = np.concatenate([kept.get(label, picks[:0]), picks[places]])
            kept[label] = both[np.argsort(both["key"], kind="stable")[:count]]
        position += len(batch)
    return dict(sorted(kept.items()))


def _rows_at(dataset: Dataset, config: str, split: str | None, positions: Any) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    first = 0
    for batch in dataset.batches(config, split):
        own = positions[(positions >= first) & (positions < first + len(batch))]
        rows |= zip(own.tolist(), batch.take(own - first).to_pylist(), strict=True)
        first += len(batch)
    return rows


def _candidates(batch: pa.RecordBatch, by: str, variants: bool) -> tuple[Any, Any, pa.Array]:
    """Each candidate's row, its place among that row's references, and its label."""
    names = batch.schema.names
    valid = [name for name in _PER_ROW if name in names] + ["rule"] * (
        variants and "reference_rules" in names
    )
    if by not in valid:
        raise InputError(f"--by: {unknown_name('column', by, valid)}")
    if not variants:
        return np.arange(len(batch)), np.zeros(len(batch), int), batch[by]
    if "references" not in names:
        raise InputError("These rows have no references to rate.")
    rows = pc.list_parent_indices(batch["references"]).to_numpy()
    references = ranks(pc.list_value_length(batch["references"]).to_numpy())
    labels = (
        batch[_PER_VARIANT[by]].flatten() if _PER_VARIANT.get(by) in names else batch[by].take(rows)
    )
    return rows[references > 0], references[references > 0], labels.filter(references > 0)


def _lowest_by_label(labels: pa.Array, keys: Hashes, count: int) -> Iterator[tuple[str, Any]]:
    encoded = labels.dictionary_encode()
    numbers = encoded.indices.to_numpy()
    for number, label in enumerate(encoded.dictionary.to_pylist()):
        places = np.flatnonzero(numbers == number)
        yield label, places[np.argsort(keys[places])[:count]]
