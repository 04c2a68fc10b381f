"""Cutting ordinary text into sentences, and taking a sentence's full stop off."""

import re
from typing import Protocol

from discosplit.text.phrases import Phrases

MAX_SENTENCE_CHARACTERS = 2000
CLOSERS = "\"'”’)]"
_BOUNDARY = re.compile(r"""[.?!]["'”’)\]]{0,3}\s+(?=["'“‘(\[]{0,2}([^\W_]))""")
_ENDING = re.compile(r"""([.?!]+)(["'”’)\]]*)$""")
_INITIALS = re.compile(r"(?:[A-Za-z]\.){2,}|[A-Z]\.|Ph\.D\.")


class Vocabulary(Protocol):
    @property
    def adverbial_pattern(self) -> re.Pattern[str]: ...

    def words(self, name: str) -> Phrases: ...


def _last_word(text: str) -> str:
    return re.split(r"[\s\-–—(\"“]", text[-20:])[-1]


def is_abbreviation(word: str, lexicon: Vocabulary) -> bool:
    lower = word.lower()
    if lower in lexicon.words("abbreviations") and (word[0].isupper() or lower == "etc."):
        return True
    return (
        bool(_INITIALS.fullmatch(word))
        or (word[0].isupper() and lower in lexicon.words("titles"))
        or lower in ("v.", "vs.")
    )


def split_sentences(text: str, lexicon: Vocabulary) -> list[str]:
    sentences, start, has_capitals = [], 0, not text.islower()
    for found in _BOUNDARY.finditer(text):
        if found[1].islower() and has_capitals:
            continue
        word = _last_word(text[max(found.start() - 20, 0) : found.start() + 1])
        if text[found.start() + 1].isspace() and word[-1] == "." and is_abbreviation(word, lexicon):
            # "in the U.S. However," ends a sentence, and "the U.S. Senate" does not.
            following = text[found.end() : found.end() + 30]
            opener = following.partition(" ")[0].strip(',"“').lower()
            if len(opener) < 2 or not (
                opener in lexicon.words("common_words")
                or lexicon.adverbial_pattern.match(following)
            ):
                continue
        sentences.append(text[start : found.end()].strip())
        start = found.end()
    return [*sentences, text[start:].strip()] if text[start:].strip() else sentences


def ending_of(sentence: str) -> str:
    found = _ENDING.search(sentence[-12:])
    return found[1] if found else ""


def without_full_stop(sentence: str, lexicon: Vocabulary) -> str:
    """`in Paris.` loses its stop, `in the U.S.` keeps it, and `a "joke."` keeps its quote."""
    body = sentence.rstrip(CLOSERS)
    if ending_of(sentence) != "." or is_abbreviation(_last_word(body), lexicon):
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


def is_balanced(text: str) -> bool:
    pairs = (("(", ")"), ("[", "]"), ("“", "”"))
    open_single = len(re.findall(r"(?<!\S)['‘](?=\w)", text)) > len(
        re.findall(r"(?<=\S)['’](?!\w)", text)
    )
    return (
        text.count('"') % 2 == 0
        and not open_single
        and all(text.count(a) == text.count(b) for a, b in pairs)
    )


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
