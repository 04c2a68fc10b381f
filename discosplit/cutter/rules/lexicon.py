"""The splitting lexicon: markers grouped by sense, with the rules that use them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import AliasChoices, BeforeValidator, Field

from discosplit.cutter.rules.cutrules import Conditions, CutRule, Example
from discosplit.cutter.rules.pairrules import FusionRule, PairSettings
from discosplit.cutter.tree import Relation
from discosplit.rulefiles.schema import (
    Strict,
    Words,
)
from discosplit.text.phrases import Phrases

Kind = Literal["coordinators", "conjuncts", "subordinators", "prepositions"]
KINDS: tuple[Kind, ...] = get_args(Kind)
DIRECTED = ("TEMPORAL:ASYNCHRONOUS", "CONTINGENCY:CAUSE")


class Sense(Strict):
    """Markers that mean the same. `forward`: their clause is the later one, or the result."""

    id: str
    relation: Annotated[Relation, BeforeValidator(lambda value: str(value).upper())] | None = None
    direction: Literal["forward", "backward"] | None = None
    inverse: str | None = None
    adverbials: Words = []
    coordinators: Words = []
    conjuncts: Words = []
    subordinators: Words = []
    prepositions: Words = []
    doubtful: Words = []
    synthesize: Words = []
    front: Words = []
    not_before: Words = []
    split: Words = []


class Reading(Strict):
    markers: Words = Field([], validation_alias=AliasChoices("markers", "connective"))  # or all
    sentence_has: Words = []
    when: Conditions = []
    unless: Conditions = []
    sense: str


class Connective(NamedTuple):
    phrase: str
    kind: Kind
    sense: Sense


def alternatives(phrases: Iterable[str]) -> str:
    """A regex for any of the phrases, the longest first."""
    return "|".join(map(re.escape, sorted(phrases, key=lambda p: (-len(p), p)))) or "(?!)"


@dataclass(frozen=True, eq=False)
class Lexicon:
    senses: dict[str, Sense]
    readings: tuple[Reading, ...]
    classes: dict[str, tuple[str, ...]]
    rules: tuple[CutRule, ...]
    guards: dict[str, tuple[tuple[str, ...], ...]]  # those that the code reads, by name
    pairs: PairSettings
    fusions: tuple[FusionRule, ...]
    examples: tuple[tuple[str, str, Example], ...]  # each with its file and rule
    oversights: tuple[str, ...]  # which leave it usable, but make `rules check` fail
    hash: str
    model: str  # spaCy's

    @cached_property
    def adverbials(self) -> dict[str, Sense]:
        """Each adverbial with the first sense that lists it."""
        return {phrase: s for s in reversed(self.senses.values()) for phrase in s.adverbials}

    @cached_property
    def connectives(self) -> dict[str, list[Connective]]:
        found: dict[str, list[Connective]] = {}
        for sense in self.senses.values():
            for kind in KINDS:
                for phrase in getattr(sense, kind):
                    if phrase not in sense.doubtful:
                        found.setdefault(phrase, []).append(Connective(phrase, kind, sense))
        return found

    @cached_property
    def adverbial_pattern(self) -> re.Pattern[str]:
        return _whole_words(self.adverbials)

    @cached_property
    def medial_pattern(self) -> re.Pattern[str]:
        """A short subject, perhaps an auxiliary, and an adverb that is mined there."""
        verbs, adverbs = (
            alternatives(self.classes.get(n, ())) for n in ("auxiliaries", "mined_medially")
        )
        return re.compile(
            rf"(?:The [a-z]+|(?:M[rs]\.? )?[A-Z][\w-]*) (?:(?:{verbs}) )?(?:{adverbs}) "
        )

    @cached_property
    def connective_pattern(self) -> re.Pattern[str]:
        return _whole_words(self.connectives)

    @cached_property
    def _phrases(self) -> dict[str, Phrases]:
        return {}

    def words(self, name: str) -> Phrases:
        """A word class by name. One that the rule file lacks is empty."""
        if name not in self._phrases:
            self._phrases[name] = Phrases(self.classes.get(name, ()))
        return self._phrases[name]

    def not_before(self, sense: Sense) -> Phrases:
        key = f"not before {sense.id}"
        if key not in self._phrases:
            self._phrases[key] = Phrases(
                [*self.classes.get("never_after_adverbial", ()), *sense.not_before]
            )
        return self._phrases[key]

    def inverse(self, sense: Sense) -> Sense | None:
        return self.senses.get(sense.inverse or "")


def _whole_words(phrases: Iterable[str]) -> re.Pattern[str]:
    """ASCII's case rules keep a long s from matching, so other letters get capitals here."""
    pattern = re.sub(
        r"[^\0-\x7f]", lambda c: f"(?:{c[0]}|{c[0].upper()[0]})", alternatives(phrases)
    )
    return re.compile(rf"(?<![\w-])(?ai:{pattern})(?![\w-])")
