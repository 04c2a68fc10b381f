"""Joins of two equal statements: at a coordinator, at an adverb, or at punctuation alone."""

from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar
from discosplit.cutter.parse.grammar import (
    child,
    clause_head,
    is_tensed,
    is_verb,
    subject_of,
    verbs_in,
)
from discosplit.cutter.propose.joins import Construction, Join

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

SPLICING_MARKS = {";", ",", ":", "–", "—", "--"}
_SUBORDINATED = ("relcl", "advcl", "acl", "pcomp")


def parallel_at(marker: "Span", kind: str) -> Join | None:
    doc, start = marker.doc, marker.start
    if start and doc[start - 1].dep_ == "cc":
        start -= 1
    before = verbs_in(doc[:start])
    if not before:
        return None
    main = min(reversed(before), key=_distance_from_main)
    is_set_off = grammar.is_break(doc[start - 1]) or doc[start - 1].text == "("
    verb = clause_head(doc[marker.end :])
    if kind == "coordinators" and _has_second_complement(marker, main):
        return Join("complements", marker, verb, main, start, len(doc))
    if not _is_statement(marker, verb, start) or (kind == "conjuncts" and _is_aside(marker, verb)):
        return None
    is_marked_off = is_set_off or doc[start].dep_ == "cc"
    if not (is_marked_off or (kind == "coordinators" and _starts_at_once(marker, verb))):
        return None
    subject = subject_of(verb)
    is_clause = subject is not None and subject.i >= marker.end
    construction: Construction = "clauses" if is_clause else "verb_phrases"
    host = verb.head
    if host not in before or (is_clause and is_set_off and host.dep_ in _SUBORDINATED):
        host = main
    return Join(construction, marker, verb, host, start, grammar.end_of_clause(marker, start))


def _distance_from_main(verb: "Token") -> tuple[bool, int]:
    return not grammar.is_finite(verb), grammar.depth(verb)


def _is_statement(marker: "Span", verb: "Token", start: int) -> bool:
    doc, subject = marker.doc, subject_of(verb)
    opener = doc[marker.end]
    is_report = opener.text == "that" and verb.dep_ == "conj" and verb.head.dep_ == "ccomp"
    if not is_verb(verb) or (opener.dep_ == "mark" and opener.head == verb and not is_report):
        return False  # in "not because A, but because B", only reasons are joined
    if subject is None:
        return verb.dep_ in ("ROOT", "conj", "advcl", "ccomp", "dep")
    return subject.i >= start or doc[start].dep_ == "cc"


def _starts_at_once(marker: "Span", verb: "Token") -> bool:
    """With no comma before it, "so" joins clauses only if a subject or an order follows."""
    subject = subject_of(verb)
    if subject is None:
        return grammar.verb_group(verb)[0].tag_ in ("VB", "VBP")
    lead = marker.doc[marker.end : subject.left_edge.i]
    return subject.left_edge.i >= marker.end and all(t.lower_.endswith("ly") for t in lead)


def _is_aside(marker: "Span", verb: "Token") -> bool:
    """As in "It failed, however, when ...", "rather badly" or "in contrast to"."""
    doc, following = marker.doc, marker.doc[marker.end]
    if following.lower_ in ("to", "of", "than"):
        return True
    if following.pos_ in ("ADV", "ADJ") and marker.root.head == following:
        return True
    if doc[marker.start - 1].text != "," or following.text != ",":
        return False
    return subject_of(verb) is None or any(
        one.i == marker.end + 1 and grammar.subordinates(one) for one in verb.lefts
    )


def _has_second_complement(marker: "Span", host: "Token") -> bool:
    """As in "The trip is long, but quite pleasant"."""
    doc, rest = marker.doc, marker.doc[marker.end :]
    if marker.text not in ("but", "yet") or doc[marker.start - 1].text != ",":
        return False
    if host.pos_ != "AUX" or sum(map(is_tensed, doc)) != 1:
        return False
    head = next((token for token in rest[:-1] if token.pos_ != "ADV"), rest[0])
    is_adjective = head.pos_ == "ADJ" and not grammar.is_noun(head.nbor())
    return is_adjective or rest[:2].text in ("also a", "also an")


def splice_at(mark: "Token") -> Join | None:
    """At a semicolon, at a comma splice, or at the first comma of a list of verbs."""
    doc, start = mark.doc, mark.i + 1
    if mark.i < 2 or start + 3 > len(doc) or doc[start].pos_ == "CCONJ":
        return None
    verb = clause_head(doc[start:])
    if not is_verb(verb) or child(verb, "mark") is not None:
        return None
    if (host := _main_verb_before(mark)) is None:
        return None
    join = Join("splice", doc[start:start], verb, host, start, len(doc))
    is_conjunct = verb.dep_ == "conj" and verb.head == host
    if (subject := join.own_subject) is None:
        goes_on = is_conjunct and any(one.i > verb.i and is_verb(one) for one in verb.conjuncts)
        return (
            join._replace(construction="verb_phrases", about=join.host_subject) if goes_on else None
        )
    # After a whole main clause and a comma, "he" can only start another.
    is_pronoun = subject.i == start and subject.lower_ in ("he", "she", "it", "they")
    is_new = is_pronoun and verb.dep_ in ("ccomp", "conj")
    return join if mark.text in ";:" or host.head == verb or is_conjunct or is_new else None


def _main_verb_before(mark: "Token") -> "Token | None":
    for token in mark.doc[: mark.i]:
        label = token.dep_
        is_main = label == "ROOT" or (
            token.head.i > mark.i and (label == "ccomp" or mark.text in ";:")
        )
        if (
            is_main
            and is_verb(token)
            and subject_of(token) is not None
            and not child(token, "mark")
        ):
            return token
    return None
