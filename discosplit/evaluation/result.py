"""Per-example scores, and all that is derived from them."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

from discosplit.errors import InputError
from discosplit.version import VERSION

logger = logging.getLogger(__name__)

_LONG_WORD = re.compile(r"(?<![<:])\b\w{4,}\b(?![:>])")  # but not a tree's tags
PerExample = dict[str, npt.NDArray[np.float64]]  # NaN where a metric does not apply


@dataclass(frozen=True)
class Scores:
    """One system's scores. `scores["sari"]` is a metric's mean over the examples."""

    per_example: PerExample
    signature: str
    _baseline: PerExample = field(repr=False)
    _groups: dict[str, dict[str, npt.NDArray[np.bool_]]] = field(repr=False)
    _binary: frozenset[str] = field(repr=False)

    def __getitem__(self, metric: str) -> float | None:
        return _mean(self.per_example[metric])

    def to_dict(self) -> dict[str, Any]:
        """What `evaluate --json` prints."""
        return {
            **_means(self.per_example),
            "baseline": _means(self._baseline),
            "breakdown": {
                kind: {
                    name: _means(self.per_example, mask)
                    for name, mask in groups.items()
                    if mask.any()
                }
                for kind, groups in self._groups.items()
            },
            "signature": self.signature,
        }

    def compare(self, other: "Scores") -> dict[str, dict[str, Any]]:
        """Paired two-sided tests: McNemar's for the 0/1 metrics, Wilcoxon's for the rest."""
        from scipy import stats

        results = {}
        for metric, scores in self.per_example.items():
            if len(scores) != len(other.per_example.get(metric, ())):
                raise InputError("Only scores of the same task and data can be compared.")
            differences = np.round(scores - other.per_example[metric], 9)
            differences = differences[np.nan_to_num(differences) != 0]
            binary = metric in self._binary
            if not len(differences):
                p_value = 1.0
            elif binary:  # the exact form of McNemar's test
                p_value = stats.binomtest(int((differences > 0).sum()), len(differences)).pvalue
            else:
                p_value = stats.wilcoxon(differences).pvalue
            test = "mcnemar" if binary else "wilcoxon"
            results[metric] = {"other": other[metric], "test": test, "p_value": float(p_value)}
        return results


def _mean(scores: npt.NDArray[np.float64]) -> float | None:
    return None if np.isnan(scores).all() else float(np.nanmean(scores))


def _means(scores: PerExample, mask: Any = slice(None)) -> dict[str, Any]:
    count = len(next(iter(scores.values()))[mask])
    return {**{metric: _mean(values[mask]) for metric, values in scores.items()}, "examples": count}


def columns_of(rows: Sequence[Mapping[str, float]]) -> PerExample:
    return {metric: np.array([row[metric] for row in rows], float) for metric in rows[0]}


def grouped(labels: Sequence[str]) -> dict[str, npt.NDArray[np.bool_]]:
    values = np.array(labels)
    return {label or "none": values == label for label in sorted(set(labels))}


def signature(**settings: object) -> str:
    return "|".join(f"{name}:{value}" for name, value in (settings | {"version": VERSION}).items())


def aligned(
    sources: Sequence[str],
    predictions: Sequence[str],
    references: Sequence[Sequence[str] | str],
    **labels: Sequence[object] | None,
) -> tuple[list[str], list[str], list[list[str]]]:
    """The texts as lists, once it is clear that each example has one of everything."""
    if isinstance(sources, str) or not len(sources):
        raise InputError("Expected a list of sources, with at least one.")
    for name, values in {"predictions": predictions, "references": references, **labels}.items():
        if values is not None and len(values) != len(sources):
            raise InputError(f"There are {len(values)} {name} for {len(sources)} examples.")
    lists = [[texts] if isinstance(texts, str) else list(texts) for texts in references]
    if not all(lists):
        raise InputError(f"Example {lists.index([]) + 1} has no reference.")
    return list(sources), list(predictions), lists


def warn_if_spaced_differently(
    predictions: Sequence[str], references: Sequence[str], remedy: str
) -> None:
    """Tokenised text has a space before its final punctuation."""
    kinds = []
    for texts in (predictions, references):
        ended = [text for text in texts[:2000] if text[-1:] in (".", "?", "!")]
        kinds += [sum(text[-2:-1] == " " for text in ended) > len(ended) / 2] if ended else []
    if len(set(kinds)) > 1:
        spaced, plain = ("predictions", "references") if kinds[0] else ("references", "predictions")
        logger.warning(
            "The %s are tokenised and the %s are not, which lowers scores. %s",
            spaced,
            plain,
            remedy,
        )


def warn_if_misaligned(path: str, predictions: Sequence[str], sources: Sequence[str]) -> None:
    """Every task here copies most of its input, so a line that does not is likely another row's."""
    strays = []
    for line in range(0, len(sources), max(len(sources) // 2000, 1)):
        made, given = (set(_LONG_WORD.findall(t[line].lower())) for t in (predictions, sources))
        if len(made) > 2:
            strays.append((line + 1, 3 * len(made & given) < len(made)))
    lines = [line for line, is_stray in strays if is_stray]
    if 10 * len(lines) > len(strays):
        logger.warning(
            "%s: %.0f%% of the predictions share few words with their row's input, as on line %d. "
            "Are they in the data's order?",
            *(path, 100 * len(lines) / len(strays), lines[0]),
        )
