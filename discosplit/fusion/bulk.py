"""A short cut for plain rows: tokenised, exactly aligned, and free of quotations.

Arrow cuts such rows and answers the rules' conditions for all of them at once. Rows with the same
answers get the same plan, so the engine need see only one of each. Any other row is left to it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.fusion.conditions import Condition
from discosplit.fusion.engine import Case, Plan
from discosplit.fusion.example import POSITIONS, Example, Position, marker_of
from discosplit.fusion.locate import MAX_CHARACTERS
from discosplit.fusion.templates import Slot
from discosplit.text.casing import capitalised
from discosplit.text.phrases import re2_pattern

Mask = npt.NDArray[np.bool_]
Numbers = npt.NDArray[np.integer]
FEWEST_ROWS = 30  # below this, the engine is quicker
# Python and RE2 differ on these spaces and letters.
_ODD = (
    r"\x00-\x1f\x85\xa0\x{1680}\x{2000}-\x{200a}\x{2028}-\x{202f}\x{205f}\x{3000}"
    r"\x{130}\x{131}\x{17f}\x{212a}"
)
_RUN = rf'[^()\[`“„«»"{_ODD}]*'
_PLAIN_LEFT = rf"^[A-Za-z0-9]{_RUN}(?:\({_RUN}\){_RUN})*(?:[A-Za-z0-9]|\({_RUN}\))$"
_PLAIN_RIGHT = rf"^[A-Za-z0-9][^?{_ODD}]* \.$"


class Group(NamedTuple):
    rows: Numbers
    plan: Plan
    slots: list[pa.Array]


class _Cut(NamedTuple):
    aligned: Mask
    comma: Mask  # before the marker, or after an opening one
    left: pa.Array
    right: pa.Array


def plain_groups(case: Case, texts: list[pa.Array]) -> Iterator[Group]:
    """`texts` are the fused and the unfused sentences of rows that belong to `case`."""
    position = POSITIONS[case.discourse_type][0]
    questions = case.questions[position]
    if len(texts[0]) < FEWEST_ROWS or position not in _CUTTERS:
        return
    if any(isinstance(question, Slot) for question in questions) or not case.connective.isascii():
        return
    cut = _CUTTERS[position](marker_of(case.connective), *texts)
    plain = cut.aligned & (sum(map(_lengths, texts)) <= MAX_CHARACTERS)
    plain &= _matches(cut.left, _PLAIN_LEFT) & _matches(cut.right, _PLAIN_RIGHT)
    answers = [cut.comma] + [
        _answer(q, cut, position) for q in questions if isinstance(q, Condition)
    ]
    signatures = np.packbits(np.stack(answers, axis=1), axis=1)
    keys = signatures.view(f"S{signatures.shape[1]}").ravel()
    for key in np.unique(keys[plain]):
        rows = np.flatnonzero(plain & (keys == key))
        first = [column[rows[0]].as_py() for column in texts]
        plan, _ = case.apply(Example._make([*first, case.discourse_type, case.connective]))
        yield Group(rows, plan, [_slot(slot, cut, rows) for slot in plan.slots])


def _opening(
    marker: str, fused1: pa.Array, fused2: pa.Array, _: pa.Array, second: pa.Array
) -> _Cut:
    comma = _starts(fused2, f"{marker.capitalize()} , ")
    aligned = _starts(fused2, f"{marker.capitalize()} ") & _is_true(pc.ends_with(fused1, " ."))
    aligned &= ~_is_true(pc.match_substring(second, marker, ignore_case=True))
    right = _slices(fused2, aligned, len(marker) + 1 + 2 * comma, _lengths(fused2))
    return _Cut(aligned, comma, _slices(fused1, aligned, 0, _lengths(fused1) - 2), right)


def _between(marker: str, fused1: pa.Array, fused2: pa.Array, first: pa.Array, _: pa.Array) -> _Cut:
    size, end = _lengths(first) - 2, _lengths(fused1)
    aligned = _is_true(pc.ends_with(first, " .")) & (_lengths(fused2) == 0) & (size < end)
    left = _slices(first, aligned, 0, size)
    aligned &= _equal(_slices(fused1, aligned, 0, size), left)
    rest = _slices(fused1, aligned, size, end)
    comma = _starts(rest, f" , {marker} ")
    aligned &= comma | _starts(rest, f" {marker} ")
    return _Cut(
        aligned, comma, left, _slices(fused1, aligned, size + len(marker) + 2 + 2 * comma, end)
    )


def _fronted(marker: str, fused1: pa.Array, fused2: pa.Array, first: pa.Array, _: pa.Array) -> _Cut:
    start, size, end = len(marker) + 1, _lengths(first) - 2, _lengths(fused1)
    aligned = _starts(fused1, f"{marker.capitalize()} ") & _matches(first, r"^\w.* \.$")
    aligned &= (_lengths(fused2) == 0) & (start + size < end)
    tails = _slices(fused1, aligned, start + 1, start + size), _slices(first, aligned, 1, size)
    aligned &= _equal(*tails)
    aligned &= _starts(_slices(fused1, aligned, start + size, end), " , ")
    left, right = (
        _slices(fused1, aligned, start, start + size),
        _slices(fused1, aligned, start + size + 3, end),
    )
    return _Cut(aligned, aligned, left, right)


_CUTTERS = {"opening": _opening, "between": _between, "fronted": _fronted}


def _answer(condition: Condition, cut: _Cut, position: Position) -> Mask:
    side, _, kind = condition.key.partition("_")
    if side == "lead" or not kind:  # the same for all rows with the same comma
        return cut.aligned
    if side == "text":
        middles = {"opening": (" .   _ , ", " .   _  "), "between": ("  , _  ", "   _  ")}
        middle = pc.if_else(pa.array(cut.comma), *middles.get(position, ("   _  ",) * 2))
        text = pc.binary_join_element_wise(cut.left, middle, cut.right, "")
    elif side == "clause":
        text = pc.replace_substring_regex(cut.right, " *, .*", "")
    else:
        text = getattr(cut, side)
    if isinstance(condition.value, int):
        return ~_matches(text, rf"^(?: *\S+ +){{{condition.value - 1}}}\S")
    return _matches(text, re2_pattern(condition.value, kind))


def _slot(slot: Slot, cut: _Cut, rows: Numbers) -> pa.Array:
    texts = getattr(cut, slot.name).take(rows)
    return pa.array(map(capitalised, texts.to_pylist()), pa.string()) if slot.case else texts


def _slices(column: pa.Array, valid: Mask, starts: Numbers | int, ends: Numbers) -> pa.Array:
    """Each row cut at byte positions of its own. Rows that are not valid come out empty."""
    _, offset_buffer, data = column.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32, len(column), column.offset * 4)
    edges = np.stack([offsets + starts * valid, offsets + ends * valid], axis=1).astype(np.int32)
    pieces = pa.StringArray.from_buffers(edges.size - 1, pa.py_buffer(edges), data)
    return pieces.take(np.arange(0, edges.size, 2))


def _lengths(column: pa.Array) -> Numbers:
    return pc.binary_length(column).to_numpy()


def _is_true(flags: pa.Array) -> Mask:
    return flags.to_numpy(zero_copy_only=False)


def _starts(column: pa.Array, prefix: str) -> Mask:
    return _is_true(pc.starts_with(column, prefix))


def _matches(column: pa.Array, pattern: str) -> Mask:
    return _is_true(pc.match_substring_regex(column, pattern))


def _equal(one: pa.Array, other: pa.Array) -> Mask:
    return _is_true(pc.equal(one, other))
