"""Word lists from rule files, as tests on tokenised text. `*ed` is any word that ends in `ed`."""

import re
from collections.abc import Iterable

_PIECE = re.compile(r"n['’]t\b|['’](?:s|d|m|re|ve|ll)\b|\w+(?=n['’]t\b)|\w+|``|''|--|\S")
_WORD_END = r"(?!\S)"
_MAX_PHRASE_CHARACTERS = 80


def tokenised(text: str) -> str:
    """Ordinary text spaced as DiscoFuse is, for testing phrases against."""
    return " ".join(_PIECE.findall(text)).replace("’", "'")


def _pattern(phrases: Iterable[str], reverse: bool = False) -> str:
    alternatives = [
        re.escape(p[::-1] if reverse else p).replace(r"\*", r"\S+") for p in sorted(phrases)
    ]
    return f"(?:{'|'.join(alternatives) or '(?!)'}){_WORD_END}"


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self.phrases = frozenset(phrases)
        self._words = frozenset(p for p in self.phrases if " " not in p and "*" not in p)
        longer = self.phrases - self._words
        self._inside = re.compile(f" {_pattern(longer)}") if longer else None
        self._first = re.compile(_pattern(self.phrases), re.IGNORECASE)
        self._last = re.compile(_pattern(self.phrases, reverse=True), re.IGNORECASE)

    def __contains__(self, word: object) -> bool:
        return word in self._words

    def start(self, text: str) -> bool:
        return self._first.match(text) is not None

    def end(self, text: str) -> bool:
        return self._last.match(text[:-_MAX_PHRASE_CHARACTERS:-1]) is not None

    def occur_in(self, text: str) -> bool:
        lowered = text.lower()
        if not self._words.isdisjoint(lowered.split()):
            return True
        return self._inside is not None and self._inside.search(f" {lowered}") is not None


def re2_pattern(phrases: Iterable[str], kind: str) -> str:
    """The tests of `Phrases`, which are `starts`, `ends` and `has`, in Arrow's regex dialect."""
    before = "^" if kind == "starts" else "(?:^| )"
    after = "$" if kind == "ends" else "(?: |$)"
    return f"(?i){before}{_pattern(phrases).removesuffix(_WORD_END)}{after}".replace(
        "(?!)", "\\x00"
    )
