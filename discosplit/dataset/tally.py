"""Counting what becomes of each row, so that read = kept + rejected."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from discosplit.dataset.manifest import Counts
from discosplit.errors import DiscosplitError
from discosplit.io.records import Reject

INPUT = "input"  # the ledger of the input's own rows. Others count what is made from them.
Counters = Mapping[str, Mapping[str, int]]


def _counters() -> defaultdict[str, Counter[str]]:
    return defaultdict(Counter)


@dataclass
class Tally:
    ledgers: defaultdict[str, Counter[str]] = field(default_factory=_counters)
    statistics: defaultdict[str, Counter[str]] = field(default_factory=_counters)
    rejects: list[Reject] = field(default_factory=list)
    lines: int = 0  # how far the reading has come

    def read(self, count: int = 1, ledger: str = INPUT) -> None:
        self.ledgers[ledger]["read"] += count

    def keep(self, count: int = 1, ledger: str = INPUT) -> None:
        self.ledgers[ledger]["kept"] += count

    def drop(self, reason: str, count: int = 1, ledger: str = INPUT) -> None:
        """Count a rejection that is too common to be worth storing."""
        if count:
            self.ledgers[ledger][reason] += count

    def reject(self, line: int, reason: str, text: str, ledger: str = INPUT) -> None:
        self.drop(reason, 1, ledger)
        self.rejects.append(Reject(line, reason, text))

    def notice(self, file_name: str, text: str) -> None:
        """Becomes a warning once the dataset is built, on whichever runner."""
        self.statistics["notices"][f"{file_name}: {text}"] += 1


def summed(tallies: Iterable[Counters]) -> dict[str, dict[str, int]]:
    """By name, each with its largest counts first."""
    totals = _counters()
    for tally in tallies:
        for name, counts in tally.items():
            totals[name].update(counts)
    return {
        name: dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
        for name, counts in sorted(totals.items())
    }


def balanced(name: str, ledger: Mapping[str, int]) -> Counts:
    rejected = {reason: n for reason, n in ledger.items() if reason not in ("read", "kept")}
    counts = Counts(read=ledger.get("read", 0), kept=ledger.get("kept", 0), rejected=rejected)
    if not counts.is_balanced:
        raise DiscosplitError(f"A bug lost rows of the {name}: {counts}.")
    return counts
