"""What `combine_datasets` does with each row alone, and the keys for what needs all rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.combining import choosing, exclusion, twins
from discosplit.combining.faithfulness import are_faithful
from discosplit.combining.rows import SIDES, other_side
from discosplit.dataset.schemas import COLUMNS, SPLITS
from discosplit.dataset.selection import CONFIGS, split_numbers
from discosplit.dataset.tally import Tally
from discosplit.hashing import Mask, hash_rows, hash_text, mix

UNMATCHED = "values_left_out"


class Rows(NamedTuple):
    table: pa.Table  # with each row's `line`
    config: str
    split: str
    source: str


@dataclass(frozen=True)
class Sieve:
    filters: Sequence[choosing.Filter]
    faithful: bool
    excludes: bool
    balance: str | None
    shares: tuple[float, ...] | None
    seed: int

    def sifted(self, rows: Rows, tally: Tally) -> pa.Table:
        table = rows.table
        for name, value in zip(choosing.ADDED_COLUMNS, (rows.source, rows.split), strict=True):
            table = table.append_column(name, pa.repeat(value, len(table)))
        for one in self.filters:
            passes = one.passes(table)
            _note_values(table.filter(~passes), one.column, rows.config, tally)
            tally.drop(one.reason, int((~passes).sum()))
            table = table.filter(passes)
        if self.faithful and rows.config != "trees" and len(table):
            real, other = table[SIDES[rows.config].real], other_side(table, rows.config)
            passes = are_faithful(real.to_pylist(), other.to_pylist())
            reject(table.filter(~passes), rows.config, ["unfaithful"] * int((~passes).sum()), tally)
            table = table.filter(passes)
        return table

    def keys(self, rows: Rows) -> pa.Table:
        table, config = rows.table, CONFIGS.index(rows.config)
        written = [table[SIDES[rows.config].real].combine_chunks(), other_side(table, rows.config)]
        real, other = (pc.utf8_normalize(texts, "NFD") for texts in written)
        content = mix(hash_rows([real, other]), config)
        keys = {
            "config": np.full(len(table), config, np.int8),
            "split": self._splits(rows, real),
            **({"texts": _text_hashes(rows)} if self.excludes else {}),
            "content": content,
            "text": content,  # what `Sample` draws by
            "tie": _lowest_if_rich(table, mix(hash_rows(written), config)),
            "other": hash_rows([exclusion.letters(other)]),
            "kind": choosing.kinds_of(table, self.balance),
        }
        return pa.table(keys | twins.minhash_keys(real))

    def excluding_keys(self, rows: Rows) -> pa.Table:
        """Of a dataset's rows, or a file's texts. They have the other keys' columns, but empty."""
        size = len(rows.table)
        unused = ["content", "text", "tie", "other", "kind", *twins.MINHASH_KEYS]
        keys = {
            "config": np.full(size, exclusion.EXCLUDING, np.int8),
            "split": np.zeros(size, np.int8),
        }
        keys |= {"texts": _text_hashes(rows)} | dict.fromkeys(unused, np.zeros(size, np.uint64))
        return pa.table(keys)

    def _splits(self, rows: Rows, real: pa.Array) -> npt.NDArray[np.int8]:
        """An article's rows stay together, where its URL shows which they are."""
        if self.shares is None:
            return np.full(len(real), SPLITS.index(rows.split), np.int8)
        sources = choosing.as_text(rows.table, "source")
        groups = hash_rows([pc.if_else(pc.match_substring(sources, "://"), sources, real)])
        return split_numbers(mix(groups, hash_text("split", self.seed)), self.shares)


def _text_hashes(rows: Rows) -> pa.Array:
    real = rows.table[SIDES[rows.config].real if rows.config in SIDES else "text"].combine_chunks()
    has_other = rows.config in ("triples", "multi_ref")
    return exclusion.text_hashes(
        [real, other_side(rows.table, rows.config)] if has_other else [real]
    )


def _lowest_if_rich(table: pa.Table, content: npt.NDArray[np.uint64]) -> npt.NDArray[np.uint64]:
    """Of twins in one split, one with a tree or with variants stays."""
    is_poor: Mask = pc.equal(choosing.as_text(table, "tree"), "").to_numpy(zero_copy_only=False)
    if "references" in table.column_names:
        is_poor = is_poor & (pc.list_value_length(table["references"]).to_numpy() < 2)
    return is_poor.astype(np.uint64) << np.uint64(63) | content >> np.uint64(1)


def _note_values(rows: pa.Table, name: str, config: str, tally: Tally) -> None:
    """So that a filter which leaves nothing can say what the column holds."""
    declared = COLUMNS[config].get(name)
    if declared is None or declared.is_label or pa.types.is_boolean(declared.type):
        for value, count in map(
            dict.values, pc.value_counts(choosing.as_text(rows, name)).to_pylist()
        ):
            tally.statistics[UNMATCHED][f"{name}={value}"] += count


def reject(rows: pa.Table, config: str, reasons: Sequence[str], tally: Tally) -> None:
    lines, texts = rows["line"].to_pylist(), rows[SIDES[config].real].to_pylist()
    for line, reason, text in zip(lines, reasons, texts, strict=True):
        tally.reject(line, reason, text)
