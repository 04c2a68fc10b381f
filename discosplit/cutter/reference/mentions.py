"""Speaking of a noun phrase again: by a pronoun that the text settles, or by repeating it."""

import re
from typing import TYPE_CHECKING, NamedTuple

from discosplit.cutter.parse import grammar
from discosplit.cutter.parse.grammar import child
from discosplit.cutter.parse.kinds import (
    is_listed_in,
    is_person,
    is_personal_name,
    is_shown_as_person,
    is_thing,
    name_of,
    number_shown_by,
)
from discosplit.cutter.reference.pronouns import pronoun_for
from discosplit.text.casing import mid_sentence
from discosplit.text.sentences import is_balanced
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

PERSONAL = {"i", "you", "he", "she", "it", "we", "they"}
_AS_SUBJECT = {"me": "I", "i": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
_CLOSED_CLASSES = {"DET", "PRON", "ADP", "ADV", "SCONJ", "CCONJ", "AUX", "PART"}
_QUOTES = {'"', "“", "”", "'", "‘", "’"}
_SOME = {"some", "several", "many", "other", "few", "most"}
_NUMERAL = re.compile("[IVX]+")
_LONGEST_REPEAT = 7  # tokens


class Mention(NamedTuple):
    noun: str  # empty if it cannot be repeated briefly
    pronoun: str  # empty unless the text settles it


def inside_sentence(span: "Span", words: Vocabulary, context: str = "") -> str | None:
    """The text as it reads after other words, or None if its first word's case is in doubt."""
    doc, text, word = span.doc, grammar.text_of(span), span[0]
    if span.start:
        return text
    common, context = words.words("common_words"), context or grammar.text_of(doc)
    titled_next = len(doc) > 1 and doc[1].text[:1].isupper()
    bare_subject = word.tag_ == "NN" and word.dep_ in grammar.SUBJECTS  # "Target cut its prices"
    if (word.pos_ == "PROPN" or bare_subject) and (titled_next or word.lower_ not in common):
        # A lower-case twin, as in "Turkey ... the price of turkey", proves nothing either way.
        has_twin = mid_sentence(text, context, ()) not in (text, None)
        return None if has_twin or bare_subject else text
    if word.pos_ in _CLOSED_CLASSES or (word.tag_ == "NNS" and not titled_next):
        is_known = word.lower_ in common or word.lower_[:-1] in words.words("common_nouns")
        return mid_sentence(text, context, [word.lower_] if word.pos_ != "NOUN" or is_known else ())
    cased = mid_sentence(text, context, common)
    return None if cased == text and titled_next and word.is_title else cased


def _tells_when(part: "Token") -> bool:
    """The parser hangs "a day later" or "on Friday" on a name, though they belong to its verb."""
    if part.dep_ == "prep" and part.lower_ == "on":
        return any(one.is_title and one.lower_.endswith("day") for one in part.rights)
    return part.dep_ == "advmod" and part.lower_ in ("later", "earlier")


def phrase_of(noun: "Token", limit: int) -> "Span":
    """Its words before `limit`, and before whatever a comma or a bracket sets off after it."""
    doc, start = noun.doc, noun.left_edge.i
    end = min(noun.right_edge.i + 1, limit)
    if not noun.conjuncts:
        asides = (t.i for t in doc[noun.i : end] if grammar.is_break(t) or t.text in ("(", "["))
        end = next(asides, end)
    if noun.pos_ == "PROPN" and noun.dep_ in grammar.SUBJECTS:
        times = list(filter(_tells_when, noun.children))
        start = max([start, *(one.right_edge.i + 1 for one in times if one.i < noun.i)])
        end = min([end, *(one.left_edge.i for one in times if one.i > noun.i)])
    while start < noun.i and doc[start].is_punct and doc[start].text not in _QUOTES:
        start += 1
    while end > noun.i + 1 and grammar.is_break(doc[end - 1]):
        end -= 1
    opened = start and doc[start - 1].text in _QUOTES and not doc[start - 1].whitespace_
    closed = end < limit and doc[end].text in _QUOTES and not doc[end - 1].whitespace_
    return doc[start - bool(opened) : end + bool(closed)]


def mention_of(noun: "Token", limit: int, words: Vocabulary) -> Mention:
    is_initials = noun.is_upper and (len(noun) > 1 or noun.n_lefts > 0)  # "US", "Charles I"
    if not is_initials and (noun.lower_ in PERSONAL or noun.lower_ in _AS_SUBJECT):
        if not noun.conjuncts:
            pronoun = _AS_SUBJECT.get(noun.lower_, noun.lower_)
            return Mention(pronoun, pronoun)
    elif noun.lower_ in ("this", "that", "these", "those") and noun.n_rights == 0:
        return Mention(noun.lower_, noun.lower_)
    return Mention(_repeated(noun, phrase_of(noun, limit), words), pronoun_for(noun, words))


def _repeated(noun: "Token", phrase: "Span", words: Vocabulary) -> str:
    if not phrase or _NUMERAL.fullmatch(noun.text):
        return ""  # the end of a name, as in "type IV"
    if " et al" in noun.doc[phrase.start : phrase.end + 2].text or noun.lower_ in ("al", "al."):
        return ""  # the parse cuts a citation anywhere
    name = child(noun, "appos")
    is_one = name is not None and noun.tag_ == "NN" and not name.conjuncts
    if is_one and name and name.i < phrase.end and is_personal_name(name, words):
        return _surname(name, words)  # "chief of staff Tom Reyes"
    before = noun.doc[max(phrase.start - 1, 0)]
    if phrase[0].text == "-" or (before.text in ("-", ".") and not before.whitespace_):
        return ""  # the parse has cut a word in two
    if len(phrase) == 1 and _is_lone_subject(noun, words):
        return inside_sentence(phrase, words) or phrase.text
    if not grammar.is_noun(noun) or _is_only_a_part(noun, phrase):
        return ""
    is_named = is_personal_name(noun, words) or is_shown_as_person(noun, words)
    kind = child(noun.head, "attr") if noun.dep_ in grammar.SUBJECTS else None
    if is_named and not noun.conjuncts and not (kind is not None and is_thing(kind, words)):
        return _surname(noun, words)
    is_plain = not any(grammar.is_verb(token) for token in noun.doc[noun.i : phrase.end])
    is_long = len(phrase) > (
        2 if phrase[0].lower_ == "the" and noun.dep_ in grammar.SUBJECTS else 4
    )
    is_unwieldy = is_long or not is_plain or _is_indefinite(phrase, noun)
    if is_unwieldy and _can_shorten(noun, words):
        cased = inside_sentence(_core(noun, words), words)
        return f"the {cased}" if cased else ""
    return _in_full(noun, phrase, is_plain, words)


def _is_lone_subject(noun: "Token", words: Vocabulary) -> bool:
    return (
        noun.text[0].isupper()
        and noun.dep_ in grammar.SUBJECTS
        and (noun.tag_ != "NNS" or number_shown_by(noun.head) == "singular")
        and noun.pos_ not in ("PRON", "NUM", "DET")
        and noun.lower_ not in words.words("determiners")
    )


def _is_only_a_part(noun: "Token", phrase: "Span") -> bool:
    """The parse has cut a word or a name in two, or taken its determiner for something else."""
    if grammar.word_after(noun) == "-" and not noun.whitespace_:
        return True
    doc = noun.doc
    before, after = doc[max(phrase.start - 1, 0) : phrase.start], doc[phrase.end : phrase.end + 1]
    if not noun.is_lower:
        return any(t.text[0].isupper() for t in (*before, *after) if t.i or t.pos_ == "PROPN")
    is_determiner = before.text.lower() in ("that", "this", "a", "an", "the")
    return is_determiner and phrase[0].is_lower and phrase.start == 1


def _can_shorten(noun: "Token", words: Vocabulary) -> bool:
    has_twin = sum(token.lower_ == noun.lower_ for token in noun.doc) > 1
    needs_more = is_listed_in(noun, "relational_nouns", words) or child(noun, "poss") is not None
    is_measure = child(noun, "nummod") and grammar.word_after(noun) == "of"  # "five litres of oil"
    return noun.is_lower and not (has_twin or noun.conjuncts or needs_more or is_measure)


def _core(noun: "Token", words: Vocabulary) -> "Span":
    doc, name = noun.doc, name_of(noun)
    is_compound = len(name) == 2 and name[0].is_lower and not name[0].n_lefts
    is_hyphenated = noun.i > 0 and doc[noun.i - 1].text == "-"  # "film-maker"
    if is_hyphenated or (is_compound and not is_person(noun, words)):
        return name
    return doc[noun.i : noun.i + 1]


def _in_full(noun: "Token", phrase: "Span", is_plain: bool, words: Vocabulary) -> str:
    """Less a name's office, epithet or clause. `is_plain` if no verb follows the noun."""
    doc = noun.doc
    if noun.pos_ == "PROPN" and not noun.conjuncts and not child(noun, "det", "poss"):
        own = _without_office(noun)
        phrase = doc[own.start : phrase.end] if len(own) < len(name_of(noun)) else phrase
    is_epithet = phrase[0].dep_ == "amod" and phrase[0].tag_ == "VBN" and phrase[0].head == noun
    if noun.tag_ == "NNP" and is_epithet and phrase[0].whitespace_:
        phrase = phrase[1:]  # "Unseeded Norway"
    if noun.pos_ == "PROPN" and not is_plain and not noun.conjuncts:
        phrase = doc[phrase.start : noun.i + 1]
        is_plain = noun.nbor().is_lower and noun.nbor().lower_ != "of"
    if len(phrase) > _LONGEST_REPEAT + 3 * (noun.pos_ == "PROPN") or not is_plain:
        return ""
    if phrase[-1].pos_ == "CCONJ" or any(one.i >= phrase.end for one in phrase[-1].conjuncts):
        return ""  # it ends inside a list
    is_amount = phrase[0].lower_ == "a" and noun.lower_ in ("number", "lot")
    if not is_balanced(phrase.text) or is_amount or phrase[0].pos_ == "ADP":
        return ""
    if phrase[0].lower_ in ("a", "an") and len(phrase) > 1:
        if phrase.start and phrase[0].is_title:
            return phrase.text  # it belongs to a title
        is_passing = noun.pos_ == "PROPN" and len(name_of(noun)) > 1 and phrase[1].is_lower
        return "" if is_passing else f"the {phrase[1:].text}"  # "a tired Ilkay Demir"
    if _is_indefinite(phrase, noun):
        return ""
    return inside_sentence(phrase, words) or phrase.text


def _is_indefinite(phrase: "Span", noun: "Token") -> bool:
    """Said twice, "some ships" might be other ships."""
    first = phrase[0]
    if noun.pos_ == "PROPN":
        return noun.tag_ == "NNPS" and (first.like_num or first.lower_ in _SOME)
    if first.lower_ in ("the", "this", "that", "these", "those"):
        return False
    if child(noun, "poss") is not None:
        return False
    is_mass_subject = noun.tag_ == "NN" and noun.dep_ in grammar.SUBJECTS
    return first.pos_ in ("DET", "NUM") or first.lower_ == "another" or not is_mass_subject


def _without_office(noun: "Token") -> "Span":
    """The "Tom Reyes" of "Leeds goalkeeper Tom Reyes"."""
    name = name_of(noun)
    offices = [t.i for t in name[:-1] if t.is_lower and t.pos_ == "NOUN" and t.whitespace_]
    return noun.doc[offices[-1] + 1 : name.end] if offices else name


def _surname(noun: "Token", words: Vocabulary) -> str:
    doc, name, start = noun.doc, _without_office(noun), noun.i
    while start > name.start and (
        "-" in (doc[start - 1].text, doc[start].text)
        or doc[start - 1].lower_ in words.words("particles")
    ):
        start -= 1
    has_first_name = any(token.lower_ in words.words("first_names") for token in name[:-1])
    has_namesake = sum(token.text == noun.text for token in doc) > 1
    is_royal = name[0].lower_ in words.words("men") or name[0].lower_ in words.words("women")
    roles = [token.i for token in name[:-1] if token.lower_ in words.words("roles")]
    given = doc[roles[-1] + 1 if roles else name.start]
    # Of three names, the surname may be the last two.
    is_shown = is_personal_name(noun, words) or is_shown_as_person(noun, words)
    is_given = len(given) > 2 and given.lower_ not in words.words("family_names_first")
    is_given = is_given and len(noun) > 2 and noun.tag_ == "NNP"
    has_initial = len(doc[start - 1].text.rstrip(".")) == 1 and start > name.start
    has_first_name = (
        has_first_name or has_initial or (is_shown and is_given and given.i == start - 1)
    )
    has_namesake = has_namesake or noun.text.rstrip(".") in ("Jr", "Sr")
    if has_namesake or is_royal or noun.is_upper or not has_first_name:
        is_former = roles and any(token.lower_ == "former" for token in noun.subtree)
        return doc[roles[-1] + 1 : name.end].text if is_former else name.text
    return doc[start : noun.i + 1].text
