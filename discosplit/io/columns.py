"""What a reader wants from a table."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Columns:
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    header_optional: bool = False  # without one, the required columns stand in order
    # A required column that these optional ones may stand for.
    stand_ins: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        return self.required + self.optional

    def identify(self, heading: str) -> str:
        """The column that a heading means, whatever its case and spacing; else the heading."""
        known = {_squash(name): name for name in self.names}
        known |= {_squash(alias): name for alias, name in self.aliases.items()}
        return known.get(_squash(heading), heading.strip())

    def missing(self, fields: Collection[str]) -> list[str]:
        return [
            name
            for name in self.required
            if name not in fields and not set(self.stand_ins.get(name, [name])) <= set(fields)
        ]


def _squash(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.lower())
