"""A page's own blocks of text, in order, as a browser shows them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from discosplit.corpus.extractors import select
from discosplit.corpus.markup import Role, classes_styled_away, role_of
from discosplit.corpus.paragraphs import is_insert

UNSURE = "\ufffc"  # stands for text that the page may or may not show

_ELEMENT, _TEXT = 1, 3
_ENTERED = (Role.INLINE, Role.LINK, Role.BLOCK, Role.SECTION)
_ENDS_BLOCK = (Role.BLOCK, Role.SECTION, Role.BESIDE, Role.GAP)
_LOOK_BACK = 5  # paragraphs, of which most may be captions and teasers
# A text, or an element's role with whether it is being entered.
_Step = tuple[str | Role, bool]


class Block(NamedTuple):
    text: str  # a line break stands for <br>
    is_link: bool = False  # all of it, or nearly


GAP = Block("")  # something other than prose stands here


def blocks_of(tree: Any, near: Sequence[str] = ()) -> Iterator[Block]:
    """`near` saves most of the walk: only the blocks that hold or lead up to those texts."""
    if tree.body is None:
        return
    styled_away = classes_styled_away(tree)
    for first, last in _stretches(tree.body, near) or [(tree.body.first_child, tree.body)]:
        yield from _blocks(_walk(first, last, styled_away))
        yield GAP


def _stretches(body: Any, near: Sequence[str]) -> list[tuple[Any, Any]]:
    """The first and last paragraph of each. None, unless each text is found in a `<p>`."""
    nodes = select(body, "p") if near else []
    texts = [node.text for node in nodes]
    holders = [[at for at, text in enumerate(texts) if wanted in text] for wanted in near]
    spans: list[tuple[int, int]] = []
    for last in sorted(set().union(*holders)) if all(holders) else ():
        first = last - 1
        while first > max(last - _LOOK_BACK, -1) and (
            nodes[first].parent != nodes[last].parent
            or not texts[first].strip()
            or is_insert(texts[first].strip())
        ):
            first -= 1
        if spans and first <= spans[-1][1]:
            first = min(first, spans.pop()[0])
        spans.append((first, last))
    # What leads up to the page's first paragraph is no paragraph.
    return [(nodes[a] if a >= 0 else body.first_child, nodes[b]) for a, b in spans]


def _blocks(steps: Iterable[_Step]) -> Iterator[Block]:
    pieces: list[str] = []
    linked = open_links = 0
    for item, entering in steps:
        if isinstance(item, str):
            pieces.append(item.replace("\n", " "))
            linked += len(item.strip()) if open_links else 0
        elif item is Role.LINK:
            open_links += 1 if entering else -1
        elif item is Role.LINE_BREAK:
            pieces.append("\n")
        elif item is Role.UNSURE:
            pieces.append(UNSURE)
        elif item in _ENDS_BLOCK:
            if pieces and (text := "".join(pieces).strip()):
                text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
                yield Block(text, linked > 0.85 * len(text))
            pieces, linked = [], 0
            if item is Role.SECTION or item is Role.GAP:
                yield GAP


def _lineage(node: Any) -> list[Any]:
    """From a child of the body down to the node."""
    nodes = []
    while node is not None and node.tag != "body":
        nodes.append(node)
        node = node.parent
    return nodes[::-1]


def _walk(first: Any, last: Any, styled_away: set[str]) -> Iterator[_Step]:
    """From the start of one node to the end of another. Pages nest too deep to recurse."""
    way_in, holds_last = _lineage(first)[::-1], set(_lineage(last))
    node, last_text = way_in.pop() if way_in else None, ""
    open_elements: list[tuple[Any, Role]] = []
    while node is not None or open_elements:
        if node is None:
            node, role = open_elements.pop()
            yield role, False
        elif node.type == _TEXT:
            last_text = node.text
            yield last_text, True
        elif node.type == _ELEMENT:
            role = role_of(node, last_text, styled_away)
            yield role, True
            if role in _ENTERED:
                open_elements.append((node, role))
                node = way_in.pop() if way_in else node.first_child
                continue
        if node in holds_last:
            break
        node, way_in = node.next, []
    yield Role.BLOCK, False
