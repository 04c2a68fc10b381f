"""A reworded sentence as the spans that it copies, and the words that its rule put in."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from discosplit.cutter.parse.grammar import text_of
from discosplit.cutter.propose.joins import Join

Piece = tuple[int, int] | str  # the start and end of a span of the source, or inserted text
_TOKEN = re.compile(r"\w+|\W")


def pieces_of(sentence: str, join: Join, is_clause: bool) -> list[Piece]:
    """For the sentence made of the clause, or of the host. A copy may differ in letter case."""
    source, clause = text_of(join.doc), join.doc[join.start : join.end]
    tokens = list(_TOKEN.finditer(source))
    inside = range(clause.start_char, clause.end_char)
    own = [token for token in tokens if (token.start() in inside) == is_clause]
    others = [token for token in tokens if (token.start() in inside) != is_clause]
    words = _TOKEN.findall(sentence)
    places: dict[int, tuple[int, int]] = {}
    for side in (own, others):
        free = ["" if index in places else word for index, word in enumerate(words)]
        for run in _shared_runs(free, side):
            # The "it" or "was" of a rule is no copy of one in the other statement.
            if side is own or any(_names_something(span, join) for span in run.values()):
                places |= run
    pieces: list[Piece] = []
    for index, word in enumerate(words):
        piece, last = places.get(index, word), pieces[-1] if pieces else None
        if isinstance(piece, str) and isinstance(last, str):
            pieces[-1] = last + piece
        elif isinstance(piece, tuple) and isinstance(last, tuple) and last[1] == piece[0]:
            pieces[-1] = last[0], piece[1]
        else:
            pieces.append(piece)
    return pieces


def _shared_runs(
    words: Sequence[str], tokens: Sequence[re.Match[str]]
) -> Iterator[dict[int, tuple[int, int]]]:
    """Each maps the index of a word to its place in the source, and starts and ends on a word."""
    sides = [word.lower() for word in words], [token[0].lower() for token in tokens]
    for at, there, size in SequenceMatcher(None, *sides, autojunk=False).get_matching_blocks():
        if steps := [step for step in range(size) if words[at + step][0].isalnum()]:
            yield {at + n: tokens[there + n].span() for n in range(steps[0], steps[-1] + 1)}


def _names_something(span: tuple[int, int], join: Join) -> bool:
    tokens = join.doc.char_span(*span, alignment_mode="expand") or ()
    return any(
        token == join.host_subject or (token.is_alpha and not token.is_stop) for token in tokens
    )
