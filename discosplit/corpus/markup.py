"""What an element of a page is to its reader: prose, something beside it, or nothing."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from discosplit.corpus.extractors import select
from discosplit.text.sentences import words_of
from discosplit.text.words import words

_UNSHOWN = {
    *("script", "style", "template", "noscript", "svg", "iframe", "object", "video", "audio"),
    *("canvas", "select", "textarea", "dialog", "title", "rt", "rp"),
}
_BESIDE_THE_FLOW = {"figure", "figcaption", "aside"}
_NOT_PROSE = {
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "dl", "li", "dt", "dd", "menu", "nav"),
    *("blockquote", "pre", "address", "caption", "th", "summary", "legend"),
}
_PROSE_IF_LONG = {"table", "td", "header", "footer", "form", "details"}  # these can frame a page
_SECTIONS = {"article", "main", "hr"}
_BLOCKS = {"p", "div", "section", "center", "body", "tr", "tbody", "fieldset"}
_UNSURE_INLINE = {"button", "del", "s", "strike", "math", "q"}
_LONGEST_CAPTION, _LONGEST_BOX = 300, 1000  # some sites name the whole article for a part of it

_HIDING = re.compile(
    r"display: ?none|visibility: ?hidden|clip: ?rect|clip-path: ?inset\( ?[51]0"
    r"|(?:font-size|opacity): ?0(?:px)? ?(?:[;!}]|$)|(?:left|text-indent): ?-\d{4}",
    re.IGNORECASE,
)
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_FOOTNOTE = re.compile(r"[\[(]?(?:[\d,–\- ]+|[*†‡]+)[\])]?|\[[\w ]+\]")
# One pattern each, since a fixed start makes the search of a large style sheet fast.
_HIDING_RULES = [
    re.compile(rule)
    for rule in ("display: ?none", "visibility: ?hidden", "clip: ?rect", r"left: ?-\d{4}")
]


class Role(Enum):
    INLINE = auto()
    LINK = auto()
    UNSURE = auto()
    NOTHING = auto()
    LINE_BREAK = auto()
    BLOCK = auto()
    SECTION = auto()  # its blocks are prose, but not adjacent to those around it
    BESIDE = auto()  # no prose, but the blocks around it are adjacent
    GAP = auto()


def role_of(node: Any, last_text: str, styled_away: set[str]) -> Role:
    tag = node.tag
    if tag in _UNSHOWN:
        return Role.NOTHING
    if tag == "br":
        return Role.LINE_BREAK
    if tag in _NOT_PROSE:
        return Role.GAP if node.text.strip() else Role.BESIDE
    if tag in _BESIDE_THE_FLOW:
        is_quoted = tag == "figure" and node.query_selector("blockquote, table, pre")
        return Role.GAP if is_quoted else Role.BESIDE
    if tag in _PROSE_IF_LONG:
        return Role.SECTION if len(node.text) > _LONGEST_BOX else Role.GAP
    if tag in _SECTIONS:
        return Role.SECTION
    is_block = tag in _BLOCKS
    signs = _signs(node, styled_away)
    if signs and (role := _marked_role(node.text.strip(), signs, is_block)):
        return role
    if is_block:
        return Role.BLOCK
    if tag == "sup":
        return _superscript(node, last_text)
    if tag in _UNSURE_INLINE:
        return Role.UNSURE if node.text.strip() else Role.NOTHING
    return Role.LINK if tag == "a" else Role.INLINE


def _signs(node: Any, styled_away: set[str]) -> frozenset[str]:
    """The names of the word lists that an element's attributes match."""
    names = node.attrs
    if not names:
        return frozenset()
    classes = node.getattr("class") or ""
    signs = _named_signs(f"{classes} {node['id']}" if "id" in names else classes)
    if "hidden" in names or ("style" in names and _HIDING.search(node["style"] or "")):
        return signs | {"hidden_classes"}
    if ("aria-hidden" in names and node["aria-hidden"] == "true") or (
        styled_away and not styled_away.isdisjoint(classes.split())
    ):
        return signs | {"maybe_hidden_classes"}
    return signs


@lru_cache(4096)
def _named_signs(names: str) -> frozenset[str]:
    whole, parts = names.lower().split(), [part.lower() for part in _NAME_PART.findall(names)]
    lists = dict.fromkeys(("hidden_classes", "maybe_hidden_classes"), whole) | dict.fromkeys(
        ("caption_marks", "aside_marks", "paywall_marks", "popup_marks"), parts
    )
    return frozenset(name for name, found in lists.items() if not words(name).isdisjoint(found))


def _marked_role(text: str, signs: frozenset[str], is_block: bool) -> Role | None:
    if not text or len(text) > _LONGEST_BOX:  # a script may reveal a whole article
        return None
    if "hidden_classes" in signs:
        # Whole sentences may be the article's own, folded away behind a button.
        return Role.GAP if text.endswith(".") and is_block else Role.NOTHING
    if not is_block:
        if "maybe_hidden_classes" in signs and not words_of(text):  # an icon
            return Role.NOTHING
        is_unsure = signs & {"maybe_hidden_classes", "popup_marks", "caption_marks"}
        return Role.UNSURE if is_unsure else None
    if "caption_marks" in signs:
        return Role.BESIDE if len(text) <= _LONGEST_CAPTION else Role.GAP
    if signs == {"paywall_marks"} and words("reader").isdisjoint(words_of(text)):
        return None
    return Role.BESIDE if text.lower() in words("advert_labels") else Role.GAP


def _superscript(node: Any, last_text: str) -> Role:
    """A footnote's mark is left out, `th` stays, and `10<sup>6</sup>` has no plain spelling."""
    text = node.text.strip()
    if not _FOOTNOTE.fullmatch(text):
        return Role.INLINE if text in ("st", "nd", "rd", "th", "") else Role.UNSURE
    follows_mark = last_text.rstrip().endswith(tuple('.,;:?!"”'))
    is_footnote = follows_mark or text[0] == "[" or node.query_selector("a")
    return Role.NOTHING if is_footnote else Role.UNSURE


def classes_styled_away(tree: Any) -> set[str]:
    """Those that the page's own style sheets hide, on some screens at least."""
    css = "".join(sheet.text for sheet in select(tree.document, "style"))
    selectors: set[str] = set()
    for rule in _HIDING_RULES:
        for found in rule.finditer(css):
            brace = css.rfind("{", 0, found.start())
            head = css[css.rfind("}", 0, brace) + 1 : brace]
            selectors.update(head.rpartition("{")[2].split(","))
    return {s.strip().partition(".")[2] for s in selectors}
