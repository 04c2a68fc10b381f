"""Finding the annotated connective, by aligning the fused text with the unfused sentences.

Each locator first tries the exact alignment that nearly all rows have. It returns a site, or the
reason why it is in doubt.
"""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import NamedTuple

from discosplit.fusion.example import Example, Position

MAX_CHARACTERS = 5000  # over the four sentences; alignment is quadratic
_MAX_CANDIDATES = 20
_WORD = re.compile(r"\w+")
_FINAL_STOP = re.compile(r"\s*[.?!]+$")
_PUNCTUATION_BEFORE = re.compile(r"\s*(--|[,;:–—]|(?<=\s)-)?\s*$")
_SPACED = re.compile(r" [,.?!;](?: |$)")
_ATTACHED = re.compile(r"\S(?:[,?!;] |[.?!][\"'’”)]?$)")
_DESCRIPTION = re.compile(r" (is|was|are|were) ((?:an?|the) .+)")
_AFTER_NOUN = re.compile(
    r" ?[,(]| (?:of|at|in|on|for|from|with|to|by|who|that|which|where|\w+ed by) "
)
_NOT_CLAUSE_END = ",;:-–—([`“"
_GAPS = {" ": "", " , ": ",", ", ": ",", " ; ": ";", "; ": ";"}


class Site(NamedTuple):
    """The gold, cut around its connective."""

    position: Position
    marker: str
    before: str  # the punctuation on each side of the marker
    after: str
    full_stop: bool  # `left` was a sentence, and a plain full stop has been taken off it
    tokenised: bool
    left: str
    lead: str  # for a medial marker, the second sentence up to it
    right: str


def is_tokenised(example: Example) -> bool:
    if example.fused1.endswith(" ."):
        return True
    texts = example[:4]
    spaced, attached = (sum(len(mark.findall(t)) for t in texts) for mark in (_SPACED, _ATTACHED))
    return spaced > 0 and 2 * spaced >= attached


def in_pair(marker: str, abbreviations: Collection[str], example: Example) -> Site | str:
    text, unfused = example.fused2, example.sentence2
    start, end = 0, len(marker)
    opens = text[:end].lower() == marker and text[end : end + 1] in (" ", ",")
    exact = text.endswith(unfused[1:]) and 0 < len(text) - len(unfused) - end <= len(" , ")
    if not (opens and (exact or marker not in unfused.lower())):
        spans = _added_occurrences(marker, text, unfused)
        scores = [
            len(spans) == 1 or _similarity(text[:a] + text[b:], unfused, 0.6) for a, b in spans
        ]
        span = _best(spans, scores)
        if isinstance(span, str):
            return span
        start, end = span
    tokenised = is_tokenised(example)
    left, full_stop = _without_full_stop(example.fused1, tokenised, abbreviations)
    after, right = _after(text, end)
    if not start:
        return Site("opening", marker, "", after, full_stop, tokenised, left, "", right)
    lead, before = _before(text, start)
    if not text[start].islower() or not _WORD.search(lead):
        return "connective_in_quotation"
    return Site("medial", marker, before, after, full_stop, tokenised, left, lead, right)


def between_clauses(marker: str, example: Example) -> Site | str:
    text, left = example.fused1, _clause(example.sentence1)
    start = text.find(marker, len(left))
    end = start + len(marker)
    before = _GAPS.get(text[len(left) : start])
    aligned = start > 0 and text.startswith(left) and text[end : end + 1] in (" ", ",")
    if before is None or not aligned or left[-1:] in _NOT_CLAUSE_END:
        spans = _added_occurrences(marker, text, f"{example.sentence1} {example.sentence2}")
        span = _best(spans, _fits(text, spans, example))
        if isinstance(span, str):
            return span
        start, end = span
        left, before = _before(text, start)
        if not text[start].islower() or left.endswith(("(", "[", "``", "“", "„", "«")):
            return "connective_in_quotation"
    after, right = _after(text, end)
    return Site("between", marker, before, after, False, is_tokenised(example), left, "", right)


def fronted(marker: str, example: Example) -> Site | str:
    if example.fused1[: len(marker) + 1].lower() != f"{marker} ":
        return "connective_not_found"
    text, first = example.fused1[len(marker) + 1 :], _clause(example.sentence1)
    end = len(first)
    after, right = _after(text, end)
    if not after or text[1:end] != first[1:]:
        spans = [comma.span() for comma in re.finditer(r"\s*, ", text)]
        span = _best(spans, _fits(text, spans[:_MAX_CANDIDATES], example))
        if isinstance(span, str):
            return "clauses_not_aligned"
        end, right = span[0], text[span[1] :]
    return Site("fronted", marker, "", "", False, is_tokenised(example), text[:end], "", right)


def relative_clause(markers: Iterable[str], example: Example) -> Site | str:
    """The relative clause that became the second sentence: it ends as that sentence does."""
    text, wanted = example.fused1, _words(example.sentence2)
    spans, scores = [], []
    for marker in markers:
        for found in _occurrences(marker).finditer(text) if marker in text else ():
            clause = _words(text[found.start() :])[1:]
            size = next((n for n in range(len(wanted) - 1, 1, -1) if clause[:n] == wanted[-n:]), 0)
            if size:
                spans.append(found.span())
                rest = " ".join([text[: found.start()], *clause[size:]])
                scores.append(_similarity(rest, example.sentence1, 0.6))
    span = _best(spans, scores) if spans else "no_rule_for_this_clause"
    if isinstance(span, str):
        return span
    left, before = _before(text, span[0])
    after, right = _after(text, span[1])
    marker = text[span[0] : span[1]].lower()
    return Site("relative", marker, before, after, False, is_tokenised(example), left, "", right)


def apposition(example: Example) -> Site | str:
    """The description that the second sentence gives after "is". Up to its noun, it is `lead`."""
    text, found = example.fused1, _DESCRIPTION.search(_clause(example.sentence2))
    if not found or text.count(f", {found[2]}") != 1:
        return "no_rule_for_this_clause"
    start = text.index(f", {found[2]}") + 2
    left, before = _before(text, start)
    lead, tokenised = _AFTER_NOUN.split(found[2], 1)[0], is_tokenised(example)
    lead *= lead.rpartition(" ")[2].islower()  # in "a University of Leeds student" it is no noun
    return Site("apposition", found[1], before, "", False, tokenised, left, lead, text[start:])


def _clause(sentence: str) -> str:
    return sentence[:-2] if sentence.endswith(" .") else _FINAL_STOP.sub("", sentence)


def _without_full_stop(
    text: str, tokenised: bool, abbreviations: Collection[str]
) -> tuple[str, bool]:
    if tokenised:
        plain = text.endswith(" .") and text[-3:-2] not in ".?!,;:"
        return (text[:-2], True) if plain else (text, False)
    word = text.rpartition(" ")[2]
    abbreviated = (
        "." in word[:-1] or (len(word) == 2 and word.isupper()) or word.lower() in abbreviations
    )
    plain = word.endswith(".") and not abbreviated and word[-2:-1] not in "?!,;:"
    return (text[:-1], True) if plain else (text, False)


def _before(text: str, start: int) -> tuple[str, str]:
    found = _PUNCTUATION_BEFORE.search(text, max(start - 6, 0), start)
    assert found  # the pattern can match nothing
    return text[: found.start()], found[1] or ""


def _after(text: str, end: int) -> tuple[str, str]:
    rest = text[end:].lstrip()
    return (",", rest[1:].lstrip()) if rest[:1] == "," else ("", rest)


@cache
def _occurrences(marker: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(marker)}(?![\w-])", re.IGNORECASE)


def _added_occurrences(marker: str, fused: str, unfused: str) -> list[tuple[int, int]]:
    """Every place of the marker, provided that fusion added one."""
    spans = [found.span() for found in _occurrences(marker).finditer(fused)]
    added = len(_occurrences(marker).findall(unfused)) < len(spans) <= _MAX_CANDIDATES
    return spans if added else []


@lru_cache(4)  # an unfused sentence is compared with each candidate
def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _similarity(text: str, other: str, least: float, exact: bool = True) -> float:
    """Zero below `least`. Unless `exact`, any other value may be too low."""
    words, others = _words(text), _words(other)
    if 2 * min(len(words), len(others)) < least * (len(words) + len(others)):
        return 0.0  # the lengths alone rule it out
    needed = math.ceil(least * (len(words) + len(others)) / 2) + 1
    if not exact and len(words) >= needed and words[-needed:] == others[-needed:]:
        return least
    if 2 * sum(map(set(others).__contains__, words)) < least * (len(words) + len(others)):
        return 0.0
    ratio = 1.0 if words == others else SequenceMatcher(None, words, others, False).ratio()
    return ratio if ratio >= least else 0.0


def _fits(text: str, spans: Sequence[tuple[int, int]], example: Example) -> list[float]:
    """How well the text on each side of each span matches the unfused sentences."""
    firsts = [_similarity(text[:start], example.sentence1, 0.8) for start, _ in spans]
    is_alone = sum(map(bool, firsts)) == 1
    # DiscoFuse replaces pronouns and copies subjects in the second sentence, so it may differ more.
    return [
        first and first * _similarity(text[end:], example.sentence2, 0.4, exact=not is_alone)
        for first, (_, end) in zip(firsts, spans, strict=True)
    ]


def _best(spans: Sequence[tuple[int, int]], scores: Sequence[float]) -> tuple[int, int] | str:
    if not spans:
        return "connective_not_found"
    if not max(scores):
        return "clauses_not_aligned"
    if scores.count(max(scores)) > 1:
        return "connective_ambiguous"
    return spans[scores.index(max(scores))]
