"""Arrow batches of DiscoFuse rows as `multi_ref` and `sample` rows.

Labels stay dictionary-encoded throughout, which spares Parquet from encoding them again.
"""

from collections import Counter
from collections.abc import Iterator, MutableMapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.fusion.assignment import Assignment, Indices
from discosplit.fusion.example import EXAMPLE_COLUMNS, FLAGS, STORED_COLUMNS, UNFUSED, marker_of
from discosplit.fusion.rules import GOLD, RuleSet
from discosplit.hashing import Hashes, hash_rows, ids_of

Statistics = MutableMapping[str, Counter[str]]
_PER_REFERENCE = {
    "target": "references",
    "discourse_type": "reference_discourse_types",
    "connective": "reference_connectives",
    "rule": "reference_rules",
}
_VARIANT_COUNTS = {
    "variant_types": "reference_discourse_types",
    "variant_connectives": "reference_connectives",
    "variant_rules": "reference_rules",
}
_PER_EXAMPLE = ["id", "sentence1", "sentence2"]
SAMPLED_COLUMNS = [*_PER_EXAMPLE, *_PER_REFERENCE.values()]
_LABEL = pa.dictionary(pa.int32(), pa.string())


def multi_ref(
    rows: pa.RecordBatch, rule_set: RuleSet, statistics: Statistics
) -> tuple[pa.RecordBatch, Hashes]:
    """Cleaned DiscoFuse rows as `multi_ref` rows, with the hash behind each id."""
    return next(multi_ref_of_each([rows], rule_set, statistics))


def multi_ref_of_each(
    batches: Sequence[pa.RecordBatch], rule_set: RuleSet, statistics: Statistics
) -> Iterator[tuple[pa.RecordBatch, Hashes]]:
    """The batches are planned together, since Arrow compiles its regexes anew on each call."""
    *texts, types, connectives = (
        pa.concat_arrays([rows[name] for rows in batches]) for name in EXAMPLE_COLUMNS
    )
    assigned = Assignment(texts, types, connectives, rule_set)
    del texts
    _count(assigned, statistics)
    labels, span = _labels_by_plan(assigned), slice(0, 0)
    for rows in batches:
        span = slice(span.stop, span.stop + len(rows))
        hashes = hash_rows(rows[name] for name in STORED_COLUMNS)
        columns = {
            "id": ids_of(hashes),
            "sentence1": rows[UNFUSED[0]],
            "sentence2": rows[UNFUSED[1]],
            "target": assigned.golds(span),
            "references": assigned.references(span),
            **{name: pc.equal(rows[name], "1") for name in FLAGS},
            **{name: values.take(assigned.plan_of_row[span]) for name, values in labels.items()},
            "confidence": pa.nulls(len(rows), pa.float64()),
        }
        yield pa.record_batch(columns), hashes


def _labels_by_plan(assigned: Assignment) -> dict[str, pa.Array]:
    labels = {
        name: pa.array([getattr(case, name) for case, _ in assigned.plans], _LABEL)
        for name in ("discourse_type", "connective", "cluster")
    }
    for name in ("discourse_type", "connective", "rule"):
        lists = [
            [
                GOLD if name == "rule" else getattr(case, name),
                *(getattr(variant, name) for variant in plan.variants),
            ]
            for case, plan in assigned.plans
        ]
        labels[_PER_REFERENCE[name]] = pa.array(lists, pa.list_(_LABEL))
    return labels


def _count(assigned: Assignment, statistics: Statistics) -> None:
    uses = np.bincount(assigned.plan_of_row, minlength=len(assigned.plans)).tolist()
    for (case, plan), rows in zip(assigned.plans, uses, strict=True):
        if not rows:
            continue
        statistics["gold_types"][case.discourse_type] += rows
        statistics["gold_connectives"][marker_of(case.connective)] += rows
        if plan.reason:
            statistics["gold_only"][plan.reason] += rows
        for variant in plan.variants:
            statistics["variant_connectives"][variant.connective.strip(", ")] += rows
            statistics["variant_types"][variant.discourse_type] += rows
            statistics["variant_rules"][variant.rule] += rows


def count_labels(rows: pa.Table, statistics: Statistics) -> None:
    """For finished rows, whose plans are no longer at hand."""
    counted = {"gold_types": rows["discourse_type"], "gold_connectives": rows["connective"]}
    for name, column in _VARIANT_COUNTS.items():
        counted[name] = pc.list_flatten(pc.list_slice(rows[column], 1))
    for name, labels in counted.items():
        for label, count in map(dict.values, pc.value_counts(labels).to_pylist()):
            statistics[name][label.strip(", ")] += count


def sample(rows: pa.Table, pairs: Indices) -> pa.Table:
    """Some of the (example, reference) pairs of `multi_ref` rows, numbered end to end."""
    examples = pc.list_parent_indices(rows["references"]).take(pairs)
    columns = {name: rows[name].take(examples) for name in _PER_EXAMPLE}
    columns |= {name: pc.list_flatten(rows[of]).take(pairs) for name, of in _PER_REFERENCE.items()}
    return pa.table(columns)
