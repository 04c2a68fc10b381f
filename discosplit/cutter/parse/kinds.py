"""What kind of thing a noun stands for: one or many, a person, a thing or a date."""

import re
from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar
from discosplit.cutter.parse.grammar import child
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SURELY, _SURELY_NOT = 0.9, 0.005
SIGNS_OF_A_PERSON = {"he", "she", "him", "his", "her", "himself", "herself", "who", "whom", "born"}
_INITIALS = re.compile(r"(?:[A-Z]\.?){2,3}")
_LOCATING = {"in", "at", "near", "into", "across", "throughout", "outside", "inside"}
_ABSTRACT_ENDINGS = ("tion", "sion", "ment", "ness", "ism", "ship", "ology", "ure", "ance")


def is_plural(noun: "Token") -> bool:
    is_list = any(one.dep_ == "cc" and one.lower_ == "and" for one in noun.rights)
    is_listed = noun.lower_ in ("we", "they", "you", "these", "those", "many", "several", "both")
    return is_list or is_listed or noun.tag_ in ("NNS", "NNPS")


def number_shown_by(verb: "Token") -> str:
    first = grammar.verb_group(verb)[0]
    if first.tag_ == "VBZ" or first.lower_ == "was":
        return "singular"
    return "plural" if first.tag_ == "VBP" or first.lower_ == "were" else ""


def is_date(noun: "Token", words: Vocabulary) -> bool:
    return noun.lower_ in words.words("dates") or noun.like_num


def is_listed_in(noun: "Token", name: str, words: Vocabulary) -> bool:
    listed = words.words(name)
    return noun.lower_ in listed or (noun.tag_ == "NNS" and noun.lower_[:-1] in listed)


def name_of(noun: "Token") -> "Span":
    """The words of a name, up to its head."""
    doc, start = noun.doc, noun.i
    while start > noun.left_edge.i and doc[start - 1].dep_ in ("compound", "nmod", "punct"):
        if doc[start - 1].is_punct and doc[start - 1].text != "-":
            break
        start -= 1
    return doc[start : noun.i + 1]


def _chance_of_person(name: "Token") -> float:
    """By the reparser, which has seen the name's spelling and its sentence."""
    certainty = name.doc.user_data.get("certainty")
    return 0.5 if certainty is None else float(certainty.person[name.i])


def may_be_surname(noun: "Token") -> bool:
    return not noun.is_lower and _chance_of_person(noun) > _SURELY_NOT


def is_impersonal_name(noun: "Token", words: Vocabulary) -> bool:
    """As that of a town, a firm or a gene."""
    if noun.tag_ != "NNP" or is_listed_in(noun, "people", words) or is_shown_as_person(noun, words):
        return False
    name = name_of(noun)
    has_sign = _INITIALS.fullmatch(noun.text) or any(
        t.lower_ in SIGNS_OF_A_PERSON for t in noun.doc
    )
    # Alone, a rare surname looks like any other name, and so does the role in "the Buyer".
    if len(name) == 1 and (noun.is_title if child(noun, "det") else has_sign):
        return False
    return max(map(_chance_of_person, name)) < _SURELY_NOT


def is_personal_name(noun: "Token", words: Vocabulary) -> bool:
    if noun.pos_ != "PROPN" or noun.lower_ in words.words("landmarks") or child(noun, "det"):
        return False
    if _chance_of_person(noun) > _SURELY:
        return True
    signs = (words.words(name) for name in ("first_names", "roles", "men", "women"))
    before = [token.lower_ for token in name_of(noun)[:-1]]
    return any(word in listed for listed in signs for word in before)


def is_shown_as_person(noun: "Token", words: Vocabulary) -> bool:
    """By what its sentence says of it: "Ilkay Demir is a painter", "was born", ", who"."""
    if noun.pos_ != "PROPN" or noun.lower_ in words.words("landmarks") or child(noun, "det"):
        return False
    descriptions = [one for one in noun.children if one.dep_ == "appos" or one.is_lower]
    if noun.dep_ in grammar.SUBJECTS:
        descriptions += [one for one in noun.head.rights if one.dep_ == "attr"]
        if noun.head.lower_ == "born":
            return True
    is_singular = noun.tag_ == "NNP" and not noun.is_upper
    return (is_singular and noun.doc[noun.i + 1 : noun.i + 3].text == ", who") or any(
        one.tag_ == "NN" and is_listed_in(one, "people", words) for one in descriptions
    )


def is_person(noun: "Token", words: Vocabulary) -> bool:
    return (
        is_listed_in(noun, "people", words)
        or is_personal_name(noun, words)
        or noun.lower_ in ("he", "she", "i", "we", "you", "him", "her")
    )


def is_animate(noun: "Token", words: Vocabulary) -> bool:
    return is_person(noun, words) or is_listed_in(noun, "bodies", words) or noun.lower_ == "they"


def is_thing(noun: "Token", words: Vocabulary) -> bool:
    if noun.pos_ != "PROPN":
        is_abstract = noun.tag_ == "NN" and noun.lower_.endswith(_ABSTRACT_ENDINGS)
        return is_listed_in(noun, "things", words) or (
            is_abstract and not is_listed_in(noun, "groups", words)
        )
    if is_impersonal_name(noun, words):
        return True
    if child(noun, "det") is not None:
        return noun.lower_ in words.words("things")
    return noun.lower_ in words.words("institutions") and len(name_of(noun)) > 1


def may_be_person(noun: "Token", words: Vocabulary) -> bool:
    is_place = noun.dep_ == "pobj" and noun.head.lower_ in _LOCATING
    return is_person(noun, words) or not (is_place or is_thing(noun, words))


def may_be(noun: "Token", pronoun: str, words: Vocabulary) -> bool:
    """Whether the pronoun could stand for the noun."""
    if pronoun == "they" or is_plural(noun):
        return (pronoun == "they") == is_plural(noun)
    if is_date(noun, words):
        return False
    if pronoun == "it":
        return not is_person(noun, words)
    return is_person(noun, words) or (noun.pos_ == "PROPN" and may_be_person(noun, words))
