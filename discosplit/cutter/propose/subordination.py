"""Joins at a subordinate clause.

The parse says which verbs are involved. Its edges are often off, so punctuation sets those.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar
from discosplit.cutter.parse.grammar import clause_head, is_verb, subject_of, verbs_in
from discosplit.cutter.propose.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token


def subordinate_at(marker: "Span", words: Vocabulary) -> Join | None:
    doc, word = marker.doc, marker[-1]
    if word.lower_ in ("while", "whilst") and word.nbor().lower_ in ("at", "in", "on", "there"):
        return _without_verb(marker)
    if word.lower_ in ("although", "though") and not word.i and (join := _concession(marker)):
        return join
    if (found := _clause_of(marker)) is None:
        return None
    verb, top = found
    start = marker.start
    while start and _modifies(doc[start - 1], word, words):
        start -= 1
    if start and doc[start - 1].norm_ in ("not", "than"):
        return None  # "not because"
    if top.head.i == start - 1 and top.head.dep_ == "prep":
        return None  # "limits on when it runs"
    host = top.head.head if top.head.dep_ == "acomp" else top.head
    if top.dep_ not in ("advcl", "prep") or not is_verb(host):
        return None
    join = Join("subordinate", marker, verb, host, start, len(doc))
    if host.i > start:
        return _before_host(join, top) if _can_precede(host, start) else None
    return None if _opens_clause(doc, start) else join._replace(end=_end(join))


def purpose_at(to: "Token") -> Join | None:
    """As in "To test the pump, we flooded the cellar"."""
    doc, verb = to.doc, to.head
    is_in_order = verb.head.lower_ == "order" and verb.head.i == to.i - 1
    top = verb.head.head if is_in_order else verb
    start, end, host = top.left_edge.i, top.right_edge.i + 1, top.head
    if top.dep_ not in ("advcl", "prep") or not is_verb(host) or start != to.i - 2 * is_in_order:
        return None
    is_fronted = start == 0 and doc[end - 1 : end + 1].text.count(",") == 1
    if not is_fronted and not all(token.is_punct for token in doc[end:]):
        return None
    end = end if is_fronted else len(doc)
    return Join("subordinate", doc[start : to.i + 1], verb, host, start, end, is_fronted)


def _clause_of(marker: "Span") -> "tuple[Token, Token] | None":
    """The verb that the marker introduces, and the word that hangs on the host."""
    word = marker[-1]
    verb: Token | None = None
    top = word
    if word.dep_ == "prep":  # "after leaving", or a clause that was parsed like it
        verb = next((one for one in word.rights if one.dep_ in ("pcomp", "advcl")), None)
    elif word.dep_ in ("mark", "advmod") and word.head.i > word.i:
        verb = top = word.head
    if verb is None or word.nbor().lower_ == "of":
        return None
    return (verb, top) if is_verb(verb) or word.dep_ == "mark" or subject_of(verb) else None


def _without_verb(marker: "Span") -> Join | None:
    """As in "She met him while at school"."""
    doc, head = marker.doc, marker.doc[marker.end]
    host = next(filter(is_verb, marker.root.ancestors), None)
    end = head.right_edge.i + 1
    if host is None or verbs_in(doc[head.i : end]) or (host.i > head.i and marker.start > 1):
        return None
    return Join("subordinate", marker, head, host, marker.start, end, host.i > head.i)


def _concession(marker: "Span") -> Join | None:
    """As in "Although a respected baker, she never won a prize"."""
    doc, host = marker.doc, grammar.root_of(marker.doc)
    end = next((token.i for token in doc if token.text == ","), 0)
    subject, phrase = subject_of(host), doc[marker.end : end]
    if subject is None or subject.left_edge.i != end + 1 or not phrase:
        return None
    head = next((token for token in phrase if token.pos_ not in ("ADV", "PART")), phrase[0])
    is_description = head.tag_ == "JJ" and not grammar.is_noun(head.nbor())
    is_description = is_description or head.lower_ in ("a", "an") or head.pos_ == "ADP"
    has_verb = any(
        t.tag_ in (*grammar.FINITE_TAGS, "VBN", "VB") and t.dep_ != "amod"
        for t in phrase
        if t.nbor(-1).tag_ != "TO"
    )
    if has_verb or not is_description or subject.lower_ in ("there", "this", "that"):
        return None
    return Join("subordinate", marker, head, host, 0, end, fronted=True)


def _modifies(token: "Token", marker: "Token", words: Vocabulary) -> bool:
    """As in "only when" and "long after"."""
    spellings = (token.lower_, f"{token.lower_} {token.nbor().lower_}")
    listed = not words.words("marker_modifiers").phrases.isdisjoint(spellings)
    return listed or (token.head == marker and token.dep_ == "advmod")


def _opens_clause(doc: "Doc", start: int) -> bool:
    """Whether no clause stands before this place, or a conjunction has begun a new one."""
    if not verbs_in(doc[:start]):
        return True
    previous = doc[start - 2] if doc[start - 1].text == "," else doc[start - 1]
    return previous.dep_ in ("cc", "mark") or previous.lower_ in (";", ":", "for")


def _can_precede(host: "Token", start: int) -> bool:
    """A subordinate clause stands before its host's subject, or between that and the verb."""
    doc, subject = host.doc, subject_of(host)
    if _opens_clause(doc, start):
        return True
    if any(child.dep_ == "cc" and child.i > start for child in host.lefts):
        return False
    return doc[start - 1].is_punct or (subject is not None and subject.i < start)


def _breaks(span: "Span") -> Iterator[int]:
    """The places where a fronted clause could end."""
    for token in grammar.outside_brackets(span):
        is_break = token.text not in (";", ":") and grammar.is_break(token)
        if is_break and token.i + 1 < len(token.doc) and token.nbor().dep_ != "cc":
            yield token.i


def _before_host(join: Join, top: "Token") -> Join | None:
    doc, host, subject = join.doc, join.host, subject_of(join.host)
    follows = subject is not None and join.verb.i < subject.i < host.i
    main = subject.left_edge.i if subject is not None and follows else host.i
    breaks, edge = list(_breaks(doc[join.verb.i : main])), top.right_edge.i + 1
    end = next((i for i in breaks if i >= edge - 1), breaks[-1] if breaks else edge)
    if breaks and doc[end].text in grammar.DASHES:
        end = breaks[-1]  # after an aside
    cuts_a_list = any(token.dep_ == "cc" for token in doc[end - 1 : end + 1])
    if cuts_a_list or doc[end + 1 : end + 2].text == "and":
        return None
    if subject is not None and subject.i < join.start:
        return join._replace(end=end, fronted=True)
    # What precedes the clause belongs to its host, unless that is a clause of its own.
    host_start = join.start if verbs_in(doc[: join.start]) else 0
    return join._replace(end=end, fronted=True, host_start=host_start)


def _end(join: Join) -> int:
    """What follows `;`, or `, and` with a subject of its own, goes on from the main clause."""
    end = grammar.end_of_clause(join.marker, join.start)
    for token in join.doc[join.verb.i : end - 1]:
        if token.text == ";" or (token.text == "," and _starts_sentence(token.nbor(), join.verb)):
            return token.i
    return end


def _starts_sentence(conjunction: "Token", subordinate: "Token") -> bool:
    doc = conjunction.doc
    if conjunction.dep_ != "cc" or conjunction.i + 1 == len(doc):
        return False
    verb = clause_head(doc[conjunction.i + 1 :])
    subject = subject_of(verb)
    has_subject = subject is not None and subject.i > conjunction.i
    return has_subject and not subordinate.is_ancestor(verb)
