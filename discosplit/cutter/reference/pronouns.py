"""The pronoun that the text settles for a noun. It never guesses a gender."""

import re
from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar
from discosplit.cutter.parse.grammar import child
from discosplit.cutter.parse.kinds import (
    SIGNS_OF_A_PERSON,
    is_listed_in,
    is_person,
    is_personal_name,
    is_plural,
    is_shown_as_person,
    is_thing,
    may_be_surname,
    name_of,
    number_shown_by,
)
from discosplit.cutter.parse.verbs import base_of, is_among, parts_of_speech
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Token

_OWNERS = {"his": "he", "himself": "he", "her": "she", "herself": "she"}
_SPEAKERS = {"i", "me", "we", "us"}
_LIKE_A_PERSON = re.compile(r"(?:[aeo]r|ist|[ia]an|[ae]nt|ee|man|ress)$")


def pronoun_for(noun: "Token", words: Vocabulary) -> str:
    verb = noun.head if noun.dep_ in grammar.SUBJECTS else None
    if noun.lower_ in ("number", "lot", "total") and noun.left_edge.lower_ == "a":
        return "they"
    number = number_shown_by(verb) if verb is not None else ""
    if noun.conjuncts and number != "singular":
        members = {one.lower_ for one in (noun, *noun.conjuncts)}
        is_sum = any(t.lower_ == "and" for t in noun.subtree) and "you" not in members
        is_named = any(
            child(one, "appos") for one in (noun, *noun.conjuncts)
        )  # "the dean and head, Reed"
        is_one_name = number != "plural" and (
            is_named or (noun.pos_ == "PROPN" and child(noun, "det"))
        )
        return "" if is_one_name or not is_sum else "we" if members & _SPEAKERS else "they"
    # At the start, a capital leaves open whether "Rivers" is a surname.
    is_common = (
        not may_be_surname(noun) or number == "plural" or (noun.i == 0 and is_person(noun, words))
    )
    if noun.tag_ == "NNS" and number != "singular" and is_common:
        return "they"
    described = [noun]
    if verb is not None and verb.pos_ == "AUX" and (complement := child(verb, "attr")):
        is_known = noun.pos_ != "PROPN" and (
            is_person(noun, words) or is_listed_in(noun, "groups", words)
        )
        described += [] if is_known else [complement]
    for pronoun, name in () if is_thing(noun, words) else (("he", "men"), ("she", "women")):
        titles = list(name_of(noun)[:1]) if is_personal_name(noun, words) else []
        nouns = [one for one in described if one.pos_ == "NOUN"]
        if any(one.lower_ in words.words(name) for one in (*titles, *nouns)):
            return pronoun
    if verb is not None and (own := _own_pronoun(noun, verb, words)):
        return own
    if (
        number == "plural"
        or is_plural(noun)
        or noun.conjuncts
        or any(is_person(one, words) for one in described)
    ):
        return ""
    return "it" if _is_shown_as_thing(noun, described, words) else ""


def _is_shown_as_thing(noun: "Token", described: list["Token"], words: Vocabulary) -> bool:
    verb = noun.head
    if is_thing(noun, words):
        return True
    if noun.doc[noun.i + 1 : noun.i + 3].text.replace(" ", "") == "(born":
        return False
    if is_shown_as_person(noun, words):
        return False
    if noun.dep_ == "nsubjpass" and verb.lower_ in words.words("said_of_things"):
        return verb.doc[verb.i + 1 : verb.i + 2].text not in ("from", "without")  # "released from"
    is_bare_name = noun.pos_ == "PROPN" and child(noun, "det") is None
    if is_bare_name:  # a person too can be "a replacement"
        may_be_person = any(token.lower_ in SIGNS_OF_A_PERSON for token in noun.doc)
        return not may_be_person and any(is_listed_in(o, "things", words) for o in described[1:])
    return any(is_thing(one, words) for one in described)


def _own_pronoun(noun: "Token", verb: "Token", words: Vocabulary) -> str:
    """From words that can only be the subject's: "made her debut", "taught himself"."""
    if noun.pos_ != "PROPN" and not is_person(noun, words):
        return ""
    for part in (one for doer in (verb, *verb.conjuncts) for one in doer.rights):
        if part.dep_ != "dobj" or grammar.first_conjunct(part.head) != verb:
            continue
        owner = child(part, "poss")
        if part.lower_ in _OWNERS and part.lower_.endswith("self"):
            return _OWNERS[part.lower_]
        is_own = f"{base_of(part.head)} {part.lower_}" in words.words("own_doings").phrases
        if owner is not None and (is_own or owner.nbor().lower_ == "own"):
            return _OWNERS.get(owner.lower_, "")
    return _of_only_person(noun, verb, words)


def _of_only_person(name: "Token", verb: "Token", words: Vocabulary) -> str:
    """As in "Reed rose from her chair", where the sentence speaks of nobody else."""
    others = (token for token in name.doc if token not in name_of(name) and grammar.is_noun(token))
    if not is_personal_name(name, words) or any(is_person(one, words) for one in others):
        return ""
    pronouns = [token for token in name.doc if token.lower_ in (*_OWNERS, "he", "she", "him")]
    owned = [one for one in pronouns if one.dep_ == "poss" and one.head.dep_ == "pobj"]
    is_own = any(one.head.head.head in (verb, *verb.conjuncts) for one in owned)
    found = {_OWNERS.get(one.lower_) if one.dep_ == "poss" else None for one in pronouns}
    return (found.pop() or "") if is_own and len(found) == 1 else ""


def shared_subject_pronoun(noun: "Token", verbs: list["Token"], words: Vocabulary) -> str:
    """For a subject that no word list knows, from its form and from both of its verbs."""
    numbers = set(map(number_shown_by, verbs))
    if noun.lower_ in ("this", "that"):
        return "it"
    if noun.conjuncts or noun.tag_ not in ("NN", "NNP", "NNS", "NNPS"):
        return ""
    if is_plural(noun) or noun.lower_ in ("couple", "pair", "duo", "trio"):
        # A capital leaves open whether "Sanders" is a surname.
        is_many = "plural" in numbers or noun.is_lower or noun.left_edge.lower_ == "the"
        return "they" if is_many and "singular" not in numbers else ""
    if "plural" in numbers or is_person(noun, words) or is_shown_as_person(noun, words):
        return ""
    if is_listed_in(noun, "groups", words) and noun.lower_ not in ("figure", "companion"):
        return "it" if "singular" in numbers else ""
    if _sentence_may_tell_of_a_person(noun, verbs, words):
        return ""
    has_things_verb = any(is_among(verb, "verbs_of_things", words) for verb in verbs)
    is_common = noun.tag_ == "NN" and (noun.is_lower or (noun.i == 0 and noun.is_title))
    if not is_common and noun.left_edge.lower_ not in ("the", "this"):
        return "it" if has_things_verb else ""
    is_known = "NOUN" in parts_of_speech(noun.lower_) or not noun.text[1:].islower()
    return "it" if has_things_verb or (is_known and not _LIKE_A_PERSON.search(noun.lower_)) else ""


def _sentence_may_tell_of_a_person(noun: "Token", verbs: list["Token"], words: Vocabulary) -> bool:
    roles = (one for verb in verbs for one in verb.rights if one.dep_ in ("attr", "oprd"))
    return (
        noun.lower_ in words.words("may_be_people")
        or any(token.lower_ in SIGNS_OF_A_PERSON for token in noun.doc)
        or any(is_among(verb, "verbs_of_people", words) for verb in verbs)
        or any(is_person(role, words) for role in roles)
    )
