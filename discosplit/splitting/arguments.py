"""The text of a connective's two arguments, once its clauses are known."""

import re
from typing import TYPE_CHECKING

from discosplit.splitting.clauses import Clauses
from discosplit.splitting.lexicon import Lexicon, Sense
from discosplit.syntax import grammar
from discosplit.text.sentences import (
    split_sentences,
    without_attribution,
    without_full_stop,
    words_of,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_EDGE_PUNCTUATION = " ,;:-–—"


def arguments(marker: "Span", clauses: Clauses, sense: Sense, lexicon: Lexicon) -> tuple[str, str]:
    """The clause that the marker introduces, and the other."""
    doc, end = marker.doc, _end_of_statement(marker, lexicon)
    start = _with_time_span(doc, clauses.start, lexicon) if sense.direction else clauses.start
    before = doc[clauses.host_start : start].text.rstrip(_EDGE_PUNCTUATION + "(")
    other = "".join(split_sentences(before, lexicon)[-1:])  # a line may hold several sentences
    rest = doc[clauses.end : end].text
    if (clauses.fronted or rest.startswith(")")) and words_of(rest):
        subject = grammar.subject_of(clauses.host)
        introduces = clauses.fronted and (subject is None or subject.i > start)
        other += f"{',' * introduces} {rest.lstrip(_EDGE_PUNCTUATION + ')')}"
    return trimmed(doc[marker.end : min(clauses.end, end)].text, lexicon), trimmed(other, lexicon)


def _with_time_span(doc: "Doc", start: int, lexicon: Lexicon) -> int:
    """Where "three days after" starts, unless the span is the host's: "It took days before"."""
    if not start or doc[start - 1].lower_ not in lexicon.words("time_units"):
        return start
    first = start - 1
    while first and _extends_amount(doc[first - 1], lexicon):
        first -= 1
    if not first:
        return first
    previous = doc[first - 1]
    is_object = grammar.is_verb(previous) and doc[start - 1].dep_ in ("dobj", "attr")
    in_phrase = previous.dep_ in ("prep", "det", "amod") or doc[first].lower_ == "of"
    return start if is_object or in_phrase else first


def _extends_amount(token: "Token", lexicon: Lexicon) -> bool:
    """Leftwards, through "two and a half", "twenty-four" or "at least two", but not into a date."""
    following, amounts = token.nbor(), lexicon.words("time_amounts")
    if token.lower_ in ("and", "or", "to", "-"):
        return token.i > 0 and token.nbor(-1).like_num
    if token.like_num:
        return not (token.is_digit and (len(token) == 4 or following.like_num))
    return token.lower_ in amounts


def _end_of_statement(marker: "Span", lexicon: Lexicon) -> int:
    """A marker inside a quotation joins nothing of the `," the mayor said` that follows."""
    doc, before = marker.doc, marker.doc[: marker.start].text
    if before.count('"') % 2 or before.count("“") > before.count("”"):
        closing = next((token.i for token in doc[marker.end :] if token.text in '"”'), None)
        if closing and doc[closing - 1].text == ",":
            reporting = lexicon.words("reporting_verbs")
            if before[0] in '"“' or any(token.lower_ in reporting for token in doc[closing:]):
                return closing - 1
    return len(doc)


def trimmed(text: str, lexicon: Lexicon) -> str:
    """Without the punctuation and lone brackets or quotes that the cut left at its edges."""
    text = without_attribution(text, lexicon).removesuffix("?")
    text = without_full_stop(re.sub(r"\(\s*\)", "", text).strip(_EDGE_PUNCTUATION), lexicon)
    for opening, closing in (("(", ")"), ("“", "”")):
        if text.count(opening) != text.count(closing):
            text = text.removesuffix(closing).removeprefix(opening).removesuffix(opening)
    if text.count('"') % 2:
        text = text[1:] if text.startswith('"') else text.removesuffix('"')
    return text.strip(_EDGE_PUNCTUATION)
