"""Joins at a relative clause."""

from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar, kinds
from discosplit.cutter.propose.joins import Join, end_of_aside, governing_verb
from discosplit.cutter.reference import antecedents
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Token

WORDS = {"who", "which", "whose", "whom", "where", "when", "that"}


def relative_at(word: "Token", words: Vocabulary) -> Join | None:
    doc, start = word.doc, word.i
    if word.dep_ == "pobj" and word.head.i == start - 1:  # "many of which", "during which"
        start -= 2 if word.head.lower_ == "of" else 1
    verb = _verb_of(word)
    if verb is None or start < 2 or verb.head.i >= start or word.nbor().text == ",":
        return None
    host, is_set_off = governing_verb(verb.head), doc[start - 1].text == ","
    if host is None or not (is_set_off or _hangs_on_noun(verb, word, host)):
        return None
    if word.lower_ == "that" and (is_set_off or word.dep_ not in grammar.SUBJECTS):
        return None
    if word.lower_ == "whose" and (own := grammar.subject_of(verb)) and own.pos_ == "PRON":
        return None
    is_dated = kinds.is_date(grammar.word_before(doc, start), words)
    is_dated = is_dated and not doc[start - 2].is_currency
    if (word.lower_ == "when" and not is_dated) or (
        word.lower_ == "where" and is_dated and not doc[start - 2].is_digit
    ):
        return None
    interrupts = host.i > start
    end = (
        verb.right_edge.i + 1 if interrupts and not is_set_off else end_of_aside(verb, start, host)
    )
    if end is None:
        return None
    edge = verb.right_edge.i + (verb.right_edge.text != ",")
    is_closed = doc[edge : edge + 1].text == "," and grammar.word_after(doc[edge]) in ("and", "but")
    if is_set_off and is_closed and start == word.i and word.lower_ in ("who", "which", "whose"):
        end = min(end, edge)  # "He met Reed, who had left, and asked her why"
    join = Join("relative", doc[start : word.i + 1], verb, host, start, end, interrupts)
    if word.lower_ in ("where", "when"):
        return join
    about, nearest = antecedents.of_relative(join, words), grammar.word_before(doc, start)
    # In "its faith in Anil, who", the parse may pass over the person.
    is_doubtful = word.lower_ in ("who", "whom") and nearest.pos_ == "PROPN"
    if is_doubtful and about is not None and about.tag_ == "NN":
        about = about if kinds.is_person(about, words) else None
    return join._replace(about=about)


def _verb_of(word: "Token") -> "Token | None":
    verb = next((t for t in word.ancestors if grammar.is_verb(t) and t.i > word.i), None)
    while verb is not None and verb.dep_ == "xcomp":
        verb = verb.head
    return verb if verb is not None and grammar.is_finite(verb) else None


def _hangs_on_noun(verb: "Token", word: "Token", host: "Token") -> bool:
    if verb.dep_ == "relcl" or word.lower_ == "when":
        return True
    return verb.dep_ == "ccomp" and host.pos_ == "AUX" and grammar.is_noun(word.nbor(-1))
