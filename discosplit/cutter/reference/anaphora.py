"""What a second statement's subject refers to in the first, if only one thing can be meant."""

from collections.abc import Iterable, Set
from typing import TYPE_CHECKING, NamedTuple

from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.parse.grammar import child, text_of
from discosplit.cutter.reference import mentions
from discosplit.text.sentences import is_open
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_FORMS = {
    "he": ("he", "his", "him"),
    "she": ("she", "her"),
    "it": ("it", "its"),
    "they": ("they", "their", "them"),
}
_PRONOUN_OF = {form: pronoun for pronoun, forms in _FORMS.items() for form in forms}
_BEFORE_PLACES = {"in", "at", "near", "to", "from", "of", "across"}
_LONGEST_NAME = 3


class Statement(NamedTuple):
    words: "Span"
    subject: "Token"


class Anaphor(NamedTuple):
    word: "Token"
    replacement: str
    is_pronoun: bool  # or else a surname


def people_in(docs: Iterable["Doc"], words: Vocabulary) -> set[str]:
    """The names that a text shows to be people's, as "Mr Reed" does for "Reed"."""
    return {
        token.text
        for doc in docs
        for token in doc
        if token.tag_ == "NNP"
        and token.dep_ != "compound"
        and (kinds.is_personal_name(token, words) or kinds.is_shown_as_person(token, words))
    }


def anaphor_of(
    first: Statement, second: Statement, people: Set[str], words: Vocabulary
) -> Anaphor | None:
    word = second.subject.left_edge
    is_quoted = any(is_open(text_of(one.words.doc[: one.subject.i + 1])) for one in (first, second))
    if is_quoted or not word.whitespace_ or second.subject.conjuncts:
        return None
    if word.lower_ not in _PRONOUN_OF:
        return _full_name(first.words, second.subject, words)
    noun = _antecedent(first, second, people, words)
    if noun is None or not (name := _named_again(noun, first.words.end, words)):
        return None
    if word != second.subject:
        name += "'" if noun.tag_.endswith("S") and name.endswith("s") else "'s"
    return Anaphor(word, name, is_pronoun=True)


def _named_again(noun: "Token", limit: int, words: Vocabulary) -> str:
    phrase = mentions.phrase_of(noun, limit)
    if noun.pos_ != "PROPN" and child(noun, "appos") is not None:
        return ""  # the name beside it would be the natural choice
    if noun.tag_ == "NNS" and phrase[0].tag_ == "JJ" and phrase.end == noun.i + 1:
        return mentions.inside_sentence(phrase, words) or ""  # "young voters", not "the voters"
    return mentions.mention_of(noun, limit, words).noun


def _full_name(first: "Span", surname: "Token", words: Vocabulary) -> Anaphor | None:
    twins = [token for token in first if token.text == surname.text]
    if surname.pos_ != "PROPN" or surname.n_lefts or len(twins) != 1:
        return None
    name = kinds.name_of(twins[0])
    given = (token.i for token in name[:-1] if token.lower_ in words.words("first_names"))
    name = name.doc[next(given, name.start) : name.end]  # without "Special Agent"
    is_person = name[0].lower_ in words.words("first_names") or kinds.is_shown_as_person(
        twins[0], words
    )
    if not is_person or twins[0].dep_ == "compound" or not 1 < len(name) <= _LONGEST_NAME:
        return None
    return Anaphor(surname, text_of(name), is_pronoun=False)


def _antecedent(
    first: Statement, second: Statement, people: Set[str], words: Vocabulary
) -> "Token | None":
    """Only the first statement's subject is ever taken, since others are too often wrong."""
    word, noun = second.subject.left_edge, first.subject
    pronoun, verb = _PRONOUN_OF[word.lower_], second.subject.head
    if not grammar.is_noun(noun) or not _suits(noun, pronoun, verb, people, words):
        return None
    opening = noun.doc[first.words.start : noun.i].text.rpartition(",")[2]
    if words.words("subordinators").occur_in(opening):
        return None  # it is the subject of an opening clause
    if word.lower_ == "it" and _may_be_the_event(verb, words):
        return None
    lead = second.words.doc[second.words.start : word.i]
    for token in (*first.words, *lead):
        is_own = token.doc is noun.doc and token.i > noun.i and token.tag_ == "PRP$"
        if token.lower_ in _FORMS[pronoun] and not is_own:
            return None
        is_candidate = grammar.is_noun(token) and token.dep_ not in ("compound", "nmod", "amod")
        if is_candidate and not _is_same(token, noun) and _is_rival(token, pronoun, people, words):
            return None
    return noun


def _suits(noun: "Token", pronoun: str, verb: "Token", people: Set[str], words: Vocabulary) -> bool:
    settled = mentions.mention_of(noun, noun.i + 1, words).pronoun
    is_vague = noun.lower_ in words.words("relational_nouns") or any(
        token.lower_ in words.words("quantifiers") for token in noun.lefts
    )
    if is_vague or (settled and settled != pronoun) or not kinds.may_be(noun, pronoun, words):
        return False
    if pronoun == "they":
        thinks = verbs.is_among(verb, "attitude_verbs", words)
        return not thinks or noun.pos_ == "PROPN" or kinds.is_person(noun, words)
    if pronoun == "it":
        return noun.text not in people and (settled == "it" or noun.lower_ in words.words("groups"))
    is_one = kinds.number_shown_by(noun.head) != "plural" and noun.lower_ != "police"
    # In a text that has named nobody else, "he" shows that a name is a person's.
    later = {token.text for token in verb.doc[verb.i :]}
    is_only_name = people <= later and noun.tag_ == "NNP" and child(noun, "det") is None
    return is_one and (noun.text in people or is_only_name or kinds.is_person(noun, words))


def _may_be_the_event(verb: "Token", words: Vocabulary) -> bool:
    """As in "It was a shock", "It came a day later" or "It is thought that"."""
    is_empty = child(verb, "ccomp") is not None and not verbs.is_among(
        verb, "speaking_verbs", words
    )
    is_reported = child(verb, "auxpass") is not None and child(verb, "ccomp") is not None
    listed = ("placing_verbs", "consequence_verbs", "factive_verbs")
    is_listed = any(verbs.is_among(verb, name, words) for name in listed)
    is_listed = is_listed or verbs.base_of(verb) == "take"
    return verb.pos_ == "AUX" or is_empty or is_reported or is_listed


def _is_same(token: "Token", noun: "Token") -> bool:
    """The noun, a part of its list, or what an apposition or "is" says that it is."""
    if token.doc is not noun.doc:
        return False
    own_verbs = noun.head, *(one for one in noun.head.conjuncts if not grammar.subject_of(one))
    is_complement = token.dep_ == "attr" and token.head in own_verbs
    describes = is_complement or (token.dep_, token.head) == ("appos", noun)
    return token == noun or describes or token in noun.conjuncts


def _is_rival(noun: "Token", pronoun: str, people: Set[str], words: Vocabulary) -> bool:
    if kinds.is_date(noun, words) or not kinds.may_be(noun, pronoun, words):
        return False
    if noun.pos_ != "PROPN" or pronoun == "they":
        return True
    is_person = noun.text in people or kinds.is_person(noun, words)
    is_place = noun.dep_ == "pobj" and noun.head.lower_ in _BEFORE_PLACES and not is_person
    if pronoun == "it":
        return not (is_person or is_place)
    return is_person or not (is_place or child(noun, "det"))
