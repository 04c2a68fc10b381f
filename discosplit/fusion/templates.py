"""Rewrites such as `{left} . {Marker} , {right}`: checking and filling them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from discosplit.fusion.example import Position, canonical_connective
from discosplit.fusion.locate import Site

TEXT_SLOTS = ("{left}", "{lead}", "{right}")
_MARKER_SLOTS = ("{marker}", "{Marker}")
_SLOTS = (*TEXT_SLOTS, *_MARKER_SLOTS, "{before}", "{after}")
_TOKEN = re.compile(r"\{[^{}]*\}|[\w'-]+|\S")
_ATTACHED = set(".,;:")
GOLD_SHAPES: dict[Position, str] = {
    "opening": "{left} . {Marker} {after} {right}",
    "medial": "{left} . {lead} {before} {marker} {after} {right}",
    "between": "{left} {before} {marker} {after} {right}",
    "fronted": "{Marker} {left} , {right}",
    "relative": "{left} {before} {marker} {after} {right}",
    "apposition": "{left} {before} {right}",
}


class Slot(NamedTuple):
    """A stretch of the gold, and how its first letter must change in its new place."""

    name: str
    case: str = ""  # "upper", "lower" or unchanged
    unstopped: bool = False  # it ended the gold, and must lose its full stop


Form = tuple[str | Slot, ...]


@dataclass(frozen=True)
class Template:
    tokens: tuple[str, ...]
    position: Position

    @classmethod
    def parse(cls, rewrite: str, position: Position) -> "Template":
        return cls(tuple(_TOKEN.findall(rewrite)), position)

    @property
    def _gold(self) -> "Template":
        return Template.parse(GOLD_SHAPES[self.position], self.position)

    def faults(self) -> Iterator[str]:
        for token in self.tokens:
            if token[0] in "{}" and token not in _SLOTS:
                yield f"unknown slot {token}. Valid: {', '.join(_SLOTS)}"
        wanted = [token for token in self._gold.tokens if token in TEXT_SLOTS]
        held = [token for token in self.tokens if token in TEXT_SLOTS]
        if self.swaps and self.position in ("between", "fronted") and held == wanted[::-1]:
            return
        if held != wanted:
            yield f"it must hold {' '.join(wanted)}, once each and in that order"
        elif self.tokens[-1] != "{right}":
            yield "it must end in {right}, which holds the final punctuation"

    @property
    def swaps(self) -> bool:
        return self.tokens[-2:] == ("{left}", ".")

    @property
    def has_marker(self) -> bool:
        return any(token in _MARKER_SLOTS for token in self.tokens)

    @property
    def merges(self) -> bool:
        return "." in self._gold.tokens and "." not in self.tokens

    @property
    def restructures(self) -> bool:
        """Whether it moves a sentence boundary or a clause's marker, not just swaps the marker."""
        fronts = self.tokens[0] != "{left}"
        return ("." in self.tokens) != ("." in self._gold.tokens) or fronts != (
            self.position == "fronted"
        )

    def slots(self) -> Iterator[Slot]:
        was_initial = dict(self._gold._with_initials())
        for token, initial in self._with_initials():
            if token in TEXT_SLOTS:
                case = "" if initial == was_initial[token] else "upper" if initial else "lower"
                yield Slot(token.strip("{}"), case, self.swaps and token == "{right}")

    def _with_initials(self) -> Iterator[tuple[str, bool]]:
        return zip(self.tokens, (True, *(token == "." for token in self.tokens)), strict=False)

    def form(self, site: Site, marker: str) -> Form:
        """The variant as fixed text and slots. It holds for every site of the same shape."""
        values = {"{before}": site.before, "{after}": site.after} | dict.fromkeys(
            _MARKER_SLOTS, marker
        )
        keeps_ending = "." in self._gold.tokens and not site.full_stop
        slots = self.slots()
        pieces: list[str | Slot] = []
        text = ""
        for token, initial in self._with_initials():
            value = values.get(token, token)
            if not value or (token == "." and keeps_ending):
                continue
            if (pieces or text) and (site.tokenised or value not in _ATTACHED):
                text += " "
            if token in TEXT_SLOTS:
                pieces += [text, next(slots)] if text else [next(slots)]
                text = ""
            else:
                text += value[0].upper() + value[1:] if initial or token == "{Marker}" else value
        return tuple([*pieces, text] if text else pieces)

    def label(self, site: Site, marker: str) -> str:
        """The marker with the commas beside it, as DiscoFuse labels connectives."""
        filled = [{"{before}": site.before, "{after}": site.after}.get(t, t) for t in self.tokens]
        tokens = ["", *filter(None, filled)]
        at = next((i for i, token in enumerate(tokens) if token in _MARKER_SLOTS), None)
        if at is None or self.position == "apposition":
            return ""
        if tokens[at + 1] == ",":
            return canonical_connective(f"{marker} ,")
        return f", {marker}" if tokens[at - 1] == "," and "{lead}" not in tokens else marker


def gold_form(site: Site) -> Form:
    return Template.parse(GOLD_SHAPES[site.position], site.position).form(site, site.marker)
