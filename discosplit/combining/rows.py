"""Rows of any release, or of a user's table, in today's columns."""

import json
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from discosplit.cutter.tree import Tree
from discosplit.dataset.schemas import SCHEMAS
from discosplit.fusion.example import DISCOURSE_TYPES, Example, canonical_connective
from discosplit.fusion.inferring import completed
from discosplit.fusion.rules import GOLD
from discosplit.hashing import row_id
from discosplit.io.columns import Columns
from discosplit.io.tables import Batch

_PROBABILITY = r"^(0?[.,]\d+|0|1([.,]0*)?)?$"
_FLAGS = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False, "": None}


class Sides(NamedTuple):
    """A config's columns of text: the one that a person wrote, and what stands against it."""

    real: str
    other: tuple[str, ...]


SIDES = {
    "multi_ref": Sides("target", ("sentence1", "sentence2")),
    "triples": Sides("complex", ("simple",)),
    "trees": Sides("complex", ("tree",)),
}


def other_side(rows: pa.Table, config: str) -> pa.Array:
    return pc.binary_join_element_wise(
        *rows.select(SIDES[config].other).columns, " "
    ).combine_chunks()


def columns_of(config: str) -> Columns:
    required = (SIDES[config].real, *SIDES[config].other)
    return Columns(required, tuple(name for name in SCHEMAS[config].names if name not in required))


def config_of(fields: Collection[str]) -> str | None:
    return next((config for config in SIDES if not columns_of(config).missing(fields)), None)


def upgraded(rows: pa.Table, config: str) -> pa.Table:
    """A column that came with a later release is empty."""
    for field in SCHEMAS[config]:
        if field.name not in rows.column_names:
            empty = pa.scalar("" if field.type == pa.string() else None, field.type)
            rows = rows.append_column(field, pa.repeat(empty, len(rows)))
    return rows.select(SCHEMAS[config].names).cast(SCHEMAS[config])


def check_cells(config: str, batch: Batch) -> None:
    """Sets aside the rows of a table whose cells cannot be read as their columns' types."""
    batch.reject_empty(columns_of(config).required)
    for field in SCHEMAS[config]:
        cells = batch.rows[field.name]
        if pa.types.is_boolean(field.type):
            batch.reject(
                pc.invert(pc.is_in(pc.utf8_lower(cells), pa.array(_FLAGS))), "invalid_flag"
            )
        elif pa.types.is_floating(field.type):
            is_read = pc.match_substring_regex(cells, _PROBABILITY)
            batch.reject(pc.invert(is_read), "invalid_confidence")
        elif pa.types.is_list(field.type):
            is_bad = [_listed(cell) is None for cell in cells.to_pylist()]
            batch.reject(pa.array(is_bad, pa.bool_()), "not_a_list")
    if config == "multi_ref":
        kinds = pc.utf8_upper(batch.rows["discourse_type"])
        is_known = pc.is_in(kinds, pa.array(["", *DISCOURSE_TYPES]))
        batch.reject(pc.invert(is_known), "unknown_discourse_type")


def _listed(cell: str) -> list[str] | None:
    with suppress(ValueError, RecursionError):
        found = json.loads(cell or "[]")
        if isinstance(found, list) and all(isinstance(item, str) for item in found):
            return found
    return None


def typed(batch: Batch, config: str, file_name: str) -> pa.Table:
    """The rows that `check_cells` left, with what can be worked out for their empty cells."""
    schema, rows = SCHEMAS[config], batch.rows.to_pylist()
    texts = columns_of(config).required
    for row in rows:
        for field in schema:
            if pa.types.is_boolean(field.type):
                row[field.name] = _FLAGS[row[field.name].lower()]
            elif pa.types.is_floating(field.type):
                row[field.name] = (
                    float(row[field.name].replace(",", ".")) if row[field.name] else None
                )
            elif pa.types.is_list(field.type):
                row[field.name] = _listed(row[field.name])
        row["id"] = row["id"] or row_id(*(row[name] for name in texts))
        if config == "multi_ref":
            _complete_fusion(row)
        else:
            _complete_split(row, file_name)
    return pa.Table.from_pylist(rows, schema)


def _complete_split(row: dict[str, Any], file_name: str) -> None:
    row["source"] = row["source"] or file_name
    if not row["relation"] and (tree := Tree.parse(row["tree"])):
        row["relation"] = tree.relation
    if "simple" in row and row["references"][:1] != [row["simple"]]:
        row["references"] = list(dict.fromkeys([row["simple"], *row["references"]]))


def _complete_fusion(row: dict[str, Any]) -> None:
    labels = row["discourse_type"].upper(), canonical_connective(row["connective"])
    example = completed(Example(row["target"], "", row["sentence1"], row["sentence2"], *labels))
    row["discourse_type"], row["connective"] = example.discourse_type, example.connective
    row["references"] = list(dict.fromkeys([row["target"], *row["references"]]))
    of_gold = {
        "reference_connectives": example.connective,
        "reference_discourse_types": example.discourse_type,
        "reference_rules": GOLD,
    }
    for name, label in of_gold.items():
        if len(row[name]) != len(row["references"]):
            row[name] = [label, *[""] * (len(row["references"]) - 1)]
    for flag in ("has_coref_type_pronoun", "has_coref_type_nominal"):
        row[flag] = bool(row[flag])
