"""Cutting ordinary text into sentences, and taking a sentence's full stop off."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from discosplit.text.boundaries import boundaries, is_abbreviation, last_word
from discosplit.text.words import Vocabulary

MAX_SENTENCE_CHARACTERS = 2000
CLOSERS = "\"'”’)]"
_ENDING = re.compile(r"""([.?!]+)(["'”’)\]]*)$""")
_ENCLOSING = re.compile(r"""["“”„«»()\[\]‘]|(?<!\S)'""")
_OPENING_SINGLE = re.compile(r"(?<!\S)['‘](?=\w)")
_CLOSING_SINGLE = re.compile(r"(?<=\S)['’](?!\w)")


class Span(NamedTuple):
    start: int
    end: int
    is_sure: bool  # else it may be part of a sentence, or more than one


def judged_spans(text: str, lexicon: Vocabulary | None = None) -> Iterator[Span]:
    """A lexicon adds its `titles` and `abbreviations` to the shipped ones."""
    start, end, is_sure = len(text) - len(text.lstrip()), len(text.rstrip()), True
    for boundary in boundaries(text, lexicon):
        is_sure = is_sure and boundary.is_sure
        if boundary.cuts:
            yield Span(start, boundary.end, is_sure)
            start, is_sure = boundary.next_start, boundary.is_sure
    if start < end:
        yield Span(start, end, is_sure)


def sentence_spans(text: str, lexicon: Vocabulary | None = None) -> list[tuple[int, int]]:
    """Offsets into `text`, without the space between sentences. A line break is a space."""
    return [(span.start, span.end) for span in judged_spans(text, lexicon)]


def split_sentences(text: str, lexicon: Vocabulary | None = None) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text, lexicon)]


def ending_of(sentence: str) -> str:
    found = _ENDING.search(sentence[-12:])
    return found[1] if found else ""


def without_full_stop(sentence: str, lexicon: Vocabulary) -> str:
    """`in Paris.` loses its stop, `in the U.S.` keeps it, and `a "joke."` keeps its quote."""
    body = sentence.rstrip(CLOSERS)
    if ending_of(sentence) != "." or is_abbreviation(last_word(body), lexicon):
        return sentence
    return body[:-1].rstrip() + sentence[len(body) :]


def without_attribution(text: str, lexicon: Vocabulary) -> str:
    """Without a final `, officials said` or `," said the mayor`."""
    statement, comma, tail = text.rpartition(",")
    words, reporting = words_of(tail), lexicon.words("reporting_verbs")
    if not comma or not 1 < len(words) <= 8 or words[0] in lexicon.words("linking_starts"):
        return text
    is_attribution = words[0] in reporting or words[-1] in reporting
    return statement + tail[:1] * (tail[:1] in CLOSERS) if is_attribution else text


def _unclosed(text: str) -> list[int]:
    """For each kind of quote or bracket, how many more open than close."""
    if not _ENCLOSING.search(text):
        return []
    single = len(_OPENING_SINGLE.findall(text)) - len(_CLOSING_SINGLE.findall(text))
    low = text.count("„")  # which a “ closes, or a ”
    curly = abs(text.count("“") - low) - text.count("”")
    pairs = (text.count(a) - text.count(b) for a, b in ("()", "[]"))
    angled = abs(text.count("«") - text.count("»"))
    return [text.count('"') % 2, max(single, 0), curly, angled, *pairs]


def is_balanced(text: str) -> bool:
    return not any(_unclosed(text))


def is_open(text: str) -> bool:
    """Whether it ends inside quotes or brackets."""
    return any(count > 0 for count in _unclosed(text))


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
