"""From an article's lines to its paragraphs: wrapped lines joined, and labels and teasers gone."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from discosplit.text.boundaries import is_abbreviation, is_title, last_word
from discosplit.text.sentences import ending_of, sentence_spans, words_of
from discosplit.text.words import any_of, words

GAP_MARK = "¶"  # on a line of its own, where something other than prose stood

_NARROWEST, _WIDEST = 25, 135  # characters to which text is wrapped
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_INVISIBLE = regex.compile(r"\p{Cf}+")
_FOOTNOTES = re.compile(
    r"""(?<=[.,;:?!"”])(?: ?\[(?:\d[\d,– -]{0,9}|[a-z]|note \d+|citation needed)\]"""
    r"|[¹²³⁰⁴-⁹†‡]+)+(?!\S)"
)
_LIST_ITEM = regex.compile(r"\(?(?:\d{1,2}|[a-z])[.)]\s|[\p{Pd}\p{So}•·*>#]")
_NAME = r"\p{Lu}[\p{L}.'’-]{0,20}"
_DATELINE = regex.compile(
    rf"(?P<place>{_NAME}(?:[ /](?:{_NAME}|de|es|am)){{0,3}})?"
    rf"(?P<detail>(?:,? (?:{_NAME}|\d{{1,4}})){{0,5}})"
    r" ?(?:\((?P<agency>[\p{L}\d ./&-]{2,30})\))?"
    r"(?P<dash> ?(?:—|--) ?| [-–―] ?|– |: |(?<=\)) ?)(?=[\"“'‘]?[\p{Lu}\d])"
)
_DASH = re.compile(r"—|--| [-–] ")


class Paragraph(NamedTuple):
    text: str
    starts_whole: bool = True  # else its first sentence may have begun before it


GAP = Paragraph("")


def unescaped(text: str) -> str:
    """Only entities with their semicolon, since `&copy=1` and `R&D` are text."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


@cache
def _label(name: str) -> re.Pattern[str]:
    return re.compile(rf"\W{{0,3}}(?:{any_of(name)})(?: ?[:|»>]+ ?| [-–—] |\W*$)", re.IGNORECASE)


def is_insert(text: str) -> bool:
    """An advert's label or a labelled headline, which the text around it reads across."""
    if len(text) < 50 and " ".join(words_of(text)) in words("advert_labels"):
        return True
    label = _label("teaser_labels").match(text)
    return bool(label and len(text) < 200 and len(sentence_spans(text[label.end() :])) == 1)


def paragraphs_of(text: str) -> Iterator[Paragraph]:
    """With `GAP` wherever the paragraphs on either side are not adjacent prose."""
    follows_label = False
    for paragraph in _unwrapped(text):
        line = paragraph.text
        if is_insert(line):
            continue
        label = _label("teaser_labels").match(line) or _label("note_labels").match(line)
        if label or follows_label or line.endswith(GAP_MARK) or _LIST_ITEM.match(line):
            yield GAP
        else:
            yield from _without_dateline(paragraph._replace(text=_FOOTNOTES.sub("", line)))
        follows_label = bool(label and label.end() == len(line))  # "Related:", then a headline


def _unwrapped(text: str) -> Iterator[Paragraph]:
    if not text.isascii():
        text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    last = ""
    for has_text, group in groupby((" ".join(line.split()) for line in text.splitlines()), bool):
        if not has_text:
            continue
        lines = list(group)
        width = _wrap_width(lines)
        held, starts_whole = lines[:1], not _dangles(last)
        for line, following in pairwise(lines):
            if _runs_on(line, following, width):
                # A hyphen at the margin may or may not belong to its word: "- " shows the doubt.
                held.append(following)
            else:
                yield Paragraph(" ".join(held), starts_whole)
                held, starts_whole = [following], not _may_run_on(line, following)
        yield Paragraph(" ".join(held), starts_whole)
        last = lines[-1]


def _wrap_width(lines: list[str]) -> int:
    """Zero unless the lines are wrapped, which one that breaks before a small letter shows."""
    width = max(map(len, lines))
    is_wrapped = _NARROWEST <= width <= _WIDEST and any(
        _is_full(line, following, width) and _starts_small(following)
        for line, following in pairwise(lines)
    )
    return width if is_wrapped else 0


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.partition(" ")[0]) > 0.85 * width


def _starts_small(line: str) -> bool:
    return line[0].islower() and line.partition(" ")[0].islower() and not _LIST_ITEM.match(line)


def _opens(line: str) -> bool:
    word = "".join(words_of(line[:30])[:1])
    return word in words("openers") and not line[0].islower()


def _dangles(line: str) -> bool:
    word = last_word(line)
    return line.endswith((",", "-", "–", "—")) or word in words("dangling") or is_title(word)


def _runs_on(line: str, following: str, width: int) -> bool:
    if GAP_MARK in (line, following) or _label("teaser_labels").fullmatch(line):
        return False
    if _starts_small(following):
        return len(line) >= _NARROWEST or _dangles(line) or bool(width)
    if _LIST_ITEM.match(following) and (ending_of(line) or line.endswith(":") or not width):
        return False
    if ending_of(line):  # joined, the mark is judged as any other
        may_go_on = is_abbreviation(last_word(line)) or ending_of(line) != "."
        return (
            may_go_on and len(line) <= _WIDEST and not is_insert(following) and not is_insert(line)
        )
    if _opens(following) or is_insert(line):
        return False
    return _dangles(line) or (width > 0 and _is_full(line, following, width))


def _may_run_on(line: str, following: str) -> bool:
    """Whether an unfinished line could be wrapped text as well as a heading."""
    if ending_of(line) or line.endswith((":", GAP_MARK)) or is_insert(line):
        return False
    return _dangles(line) or (len(line) >= _NARROWEST and not _opens(following))


def _without_dateline(paragraph: Paragraph) -> Iterator[Paragraph]:
    """`LEEDS, May 2 (Agency) - ` goes. What only looks like that puts its sentence in doubt."""
    found = _DATELINE.match(paragraph.text)
    if not found or not (found["place"] or found["agency"]):
        yield paragraph
        return
    place, dash, rest = found["place"] or "", found["dash"].strip(), paragraph.text[found.end() :]
    is_agency = not words("agencies").isdisjoint(words_of(found["agency"] or ""))
    if not (dash or is_agency or _opens(rest)):  # "Acme (ACM) Chairman Reed said"
        yield paragraph
    elif is_agency or (
        (place.isupper() or (_opens(rest) and dash != ":"))
        and (_opens(rest) or not _DASH.search(rest[:120]))  # "NATO - Europe's shield - said"
    ):
        yield from (GAP, Paragraph(rest))
    else:
        yield Paragraph(paragraph.text, starts_whole=False)
