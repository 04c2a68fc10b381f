"""A dataset's statistics and examples, as tables and as text for a terminal."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tabulate import tabulate

from discosplit.dataset.folder import Dataset
from discosplit.dataset.manifest import Counts

# The statistics that are shown, with their titles. Lengths are shown only as charts.
TITLES = {
    "gold_types": "Examples by discourse type",
    "gold_connectives": "Examples by connective",
    "variant_connectives": "Variants by connective",
    "variant_types": "Variants by discourse type",
    "variant_rules": "Variants by rule",
    "gold_only": "Examples left without a variant",
    "triples_relations": "Triples by relation",
    "trees_relations": "Trees by relation",
    "damaged_files": "Damaged files",
    "left_unread": "Files that the caps left unread",
    "also_in_another_split": "Rows that also stand in another split",
    "evidence": "What marked the relation",
}
_BRIEF_ROWS = 8


class Table(NamedTuple):
    title: str
    counts: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    def shortened(self, limit: int | None) -> list[tuple[str, int]]:
        items = list(self.counts.items())
        if limit and len(items) > limit + 1:
            return [*items[:limit], ("(others)", sum(count for _, count in items[limit:]))]
        return items


def ledgers(dataset: Dataset) -> dict[str, Counts]:
    """Read, kept and rejected, for the input's rows and for each kind of row made from them."""
    manifest = dataset.manifest
    return {manifest.counted: manifest.counts, **manifest.derived_counts}


def tables(dataset: Dataset) -> list[Table]:
    statistics = dataset.manifest.statistics
    shown = [Table(title, statistics.get(name, {})) for name, title in TITLES.items()]
    for name, counts in ledgers(dataset).items():
        shown.append(Table(f"Rejected {name}", counts.rejected))
    return [table for table in shown if table.total]


def render(dataset: Dataset, brief: bool = False) -> str:
    blocks = ["\n".join(_count_lines(dataset))]
    for table in tables(dataset):
        if not (brief and table.title == TITLES["variant_rules"]):
            blocks.append(_render_table(table, _BRIEF_ROWS if brief else None))
    blocks += [_render_example(row) for row in examples(dataset, 2 if brief else 4)]
    return printable("\n\n".join(blocks))


def printable(text: str) -> str:
    """Control characters in the data must not drive the user's terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def _count_lines(dataset: Dataset) -> Iterator[str]:
    for name, counts in ledgers(dataset).items():
        rejected = sum(counts.rejected.values())
        yield f"{name}: {counts.read:,} read, {counts.kept:,} kept, {rejected:,} rejected"
    for config, splits in dataset.row_counts.items():
        yield f"{config}: " + ", ".join(f"{rows:,} {split}" for split, rows in splits.items())


def _render_table(table: Table, limit: int | None) -> str:
    items = table.shortened(limit)
    rows = [(name or "(none)", f"{n:,}", f"{n / table.total:.1%}") for name, n in items]
    align = ("left", "right", "right")
    return tabulate(rows, (table.title, "count", "share"), disable_numparse=True, colalign=align)


def examples(dataset: Dataset, count: int) -> list[dict[str, Any]]:
    """Short rows of different kinds from each config, those with several references first."""
    chosen = []
    for config in dataset.row_counts:
        if config == "sample":
            continue
        rows = dataset.spread(config, 200)
        rows.sort(
            key=lambda r: (len(r.get("references", "")) < 2, len(r.get("target") or r["complex"]))
        )
        by_kind: dict[str, dict[str, Any]] = {}
        for row in rows:
            by_kind.setdefault(row.get("cluster") or row.get("relation", ""), row)
        chosen += list(by_kind.values())[:count]
    return chosen


def _render_example(row: Mapping[str, Any]) -> str:
    if "target" in row:
        lines = [("input", f"{row['sentence1']} {row['sentence2']}"), ("gold", row["target"])]
        variants = row["references"][1:]
        lines += [("variant", text) for text in dict.fromkeys(variants[:1] + variants[-1:])]
    else:
        lines = [(name, row[name]) for name in ("complex", "tree", "simple") if row.get(name)]
    return "\n".join(f"{label:>7}  {text}" for label, text in lines)


def spelling(dataset: Dataset) -> str:
    """A space before the last stop shows tokenised text."""
    rows = [row for config in list(dataset.row_counts)[:1] for row in dataset.spread(config, 400)]
    texts = [row.get("target") or row["complex"] for row in rows]
    tokenised = [
        bool(re.search(r" [.?!]( \S{1,2})?$", text))
        for text in texts
        if re.search(r"[.?!]\W*$", text)
    ]
    share = sum(tokenised) / max(len(tokenised), 1)
    return "tokenised" if share > 0.9 else "mixed" if share > 0.1 else "ordinary"
