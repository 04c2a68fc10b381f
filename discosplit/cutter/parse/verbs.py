"""A verb's forms, its class and its tense."""

from functools import lru_cache
from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar
from discosplit.cutter.propose.joins import Unclear
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Token


@lru_cache(20_000)
def _base(word: str) -> str:
    import lemminflect  # late, since it imports spaCy

    return next(iter(lemminflect.getAllLemmas(word, "VERB").get("VERB", ())), word)


@lru_cache(20_000)
def _forms(base: str, tag: str) -> tuple[str, ...]:
    """None for a word that the dictionary lacks."""
    import lemminflect

    return tuple(lemminflect.getInflection(base, tag, inflect_oov=False))


@lru_cache(20_000)
def parts_of_speech(word: str) -> frozenset[str]:
    """As the dictionary has them. It knows nouns, verbs, adjectives and adverbs."""
    import lemminflect

    return frozenset(lemminflect.getAllLemmas(word))


def base_of(verb: "Token") -> str:
    return _base(verb.lower_)


def is_among(verb: "Token", name: str, words: Vocabulary) -> bool:
    return _base(verb.lower_) in words.words(name)


def can_be(verb: "Token", tag: str) -> bool:
    word = verb.lower_
    return word in _forms(base_of(verb), tag) or (tag in ("VBD", "VBN") and word.endswith("ed"))


def has_tense(verb: "Token") -> bool:
    first = grammar.verb_group(verb)[0]
    if first == verb and grammar.child(verb, "agent") is not None:
        return False
    return grammar.is_tensed(first) or (first.tag_ == "VBN" and can_be(first, "VBD"))


def inflected(verb: "Token", tag: str) -> str:
    if not (forms := _forms(base_of(verb), tag)):
        raise Unclear("tense_unclear")
    stem = verb.lower_.removesuffix("ing")  # "travelling" keeps its spelling
    return f"{stem}ed" if forms[0] == f"{stem[:-1]}ed" and stem.endswith("ll") else forms[0]


def group_of(verb: "Token") -> list["Token"]:
    """With the auxiliaries that it shares with an earlier verb."""
    own = grammar.verb_group(verb)
    shares = len(own) == 1 and verb.tag_ in ("VB", "VBG", "VBN")
    return [*grammar.verb_group(grammar.first_conjunct(verb))[:-1], verb] if shares else own


def tense_of(verb: "Token") -> str:
    """`past`, `present`, `perfect` or `modal`. A participle has that of the verb above it."""
    if grammar.subject_of(grammar.first_conjunct(verb)) is None:
        verb = grammar.tensed_verb_over(verb)
    first = group_of(verb)[0]
    if first.tag_ == "MD":
        return "modal"
    if first.tag_ in ("VBZ", "VBP") and first != verb and base_of(first) == "have":
        return "perfect"
    return "past" if first.tag_ in ("VBD", "VBN") else "present"


def be(tense: str, plural: bool, subject: "Token | None" = None) -> str:
    if tense == "past":
        return "were" if plural else "was"
    if subject is not None and subject.lower_ == "i":
        return "am"
    return "are" if plural else "is"
