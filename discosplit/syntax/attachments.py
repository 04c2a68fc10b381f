"""Joins that hang a statement on a noun: relative clauses, appositions and participles."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from discosplit.syntax import antecedents, grammar, mentions
from discosplit.syntax.grammar import child, is_noun, is_verb, subject_of
from discosplit.syntax.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_RELATIVES = {"who", "which", "whose", "whom", "where", "when", "that"}


def attachments(doc: "Doc", words: Vocabulary) -> Iterator[Join]:
    for token in doc[:-2]:
        join, label = None, token.dep_
        if token.lower_ in _RELATIVES and token.i > 1:
            join = _relative(token, words)
        elif label == "appos" or token.lower_ in words.words("offspring"):
            join = _apposition(token, words)
        elif label == "conj" and token.pos_ == "NOUN":
            join = _second_complement(token)
        elif label in ("advcl", "acl", "pcomp") and token.tag_ in ("VBG", "VBN"):
            join = _absolute(token) or (_participle(token) if subject_of(token) is None else None)
        elif token.lower_ in words.words("postposed_adjectives") and token.nbor().pos_ == "ADP":
            join = _adjective(token)
        if join is not None and join.end > join.marker.end + 1:
            yield join


def _governing_verb(token: "Token") -> "Token | None":
    """The nearest verb above that is no mere participle or infinitive."""
    for verb in (token, *token.ancestors):
        if is_verb(verb) and subject_of(grammar.first_conjunct(verb)) is not None:
            return verb
    return None


def _extent(head: "Token", start: int, host: "Token") -> int | None:
    """Where a phrase that a comma sets off ends: at the sentence's end, or before its host's verb."""
    doc = head.doc
    if host.i < start:
        rest = grammar.outside_brackets(doc[head.right_edge.i + 1 :])
        is_cut_off = any(
            token.text in ",;" or (token.pos_ == "CCONJ" and grammar.verbs_in(doc[token.i :]))
            for token in rest[:1]
        )
        has_main_verb = any(
            t.dep_ == "ROOT" or (t.tag_ in grammar.FINITE_TAGS and t.head.i < start) for t in rest
        )
        return None if is_cut_off or has_main_verb else len(doc)
    end = grammar.verb_group(host)[0].i - 1
    while end > start and doc[end].pos_ == "ADV":
        end -= 1
    return end if doc[end].text == "," and end > head.i else None


def _relative(word: "Token", words: Vocabulary) -> Join | None:
    doc, start = word.doc, word.i
    if word.dep_ == "pobj" and word.head.i == start - 1:  # "many of which", "during which"
        start -= 2 if word.head.lower_ == "of" else 1
    verb = next((t for t in word.ancestors if is_verb(t) and t.i > word.i), None)
    while verb is not None and verb.dep_ == "xcomp":
        verb = verb.head
    if verb is None or start < 2 or verb.head.i >= start or not grammar.is_finite(verb):
        return None
    is_set_off = doc[start - 1].text == ","
    host = _governing_verb(verb.head)
    if (
        host is None
        or (
            not is_set_off
            and verb.dep_ != "relcl"
            and not (verb.dep_ == "ccomp" and host.pos_ == "AUX" and is_noun(word.nbor(-1)))
        )
        or word.nbor().text == ","
    ):
        return None
    if word.lower_ == "that" and (is_set_off or word.dep_ not in grammar.SUBJECTS):
        return None
    end = _extent(verb, start, host) if is_set_off or host.i < start else verb.right_edge.i + 1
    if end is None:
        return None
    join = Join("relative", doc[start : word.i + 1], verb, host, start, end, host.i > start)
    if word.lower_ == "when":
        return join if is_set_off and mentions.is_date(doc[start - 2], words) else None
    if word.lower_ == "where":
        return join
    return join._replace(about=antecedents.of_relative(join, words))


def _apposition(noun: "Token", words: Vocabulary) -> Join | None:
    doc, start = noun.doc, noun.left_edge.i
    host = _governing_verb(noun)
    if host is None or start < 2 or doc[start - 1].text != "," or not is_noun(noun):
        return None
    opener = doc[start].lower_
    is_described = opener in ("a", "an", "the") or child(noun, "poss") is not None
    is_role = noun.lower_ in words.words("people") and noun.tag_ == "NN"
    if not (is_described or is_role) or (noun.pos_ == "PROPN" and opener not in ("a", "an")):
        return None
    end = _extent(noun, start, host)
    about = antecedents.of_apposition(noun, start, host, words) if end else None
    if end is None or about is None:
        return None
    return Join("apposition", doc[start:start], noun, host, start, end, host.i > start, about)


def _second_complement(noun: "Token") -> Join | None:
    """As in "Reed is a lawyer, and the mayor of Ashby"."""
    doc, start = noun.doc, noun.left_edge.i
    host = _governing_verb(noun)
    if host is None or start < 4 or doc[start - 1].lower_ != "and":
        return None
    is_own_phrase = doc[start].lower_ in ("a", "an", "the") and child(noun, "prep") is not None
    is_listed = any(t.text == "," for t in doc[noun.head.i : start - 2]) and len(noun.conjuncts) > 1
    if not is_own_phrase or not antecedents.classifies(noun, host) or is_listed:
        return None
    end = _extent(noun, start, host)
    return (
        Join(
            "complements",
            doc[start - 1 : start],
            noun,
            host,
            start - 1,
            end,
            about=subject_of(host),
        )
        if end
        else None
    )


def _participle(verb: "Token") -> Join | None:
    doc, start = verb.doc, verb.left_edge.i
    start += doc[start].text == ","
    lead = [token for token in doc[start : verb.i] if token.lower_ not in ("having", "been")]
    host = _governing_verb(verb.head)
    if (
        host is None
        or verb.dep_ == "pcomp"
        or any(t.tag_ not in ("RB", "RBS", "RBR") for t in lead)
    ):
        return None
    subject = subject_of(grammar.first_conjunct(host))
    join = Join("participle", doc[start:start], verb, host, start, len(doc), about=subject)
    if subject is None or verb.lower_ == "having":
        return None
    if start == 0:
        end = subject.left_edge.i - 1
        is_whole = verb.head == host and end > verb.i and doc[end].text == ","
        return join._replace(end=end, fronted=True) if is_whole else None
    end = _extent(verb, start, host)
    if end is None:
        return None
    if host.i > start:
        follows_subject = antecedents.nouns_ending_at(doc, start) == [subject]
        is_set_off = doc[start - 1].text == ","
        return join._replace(end=end, fronted=True) if follows_subject and is_set_off else None
    if verb.dep_ == "advcl" and doc[start - 1].text == ",":
        return join
    if antecedents.classifies(verb.head if verb.dep_ != "advcl" else doc[start - 1], host):
        return join
    if doc[start - 1].text != ",":
        return None
    nouns = antecedents.nouns_ending_at(doc, start)
    is_classed = any(antecedents.classifies(noun, host) for noun in nouns)
    return join if is_classed and verb.lower_ in ("located", "situated") else None


def _adjective(word: "Token") -> Join | None:
    """As in "It is a small fish, native to Peru", which is a participle phrase without its "being"."""
    doc, host = word.doc, _governing_verb(word)
    nouns = antecedents.nouns_ending_at(doc, word.i)
    if host is None or not any(antecedents.classifies(noun, host) for noun in nouns):
        return None
    if any(
        noun.pos_ == "NOUN" and noun.left_edge.lower_ in ("a", "an") and noun.dep_ != "attr"
        for noun in nouns
    ):
        return None
    end = _extent(word.nbor(), word.i, host) if host.i < word.i else None
    return (
        Join("participle", doc[word.i : word.i], word, host, word.i, end, about=subject_of(host))
        if end
        else None
    )


def _absolute(verb: "Token") -> Join | None:
    """As in "The mill closed, with its staff moving to Leeds"."""
    doc, subject = verb.doc, subject_of(verb)
    if (
        subject is None
        and verb.dep_ == "acl"
        and verb.head.dep_ == "pobj"
        and verb.head.head.lower_ == "with"
    ):
        subject = verb.head
    if subject is None or (verb.tag_ != "VBG" and child(verb, "auxpass") is None):
        return None
    start = subject.left_edge.i
    has_with = doc[max(start - 2, 0) : start].text == ", with"
    is_bare = doc[start - 1].text == "," and grammar.verb_group(verb)[0].lower_ == "being"
    if start < 4 or not (has_with or is_bare) or grammar.verb_group(verb)[0].tag_ != "VBG":
        return None
    marker, host = doc[start - has_with : start], _governing_verb(verb.head)
    if host is None or host.i > start or not _extent(verb, marker.start, host):
        return None
    return Join("participle", marker, verb, host, marker.start, len(doc), stray_subject=subject)
