"""Yes-or-no tests on the text around a connective: those a rule asks for, and built-in guards."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass

from discosplit.casing import capitalised, mid_sentence
from discosplit.fusion.locate import Site
from discosplit.fusion.templates import Slot
from discosplit.phrases import Phrases, tokenised

Test = Callable[[Site], bool]
_ENCLOSERS = (("(", ")"), ("[", "]"), ("``", "''"), ("“", "”"))
_OPENER = re.compile(r'[(\[`“"]')


def _reader(side: str) -> Callable[[Site], str]:
    if side == "text":
        return lambda s: _spaced(f"{s.left} {s.lead} {s.right}", s.tokenised)
    index = Site._fields.index(side)
    return lambda s: s[index] if s.tokenised else tokenised(s[index])  # type: ignore[return-value,arg-type]


def _spaced(text: str, already: bool) -> str:
    return text if already else tokenised(text)


@dataclass(frozen=True)
class Condition:
    """One line under `when` or `unless`, such as `right_starts: [a, an, the]`."""

    key: str
    value: tuple[str, ...] | int

    def compile(self) -> Test:
        side, _, kind = self.key.partition("_")
        read, limit = _reader(side), self.value
        if isinstance(limit, int):
            if side == "text":
                return lambda site: _token_count(site) < limit
            return lambda site: read(site).count(" ") + 1 < limit
        phrases = Phrases(limit)
        test = {"starts": phrases.start, "ends": phrases.end, "has": phrases.occur_in}[kind]
        return lambda site: test(read(site))


def _token_count(site: Site) -> int:
    parts = (
        site.left,
        "." * site.full_stop,
        site.lead,
        site.before,
        site.marker,
        site.after,
        site.right,
    )
    return len(_spaced(" ".join(parts), site.tokenised).split())


def can_restructure(site: Site) -> bool:
    """Not in a question, and not where the connective stands inside brackets or a quotation."""
    left = site.left
    if "?" in site.right or (left[-1] in ".?!" and not (site.tokenised and left[-2:-1].isalpha())):
        return False
    if not _OPENER.search(left):
        return True
    return left.count('"') % 2 == 0 and all(left.count(a) <= left.count(b) for a, b in _ENCLOSERS)


def slot_text(slot: Slot, site: Site, common_words: Container[str]) -> str | None:
    text: str = getattr(site, slot.name)
    if slot.case == "lower":
        return mid_sentence(text, f"{site.left} . {site.lead} {site.right}", common_words)
    return capitalised(text) if slot.case else text
