"""Joins at a noun phrase that says what another one is."""

from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar, kinds
from discosplit.cutter.parse.grammar import child
from discosplit.cutter.propose.joins import Join, end_of_aside, governing_verb
from discosplit.cutter.reference import antecedents
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Token

_ARTICLES = ("a", "an", "the")


def apposition_at(noun: "Token", words: Vocabulary) -> Join | None:
    doc, start, host = noun.doc, noun.left_edge.i, governing_verb(noun)
    if host is None or start < 2 or doc[start - 1].text != "," or not grammar.is_noun(noun):
        return None
    if (end := _closing_comma(noun, host) or end_of_aside(noun, start, host)) is None:
        return None
    join = Join("apposition", doc[start:start], noun, host, start, end, host.i > start)
    if _names_the_subject(join, words):
        return join._replace(about=join.host_subject)
    if not _describes(noun, words) or _is_listed(noun):
        return None
    return join._replace(about=antecedents.of_apposition(join, words))


def _closing_comma(noun: "Token", host: "Token") -> int | None:
    """After which the host goes on, as in "She met Reed, the mayor, at noon"."""
    doc, edge = noun.doc, noun.right_edge
    end = edge.i + (edge.text != ",")
    if (
        host.i > noun.i
        or end + 2 >= len(doc)
        or doc[end].text != ","
        or "," in doc[noun.i : end].text
    ):
        return None
    following = doc[end + 1]
    if following.text == "in" and doc[end - 1].pos_ == "PROPN":
        return None  # "a dean at Ashby College, in Leeds"
    joins_verbs = following.pos_ == "CCONJ" and grammar.is_verb(following.nbor())
    joins_verbs = joins_verbs and child(noun, "relcl") is None
    return end if joins_verbs or following.pos_ in ("ADP", "PART") else None


def _describes(noun: "Token", words: Vocabulary) -> bool:
    """Unlike the "Kent" of "Dover, Kent"."""
    opener = noun.left_edge.lower_
    if noun.pos_ == "PROPN":
        is_role = noun.lower_ in words.words("people") or kinds.is_personal_name(noun.head, words)
        return opener in ("a", "an") or (opener == "the" and is_role)
    if kinds.is_date(noun, words):
        return False
    is_role = noun.lower_ in words.words("people") and noun.tag_ == "NN"
    return is_role or opener in _ARTICLES or child(noun, "poss") is not None


def _is_listed(noun: "Token") -> bool:
    """As in "a mill, a farm and a shop"."""
    others = [*noun.conjuncts, *(one for one in noun.rights if one.dep_ == "appos")]
    return noun.head.pos_ != "PROPN" and (bool(others) or noun.head.dep_ == "appos")


def _names_the_subject(join: Join, words: Vocabulary) -> bool:
    """As in "Her next book, Tide, sold well"."""
    name, subject = join.verb, join.host_subject
    if not join.fronted or subject is None or name.head != subject or name.conjuncts:
        return False
    is_definite = subject.left_edge.lower_ == "the" or child(subject, "poss") is not None
    is_adjacent = antecedents.nouns_ending_at(join.doc, join.start) == [subject]
    is_name = all(not token.is_lower for token in join.clause) and name.pos_ == "PROPN"
    is_common = subject.tag_ == "NN" and not kinds.is_date(name, words)
    # Of a person, the second sentence would have to take the name, and not repeat the role.
    is_common = is_common and kinds.is_thing(subject, words)
    return is_definite and is_adjacent and is_name and is_common


def second_complement_at(noun: "Token", words: Vocabulary) -> Join | None:
    """As in "Reed is a lawyer, and the mayor of Ashby"."""
    doc, start, host = noun.doc, noun.left_edge.i, governing_verb(noun)
    if host is None or start < 4 or doc[start - 1].lower_ != "and":
        return None
    is_own_phrase = doc[start].lower_ in _ARTICLES and child(noun, "prep") is not None
    is_listed = len(noun.conjuncts) > 1 and any(t.text == "," for t in doc[noun.head.i : start - 2])
    # In "a case and a form of theft", the "of" may complete both.
    is_own_phrase = is_own_phrase and (noun.head.n_rights > 2 or kinds.is_person(noun.head, words))
    if is_listed or not is_own_phrase or not antecedents.classifies(noun, host):
        return None
    if (end := end_of_aside(noun, start, host)) is None:
        return None
    marker, subject = doc[start - 1 : start], grammar.subject_of(host)
    return Join("complements", marker, noun, host, marker.start, end, about=subject)
