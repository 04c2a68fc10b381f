"""Joins at a participle phrase."""

import re
from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.parse.grammar import child, subject_of, verb_group
from discosplit.cutter.propose.joins import Join, end_of_aside, governing_verb
from discosplit.cutter.reference import antecedents
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Token

_DATE_AS_ADJECTIVE = re.compile(r"\b(?:the|an?) \w+\.? \d+, \d{4},$")  # "the May 5, 2019, hearing"


def participle_at(verb: "Token", words: Vocabulary) -> Join | None:
    if join := _absolute(verb):
        return join
    doc, start, host = verb.doc, verb.left_edge.i, governing_verb(verb.head)
    start += doc[start].text in (",", "(")
    lead = [token for token in doc[start : verb.i] if token.lower_ not in ("having", "been")]
    if (
        host is None
        or verb.dep_ == "pcomp"
        or any(t.pos_ != "ADV" or t.lower_ == "as" for t in lead)
    ):
        return None
    join = Join("participle", doc[start:start], verb, host, start, len(doc))
    if (subject := join.host_subject) is None or verb.lower_ == "having":
        return None
    join = join._replace(about=subject)
    if host.i > start:
        return _before_host(join, subject)
    return _after_host(join, words) if end_of_aside(verb, start, host) else None


def _before_host(join: Join, subject: "Token") -> Join | None:
    doc, start = join.doc, join.start
    if start == 0:
        end = subject.left_edge.i - 1
        is_whole = join.verb.head == join.host and end > join.verb.i and doc[end].text == ","
        return join._replace(end=end, fronted=True) if is_whole else None
    if doc[start - 1].text != "," or antecedents.nouns_ending_at(doc, start) != [subject]:
        return None
    close = end_of_aside(join.verb, start, join.host)
    return join._replace(end=close, fronted=True) if close else None


def _after_host(join: Join, words: Vocabulary) -> Join | None:
    doc, verb, host = join.doc, join.verb, join.host
    is_set_off = doc[join.start - 1].text == ","
    if _DATE_AS_ADJECTIVE.search(doc[max(join.start - 7, 0) : join.start].text):
        return None
    if antecedents.classifies(doc[join.start - 1] if verb.dep_ == "advcl" else verb.head, host):
        return join
    is_of_name = doc[join.start].lower_ in ("then", "now") and doc[join.start - 2].pos_ == "PROPN"
    if not is_set_off or is_of_name:  # "met Reed, then serving as mayor"
        return None
    if verb.tag_ == "VBG" or len(verb_group(verb)) > 1:
        return join if verb.dep_ == "advcl" else None
    subject, nouns = join.host_subject, antecedents.nouns_ending_at(doc, join.start)
    is_passive = subject is not None and subject.dep_ == "nsubjpass"
    is_classed = any(antecedents.classifies(noun, host) for noun in nouns)
    is_of_work = verbs.is_among(verb, "making_verbs", words) and not any(
        noun.pos_ == "NOUN" and noun.dep_ != "attr" for noun in nouns
    )
    has_rival = any(noun.dep_ == "appos" or noun.tag_ == "NNS" for noun in nouns[:1])
    is_named_last = any(noun.pos_ == "PROPN" and noun.head.lower_ == "of" for noun in nouns[:1])
    has_rival = has_rival or (is_named_last and host.pos_ == "AUX" and verb.nbor().lower_ == "by")
    is_adverbial = verb.dep_ == "advcl" and (is_passive or host.pos_ == "AUX") and not has_rival
    if is_adverbial or (is_passive and is_of_work):
        return join
    if is_classed and (is_of_work or verb.lower_ in ("located", "situated")):
        return join
    return join._replace(about=None)


def birth_at(verb: "Token") -> Join | None:
    """As in "Reed (born 2 May 1970) is a lawyer"."""
    doc = verb.doc
    host = grammar.root_of(doc)
    subject, close = subject_of(host), verb_group(host)[0].i - 1
    if subject is None or subject.pos_ != "PROPN" or subject.i != verb.i - 2 or close <= verb.i:
        return None
    inside = doc[verb.i + 1 : close]
    is_plain = len(inside) and not re.search(r"[();:–]|\d{4},", inside.text)
    if not is_plain or (verb.nbor(-1).text, doc[close].text) != ("(", ")"):
        return None
    if not any(len(token) == 4 and token.is_digit for token in inside[:4]):
        return None
    return Join("participle", doc[verb.i : verb.i], verb, host, verb.i, close, True, subject)


def inclusion_at(word: "Token") -> Join | None:
    """As in "She tried many styles, including jazz"."""
    doc, host = word.doc, governing_verb(word.head)
    if (
        host is None
        or host.i > word.i
        or word.nbor(-1).text != ","
        or word.nbor().pos_ in ("ADP", "CCONJ", "PUNCT")
    ):  # "including but not limited to"
        return None
    nouns = antecedents.nouns_ending_at(doc, word.i)
    if word.head not in nouns or not kinds.is_plural(word.head) or not word.n_rights:
        return None
    end = end_of_aside(word, word.i, host)
    return Join("participle", doc[word.i : word.i], word, host, word.i, end) if end else None


def adjective_at(word: "Token") -> Join | None:
    """As in "It is a small fish, native to Peru", which lacks only a "being"."""
    doc, host = word.doc, governing_verb(word)
    nouns = antecedents.nouns_ending_at(doc, word.i)
    if host is None or host.i > word.i or word.nbor().pos_ != "ADP":
        return None
    has_rival = any(n.dep_ != "attr" and n.left_edge.lower_ in ("a", "an") for n in nouns)
    if has_rival or not any(antecedents.classifies(noun, host) for noun in nouns):
        return None
    if (end := end_of_aside(word.nbor(), word.i, host)) is None:
        return None
    return Join("participle", doc[word.i : word.i], word, host, word.i, end, about=subject_of(host))


def _absolute(verb: "Token") -> Join | None:
    """As in "The mill closed, with its staff moving to Leeds"."""
    doc, subject, first = verb.doc, subject_of(verb), verb_group(verb)[0]
    is_being = verb.lower_ == "being" and verb.head.dep_ in ("appos", "npadvmod")
    if subject is None and verb.dep_ == "acl" and (verb.head.head.lower_ == "with" or is_being):
        subject = verb.head
    if first.i and first.nbor(-1).text == "-":
        return None  # "low-paying"
    if subject is None or first.tag_ != "VBG" or (start := subject.left_edge.i) < 4:
        return None
    has_with = doc[start - 2 : start].text == ", with"
    is_bare = (
        doc[start - 1].text == ","
        and (verb.dep_ == "advcl" or is_being)
        and child(verb, "mark") is None
    )
    marker, host = doc[start - has_with : start], governing_verb(verb.head)
    if not (has_with or is_bare) or host is None or host.i > start:
        return None
    if end_of_aside(verb, marker.start, host) is None:
        return None
    return Join("participle", marker, verb, host, marker.start, len(doc), absolute_subject=subject)
