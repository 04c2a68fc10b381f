"""Giving each row of a batch its plan, and building the references that the plans describe.

Python sees only rows that a rule could change, and never a variant's text: Arrow copies that
together from the pieces that each plan names.
"""

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.fusion.bulk import plain_groups
from discosplit.fusion.engine import Case, Plan, case_for
from discosplit.fusion.example import Example
from discosplit.fusion.rules import RuleSet
from discosplit.fusion.templates import Slot

Indices = npt.NDArray[np.integer]


class Assignment:
    """Each row's plan, and one pool that holds all the text that its references need."""

    def __init__(
        self, texts: list[pa.Array], types: pa.Array, connectives: pa.Array, rule_set: RuleSet
    ) -> None:
        """`texts` are the two fused and the two unfused sentences."""
        kinds = pc.binary_join_element_wise(types, connectives, "\t").dictionary_encode()
        cases = [case_for(rule_set, *kind.split("\t", 1)) for kind in kinds.dictionary.to_pylist()]
        self.plans = [(case, case.without_rules) for case in cases]
        self.plan_of_row = kinds.indices.to_numpy().copy()
        self._numbers: dict[Plan, int] = {}
        # The golds come first in the pool. Slot n of a row lies at first_slot + n * stride.
        gap = pc.if_else(pc.equal(texts[1], ""), "", " ")
        self._pieces = [pc.binary_join_element_wise(*texts[:2], gap)]
        self._size = len(kinds)
        self._first_slot = np.zeros(len(kinds), np.int32)
        self._stride = np.ones(len(kinds), np.int32)

        with_rules = [index for index, case in enumerate(cases) if case.rules]
        for index in with_rules:
            members = np.flatnonzero(self.plan_of_row == index)
            self._apply_in_bulk(cases[index], members, [column.take(members) for column in texts])
        others = np.flatnonzero(np.isin(self.plan_of_row, with_rules))
        self._apply_one_by_one(cases, others, [column.take(others) for column in texts])
        self._codes, self._lengths = self._encode_plans()
        self._pool = pa.concat_arrays(self._pieces)
        self._pieces.clear()

    def _number(self, case: Case, plan: Plan) -> int:
        if plan not in self._numbers:
            self._numbers[plan] = len(self.plans)
            self.plans.append((case, plan))
        return self._numbers[plan]

    def _add_to_pool(self, pieces: list[pa.Array]) -> None:
        self._pieces += pieces
        self._size += sum(map(len, pieces))

    def _apply_in_bulk(self, case: Case, members: Indices, texts: list[pa.Array]) -> None:
        for group in plain_groups(case, texts):
            rows = members[group.rows]
            self.plan_of_row[rows] = self._number(case, group.plan)
            self._first_slot[rows] = self._size + np.arange(len(rows))
            self._stride[rows] = len(rows)
            self._add_to_pool(group.slots)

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
            starts.append(self._size + len(slot_texts))
            slot_texts += filled
        self.plan_of_row[rows], self._first_slot[rows] = chosen, starts
        self._add_to_pool([pa.array(slot_texts, pa.string())])

    def _encode_plans(self) -> tuple[pa.Array, pa.Array]:
        """For each plan, its references' pieces end to end, and how many each reference has."""
        fixed: dict[str, int] = {}

        def code_of(piece: str | Slot, plan: Plan) -> int:
            """A slot's number, or minus a fixed piece's place in the pool."""
            if isinstance(piece, Slot):
                return plan.slots.index(piece)
            return -fixed.setdefault(piece, self._size + len(fixed))

        codes = [
            [0, *(code_of(piece, plan) for variant in plan.variants for piece in variant.form)]
            for _, plan in self.plans
        ]
        lengths = [[1, *(len(variant.form) for variant in plan.variants)] for _, plan in self.plans]
        self._add_to_pool([pa.array(list(fixed), pa.string())])
        return pa.array(codes, pa.list_(pa.int32())), pa.array(lengths, pa.list_(pa.int32()))

    def golds(self, rows: slice) -> pa.Array:
        return self._pool[rows]

    def references(self, rows: slice) -> pa.Array:
        """Lay every piece end to end with one `take`, then mark where the references end."""
        codes, lengths = (of.take(self.plan_of_row[rows]) for of in (self._codes, self._lengths))
        code, starts = codes.values.to_numpy(), codes.offsets.to_numpy()
        first_slot, stride = (
            np.repeat(values[rows], np.diff(starts)) for values in (self._first_slot, self._stride)
        )
        picks = np.where(code < 0, -code, first_slot + code * stride)
        picks[starts[:-1]] = np.arange(rows.start, rows.stop)  # a row's first piece is its gold
        _, piece_offsets, data = self._pool.take(picks).buffers()

        ends = np.concatenate([[0], np.cumsum(lengths.values.to_numpy())])
        offsets = np.frombuffer(piece_offsets, np.int32, len(picks) + 1)[ends]
        texts = pa.StringArray.from_buffers(len(ends) - 1, pa.py_buffer(offsets), data)
        return pa.ListArray.from_arrays(lengths.offsets, texts)
