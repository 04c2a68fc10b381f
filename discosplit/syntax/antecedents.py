"""The noun that a relative clause or an apposition speaks of, if only one can be meant."""

from typing import TYPE_CHECKING

from discosplit.syntax import grammar, mentions
from discosplit.syntax.grammar import is_noun
from discosplit.syntax.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_INSIDE_PHRASE = {
    "pobj",
    "prep",
    "agent",
    "appos",
    "conj",
    "compound",
    "nummod",
    "nmod",
    "acl",
    "npadvmod",
    "amod",
    "advmod",
}


def nouns_ending_at(doc: "Doc", end: int) -> list["Token"]:
    """The nouns whose phrases end here, the nearest first."""
    before = grammar.outside_brackets(doc[:end])
    token = next((t for t in reversed(before) if not t.is_punct), None)
    nouns = []
    while token is not None and (not grammar.is_verb(token) or token.dep_ == "acl"):
        is_head = token.dep_ not in ("compound", "nmod") or token.head.i >= end
        if is_head and (is_noun(token) or token.pos_ == "PRON"):
            nouns.append(token)
        goes_up = token.dep_ in _INSIDE_PHRASE or (
            token.dep_ in ("dobj", "oprd") and token.head.dep_ == "acl"
        )
        token = token.head if goes_up else None
    return nouns


def classifies(noun: "Token", host: "Token") -> bool:
    """Whether it is the "a film" of "Tide is a film", so that what is true of it is of the subject."""
    while noun.dep_ in ("conj", "appos"):
        noun = noun.head
    subject = grammar.subject_of(host)
    return (
        (noun.dep_, noun.head, host.pos_) == ("attr", host, "AUX")
        and subject is not None
        and subject.dep_ != "expl"
        and subject.lower_ not in ("this", "that")
    )


def may_restrict(join: Join) -> bool:
    """For a clause that no comma sets off. A name needs no narrowing down, and nor does a class."""
    nouns, subject = nouns_ending_at(join.doc, join.start), join.host_subject
    if join.fronted or not nouns or subject is None:
        return True
    word, nearest = join.marker.text, nouns[0]
    is_name = nearest.tag_ == "NNP" and nearest.left_edge.lower_ not in ("a", "an")
    if word == "where":
        return not (is_name and all(noun.pos_ == "PROPN" for noun in nouns))
    if word in ("who", "which") and is_name and all(noun.pos_ == "PROPN" for noun in nouns):
        return False
    # "Tide is a 1990 film that won two prizes" only says two things of Tide.
    is_known = subject.pos_ in ("PROPN", "PRON") or subject.left_edge.lower_ == "the"
    classes = [noun for noun in nouns if noun.dep_ == "attr" and classifies(noun, join.host)]
    is_classed = any(
        noun.left_edge.lower_ in ("a", "an") and (noun.n_lefts > 1 or noun != nearest)
        for noun in classes
    )
    return not (is_known and is_classed and join.about == subject)


def of_relative(join: Join, words: Vocabulary) -> "Token | None":
    nouns = [n for n in nouns_ending_at(join.doc, join.start) if not mentions.is_date(n, words)]
    word = join.marker[-1].lower_
    if word in ("who", "whom"):
        nouns = [noun for noun in nouns if mentions.may_be_person(noun, words)]
    elif word != "whose":
        nouns = [noun for noun in nouns if not mentions.is_person(noun, words)]
    number = "plural" if len(join.marker) == 3 else mentions.number_shown_by(join.verb)
    if number and join.own_subject is None:
        nouns = [n for n in nouns if mentions.is_plural(n) == (number == "plural")]
    complements = [noun for noun in nouns if classifies(noun, join.host)]
    if complements and join.own_subject is None:
        rivals = [noun for noun in nouns if noun not in complements]
        if word == "who" and join.verb.head in complements:
            rivals = [noun for noun in rivals if mentions.is_person(noun, words)]
        elif word == "who":
            rivals = [
                noun
                for noun in rivals
                if mentions.is_person(noun, words)
                or (
                    noun.head.lower_ == "of"
                    and noun.pos_ == "PROPN"
                    and noun.n_lefts < 2
                    and grammar.child(noun, "det") is None
                )
            ]
        if not rivals or (
            word != "who"
            and (join.verb.head in complements or word == "that")
            and not any(n.pos_ == "NOUN" and n.left_edge.lower_ in ("a", "an") for n in rivals)
            and (join.verb.head in complements or all(n.pos_ == "PROPN" for n in rivals))
        ):
            return join.host_subject
    if any(noun.conjuncts for noun in nouns):
        return None
    noun = _only(nouns, words, word == "who")
    if noun is not None and classifies(noun, join.host):
        return join.host_subject
    is_remark = word == "which" and not join.fronted and number != "plural"
    return None if is_remark and _may_tell_of_all(join, noun, words) else noun


def _may_tell_of_all(join: Join, noun: "Token | None", words: Vocabulary) -> bool:
    """Whether "which" may stand for the whole host, as in ", which was odd"."""
    verb = join.verb
    if noun is None or join.own_subject is not None:
        return False
    is_concrete = noun.pos_ == "PROPN" or mentions.is_thing(noun, words) or mentions.is_plural(noun)
    is_verdict = verb.pos_ == "AUX" and grammar.child(verb, "acomp", "ccomp", "advcl") is not None
    return not is_concrete or is_verdict or verb.lower_ in words.words("said_of_events")


def _only(nouns: list["Token"], words: Vocabulary, is_person: bool) -> "Token | None":
    """A name and its description are one candidate: "her coach, Ana Reed"."""
    if len(nouns) == 2 and nouns[0].dep_ == "appos" and nouns[0].head == nouns[1]:
        names = [noun for noun in nouns if noun.pos_ == "PROPN"]
        is_titled = len(names) == 2 and mentions.is_person(nouns[0], words)
        return names[0] if len(names) == 1 or is_titled else None
    if (
        is_person
        and len(nouns) > 1
        and mentions.is_person(nouns[0], words)
        and nouns[0].pos_ == "PROPN"
    ):
        return None if any(mentions.is_person(noun, words) for noun in nouns[1:]) else nouns[0]
    return nouns[0] if len(nouns) == 1 else None


def of_apposition(noun: "Token", start: int, host: "Token", words: Vocabulary) -> "Token | None":
    doc, subject = noun.doc, grammar.subject_of(grammar.first_conjunct(host))
    if noun.lower_ in words.words("offspring") and host.lower_ == "born" and host.i < start:
        return subject
    nouns = nouns_ending_at(doc, start)
    classes = [one for one in nouns if classifies(one, host)]
    if (
        classes
        and noun.head in classes
        and mentions.is_person(noun, words) == mentions.is_person(classes[0], words)
        and not any(n.pos_ == "PROPN" for n in nouns)
        and not noun.conjuncts
    ):
        return subject
    if any(one.dep_ in ("conj", "appos") for one in nouns):
        return None
    if mentions.is_person(noun, words):
        nouns = [one for one in nouns if mentions.may_be_person(one, words)]
    else:
        nouns = [one for one in nouns if not mentions.is_person(one, words)]
    if (
        len(nouns) > 1
        and noun.head == nouns[0]
        and not any(
            n.pos_ == "PROPN" or mentions.is_person(n, words) or classifies(n, host)
            for n in nouns[1:]
        )
    ):
        nouns = nouns[:1]
    if len(nouns) != 1 or nouns[0].pos_ != "PROPN" or mentions.is_date(nouns[0], words):
        return None
    return nouns[0] if mentions.is_plural(noun) == mentions.is_plural(nouns[0]) else None
