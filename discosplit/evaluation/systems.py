"""Several systems' scores on one test set, with their intervals and significance."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from discosplit.evaluation import result
from discosplit.evaluation.result import PerExample, Scores


@dataclass(frozen=True)
class Systems:
    names: Sequence[str]
    outputs: Sequence[Sequence[str]]
    scores: Sequence[Scores]
    sources: Sequence[str]
    golds: Sequence[str]
    ids: Sequence[str]
    types: Sequence[str]

    @property
    def with_baseline(self) -> list[Scores]:
        return [*self.scores, result.baseline_of(self.scores[0])]

    @cached_property
    def _resamples(self) -> list[PerExample]:
        return result.resampled(self.with_baseline)

    def intervals(self, number: int) -> dict[str, list[float] | None]:
        return result.intervals(self._resamples[number])

    def comparison(self, one: int, other: int) -> dict[str, dict[str, Any]]:
        scores, resamples = self.with_baseline, self._resamples
        return result.compared(scores[one], scores[other], resamples[one], resamples[other])

    def to_dict(self) -> dict[str, Any]:
        """Each system after the first is tested against the first."""
        reports = {}
        for number, (name, scores) in enumerate(zip(self.names, self.scores, strict=True)):
            reports[name] = scores.to_dict() | {"intervals": self.intervals(number)}
            reports[name] |= {"comparison": self.comparison(number, 0)} if number else {}
        return {"systems": reports}

    def example_lines(self, count: int) -> Iterator[bytes]:
        """JSON Lines for the first `count` systems, one system after the other."""
        for name, outputs, scores in list(zip(self.names, self.outputs, self.scores, strict=True))[
            :count
        ]:
            columns = {key: own.tolist() for key, own in result.of_each_example(scores).items()}
            for at, output in enumerate(outputs):
                row: dict[str, Any] = {
                    "source": self.sources[at],
                    "prediction": output,
                    "gold": self.golds[at],
                }
                row |= {
                    key: None if math.isnan(own[at]) else own[at] for key, own in columns.items()
                }
                yield json.dumps(row | {"id": self.ids[at], "system": name}).encode() + b"\n"
