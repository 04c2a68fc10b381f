"""The joins of a parsed sentence, each with what the lexicon says of its marker."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from discosplit.cutter.conditions import Facts
from discosplit.cutter.parse import grammar, model
from discosplit.cutter.propose import finding
from discosplit.cutter.propose.joins import Join
from discosplit.cutter.reword.statements import Statements
from discosplit.cutter.rules.cutrules import CutRule
from discosplit.cutter.rules.lexicon import Connective, Lexicon, Reading, Sense
from discosplit.text.sentences import words_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_ADDING = ("while", "whilst")  # with no sense, these still join two statements
_SURE_SIGN = re.compile(r";| but |, (?:and|so|which|who) ")  # even if spaCy finds no join
_SIGN_OF_JOIN = re.compile(
    r"[,;:–—]|--|\(born | (?:and|as|who|which|where|(?:is|was) an?|in order to) "
    r"| an? .* that |\b(?:was|were|[Ww]e) .* to "
)


class CutCandidate:
    def __init__(self, join: Join, listed: Connective | None, lexicon: Lexicon) -> None:
        self.join, self.lexicon, self.listed = join, lexicon, listed
        self.facts = Facts(join, lexicon)
        self.connective = listed.phrase if listed else grammar.text_of(join.marker).lower()

    def __str__(self) -> str:
        return repr(self.join.doc[self.join.start : self.join.marker.end + 2].text)

    @cached_property
    def sense(self) -> Sense | None:
        if self.listed is None:
            return None
        reading = next(filter(self._is_read_by, self.lexicon.readings), None)
        return self.lexicon.senses.get(reading.sense) if reading else self.listed.sense

    def _is_read_by(self, reading: Reading) -> bool:
        if reading.markers and self.connective not in reading.markers:
            return False
        if not self.facts.all(reading.when) or self.facts.any(reading.unless):
            return False
        if not reading.sentence_has:
            return True
        words = f" {' '.join(token.lower_ for token in self.join.doc)} "
        return any(f" {phrase} " in words for phrase in reading.sentence_has)

    @cached_property
    def statements(self) -> Statements:
        return Statements(self.join, self.lexicon)

    @cached_property
    def imbalance(self) -> float:
        """From 0, for two statements of one length, to 1."""
        return abs(1 - 2 * (self.join.end - self.join.start) / len(self.join.doc))

    def fits(self, rule: CutRule) -> bool:
        if self.join.construction not in rule.joins:
            return False
        if rule.connectives is not None and (self.connective or "none") not in rule.connectives:
            return False
        relations = {str(self.sense.relation), "marked"} if self.sense else {"none"}
        is_related = rule.relations is None or not relations.isdisjoint(rule.relations)
        return is_related and self.facts.all(rule.holds)

    def is_under(self, guard: str) -> bool:
        return any(map(self.facts.all, self.lexicon.guards[guard]))

    def obstacle(self, rule: CutRule) -> str:
        return " and ".join(next(filter(self.facts.all, rule.unless), ()))


def may_have_joins(sentence: str, lexicon: Lexicon) -> bool:
    """By its words alone, which spares parsing the others."""
    return bool(_SIGN_OF_JOIN.search(sentence) or lexicon.connective_pattern.search(sentence))


def parse_for_cuts(sentences: Sequence[str], lexicon: Lexicon) -> list["Doc"]:
    """The reparser is slow, so it is spared the sentences in which nothing suggests a cut."""
    rules = [rule for rule in lexicon.rules if rule.rewrites]

    def may_be_cut(doc: "Doc") -> bool:
        return bool(_SURE_SIGN.search(grammar.text_of(doc))) or any(
            any(map(candidate.fits, rules)) for candidate in candidates_in(doc, lexicon)
        )

    return model.parse(sentences, lexicon.model, may_be_cut)


def candidates_in(doc: "Doc", lexicon: Lexicon) -> list[CutCandidate]:
    marked = [p for p in marked_candidates(doc, lexicon) if p.sense or p.connective not in _ADDING]
    taken = {
        i
        for candidate in marked
        for i in range(candidate.join.start, candidate.join.marker.end + 1)
    }
    unmarked = [
        CutCandidate(join, None, lexicon)
        for join in finding.unmarked_joins(doc, lexicon)
        if join.start not in taken or join.construction in ("relative", "participle")
    ]
    return [candidate for candidate in marked if candidate.sense] + unmarked


def marked_candidates(doc: "Doc", lexicon: Lexicon) -> Iterator[CutCandidate]:
    text = grammar.text_of(doc)
    for found in lexicon.connective_pattern.finditer(text):
        marker = doc.char_span(*found.span())
        in_title = found[0][:2].istitle() and words_of(text[: found.start()])
        if marker is None or in_title:
            continue
        if found[0] == "so that" and marker[-1].dep_ == "nsubj":
            marker = marker[:1]
        for connective in lexicon.connectives.get(marker.text.lower(), ()):
            if join := finding.at_marker(_without_verb(marker), connective.kind, lexicon):
                yield CutCandidate(join, connective, lexicon)
                break


def _without_verb(marker: "Span") -> "Span":
    """The "is" of "and is also" belongs to the clause."""
    return marker[:1] if marker[0].pos_ == "CCONJ" and grammar.verbs_in(marker) else marker
