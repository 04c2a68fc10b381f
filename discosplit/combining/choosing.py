"""Choosing rows by their columns: --where, --balance and --max-rows."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.dataset.decisions import Labels, Lottery, column
from discosplit.dataset.schemas import SCHEMAS
from discosplit.dataset.selection import CONFIGS, BalancedCap
from discosplit.errors import InputError, unknown_name
from discosplit.hashing import Hashes, Mask, hash_rows, hash_text, mix

MOST_VALUES = 1000  # of a column that is balanced
ADDED_COLUMNS = ("input", "split")  # a row's source by its name, and its split there


class Filter(NamedTuple):
    column: str
    values: tuple[str, ...]
    is_negated: bool

    @property
    def reason(self) -> str:
        return f"where_{self.column}"

    def passes(self, rows: pa.Table) -> Mask:
        found = pc.is_in(pc.utf8_lower(as_text(rows, self.column)), pa.array(self.values))
        return found.to_numpy(zero_copy_only=False) != self.is_negated


def parse_filters(given: Sequence[str]) -> list[Filter]:
    """Several values for one column are alternatives."""
    values = defaultdict(list)
    for text in given:
        if not (found := re.fullmatch(r"\s*([^=!]+?)\s*(!?)=\s*(.*?)\s*", text, re.DOTALL)):
            raise InputError(f"--where {text}: write COLUMN=VALUE, or COLUMN!=VALUE.")
        values[found[1].lower(), bool(found[2])].append(found[3].lower())
    return [Filter(name, tuple(own), negated) for (name, negated), own in sorted(values.items())]


def require_column(flag: str, name: str, configs: Collection[str]) -> None:
    fields = (field for config in configs for field in SCHEMAS[config])
    known = {*ADDED_COLUMNS, *(field.name for field in fields if not pa.types.is_list(field.type))}
    if name not in known:
        raise InputError(f"{flag}: {unknown_name('column', name, sorted(known))}")


def as_text(rows: pa.Table, name: str) -> pa.Array:
    """A column that only the other config has counts as empty."""
    if name not in rows.column_names:
        return pa.repeat("", len(rows))
    return rows[name].cast(pa.string()).fill_null("").combine_chunks()


def kinds_of(rows: pa.Table, name: str | None) -> Hashes:
    if not name:
        return np.zeros(len(rows), np.uint64)
    encoded = as_text(rows, name).dictionary_encode()
    return hash_rows([encoded.dictionary])[encoded.indices.to_numpy()]


@dataclass(frozen=True)
class Quotas(Lottery):
    """For each config. With no cap, balancing leaves each value as many rows as the rarest has."""

    name = BalancedCap.name

    most_rows: int | None
    seed: int

    def draws(self, keys: pa.Table) -> Hashes:
        return mix(column(keys, "content"), hash_text("cap", self.seed))

    def labels(self, keys: pa.Table) -> Labels:
        kinds = (column(keys, "kind") >> np.uint64(8)).astype(np.int64)
        _require_few(len(np.unique(kinds)))
        return kinds * len(CONFIGS) + column(keys, "config")

    def quotas(self, counts: Mapping[int, int]) -> Mapping[int, int]:
        quotas: dict[int, int] = {}
        for config in range(len(CONFIGS)):
            own = {label: n for label, n in counts.items() if label % len(CONFIGS) == config}
            _require_few(len(own))
            rows = self.most_rows or min(own.values(), default=0) * len(own)
            quotas |= BalancedCap(rows, self.seed).quotas(own)
        return quotas


def _require_few(values: int) -> None:
    if values > MOST_VALUES:
        raise InputError(f"--balance: this column has over the limit of {MOST_VALUES:,} values.")
