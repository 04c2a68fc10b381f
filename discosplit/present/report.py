"""A dataset as one self-contained HTML page."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc

from discosplit.dataset.folder import Dataset
from discosplit.evaluation.drawing import draw
from discosplit.present import summary
from discosplit.present.card import templates
from discosplit.present.differences import Marked, differences

_EXAMPLES_A_GROUP, _MOST_EXAMPLES = 8, 2000
_MOST_BARS = 14
_WORDS_A_BAR, _LENGTH_BARS = 10, 9


class Chart(NamedTuple):
    title: str
    bars: list[tuple[str, list[int]]]
    series: tuple[str, ...] = ()


class Example(NamedTuple):
    group: str
    lines: list[tuple[str, Marked]]  # each with its name


def render_report(dataset: Dataset) -> str:
    return (
        templates()
        .get_template("report.html")
        .render(
            manifest=dataset.manifest,
            row_counts=dataset.row_counts,
            ledgers=summary.ledgers(dataset),
            charts=list(_charts(dataset)),
            examples=list(_examples(dataset)),
        )
    )


def _charts(dataset: Dataset) -> Iterator[Chart]:
    statistics = dataset.manifest.statistics
    if before := Counter(
        {name: n for name, n in statistics.get("gold_connectives", {}).items() if name}
    ):
        after = before + Counter(statistics.get("variant_connectives", {}))
        del after[""]
        bars = [(name, [before[name], count]) for name, count in after.most_common(_MOST_BARS)]
        yield Chart("Connectives before and after augmentation", bars, ("gold", "with variants"))
    for table in summary.tables(dataset):
        yield Chart(table.title, [(name, [n]) for name, n in table.shortened(_MOST_BARS)])
    for config in dataset.row_counts:
        if config != "sample":
            yield _lengths(dataset, config, "target" if config == "multi_ref" else "complex")


def _lengths(dataset: Dataset, config: str, column: str) -> Chart:
    counts = np.zeros(_LENGTH_BARS, int)
    for batch in dataset.batches(config, columns=[column]):
        bars = pc.count_substring(batch[column], " ").to_numpy() // _WORDS_A_BAR
        counts += np.bincount(bars.clip(max=_LENGTH_BARS - 1), minlength=_LENGTH_BARS)
    names = [f"{n * _WORDS_A_BAR + 1}–{(n + 1) * _WORDS_A_BAR}" for n in range(_LENGTH_BARS - 1)]
    names.append(f"over {(_LENGTH_BARS - 1) * _WORDS_A_BAR}")
    return Chart(
        f"Words in {column} ({config})",
        [(name, [int(n)]) for name, n in zip(names, counts, strict=True)],
    )


def _examples(dataset: Dataset) -> Iterator[Example]:
    for config in dataset.row_counts:
        if config == "sample":
            continue
        fusion = config == "multi_ref"
        by = "rule" if fusion else "relation"
        for row in draw(dataset, config, None, by, _MOST_EXAMPLES, 0, fusion, _EXAMPLES_A_GROUP):
            yield Example(row["group"] or "no relation", _lines(row))


def _lines(row: dict[str, Any]) -> list[tuple[str, Marked]]:
    if "variant" in row:
        gold, variant = differences(row["target"], row["variant"])
        return [("gold", gold), ("variant", variant)]
    other = "simple" if "simple" in row else "tree"
    lines = list(zip(("complex", other), differences(row["complex"], row[other]), strict=True))
    return lines + [("tree", [(row["tree"], False)])] * bool(other == "simple" and row["tree"])
