"""The ways to fuse a pair into one sentence, by the rule file's `fusions`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from discosplit.cutter.conditions.evaluator import Evaluator
from discosplit.cutter.pairs.pair import Pair
from discosplit.cutter.pairs.pair_conditions import TESTS
from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.parse.grammar import text_of
from discosplit.cutter.propose.joins import Unclear
from discosplit.cutter.reference import mentions
from discosplit.cutter.rules.cutrules import slots_of
from discosplit.cutter.rules.pairrules import FusionRule
from discosplit.text.sentences import without_full_stop, words_of
from discosplit.text.templates import filled

if TYPE_CHECKING:
    from spacy.tokens import Token


class Fusion(NamedTuple):
    text: str
    connective: str
    rule: FusionRule


class Fuser(Evaluator):
    def __init__(self, pair: Pair) -> None:
        super().__init__()
        self._pair = pair

    def test(self, name: str) -> object:
        return TESTS[name](self._pair)

    def refusal(self) -> str:
        reasons = self._pair.lexicon.pairs.refuse.items()
        return next((reason for reason, names in reasons if self.any(names)), "")

    def fusions(self) -> Iterator[Fusion]:
        pair = self._pair
        for rule in pair.lexicon.fusions:
            adverbials = rule.when.adverbial
            if adverbials is not None and pair.adverbial.phrase not in adverbials:
                continue
            markers = [marker for marker in self._markers(rule) if self._suits(marker, rule)]
            if not markers or not self.all(rule.when.holds) or any(map(self.all, rule.unless)):
                continue
            with suppress(Unclear):
                values = {name: self._slot(name, rule) for name in slots_of(rule.rewrite.lower())}
                for marker in markers:
                    text = filled(rule.rewrite, values | {"marker": marker}, pair.simple)
                    yield Fusion(text, marker, rule)

    def _markers(self, rule: FusionRule) -> list[str]:
        own = self._pair.adverbial.sense
        if rule.joiners is None:
            return rule.markers or [self._pair.adverbial.phrase]
        if (sense := self._pair.lexicon.inverse(own) if rule.inverse else own) is None:
            return []
        # A marker that several lists have counts for the first of them.
        earlier = {"coordinators": sense.conjuncts, "conjuncts": []}.get(
            rule.joiners, [] if rule.inverse else [*sense.conjuncts, *sense.coordinators]
        )
        listed = set(getattr(sense, rule.joiners)) - set(earlier)
        return [
            m for m in sense.synthesize if m in listed and (not rule.markers or m in rule.markers)
        ]

    def _suits(self, marker: str, rule: FusionRule) -> bool:
        pair, words = self._pair, marker.split()
        # A second "but" or "while" makes it unclear which clauses are joined.
        used = set(words_of(f"{pair.texts[0]} {pair.adverbial.rest}")) - {"and"}
        is_set_phrase = rule.joiners == "conjuncts" and len(words) > 1
        if not (is_set_phrase or used.isdisjoint(words)):
            return False
        if "timed_from_elsewhere" in self and pair.adverbial.phrase not in marker:
            return False
        has_adverb = rule.joiners == "coordinators" and len(words) > 1
        return not has_adverb or "second_starts_with_subject" in self

    def _slot(self, name: str, rule: FusionRule) -> str:
        pair, opens = self._pair, rule.rewrite.lower().startswith(f"{{{name}}}")
        texts = {
            "marker": lambda: "",
            "first": lambda: pair.texts[0] if opens else pair.first_inside,
            "second": lambda: pair.second_inside,
            "subject": lambda: self._subject(opens),
            "who": self._who,
            "predicate": self._predicate,
            "participle": lambda: _participle(pair.verbs[1], self._predicate()),
            "first_predicate": self._first_predicate,
            "first_participle": lambda: _participle(pair.verbs[0], self._first_predicate()),
        }
        if (text := texts[name]()) is None:
            raise Unclear("first_word_may_be_a_name")
        return without_full_stop(text, pair.lexicon)

    def _subject_end(self) -> int:
        subject = grammar.subject_of(self._pair.verbs[0])
        if subject is None or subject.left_edge.i or not subject.right_edge.whitespace_:
            raise Unclear("subject_unclear")
        return subject.right_edge.i + 1

    def _subject(self, opens: bool) -> str | None:
        span = self._pair.first[: self._subject_end()]
        return text_of(span) if opens else mentions.inside_sentence(span, self._pair.lexicon)

    def _who(self) -> str:
        subject, lexicon = grammar.subject_of(self._pair.verbs[0]), self._pair.lexicon
        second = self._pair.repeated_subject
        if subject is None or second is None:
            raise Unclear("subject_unclear")
        if second.text.lower() in ("he", "she") or kinds.is_person(subject, lexicon):
            return "who"
        if second.text.lower() == "it" or kinds.is_thing(subject, lexicon):
            return "which"
        raise Unclear("subject_unclear")

    def _first_predicate(self) -> str:
        return text_of(self._pair.first[self._subject_end() :])

    def _predicate(self) -> str:
        if (subject := self._pair.repeated_subject) is None:
            raise Unclear("subject_unclear")
        return self._pair.adverbial.rest[len(text_of(subject)) + 1 :]


def _participle(verb: "Token", predicate: str) -> str:
    """From "left the army" to "leaving the army", and from "was sold" to "being sold"."""
    first, _, rest = predicate.partition(" ")
    group = grammar.verb_group(verb)
    is_plain = len(group) == 1 or [token.dep_ for token in group[:-1]] == ["auxpass"]
    if first != group[0].text or not is_plain or verb.conjuncts or not grammar.is_tensed(group[0]):
        raise Unclear("tense_unclear")
    return f"{verbs.inflected(group[0], 'VBG')} {rest}"
