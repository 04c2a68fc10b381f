"""Judging each `.`, `?` and `!`: whether it ends a sentence, and whether that is certain.

Each judgement looks at a few words on either side, so the time is linear in the text.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from discosplit.text.words import Vocabulary, words

_MARK = regex.compile(
    r"""(?P<mark>[.?!…])(?P<closers>["'”’»)\]]{0,3})(?:\[\d{1,3}\]){0,5}"""
    r"""(?:(?P<space>\s++)(?=["'“‘«(\[$£€@#]{0,3}[\p{L}\p{N}])|(?=[“‘]?\p{Lu}[\p{Ll} ]))"""
)
_BEFORE_WORD = regex.compile(r"""(?r)[\s\-–—/(\["“‘]""")
_WORD = regex.compile(r"[\p{L}\p{N}]+")
_INITIALISM = regex.compile(r"(?:\p{L}\.){2,}")
_INITIAL = regex.compile(r"\p{Lu}\.")
_WITHOUT_VOWEL = regex.compile(r"(?=\p{Lu})[^AEIOUY\W][b-df-hj-np-tv-xz]{1,4}\.")
_SHORT_NAME = regex.compile(r"\p{Lu}\p{Ll}{1,3}\.")
_OPENING = "\"'“‘«(["
_REACH = 60  # characters

# Whether a mark cuts, and whether that is certain.
_Verdict = tuple[bool, bool]
_CUT, _LIKELY_CUT = (True, True), (True, False)
_JOIN, _LIKELY_JOIN = (False, True), (False, False)


class Boundary(NamedTuple):
    end: int
    next_start: int
    cuts: bool
    is_sure: bool


class _Context(NamedTuple):
    previous: str  # the word before `word`, or nothing at the start of a sentence
    word: str  # with its mark
    following: list[str]  # as spaced
    next_word: str  # the letters and digits that `following` starts with

    @property
    def opens(self) -> bool:
        """Whether the next word is no name, so that its capital shows a sentence's start."""
        word, token = self.next_word, self.following[0]
        if not word.istitle() or f"{word}." in token or f"{word}-" in token:
            return False
        return word.lower() in words("openers")


def last_word(text: str) -> str:
    tail = text[-20:]
    found = _BEFORE_WORD.search(tail, concurrent=False)
    return tail[found.end() :] if found else tail


def is_title(word: str, lexicon: Vocabulary | None = None) -> bool:
    lower = word.lower()
    if lower in words("titles"):
        return word.istitle() or (word.islower() and lower in words("lower_case_titles"))
    return lexicon is not None and word[:1].isupper() and lower in lexicon.words("titles")


def _may_end_sentence(word: str, lexicon: Vocabulary | None) -> bool:
    """For an abbreviation such as `Inc.` or `U.S.`."""
    lower = word.lower()
    if lower in words("abbreviations") or (lexicon and lower in lexicon.words("abbreviations")):
        return lower != "no." and not (word.isupper() and len(word) < 4)  # "LA."
    if word.istitle() and lower in words("capitalised_abbreviations"):
        return True
    return word.count(".") > 1 and bool(_INITIALISM.fullmatch(word.lstrip("0123456789:")))


def is_abbreviation(word: str, lexicon: Vocabulary | None = None) -> bool:
    return (
        is_title(word, lexicon)
        or _may_end_sentence(word, lexicon)
        or (word.istitle() and word.lower() in words("before_numbers"))
        or bool(_INITIAL.fullmatch(word))
    )


def boundaries(text: str, lexicon: Vocabulary | None = None) -> Iterator[Boundary]:
    has_capitals, start = not text.islower(), 0
    # Else `regex` hands over the interpreter's lock at each match, which slows threads.
    for found in _MARK.finditer(text, concurrent=False):
        before = text[max(found.start() - _REACH, start) : found.start() + 1]
        following = text[found.end() : found.end() + _REACH].split()
        first = _WORD.search(following[0], concurrent=False)
        next_word = first[0] if first else ""
        context = _Context(
            "".join(before.split()[-2:-1]),
            last_word(before) if has_capitals else _with_capital(last_word(before)),
            following,
            next_word if has_capitals else next_word.title(),
        )
        if not found["space"]:
            cuts, is_sure = _without_space(context, found["closers"], lexicon)
        elif found["mark"] in "?!":
            cuts, is_sure = _question_or_cry(context, found["closers"])
        elif found["mark"] == "…" or before.endswith(("..", ". .")):
            cuts, is_sure = _ellipsis(context)
        elif found["closers"]:
            cuts, is_sure = _closed_stop(context, lexicon)
        else:
            cuts, is_sure = _full_stop(context, lexicon)
        end = found.start("space") if found["space"] else found.end()
        yield Boundary(end, found.end(), cuts, is_sure)
        start = found.end() if cuts else start


def _with_capital(word: str) -> str:
    """A title or an initial in a text that has lost all its capitals."""
    is_title = word in words("titles") and word not in words("lower_case_titles")
    return word.title() if is_title or len(word) == len("j.") else word


def _is_lower(word: str) -> bool:
    """Unlike `iPhone` and `3rd`, which may start a sentence."""
    return word.islower() and not word[0].isdigit()


def _full_stop(at: _Context, lexicon: Vocabulary | None) -> _Verdict:
    word = at.word
    if at.next_word[:1].isdigit() and word.lower() in words("before_numbers"):
        return _JOIN
    if _is_lower(at.next_word):
        return _JOIN if is_abbreviation(word, lexicon) else _LIKELY_JOIN
    if _INITIAL.fullmatch(word):
        return _initial(at)
    if is_title(word, lexicon):
        return _title(at)
    if _may_end_sentence(word, lexicon):
        return _abbreviation(at)
    if not at.previous and word[:-1].isdigit():  # the number of a list item
        return _LIKELY_CUT
    if at.opens or not word.istitle() or word.lower()[:-1] in words("short_names"):
        return _CUT
    # What is left may be a title that no list has.
    if _WITHOUT_VOWEL.fullmatch(word):
        return _LIKELY_JOIN
    may_lead_name = not at.previous.istitle() and at.previous not in words("before_places")
    is_unfinished = at.previous in words("before_subjects")
    return _LIKELY_CUT if is_unfinished or (may_lead_name and _SHORT_NAME.fullmatch(word)) else _CUT


def _title(at: _Context) -> _Verdict:
    if at.word.islower():
        return _JOIN
    # "Elm St." ends a name, and "Mount St. Helens" does not.
    may_be_street = at.word.lower() in words("streets") and (
        at.previous.istitle() or at.previous[:1].isdigit()
    )
    if at.opens:
        return _CUT if may_be_street else _LIKELY_CUT
    return _LIKELY_JOIN if may_be_street and at.previous.lower() not in words("openers") else _JOIN


def _initial(at: _Context) -> _Verdict:
    if at.previous.lower() in words("lettered"):
        return _CUT
    if at.opens:
        return _CUT if at.next_word not in ("A", "I") else _LIKELY_CUT
    if not at.previous or _INITIAL.fullmatch(at.following[0]) or _INITIAL.fullmatch(at.previous):
        return _JOIN
    is_in_name = at.previous.istitle() and at.word not in ("I.", "V.", "X.")  # "Charles I."
    return _JOIN if is_in_name else _LIKELY_JOIN


def _abbreviation(at: _Context) -> _Verdict:
    if at.opens:  # "in the U.S. However," but perhaps "the U.S. First Circuit"
        starts_name = at.following[0].isalpha() and "".join(at.following[1:2]).istitle()
        return _LIKELY_CUT if starts_name and at.next_word not in ("The", "In", "But") else _CUT
    goes_on = at.next_word.lower() in words("after_abbreviations") or at.following[0][0] == "("
    return _JOIN if goes_on or at.previous in ("", "The", "A") else _LIKELY_JOIN


def _closed_stop(at: _Context, lexicon: Vocabulary | None) -> _Verdict:
    """A full stop inside a quotation or brackets."""
    if is_abbreviation(at.word, lexicon) and not at.opens:  # "Ana Reed (D-Calif.) Tuesday"
        return _JOIN if _is_lower(at.next_word) else _LIKELY_JOIN
    return _LIKELY_JOIN if _is_lower(at.next_word) else _CUT


def _ellipsis(at: _Context) -> _Verdict:
    return _JOIN if _is_lower(at.next_word) else (at.opens, False)


def _question_or_cry(at: _Context, closers: str) -> _Verdict:
    if _is_lower(at.next_word):
        return _JOIN
    if closers:
        if _is_speech_tag(at.following):
            return _LIKELY_JOIN if at.opens and at.next_word != "I" else _JOIN
        return _CUT if at.opens else _LIKELY_CUT
    if not at.word[0].isupper():
        return _CUT
    # The mark may belong to a name.
    if at.opens:
        return _CUT if at.following[0].endswith(",") or at.word[-1] == "?" else _LIKELY_CUT
    if at.word.lower() in words("names_with_marks") or at.previous in words("before_subjects"):
        return _JOIN
    return _LIKELY_CUT


def _is_speech_tag(following: list[str]) -> bool:
    """`Ana Reed asked`, `The mayor asked`."""
    if following[0][0] in _OPENING:
        return False
    for index, token in enumerate(following[1:6], 1):
        if token.rstrip(".,:") in words("speech_verbs"):
            return True
        if not token[0].isupper() and (index > 1 or following[0] != "The"):
            break
    return False


def _without_space(at: _Context, closers: str, lexicon: Vocabulary | None) -> _Verdict:
    """`It rained.Nobody came`, but not `Mr.Reed`, `U.S` or `Shop.Com`."""
    stem = at.word[:-1]
    if len(at.next_word) < 2 and not (at.opens and stem.islower() and len(stem) > 1):
        return _JOIN
    if is_title(at.word, lexicon) or _INITIAL.fullmatch(at.word):
        return _JOIN
    if "." in stem or is_abbreviation(at.word, lexicon) or closers in ('"', "'"):
        return at.opens, False  # a straight quote may belong to either side
    if at.next_word.lower() in words("domains") or "@" in stem or not stem:
        return _LIKELY_JOIN
    return _CUT if at.opens or (stem.isalpha() and stem.islower()) else _LIKELY_JOIN
