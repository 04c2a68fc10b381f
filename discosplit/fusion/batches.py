"""The engine over Arrow batches. Python sees only rows that a rule could change, and never a
variant's text: Arrow copies that together from the pieces that each plan names."""

from collections import Counter
from collections.abc import MutableMapping, Sequence

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.dataset.schemas import SCHEMAS
from discosplit.fusion.bulk import plain_groups
from discosplit.fusion.engine import Case, Plan, case_for
from discosplit.fusion.example import Example, marker_of
from discosplit.fusion.rules import GOLD, RuleSet
from discosplit.fusion.templates import Slot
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
    assigned = _Assignment(rows, rule_set)
    plans, plan_of_row = assigned.plans, assigned.plan_of_row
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
        "references": _assemble(assigned, gold),
        "discourse_type": rows["discourse_type"],
        "connective": rows["connective_string"],
        "cluster": by_plan([case.cluster for case, _ in plans], pa.string()),
        **{name: pc.equal(rows[name], "1") for name in FLAGS},
    }
    for index, name in enumerate(list(_PER_REFERENCE.values())[1:]):
        lists = [[label[index] for label in of_plan] for of_plan in labels]
        columns[name] = by_plan(lists, pa.list_(pa.string()))
    return pa.record_batch(columns, SCHEMAS["multi_ref"]), hashes


class _Assignment:
    """Each row's plan, and where the texts of its slots lie in one pool."""

    def __init__(self, rows: pa.RecordBatch, rule_set: RuleSet) -> None:
        kinds = pc.binary_join_element_wise(rows["discourse_type"], rows["connective_string"], "\t")
        encoded = kinds.dictionary_encode()
        cases = [
            case_for(rule_set, *kind.split("\t", 1)) for kind in encoded.dictionary.to_pylist()
        ]
        self.plans = [(case, case.without_rules) for case in cases]
        self.plan_of_row = encoded.indices.to_numpy().copy()
        # Slot n of a row lies at first_slot + n * stride.
        self.first_slot, self.stride = np.zeros(len(rows), np.int32), np.ones(len(rows), np.int32)
        self.pool: list[pa.Array] = []
        self._pool_size = 0
        self._numbers: dict[Plan, int] = {}
        texts = [rows[name] for name in (*FUSED, *UNFUSED)]
        for index, case in enumerate(cases):
            if case.rules:
                members = np.flatnonzero(self.plan_of_row == index)
                self._apply_in_bulk(case, members, [column.take(members) for column in texts])
        with_rules = [index for index, case in enumerate(cases) if case.rules]
        others = np.flatnonzero(np.isin(self.plan_of_row, with_rules))
        self._apply_one_by_one(cases, others, [column.take(others) for column in texts])

    def _number(self, case: Case, plan: Plan) -> int:
        if plan not in self._numbers:
            self._numbers[plan] = len(self.plans)
            self.plans.append((case, plan))
        return self._numbers[plan]

    def _apply_in_bulk(self, case: Case, members: Indices, texts: list[pa.Array]) -> None:
        for group in plain_groups(case, texts):
            rows = members[group.rows]
            self.plan_of_row[rows] = self._number(case, group.plan)
            self.first_slot[rows] = self._pool_size + np.arange(len(rows))
            self.stride[rows] = len(rows)
            self.pool += group.slots
            self._pool_size += len(rows) * len(group.slots)

    def _apply_one_by_one(self, cases: list[Case], rows: Indices, texts: list[pa.Array]) -> None:
        chosen, starts = [], []
        slot_texts: list[str | None] = []
        columns = [column.to_numpy(zero_copy_only=False) for column in texts]
        for index, *sentences in zip(self.plan_of_row[rows].tolist(), *columns, strict=True):
            case = cases[index]
            plan, filled = case.apply(
                Example._make([*sentences, case.discourse_type, case.connective])
            )
            chosen.append(self._number(case, plan))
            starts.append(self._pool_size + len(slot_texts))
            slot_texts += filled
        self.plan_of_row[rows], self.first_slot[rows] = chosen, starts
        self.pool.append(pa.array(slot_texts, pa.string()))


def _assemble(assigned: _Assignment, gold: pa.Array) -> pa.Array:
    """Lay every reference's pieces end to end with one `take`, then mark where references end."""
    fixed: dict[str, int] = {}

    def code_of(piece: str | Slot, plan: Plan) -> int:
        """A slot's number from 0 up, or a fixed piece's from -1 down."""
        return (
            -1 - fixed.setdefault(piece, len(fixed))
            if isinstance(piece, str)
            else plan.slots.index(piece)
        )

    codes = [
        [0, *(code_of(piece, plan) for v in plan.variants for piece in v.form)]
        for _, plan in assigned.plans
    ]
    lengths = [[1, *(len(variant.form) for variant in plan.variants)] for _, plan in assigned.plans]
    row_codes = pa.array(codes, pa.list_(pa.int32())).take(assigned.plan_of_row)
    row_lengths = pa.array(lengths, pa.list_(pa.int32())).take(assigned.plan_of_row)

    pool = pa.concat_arrays([pa.array(list(fixed), pa.string()), gold, *assigned.pool])
    code, starts = row_codes.values.to_numpy(), row_codes.offsets.to_numpy()
    first_slot = np.repeat(assigned.first_slot + len(fixed) + len(gold), np.diff(starts))
    picks = np.where(
        code < 0, -1 - code, first_slot + code * np.repeat(assigned.stride, np.diff(starts))
    )
    picks[starts[:-1]] = len(fixed) + np.arange(len(gold))  # each row's first piece is its gold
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
