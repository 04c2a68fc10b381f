"""Yes-or-no tests on the text around a connective: those a rule asks for, and built-in guards."""

import re
import textwrap
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from discosplit.fusion.locate import Site
from discosplit.fusion.templates import Slot
from discosplit.text.casing import capitalised, mid_sentence
from discosplit.text.phrases import Phrases, tokenised
from discosplit.text.sentences import is_open

Test = Callable[[Site], bool]
_PUNCTUATION = {"": "none", ",": "comma"}
_LOW_QUOTATION = re.compile("„[^“”]*[“”]")
_PLAIN_ENDING = re.compile(r"(?:[^\W\dA-Z_]{4}|\d|\)|\w )\.$")  # so not an abbreviation's stop
_ENCLOSERS = (("(", ")"), ("[", "]"), ("``", "''"), ("“", "”"))


@dataclass(frozen=True)
class Condition:
    """One line under `when` or `unless`, such as `right_starts: [a, an, the]`."""

    key: str
    value: tuple[str, ...] | int

    def __str__(self) -> str:
        value = self.value if isinstance(self.value, int) else f"[{', '.join(self.value)}]"
        return f"{self.key}: {textwrap.shorten(str(value), 60, placeholder=' ...]')}"

    def compile(self) -> Test:
        side, _, kind = self.key.partition("_")
        if not kind and isinstance(allowed := self.value, tuple):
            if side == "connective":
                return lambda site: site.marker in allowed
            return lambda site: _PUNCTUATION.get(getattr(site, side), "other") in allowed
        read = {"text": _whole_text, "clause": _first_clause}.get(side) or attrgetter(side)
        test: Callable[[str], bool]
        if isinstance(self.value, int):
            test = partial(_is_shorter_than, self.value)
        else:
            phrases = Phrases(self.value)
            test = {"starts": phrases.start, "ends": phrases.end, "has": phrases.occur_in}[kind]
        return lambda site: test(read(site) if site.tokenised else tokenised(read(site)))


def _is_shorter_than(limit: int, text: str) -> bool:
    return len(text.split(None, limit)) < limit


def _first_clause(site: Site) -> str:
    return site.right.partition(", ")[0].rstrip()


def _whole_text(site: Site) -> str:
    """Without the marker, so that `text_has` finds only other occurrences; `_` stands for it."""
    return (
        f"{site.left}{' .' * site.full_stop} {site.lead} {site.before} _ {site.after} {site.right}"
    )


def can_restructure(site: Site) -> bool:
    """Not in a question, and not where the connective stands inside brackets or a quotation."""
    left = site.left
    if "?" in site.right or (left[-1] in ".?!" and not (site.tokenised and left[-2:-1].isalpha())):
        return False
    if not left.isascii() and (
        left.count("«") != left.count("»") or ("„" in left and is_open(left))
    ):
        return False
    if not ("(" in left or "`" in left or '"' in left or "[" in left or "“" in left):
        return True
    left = _LOW_QUOTATION.sub("", left)
    return left.count('"') % 2 == 0 and all(left.count(a) <= left.count(b) for a, b in _ENCLOSERS)


def slot_text(slot: Slot, site: Site, common_words: Container[str]) -> str | None:
    text: str = getattr(site, slot.name)
    if slot.unstopped:
        if not _PLAIN_ENDING.search(text):
            return None
        text = text[:-1].rstrip()
    if slot.case == "lower":
        return mid_sentence(text, f"{site.left} . {site.lead} {site.right}", common_words)
    return capitalised(text) if slot.case else text
