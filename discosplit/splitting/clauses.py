"""The two clauses that a marker joins, if it joins any.

The parse says which verbs are involved. Its edges are often off, so punctuation sets those.
"""

from typing import TYPE_CHECKING, NamedTuple

from discosplit.splitting import grammar
from discosplit.splitting.lexicon import Kind

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_BREAKS = {",", ";", ":", "-", "--", "–", "—", "("}
_LONG_SENTENCE_TOKENS = 70


class Clauses(NamedTuple):
    verb: "Token"  # of the clause that the marker introduces
    host: "Token"  # of the other clause
    start: int  # the tokens of the marker and its clause
    end: int
    fronted: bool = False
    host_start: int = 0

    def features(self, marker: "Span") -> set[str]:
        """What a lexicon's `readings` can ask about."""
        doc, verb, host = marker.doc, self.verb, self.host
        holds = {
            "fronted": self.fronted,
            "comma": any(i > 0 and doc[i - 1].text in _BREAKS for i in (self.start, marker.start)),
            "embedded": any(
                t.dep_ not in ("ROOT", "conj", "ccomp") for t in (host, *host.ancestors)
            ),
            "modified": self.start < marker.start and doc[self.start].dep_ != "cc",
            "question": any(token.text == "?" for token in doc[-2:]),
            "complement": host.pos_ == "AUX"
            and host.i < self.start
            and all(t.pos_ in ("ADV", "PART") or t.is_punct for t in doc[host.i + 1 : self.start]),
            "short": not self.fronted and sum(token.is_alpha for token in doc[: self.start]) < 4,
            "long": len(doc) > _LONG_SENTENCE_TOKENS,
        }
        of_host = {f"host_{name}" for name in grammar.verb_features(host)}
        return grammar.verb_features(verb) | of_host | {name for name in holds if holds[name]}


def find_clauses(marker: "Span", kind: Kind) -> Clauses | None:
    if kind == "prepositions" or marker.end == len(marker.doc):
        return None
    return _subordinate(marker) if kind == "subordinators" else _parallel(marker, kind)


def _subordinate(marker: "Span") -> Clauses | None:
    doc, word = marker.doc, marker[-1]
    if word.dep_ == "prep":  # "after leaving", or a clause that was parsed like it
        verb, top = next((c for c in word.rights if c.dep_ in ("pcomp", "advcl")), None), word
    elif word.dep_ in ("mark", "advmod") and word.head.i > word.i:
        verb = top = word.head
    else:
        return None
    if verb is None or not (
        grammar.is_verb(verb) or word.dep_ == "mark" or grammar.subject_of(verb)
    ):
        return None
    start = marker.start
    while start > top.left_edge.i and (doc[start - 1].pos_ == "ADV" or doc[start - 1].head == word):
        start -= 1  # "only when", "shortly after"
    host = top.head
    if top.dep_ not in ("advcl", "prep") or not (grammar.is_verb(host) or host.dep_ == "ROOT"):
        return _opening_clause(marker, verb) if word.dep_ != "prep" else None
    opens_clause = not start or doc[start - 1].is_punct or doc[start - 1].dep_ in ("cc", "mark")
    if host.i < start or (not opens_clause and _verbs(doc[:start])):
        return (
            Clauses(verb, host, start, _clause_end(marker, start)) if _verbs(doc[:start]) else None
        )
    subject = grammar.subject_of(host)
    main = min(
        host.i, subject.left_edge.i if subject is not None and subject.i > verb.i else host.i
    )
    commas = [token.i for token in doc[verb.i : main] if token.text == ","]
    edge = top.right_edge.i + 1
    end = next((i for i in commas if i >= edge - 1), commas[-1] if commas else edge)
    # What precedes belongs to the main clause, unless it is a clause of its own.
    interrupts = subject is not None and subject.i < start
    host_start = start if (_verbs(doc[:start]) or start < 3) and not interrupts else 0
    return Clauses(verb, host, start, end, True, host_start)


def _opening_clause(marker: "Span", verb: "Token") -> Clauses | None:
    """A sentence that opens "Although ..., ..." is two clauses, however it was parsed."""
    doc = marker.doc
    if marker.start > 1 or not grammar.is_verb(verb) or doc[-1].text == "?":
        return None
    for comma in (token.i for token in doc[verb.i :] if token.text == ","):
        host = _clause_head(doc[comma + 1 :]) if comma + 1 < len(doc) else None
        if (
            host is not None
            and grammar.is_verb(host)
            and doc[comma + 1].dep_ != "cc"
            and host.dep_ != "relcl"
        ):
            return Clauses(verb, host, 0, comma, True)
    return None


def _clause_head(span: "Span") -> "Token":
    """The highest word that the start of the span hangs from, within the span."""
    head = next((token for token in span if not token.is_punct and token.pos_ != "INTJ"), span[0])
    while head.head.i >= span.start and head.head != head:
        head = head.head
    return head


def _parallel(marker: "Span", kind: Kind) -> Clauses | None:
    """A clause on each side. The parser often links these wrongly, so each is judged alone."""
    doc, start = marker.doc, marker.start
    if start and doc[start - 1].dep_ == "cc":
        start -= 1
    before = _verbs(doc[:start])
    if not before:
        return None
    verb = _clause_head(doc[marker.end :])
    subject = grammar.subject_of(verb)
    set_off = doc[start - 1].text in _BREAKS
    if doc[start].dep_ != "cc" and not set_off:
        own_subject = subject is not None and subject.left_edge.i == marker.end
        if kind != "coordinators" or not own_subject:
            return None
    if subject is not None and subject.i < start and doc[start].dep_ != "cc":
        return None
    if not grammar.is_verb(verb) or (
        doc[marker.end].dep_ == "mark" and doc[marker.end].head == verb
    ):
        return None  # in "not because A, but because B", only reasons are joined
    if subject is None and verb.dep_ not in ("ROOT", "conj", "advcl", "ccomp", "dep"):
        return None
    host = verb.head if verb.head in before else min(before, key=grammar.depth)
    return Clauses(verb, host, start, _clause_end(marker, start))


def _verbs(span: "Span") -> list["Token"]:
    return [token for token in span if grammar.is_verb(token)]


def _clause_end(marker: "Span", start: int) -> int:
    """A following clause runs to the end of the sentence, or of the brackets that it opens."""
    doc = marker.doc
    closing = (token.i for token in doc[marker.end :] if token.text == ")")
    return next(closing, len(doc)) if start and doc[start - 1].text == "(" else len(doc)
