"""Filling a rule's rewrite with the statements of a join."""

import re
from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from discosplit.cutter.parse import verbs
from discosplit.cutter.parse.grammar import text_of
from discosplit.cutter.propose.candidates import CutCandidate
from discosplit.cutter.propose.joins import Unclear
from discosplit.cutter.rules.cutrules import slots_of
from discosplit.cutter.rules.lexicon import Sense
from discosplit.text.templates import sentences_from

if TYPE_CHECKING:
    from spacy.tokens import Doc

_NAME_LIKE = ("NOUN", "PROPN", "ADJ", "X", "INTJ")
_ENGLISH_ENDING = re.compile(r"...(?:s|ed|ing|ion|al|ic|ive|ity|ment|ar|ary|ent|ant)$")
_ADVERBIAL_SLOT = re.compile(r"\{adverbial\},? ", re.IGNORECASE)
_COMMA_AFTER_SLOT = re.compile(r"(?:(?<=adverbial\})|(?<=inverse\})),", re.IGNORECASE)


class Split(NamedTuple):
    first: str
    second: str
    adverbial: str  # that the rewrite put in to keep the relation, if any

    def __str__(self) -> str:
        return f"{self.first} {self.second}"


def wordings(candidate: CutCandidate, rewrite: str) -> Iterator[Split]:
    """With each adverbial, and with a pronoun or the noun. The first is the best."""
    slots, statements = slots_of(rewrite.lower()), candidate.statements
    clause_first = "clause" in slots and slots.index("clause") < slots.index("host")
    subjects = _subjects(candidate, clause_first) if "clause" in slots else [""]
    fixed = _fixed_slots(candidate, slots)
    first, *others = _adverbials(candidate, slots)
    offered = [
        phrase for phrase in others if phrase not in candidate.lexicon.words("never_offered")
    ]
    if first == "however" and any(token.lower_ == first for token in candidate.join.clause):
        raise Unclear("no_adverbial")
    for adverbial, subject in product([first, *offered], subjects):
        template, values = rewrite, fixed | {"adverbial": adverbial, "inverse": adverbial}
        if clause_first:
            values["clause"] = statements.clause(subject and statements.subjects.in_full())
            values["host"] = statements.host(subject, inside=". {host}" not in rewrite.lower())
        else:
            is_medial = bool(subject) and adverbial in candidate.lexicon.words("medial_adverbs")
            template = _ADVERBIAL_SLOT.sub("", rewrite) if is_medial else rewrite
            values["host"] = statements.host()
            if "clause" in slots:
                values["clause"] = statements.clause(
                    subject, adverbial * is_medial, "marker" in slots
                )
        if adverbial in candidate.lexicon.words("bare_adverbials"):
            template = _COMMA_AFTER_SLOT.sub("", template)
        sentences = sentences_from(template, values, text_of(candidate.join.doc))
        if any(_capitalises_a_name(sentence, candidate.join.doc) for sentence in sentences):
            raise Unclear("first_word_may_be_a_name")
        yield Split(*sentences, adverbial)


def _capitalises_a_name(sentence: str, doc: "Doc") -> bool:
    """A lower-case word that the dictionary lacks, such as "npm", may have to stay so."""
    first = sentence.partition(" ")[0]
    if not (first.isalpha() and first.istitle()) or first in text_of(doc):
        return False
    is_known = verbs.parts_of_speech(first.lower()) or _ENGLISH_ENDING.search(first)
    tokens = (token for token in doc if token.text == first.lower())
    return not is_known and any(token.pos_ in _NAME_LIKE for token in tokens)


def _subjects(candidate: CutCandidate, clause_first: bool) -> list[str]:
    """Whichever statement comes second names the shared noun briefly."""
    subjects = candidate.statements.subjects
    if clause_first and subjects.lean_on_host():
        raise Unclear("pronoun_would_come_first")
    if clause_first and subjects.is_missing and not subjects.is_shared:
        raise Unclear("antecedent_unclear")
    needs_noun = subjects.is_missing or (clause_first and subjects.is_shared)
    return subjects.second_mentions() if needs_noun else [""]


def _fixed_slots(candidate: CutCandidate, slots: list[str]) -> dict[str, str]:
    statements, values = candidate.statements, {}
    if "marker" in slots:
        values["marker"] = statements.marker()
    if "opening" in slots:
        values["opening"] = statements.opening()
    if "source" in slots:
        values["source"] = statements.source(also="adverbial" not in slots)
    if "be" in slots:
        values["be"] = verbs.be(verbs.tense_of(candidate.join.host), plural=False)
    if "pointer" in slots:
        values["pointer"] = statements.pointer()
    if "predicate" in slots:
        values["predicate"] = statements.predicate(plural=values.get("pointer") == "these")
    return values


def _adverbials(candidate: CutCandidate, slots: list[str]) -> list[str]:
    if "inverse" in slots:
        return _of_sense(candidate.sense and candidate.lexicon.inverse(candidate.sense))
    if "adverbial" not in slots:
        return [""]
    marker, sense = candidate.join.marker, candidate.sense
    own = marker[marker[0].pos_ == "CCONJ" :].text.lower().strip(", ")
    is_adverb = sense is not None and own in (*sense.adverbials, *sense.conjuncts)
    is_adverb = is_adverb and own not in candidate.lexicon.words("opening_only")
    return _of_sense(sense, own * is_adverb)  # as in "and eventually"


def _of_sense(sense: Sense | None, first: str = "") -> list[str]:
    found = [first, *sense.split, *sense.adverbials] if sense else []
    if not any(found):
        raise Unclear("no_adverbial")
    return list(dict.fromkeys(filter(None, found)))
