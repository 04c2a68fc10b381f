"""The engine over Arrow batches. Python sees only rows that a rule could change, and never a
variant's text: Arrow copies that together from the pieces that each plan names."""

from collections import Counter
from collections.abc import MutableMapping, Sequence

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.dataset.schemas import SCHEMAS
from discosplit.fusion.engine import Case, Plan, case_for
from discosplit.fusion.example import Example, marker_of
from discosplit.fusion.rules import GOLD, RuleSet
from discosplit.hashing import Hashes, hash_rows, ids_of
from discosplit.sources.discofuse import COLUMNS, FLAGS, FUSED, UNFUSED

Statistics = MutableMapping[str, Counter[str]]
Indices = npt.NDArray[np.integer]
_PER_REFERENCE = {
    "target": "references",
    "connective": "reference_connectives",
    "discourse_type": "reference_discourse_types",
    "rule": "reference_rules",
}
_PER_EXAMPLE = ["id", "sentence1", "sentence2"]
SAMPLED_COLUMNS = [*_PER_EXAMPLE, *_PER_REFERENCE.values()]


def multi_ref(
    rows: pa.RecordBatch, rule_set: RuleSet, statistics: Statistics
) -> tuple[pa.RecordBatch, Hashes]:
    """Cleaned DiscoFuse rows as `multi_ref` rows, with the hash behind each id."""
    first, second = (rows[name] for name in FUSED)
    gap = pc.if_else(pc.equal(second, ""), "", " ")
    gold = pc.binary_join_element_wise(first, second, gap)
    hashes = hash_rows(rows[name] for name in COLUMNS.names)
    plans, plan_of_row, slot_texts, first_slot = _apply(rows, rule_set)
    _count(plans, np.bincount(plan_of_row, minlength=len(plans)).tolist(), statistics)

    def by_plan(values: Sequence[object], kind: pa.DataType) -> pa.Array:
        return pa.array(values, kind).take(plan_of_row)

    labels = [
        [(case.connective, case.discourse_type, GOLD), *(variant[1:] for variant in plan.variants)]
        for case, plan in plans
    ]
    columns = {
        "id": ids_of(hashes),
        "sentence1": rows[UNFUSED[0]],
        "sentence2": rows[UNFUSED[1]],
        "target": gold,
        "references": _assemble([p for _, p in plans], plan_of_row, gold, slot_texts, first_slot),
        "discourse_type": rows["discourse_type"],
        "connective": rows["connective_string"],
        "cluster": by_plan([case.cluster for case, _ in plans], pa.string()),
        **{name: pc.equal(rows[name], "1") for name in FLAGS},
    }
    for index, name in enumerate(list(_PER_REFERENCE.values())[1:]):
        lists = [[label[index] for label in of_plan] for of_plan in labels]
        columns[name] = by_plan(lists, pa.list_(pa.string()))
    return pa.record_batch(columns, SCHEMAS["multi_ref"]), hashes


def _apply(
    rows: pa.RecordBatch, rule_set: RuleSet
) -> tuple[list[tuple[Case, Plan]], Indices, pa.Array, Indices]:
    """The plans in use, each row's plan, all slots' texts, and where each row's slots begin."""
    kinds = pc.binary_join_element_wise(rows["discourse_type"], rows["connective_string"], "\t")
    encoded = kinds.dictionary_encode()
    cases = [case_for(rule_set, *kind.split("\t", 1)) for kind in encoded.dictionary.to_pylist()]
    plans = [(case, case.without_rules) for case in cases]
    plan_of_row = encoded.indices.to_numpy().copy()
    candidates = np.flatnonzero(np.array([bool(case.rules) for case in cases])[plan_of_row])
    texts = [
        rows[name].take(candidates).to_numpy(zero_copy_only=False) for name in (*FUSED, *UNFUSED)
    ]

    numbers: dict[Plan, int] = {}
    chosen, starts = [], []
    slot_texts: list[str | None] = []
    for index, fused1, fused2, sentence1, sentence2 in zip(
        plan_of_row[candidates].tolist(), *texts, strict=True
    ):
        case = cases[index]
        plan, filled = case.apply(
            Example(fused1, fused2, sentence1, sentence2, case.discourse_type, case.connective)
        )
        if plan not in numbers:
            numbers[plan] = len(plans)
            plans.append((case, plan))
        chosen.append(numbers[plan])
        starts.append(len(slot_texts))
        slot_texts += filled
    first_slot = np.zeros(len(rows), np.int32)
    plan_of_row[candidates], first_slot[candidates] = chosen, starts
    return plans, plan_of_row, pa.array(slot_texts, pa.string()), first_slot


def _assemble(
    plans: list[Plan],
    plan_of_row: Indices,
    gold: pa.Array,
    slot_texts: pa.Array,
    first_slot: Indices,
) -> pa.Array:
    """Lay every reference's pieces end to end with one `take`, then mark where references end."""
    fixed: dict[str, int] = {}
    codes, lengths = [], []
    for plan in plans:
        # The gold is 0, a slot is its number from 1, and a fixed piece is its number from -1 down.
        forms = [[0]] + [
            [
                -1 - fixed.setdefault(p, len(fixed))
                if isinstance(p, str)
                else 1 + plan.slots.index(p)
                for p in variant.form
            ]
            for variant in plan.variants
        ]
        codes.append([code for form in forms for code in form])
        lengths.append(list(map(len, forms)))
    row_codes = pa.array(codes, pa.list_(pa.int32())).take(plan_of_row)
    row_lengths = pa.array(lengths, pa.list_(pa.int32())).take(plan_of_row)

    pool = pa.concat_arrays([pa.array(list(fixed), pa.string()), gold, slot_texts])
    code, starts = row_codes.values.to_numpy(), row_codes.offsets.to_numpy()
    slot_base = np.repeat(first_slot + (len(fixed) + len(gold) - 1), np.diff(starts))
    picks = np.where(code < 0, -1 - code, slot_base + code)
    picks[starts[:-1]] = len(fixed) + np.arange(len(gold))
    _, piece_offsets, data = pool.take(picks).buffers()

    ends = np.concatenate([[0], np.cumsum(row_lengths.values.to_numpy())])
    offsets = np.frombuffer(piece_offsets, np.int32, len(picks) + 1)[ends]
    texts = pa.StringArray.from_buffers(len(ends) - 1, pa.py_buffer(offsets), data)
    return pa.ListArray.from_arrays(row_lengths.offsets, texts)


def _count(plans: list[tuple[Case, Plan]], uses: list[int], statistics: Statistics) -> None:
    for (case, plan), rows in zip(plans, uses, strict=True):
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


def sample(rows: pa.Table, pairs: Indices) -> pa.Table:
    """Some of the (example, reference) pairs of `multi_ref` rows, numbered end to end."""
    examples = pc.list_parent_indices(rows["references"]).take(pairs)
    columns = {name: rows[name].take(examples) for name in _PER_EXAMPLE}
    columns |= {name: pc.list_flatten(rows[of]).take(pairs) for name, of in _PER_REFERENCE.items()}
    return pa.table(columns, SCHEMAS["sample"])
