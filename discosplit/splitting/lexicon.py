"""The splitting lexicon: markers grouped by sense, loaded from a rule file."""

import logging
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BeforeValidator

from discosplit.errors import unknown_name
from discosplit.hashing import fingerprint
from discosplit.rulefiles.layers import FOLDER, read_layers
from discosplit.rulefiles.reading import read_yaml
from discosplit.rulefiles.schema import (
    Faults,
    Listed,
    RuleFile,
    Strict,
    WordClasses,
    Words,
    entry_name,
)
from discosplit.splitting.tree import Relation
from discosplit.text.phrases import Phrases

logger = logging.getLogger(__name__)

Kind = Literal["coordinators", "conjuncts", "subordinators", "prepositions"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Feature = Literal[
    "past", "present", "perfect", "progressive", "modal", "ability", "nonfinite", "negated",
    "stative", "subject", "host_past", "host_present", "host_perfect", "host_progressive",
    "host_modal", "host_ability", "host_nonfinite", "host_negated", "host_stative", "host_subject",
    "fronted", "comma", "modified", "embedded", "complement", "short", "question", "long",
]  # fmt: skip
_LISTS = ("adverbials", *KINDS, "doubtful", "synthesize", "front", "not_before")
_DIRECTED = ("TEMPORAL:ASYNCHRONOUS", "CONTINGENCY:CAUSE")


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


class Reading(Strict):
    markers: Words = []  # none means all
    sentence_has: Words = []
    when: Annotated[list[Feature], Listed] = []
    unless: Annotated[list[Feature], Listed] = []
    sense: str


class SplittingFile(RuleFile):
    senses: list[Any] = []  # parsed one by one, so that a fault can name its entry
    readings: list[Any] = []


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
    hash: str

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
    return re.compile(rf"(?<![\w-])(?ai:{alternatives(phrases)})(?![\w-])")


def load_lexicon(name: str | os.PathLike[str] = "curated") -> Lexicon:
    faults = Faults()
    classes = WordClasses(faults)
    classes.define(read_yaml(FOLDER / "words" / "markers.yaml")["classes"], "markers.yaml")
    senses: dict[str, Sense] = {}
    places: dict[str, str] = {}
    readings: list[tuple[str, Reading]] = []
    for layer in read_layers("splitting", os.fspath(name), SplittingFile, faults):
        classes.define(layer.content.classes, layer.name)
        for number, entry in enumerate(layer.content.senses, 1):
            where = f"{layer.name}: sense {entry_name(entry, number)}"
            if sense := faults.parse(Sense, entry, where):
                senses[sense.id] = _merged(
                    senses.get(sense.id, Sense(id=sense.id)), sense, classes, where
                )
                places[sense.id] = where
        own = []
        for number, entry in enumerate(layer.content.readings, 1):
            where = f"{layer.name}: reading {number}"
            if reading := faults.parse(Reading, entry, where):
                lists = {
                    k: list(classes.expand(getattr(reading, k), where))
                    for k in ("markers", "sentence_has")
                }
                own.append((where, reading.model_copy(update=lists)))
        readings = own + readings

    for sense in senses.values():
        faults += [f"{places[sense.id]}: {fault}" for fault in _faults_of(sense, senses)]
    for where, reading in readings:
        if reading.sense not in (*senses, "none"):
            faults.append(f"{where}: {unknown_name('sense', reading.sense, [*senses, 'none'])}")
    if not senses:
        faults.append(f"{name}: it has no senses. Is it a fusion rule file?")
    faults.raise_if_any()
    for sense_id, doubt in _doubts(senses):
        logger.warning("%s: %s", places[sense_id], doubt)
    # Refusals come first, and then an extending file has the first word.
    in_order = tuple(sorted((reading for _, reading in readings), key=lambda r: r.sense != "none"))
    digest = fingerprint([[entry.model_dump() for entry in (*senses.values(), *in_order)], classes])
    return Lexicon(senses, in_order, dict(classes), digest)


def _merged(old: Sense, new: Sense, classes: WordClasses, where: str) -> Sense:
    lists = {
        key: list(classes.expand(getattr(old, key) + _bare(getattr(new, key)), where))
        for key in _LISTS
    }
    return old.model_copy(update=new.model_dump(exclude_unset=True) | lists)


def _bare(phrases: list[str]) -> list[str]:
    """Without the comma that a marker was typed with, as in "Later on,"."""
    return [phrase.strip(", ") or phrase for phrase in phrases]


def _doubts(senses: dict[str, Sense]) -> Iterable[tuple[str, str]]:
    """What is valid, but hardly what the author meant, with the id of its sense."""
    listed_by: dict[str, list[str]] = {}
    for sense in senses.values():
        for phrase in sense.adverbials:
            listed_by.setdefault(phrase, []).append(sense.id)
    for sense in senses.values():
        for phrase in sense.adverbials:
            ids = listed_by[phrase]
            if ids[0] == sense.id and len(ids) > 1:
                doubt = f"this takes the adverbial {phrase!r} from {ids[1]}, which also lists it."
                yield sense.id, doubt
        inverse = senses.get(sense.inverse or "")
        if sense.adverbials and not (sense.synthesize or (inverse and inverse.synthesize)):
            yield sense.id, "it has no `synthesize` connective, so its pairs cannot be fused."


def _faults_of(sense: Sense, senses: dict[str, Sense]) -> Iterable[str]:
    if not sense.relation:
        unknown = unknown_name("id", sense.id, [s.id for s in senses.values() if s.relation])
        yield f"relation: Field required, since it is a new sense: {unknown}"
    elif (sense.relation in _DIRECTED) != bool(sense.direction):
        yield f"direction: {' and '.join(_DIRECTED)} need one, and no other relation has one"
    inverse = senses.get(sense.inverse or "")
    if sense.inverse and not inverse:
        yield f"inverse: {unknown_name('sense', sense.inverse, senses)}"
    same_direction = inverse and sense.direction and inverse.direction == sense.direction
    if inverse and (inverse.relation != sense.relation or same_direction):
        yield "inverse: it must have the same relation and the other direction"
    joiners = {*sense.coordinators, *sense.conjuncts, *sense.subordinators} - {*sense.doubtful}
    for phrase in sense.synthesize:
        if phrase not in joiners:
            yield f"synthesize: {phrase!r} is doubtful, or is not listed as joining two clauses"
    for phrase in sense.front:
        if phrase not in sense.subordinators or phrase not in sense.synthesize:
            yield f"front: {phrase!r} must be among both `subordinators` and `synthesize`"
