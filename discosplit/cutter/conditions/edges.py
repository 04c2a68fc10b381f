"""Whether the edges of a cut leave each word with the statement that it belongs to."""

from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar
from discosplit.cutter.parse.grammar import is_verb, subject_of, verb_group
from discosplit.cutter.propose.joins import PARALLEL, Join

if TYPE_CHECKING:
    from spacy.tokens import Token


def leaves_a_fragment(join: Join) -> bool:
    """The host would end in half a list of statements, or in the start of the next one."""
    doc, host = join.doc, join.host
    if join.construction not in PARALLEL:
        return False
    if doc[join.start - 1].text == ";":
        marks = (":", ";") if join.own_subject is None else (":",)
        return any(token.text in marks for token in doc[host.i : join.start - 1])
    if host.dep_ == "conj" and not any(t.pos_ == "CCONJ" for t in doc[host.head.i : host.i]):
        return True
    before = grammar.outside_brackets(doc[host.i : join.start])
    if join.marker.text == "and" and any(_ends_open_list(token, join.start) for token in before):
        return True
    if join.marker.text == "and" and join.own_subject is None and _may_list_verbs(join, before):
        return True
    if join.construction == "splice":
        has_colon = any(token.text == ":" for token in before[:-1])
        has_lead = any(t.i < join.start and t != host and not t.is_punct for t in join.verb.lefts)
        return (
            has_lead or any(_opens_further_clause(t) or t.text == ";" for t in before) or has_colon
        )
    if not join.marker and any(t.text == "," or t.tag_[0] == "W" for t in before[:-1]):
        return True  # the list may start elsewhere
    is_spliced = any(t.dep_ == "ccomp" and t.right_edge.nbor().text != ";" for t in host.lefts)
    is_spliced = is_spliced or _follows_comma_splice(join)
    return is_spliced or any(token.text in (":", ";") for token in before)


def _follows_comma_splice(join: Join) -> bool:
    """As in "Reed has nine, Lee has five and Cole has two"."""
    clauses = [
        subject.left_edge
        for verb in grammar.verbs_in(join.doc[: join.start])
        if verb.dep_ in ("conj", "ccomp") and (subject := subject_of(verb)) is not None
    ]
    return any(
        first.i and first.nbor(-1).text == "," and any(map(grammar.is_tensed, join.doc[: first.i]))
        for first in clauses
        if join.marker.text == "and"
    )


def _ends_open_list(token: "Token", end: int) -> bool:
    """As "a medal" does in "She won two cups, a medal, and she retired"."""
    if token.dep_ != "conj" or token.left_edge.nbor(-1).text != ",":
        return False
    first = token.head.head if token.head.dep_ in ("conj", "appos") else token.head
    if token.pos_ == first.pos_ == "PROPN" and first.head.lower_ in ("in", "at", "near"):
        return False  # "in Dover, Kent"
    return not any(t.pos_ == "CCONJ" or t.text == "as" for t in token.doc[token.head.i : end])


def _may_list_verbs(join: Join, before: list["Token"]) -> bool:
    """In "cheered, waved flags and sang", the parser often takes "waved" for an adjective."""
    commas = [token for token in before if token.text == ","]
    if not commas or commas[-1].i == join.start - 1 or join.host.tag_ in ("VBZ", "VBP"):
        return False
    word = commas[-1].nbor()
    return word.is_lower and (word.tag_ in ("VBD", "VBN") or word.text.endswith("ed"))


def _opens_further_clause(token: "Token") -> bool:
    """As in "..., and in 2010, she left"."""
    following = token.nbor()
    is_lead = following.pos_ in ("ADP", "SCONJ", "ADV", "PUNCT") or following.tag_ in ("VBG", "VBN")
    return token.pos_ == "CCONJ" and is_lead


def runs_on(join: Join) -> bool:
    """Whether what ends the clause may belong to the host."""
    doc = join.doc
    if join.fronted:
        return False
    if join.verb.lower_ == "including" and not any(map(grammar.is_tensed, join.clause)):
        listed = grammar.outside_brackets(join.clause[:-1])
        starts = (token.nbor() for token in listed if token.text == ",")
        return any(t.pos_ in ("ADP", "SCONJ") and t.lower_ not in ("as", "of") for t in starts)
    for token in grammar.outside_brackets(doc[join.verb.i : min(join.end, len(doc) - 1)]):
        if token.text == "," and _adds_to_host(token, join):
            return True
        if token.pos_ == "CCONJ" and _goes_on_from_host(token, join):
            return True
        if token.text == ";" and (join.construction == "subordinate" or _is_in_list(join)):
            return True
    return False


def _is_in_list(join: Join) -> bool:
    return any(token.text in (";", ":") for token in join.doc[: join.start])


def _adds_to_host(comma: "Token", join: Join) -> bool:
    following = comma.nbor()
    if following.lower_ in ("such", "including") or following.tag_[0] == "W":
        return join.construction == "apposition" and following.lower_ == "who"
    if grammar.is_tensed(following):
        return True
    is_hosts = (
        following.pos_ != "CCONJ"
        and grammar.clause_head(comma.doc[following.i :]).head.i < join.start
    )
    if join.construction == "apposition" and following.like_num:
        return True  # "beat Reed, the third seed, 6-3"
    is_remark = following.tag_ == "VBG" or following.lower_ == "with"
    if (
        is_remark
        and join.marker.text in ("who", "where")
        and verb_group(join.verb)[0].tag_ == "VBD"
    ):
        return is_hosts
    is_adjunct = following.pos_ in ("ADP", "PART", "SCONJ", "VERB", "AUX")
    return is_hosts or (is_adjunct and join.construction != "participle")


def _suits_clause(verb: "Token", join: Join) -> bool:
    """Its form does not suit the host, or both have the same person for a subject."""
    subject = join.own_subject
    is_person = subject is not None and subject.lower_ in ("he", "she", "they")
    return join.construction == "subordinate" and (verb.tag_ != join.host.tag_ or is_person)


def _goes_on_from_host(conjunction: "Token", join: Join) -> bool:
    doc = join.doc
    verb = grammar.clause_head(doc[conjunction.i + 1 :])
    if conjunction.nbor().pos_ == "ADP":
        verb = grammar.next_clause(doc[conjunction.i : conjunction.i + 1]) or verb
    is_set_off = conjunction.nbor(-1).text == ","
    if not is_verb(verb):
        return is_set_off and verb.head.i < join.start
    if subject_of(verb) is not None:  # a further statement only follows both, unless one covers it
        return join.construction == "subordinate" or not is_set_off
    if verb_group(verb)[0].tag_ == "VBG":
        return is_set_off and join.construction == "apposition"
    # With no comma, it goes on with a relative clause of the same tense, as a rule.
    is_twin = verb.tag_ == join.verb.tag_ and (
        join.construction == "relative"
        or (join.own_subject is not None and _suits_clause(verb, join))
    )
    return is_set_off or not (is_twin or verb_group(verb)[0].tag_ in ("TO", "VB"))
