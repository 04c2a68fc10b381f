"""Joins at a subordinate clause.

The parse says which verbs are involved. Its edges are often off, so punctuation sets those.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar, verbs
from discosplit.cutter.parse.grammar import clause_head, is_verb, subject_of, verbs_in
from discosplit.cutter.propose.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_ALWAYS_CLAUSAL = ("because", "although", "though", "whereas", "when")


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
    host, before = top.head, verbs_in(doc[:start])
    join = Join("subordinate", marker, verb, host, start, len(doc))
    attached = top.dep_ in ("advcl", "prep") and (is_verb(host) or host.dep_ == "ROOT")
    if attached and host.i > verb.i and _can_precede(host, start):
        return _before_host(join, top)
    if _opens_clause(doc, start):
        fronted = _opening_clause(join) or _without_comma(join, words)
        if fronted or not (before and doc[start - 1].text == ";"):
            return fronted
    if not (attached or _is_misattached(join, top, words)):
        return None
    if host.i > start or not is_verb(host):
        host = min(before, key=grammar.depth)
    return join._replace(host=host, end=_end(join))


def _clause_of(marker: "Span") -> "tuple[Token, Token] | None":
    """The verb that the marker introduces, and the word that hangs on the host."""
    word = marker[-1]
    verb: Token | None = None
    top = word
    if word.dep_ == "prep":  # "after leaving", or a clause that was parsed like it
        verb = next((one for one in word.rights if one.dep_ in ("pcomp", "advcl")), None)
    elif word.dep_ in ("mark", "advmod") and word.head.i > word.i:
        verb = top = word.head
    is_missed = verb is None or not is_verb(verb) or verb.dep_ == "csubj"
    if is_missed and word.lower_ in _ALWAYS_CLAUSAL:
        verb = grammar.next_clause(marker) or verb
        top = verb if verb is not None and not is_verb(top) else top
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


def _is_misattached(join: Join, top: "Token", words: Vocabulary) -> bool:
    """Whether it is a subordinate clause, though the parse has it as something else."""
    doc, start, word = join.doc, join.start, join.marker[-1].lower_
    if subject_of(join.verb) is None:
        return False
    is_dated = top.dep_ == "relcl" and doc[start - 1].text == "," and doc[start - 2].like_num
    if word in _ALWAYS_CLAUSAL and (word != "when" or is_dated):
        return True
    head = top.head
    takes_clause = head.lower_ in words.words("question_verbs") or head.lower_ in words.words(
        "reporting_verbs"
    )
    is_complement = top.dep_ == "ccomp" and head.i < start and head.pos_ == "VERB"
    return is_complement and not takes_clause and "past" in grammar.verb_features(top)


def _fronted(join: Join, host: "Token", end: int) -> Join:
    """What precedes the clause belongs to its host, unless that is a clause of its own."""
    host_start = join.start if verbs_in(join.doc[: join.start]) else 0
    return join._replace(host=host, end=end, fronted=True, host_start=host_start)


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
        return _opening_clause(join) if _opens_clause(doc, join.start) else None
    if subject is not None and subject.i < join.start:
        return join._replace(end=end, fronted=True)
    return _fronted(join, host, end)


def _opening_clause(join: Join) -> Join | None:
    """What opens "Although ..., ..." is two clauses, however it was parsed."""
    doc, found = join.doc, []
    for end in _breaks(doc[join.verb.i :]) if is_verb(join.verb) else ():
        host = clause_head(doc[end + 1 :])
        if not is_verb(host) and not join.start:
            host = grammar.next_clause(doc[end : end + 1]) or host
        is_main = grammar.is_finite(host) or host.tag_ in ("VB", "VBN")
        if is_verb(host) and host.dep_ != "relcl" and is_main:
            found.append(_fronted(join, host, end))
    return min(found, key=_doubt_of_host, default=None)


def _doubt_of_host(join: Join) -> tuple[bool, bool]:
    """A verb with no subject may only go on with a list of verbs."""
    return subject_of(join.host) is None, join.host.dep_ in ("parataxis", "ccomp")


def _without_comma(join: Join, words: Vocabulary) -> Join | None:
    """As in "..., and when I looked I found it", where the host starts at its pronoun."""
    for token in join.doc[join.verb.i + 1 : -1]:
        if token.is_punct or token.dep_ in ("mark", "cc") or token.tag_[0] == "W":
            return None
        is_subject = token.lower_ in ("i", "we", "he", "she", "they") and token.dep_ == "nsubj"
        if is_subject and not verbs.is_among(token.nbor(-1), "attitude_verbs", words):
            return _fronted(join, token.head, token.i)
    return None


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
