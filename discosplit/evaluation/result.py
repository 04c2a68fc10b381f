"""Per-example scores, and all that is derived from them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

from discosplit.errors import InputError
from discosplit.evaluation.field import CORPUS_METRICS
from discosplit.evaluation.ngrams import Table, share
from discosplit.version import VERSION

PerExample = dict[str, npt.NDArray[np.float64]]  # NaN where a metric does not apply
Groups = dict[str, dict[str, npt.NDArray[np.bool_]]]
RESAMPLES = 1000
_MOST_WEIGHTS = 5_000_000  # held at once
_ODD_SPACE = re.compile(r"[^\S ]")


@dataclass(frozen=True)
class Scores:
    """One system's scores. `scores["sari"]` is a metric's value over all examples."""

    per_example: PerExample = field(repr=False)
    signature: str
    _statistics: dict[str, Table] = field(repr=False)  # of the metrics that are no mean
    _groups: Groups = field(repr=False)
    _binary: frozenset[str] = field(repr=False)
    _baseline: "Scores | None" = field(default=None, repr=False)

    @property
    def metrics(self) -> list[str]:
        return [*self.per_example, *self._statistics]

    def __getitem__(self, metric: str) -> float | None:
        return self._value(metric, slice(None))

    def _value(self, metric: str, rows: Any) -> float | None:
        if metric in self._statistics:
            return float(CORPUS_METRICS[metric](self._statistics[metric][rows].sum(0, float)))
        scores = self.per_example[metric][rows]
        return None if np.isnan(scores).all() else float(np.nanmean(scores))

    def _values(self, rows: Any = slice(None)) -> dict[str, Any]:
        count = len(next(iter(self.per_example.values()))[rows])
        return {metric: self._value(metric, rows) for metric in self.metrics} | {"examples": count}

    def to_dict(self) -> dict[str, Any]:
        """What `evaluate --json` prints."""
        return {
            **self._values(),
            "baseline": (self._baseline or self)._values(),
            "breakdown": {
                kind: {name: self._values(mask) for name, mask in groups.items() if mask.any()}
                for kind, groups in self._groups.items()
            },
            "signature": self.signature,
        }

    def compare(self, other: "Scores") -> dict[str, dict[str, Any]]:
        """Paired two-sided tests: McNemar's, Wilcoxon's, or for a corpus metric the bootstrap."""
        return compared(self, other, *resampled([self, other]))


def systems_from(
    tables: Mapping[str, Table], signature: str, groups: Groups, binary: frozenset[str]
) -> list[Scores]:
    """Each table has a column for each output, of which the first is the source."""

    def of_column(number: int, baseline: Scores | None) -> Scores:
        columns = {name: table[:, number] for name, table in tables.items()}
        statistics = {name: columns.pop(name) for name in CORPUS_METRICS if name in columns}
        return Scores(columns, signature, statistics, groups, binary, baseline)

    copying, outputs = of_column(0, None), next(iter(tables.values())).shape[1]
    return [of_column(number, copying) for number in range(1, outputs)]


def baseline_of(scores: Scores) -> Scores:
    return scores._baseline or scores


def of_each_example(scores: Scores) -> PerExample:
    """A corpus metric too, with the example as its corpus."""
    own = {name: CORPUS_METRICS[name](table) for name, table in scores._statistics.items()}
    return scores.per_example | own


def labels_of(scores: Scores, kind: str) -> list[str]:
    labels = np.full(len(next(iter(scores.per_example.values()))), "", object)
    for name, mask in scores._groups.get(kind, {}).items():
        labels[mask] = name
    return list(labels)


def resampled(systems: Sequence[Scores]) -> list[PerExample]:
    """Each metric on the same seeded resamples of the examples, for each system."""
    tables, edges = zip(*map(_side_by_side, systems), strict=True)
    if len({table.shape for table in tables}) > 1:
        raise InputError("Only scores of the same task and data can be compared.")
    size, random = len(tables[0]), np.random.default_rng(0)
    step, sums = max(_MOST_WEIGHTS // size, 1), []
    for done in range(0, RESAMPLES, step):
        weights = np.empty((min(step, RESAMPLES - done), size), np.float32)
        for row in weights:
            row[:] = np.bincount(random.integers(size, size=size), minlength=size)
        sums.append([weights @ table for table in tables])
    return [
        {
            metric: CORPUS_METRICS.get(metric, _mean)(part)
            for metric, part in zip(scores.metrics, np.hsplit(own, edges[0]), strict=True)
        }
        for scores, own in zip(systems, np.concatenate(sums, axis=1), strict=True)
    ]


def _side_by_side(scores: Scores) -> tuple[Table, Table]:
    """What each metric sums over the examples, and the columns at which the next one starts."""
    blocks = [_summable(scores, metric) for metric in scores.metrics]
    return np.hstack(blocks, dtype=np.float32), np.cumsum([b.shape[1] for b in blocks])[:-1]


def _summable(scores: Scores, metric: str) -> Table:
    if metric in scores._statistics:
        return scores._statistics[metric]
    values = scores.per_example[metric]
    return np.stack([np.nan_to_num(values), ~np.isnan(values)], axis=1, dtype=np.float32)


def _mean(sums: Table) -> Table:
    return share(sums[:, 0], sums[:, 1], np.nan)


def intervals(resamples: PerExample) -> dict[str, list[float] | None]:
    """Of 95%."""
    return {
        metric: None if np.isnan(values).all() else np.nanpercentile(values, [2.5, 97.5]).tolist()
        for metric, values in resamples.items()
    }


def compared(
    one: Scores, other: Scores, resamples: PerExample, others: PerExample
) -> dict[str, dict[str, Any]]:
    from scipy import stats

    results = {}
    for metric in one.metrics:
        if metric in one._statistics:
            gains = resamples[metric] - others[metric]
            against = min((gains <= 0).sum(), (gains >= 0).sum())
            test, p_value = "bootstrap", min(2 * (against + 1) / (len(gains) + 1), 1.0)
        else:
            gains = np.round(one.per_example[metric] - other.per_example[metric], 9)
            gains = gains[np.nan_to_num(gains) != 0]
            test, p_value = "mcnemar" if metric in one._binary else "wilcoxon", 1.0
            if len(gains) and test == "mcnemar":  # its exact form
                p_value = stats.binomtest(int((gains > 0).sum()), len(gains)).pvalue
            elif len(gains):
                p_value = stats.wilcoxon(gains).pvalue
        results[metric] = {"other": other[metric], "test": test, "p_value": float(p_value)}
    return results


def tables_of(systems: Sequence[Sequence[Mapping[str, float]]]) -> dict[str, Table]:
    """From each system's scores of each example."""
    return {
        metric: np.array([[row[metric] for row in rows] for rows in systems], float).T
        for metric in systems[0][0]
    }


def grouped(labels: Sequence[str]) -> dict[str, npt.NDArray[np.bool_]]:
    values = np.array(labels)
    return {label or "none": values == label for label in sorted(set(labels))}


def signature(**settings: object) -> str:
    return "|".join(f"{name}:{value}" for name, value in (settings | {"version": VERSION}).items())


def aligned(
    sources: Sequence[str],
    systems: Sequence[Sequence[str]],
    references: Sequence[Sequence[str] | str],
    **labels: Sequence[object] | None,
) -> tuple[list[list[str]], list[list[str]]]:
    """The outputs, with the sources first, and the references, if each example has one of each."""
    if isinstance(sources, str) or not len(sources):
        raise InputError("Expected a list of sources, with at least one.")
    given = [*(("predictions", texts) for texts in systems), ("references", references)]
    for name, values in (*given, *labels.items()):
        if values is not None and len(values) != len(sources):
            raise InputError(f"There are {len(values)} {name} for {len(sources)} examples.")
    lists = [[texts] if isinstance(texts, str) else list(texts) for texts in references]
    if not all(lists):
        raise InputError(f"Example {lists.index([]) + 1} has no reference.")
    outputs = [list(map(_normalised, texts)) for texts in (sources, *systems)]
    return outputs, [list(map(_normalised, texts)) for texts in lists]


def _normalised(text: str) -> str:
    """Decomposed accents and unusual spaces look like the usual ones, so they score alike."""
    if text.isascii() and text.isprintable():
        return text
    return _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text))
