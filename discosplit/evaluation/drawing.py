"""Seeded draws of rows that are even across connectives, rules or relations."""

from collections import defaultdict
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
_PER_ROW = ("connective", "discourse_type", "cluster", "relation", "adverbial")


def main_config(dataset: Dataset) -> str:
    if not dataset.row_counts:
        raise InputError(f"{dataset.path}: the dataset is empty.")
    return next(iter(dataset.row_counts))


def draw_groups(
    dataset: Dataset,
    config: str,
    split: str | None,
    by: str,
    per_group: int,
    seed: int,
    variants: bool = False,
) -> dict[str, list[Row]]:
    """Up to `per_group` rows for each value of `by`, in one pass. Each gets its `position`.

    With `variants`, what is drawn is a reference other than the gold, given as `variant`.
    """
    kept: defaultdict[str, list[tuple[int, Row]]] = defaultdict(list)
    position = 0
    for batch in dataset.batches(config, split):
        rows, references, labels = _candidates(batch, by, variants)
        keys = mix(mix(hash_rows([batch["id"]]), hash_text("draw", seed))[rows], references)
        for label, places in _lowest_by_label(labels, keys, per_group):
            best = kept[label]
            for place in places:
                if len(best) >= per_group and keys[place] >= best[per_group - 1][0]:
                    break
                row = batch.slice(rows[place], 1).to_pylist()[0] | {
                    "position": position + int(rows[place])
                }
                if variants:
                    row["variant"] = row["references"][references[place]]
                best.append((int(keys[place]), row))
            kept[label] = sorted(best, key=lambda item: item[0])[:per_group]
        position += len(batch)
    return {label: [row for _, row in kept[label]] for label in sorted(kept)}


def draw_evenly(groups: dict[str, list[Row]], size: int, seed: int) -> list[Row]:
    """One from each group in turn, then shuffled."""
    turns = sorted(
        (turn, hash_text(seed, label), label)
        for label in groups
        for turn in range(len(groups[label]))
    )
    rows = [groups[label][turn] for turn, _, label in turns[:size]]
    return sorted(rows, key=lambda row: hash_text("order", seed, row["id"], row.get("variant")))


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
