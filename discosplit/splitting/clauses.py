"""The two clauses that a marker joins, if it joins any.

The parse says which verbs are involved. Its edges are often off, so punctuation sets those.
"""

from typing import TYPE_CHECKING, NamedTuple

from discosplit.splitting.lexicon import Kind, Lexicon
from discosplit.syntax import grammar

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_DASHES = {"-", "--", "–", "—"}
_BREAKS = {",", ";", ":", "(", *_DASHES}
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


def find_clauses(marker: "Span", kind: Kind, lexicon: Lexicon) -> Clauses | None:
    if kind == "prepositions" or marker.end == len(marker.doc) or _in_idiom(marker, lexicon):
        return None
    return _subordinate(marker, lexicon) if kind == "subordinators" else _parallel(marker, kind)


def _in_idiom(marker: "Span", lexicon: Lexicon) -> bool:
    doc = marker.doc
    return any(
        " ".join(token.lower_ for token in doc[start:end]) in lexicon.words("idioms").phrases
        for start in range(max(marker.start - 2, 0), marker.start + 1)
        for end in range(marker.end, marker.end + 4)
    )


def _subordinate(marker: "Span", lexicon: Lexicon) -> Clauses | None:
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
    while start and _modifies(doc[start - 1], word, lexicon):
        start -= 1
    if start and doc[start - 1].norm_ in ("not", "than"):
        return None  # "not because"
    if top.head.i == start - 1 and top.head.dep_ == "prep":
        return None  # "limits on when it runs"
    host = top.head
    attached = top.dep_ in ("advcl", "prep") and (grammar.is_verb(host) or host.dep_ == "ROOT")
    if attached and host.i > verb.i and _can_precede(host, start):
        return _before_host(verb, top, host, start)
    if _opens_clause(doc, start):
        fronted = _opening_clause(verb, start)
        if fronted or not (_verbs(doc[:start]) and doc[start - 1].text == ";"):
            return fronted
    if not attached and not _is_misattached(top, start, lexicon):
        return None
    if host.i > start or not grammar.is_verb(host):
        host = min(_verbs(doc[:start]), key=grammar.depth)
    return Clauses(verb, host, start, _subordinate_end(marker, verb, start))


def _modifies(token: "Token", marker: "Token", lexicon: Lexicon) -> bool:
    """As in "only when" and "long after"."""
    spellings = (token.lower_, f"{token.lower_} {token.nbor().lower_}")
    listed = not lexicon.words("marker_modifiers").phrases.isdisjoint(spellings)
    return listed or (token.head == marker and token.dep_ == "advmod")


def _opens_clause(doc: "Doc", start: int) -> bool:
    """Whether no clause stands before this place, or a conjunction has begun a new one."""
    if not _verbs(doc[:start]):
        return True
    previous = doc[start - 2] if doc[start - 1].text == "," else doc[start - 1]
    return previous.dep_ in ("cc", "mark") or previous.lower_ in (";", ":", "for")


def _can_precede(host: "Token", start: int) -> bool:
    """A subordinate clause stands before its host's subject, or between that and the verb."""
    doc, subject = host.doc, grammar.subject_of(host)
    if _opens_clause(doc, start):
        return True
    if any(child.dep_ == "cc" and child.i > start for child in host.lefts):
        return False
    return doc[start - 1].is_punct or (subject is not None and subject.i < start)


def _is_misattached(top: "Token", start: int, lexicon: Lexicon) -> bool:
    """A past event that was parsed as the complement of a verb that takes none."""
    return (
        top.dep_ == "ccomp"
        and top.head.i < start
        and top.head.pos_ == "VERB"
        and top.head.lower_ not in lexicon.words("question_verbs")
        and top.head.lower_ not in lexicon.words("reporting_verbs")
        and {"past", "subject"} <= grammar.verb_features(top)
    )


def _before_host(verb: "Token", top: "Token", host: "Token", start: int) -> Clauses | None:
    doc, subject = host.doc, grammar.subject_of(host)
    main = min(
        host.i, subject.left_edge.i if subject is not None and subject.i > verb.i else host.i
    )
    breaks = [token.i for token in doc[verb.i : main] if _can_end_clause(token)]
    edge = top.right_edge.i + 1
    end = next((i for i in breaks if i >= edge - 1), breaks[-1] if breaks else edge)
    cuts_a_list = any(token.dep_ == "cc" for token in doc[end - 1 : end + 1])
    if cuts_a_list or doc[end + 1 : end + 2].text == "and":
        return _opening_clause(verb, start) if _opens_clause(doc, start) else None
    interrupts = subject is not None and subject.i < start
    return Clauses(verb, host, start, end, True, 0 if interrupts else _host_start(doc, start))


def _host_start(doc: "Doc", start: int) -> int:
    """What precedes a fronted clause belongs to the main one, unless it is a clause of its own."""
    return start if _verbs(doc[:start]) or start < 3 or doc[start - 1].dep_ == "cc" else 0


def _can_end_clause(token: "Token") -> bool:
    is_break = token.text == "," or (token.text in _DASHES and bool(token.whitespace_))
    return is_break and token.i + 1 < len(token.doc) and token.nbor().dep_ != "cc"


def _opening_clause(verb: "Token", start: int) -> Clauses | None:
    """What opens "Although ..., ..." is two clauses, however it was parsed."""
    doc = verb.doc
    if not grammar.is_verb(verb) or "?" in doc[-2:].text:
        return None
    found = []
    for end in (token.i for token in doc[verb.i :] if _can_end_clause(token)):
        host = _clause_head(doc[end + 1 :])
        is_main = not start or grammar.is_finite(host) or host.tag_ == "VB"
        if grammar.is_verb(host) and host.dep_ != "relcl" and is_main:
            found.append(Clauses(verb, host, start, end, True, _host_start(doc, start)))
    # A verb with no subject may only go on with a list of verbs.
    return min(found, key=lambda clauses: grammar.subject_of(clauses.host) is None, default=None)


def _subordinate_end(marker: "Span", verb: "Token", start: int) -> int:
    """What follows `, and` with a subject of its own goes on from the main clause."""
    doc, end = marker.doc, _clause_end(marker, start)
    for token in doc[verb.i : end - 1]:
        if token.text == "," and _starts_sentence(token.nbor(), verb):
            return token.i
    return end


def _starts_sentence(conjunction: "Token", subordinate: "Token") -> bool:
    doc = conjunction.doc
    if conjunction.dep_ != "cc" or conjunction.i + 1 == len(doc):
        return False
    verb = _clause_head(doc[conjunction.i + 1 :])
    subject = grammar.subject_of(verb)
    has_subject = subject is not None and subject.i > conjunction.i
    return has_subject and not subordinate.is_ancestor(verb)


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
        commands = subject is None and grammar.verb_group(verb)[0].tag_ in ("VB", "VBP")
        if kind != "coordinators" or not (own_subject or commands):
            return None
    if subject is not None and subject.i < start and doc[start].dep_ != "cc":
        return None
    if not grammar.is_verb(verb) or (
        doc[marker.end].dep_ == "mark" and doc[marker.end].head == verb
    ):
        return None  # in "not because A, but because B", only reasons are joined
    if kind == "conjuncts" and _is_aside(marker, verb):
        return None
    if subject is None and verb.dep_ not in ("ROOT", "conj", "advcl", "ccomp", "dep"):
        return None
    host = verb.head if verb.head in before else min(before, key=grammar.depth)
    return Clauses(verb, host, start, _clause_end(marker, start))


def _is_aside(marker: "Span", verb: "Token") -> bool:
    """In "It failed, however, when ..." the adverb links to the sentence before."""
    doc = marker.doc
    if doc[marker.start - 1].text != "," or doc[marker.end].text != ",":
        return False
    return grammar.subject_of(verb) is None or any(
        child.i == marker.end + 1 and (child.dep_ == "mark" or child.tag_ == "WRB")
        for child in verb.lefts
    )


def _verbs(span: "Span") -> list["Token"]:
    return [token for token in span if grammar.is_verb(token)]


def _clause_end(marker: "Span", start: int) -> int:
    """A following clause runs to the end of the sentence, or of the brackets that it opens."""
    doc = marker.doc
    closing = (token.i for token in doc[marker.end :] if token.text == ")")
    return next(closing, len(doc)) if start and doc[start - 1].text == "(" else len(doc)
