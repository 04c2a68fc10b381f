"""The splitting lexicon: markers grouped by sense, loaded from a rule file."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AliasChoices, BeforeValidator, Field

from discosplit.errors import unknown_name
from discosplit.hashing import fingerprint
from discosplit.rulefiles.layers import FOLDER, Layer, read_layers, shipped
from discosplit.rulefiles.reading import read_yaml
from discosplit.rulefiles.schema import (
    Faults,
    Listed,
    RuleFile,
    Strict,
    WordClasses,
    Words,
    entry_name,
    merge_rules,
)
from discosplit.splitting import cutrules
from discosplit.splitting.cutrules import Conditions, CutRule, Example, RuleSource
from discosplit.splitting.tree import Relation
from discosplit.syntax import model
from discosplit.text.phrases import Phrases

logger = logging.getLogger(__name__)

Kind = Literal["coordinators", "conjuncts", "subordinators", "prepositions"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_LISTS = ("adverbials", *KINDS, "doubtful", "synthesize", "front", "not_before", "split")
# Every lexicon starts with these files.
_WORD_FILES = ("english", "markers", "nouns", "verbs")
CUTS = FOLDER / "cutting" / "cuts.yaml"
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


class SplittingFile(RuleFile):
    senses: list[Any] = []  # parsed one by one, so that a fault can name its entry
    readings: list[Any] = []
    guards: dict[str, list[Conditions]] = {}
    drop: Annotated[list[str], Listed] = []
    rules: list[Any] = []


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


def load_lexicon(
    name: str | os.PathLike[str] = "curated", spacy_model: str = model.NAME
) -> Lexicon:
    faults = Faults()
    own = read_layers("splitting", os.fspath(name), SplittingFile, faults)
    layers = [*_first_layers(), *own]
    classes = WordClasses(faults)
    senses: dict[str, tuple[str, Sense]] = {}
    readings: list[tuple[str, Reading]] = []
    sources: dict[str, tuple[str, RuleSource]] = {}
    guards: cutrules.Guards = {}
    for file, content in ((layer.name, layer.content) for layer in layers):
        classes.define(content.classes, file)
        _add_senses(senses, file, content.senses, classes, faults)
        readings = [*_readings(file, content.readings, classes, faults), *readings]
        for guard, items in content.guards.items():
            guards[guard.lower()] = cutrules.with_guards(items, guards)
        merged = merge_rules(sources, file, content.drop, content.rules, RuleSource, faults)
        # The first rule that fits decides, so an extending file's new rules go first.
        sources = {key: rule for key, rule in merged.items() if key not in sources} | merged

    by_id = {sense.id: sense for _, sense in senses.values()}
    for where, sense in senses.values():
        faults += [f"{where}: {fault}" for fault in _faults_of(sense, by_id)]
    for where, reading in readings:
        found = list(cutrules.condition_faults([*reading.when, *reading.unless]))
        if reading.sense not in (*senses, "none"):
            found.append(unknown_name("sense", reading.sense, [*senses, "none"]))
        faults += [f"{where}: {fault}" for fault in found]
    rules = [
        cutrules.resolved(source, f"{file}: rule {source.id}", classes, guards, faults)
        for file, source in sources.values()
    ]
    if not senses:
        faults.append(
            f"{name}: it has no senses. Is it a fusion rule file, or is `extends` missing?"
        )
    faults.raise_if_any()
    oversights = tuple(_oversights(own, classes))
    for doubt in (*(f"{senses[id_][0]}: {text}" for id_, text in _doubts(by_id)), *oversights):
        logger.warning(doubt)
    # Refusals come first, and then an extending file has the first word.
    in_order = tuple(sorted((reading for _, reading in readings), key=lambda r: r.sense != "none"))
    entries = [entry.model_dump() for entry in (*by_id.values(), *in_order)]
    # The shipped examples are worded with the adverbials of `curated`.
    is_curated = any(layer.name == str(shipped("splitting")["curated"]) for layer in own)
    examples = tuple(
        (file, source.id, example)
        for file, source in sources.values()
        for example in source.examples
        if is_curated or file != str(CUTS)
    )
    digest = fingerprint([entries, classes, list(map(astuple, rules))])
    return Lexicon(
        by_id, in_order, dict(classes), tuple(rules), examples, oversights, digest, spacy_model
    )


@cache
def _first_layers() -> list[Layer[SplittingFile]]:
    paths = [*(FOLDER / "words" / f"{name}.yaml" for name in _WORD_FILES), CUTS]
    return [Layer(str(path), SplittingFile.model_validate(read_yaml(path))) for path in paths]


def _add_senses(
    senses: dict[str, tuple[str, Sense]],
    file: str,
    entries: list[Any],
    classes: WordClasses,
    faults: Faults,
) -> None:
    for number, entry in enumerate(entries, 1):
        where = f"{file}: sense {entry_name(entry, number)}"
        if sense := faults.parse(Sense, entry, where):
            _, inherited = senses.get(sense.id, ("", Sense(id=sense.id)))
            senses[sense.id] = where, _merged(inherited, sense, classes, where)


def _readings(
    file: str, entries: list[Any], classes: WordClasses, faults: Faults
) -> Iterator[tuple[str, Reading]]:
    for number, entry in enumerate(entries, 1):
        where = f"{file}: reading {number}"
        if reading := faults.parse(Reading, entry, where):
            lists = {
                key: list(classes.expand(getattr(reading, key), where))
                for key in ("markers", "sentence_has")
            }
            yield where, reading.model_copy(update=lists)


def _oversights(layers: list[Layer[SplittingFile]], classes: WordClasses) -> Iterator[str]:
    """The code reads classes by name, so a misspelt or missing one would change rows silently."""
    of_paper = read_yaml(shipped("splitting")["paper"])["classes"]
    known = {
        *of_paper,
        *read_yaml(shipped("splitting")["curated"])["classes"],
        *(name for layer in _first_layers() for name in layer.content.classes),
    }
    if missing := [name for name, words in of_paper.items() if words and name not in classes]:
        yield (
            f"{layers[-1].name}: it lacks the classes {', '.join(missing)}. "
            "Add `extends: curated`, or define them."
        )
    for layer in layers:
        for name in map(str.lower, layer.content.classes):
            close = get_close_matches(name, known, 1, 0.8)
            if close and name not in known and name not in classes.used:
                yield f"{layer.name}: nothing reads the class {name}. Did you mean {close[0]}?"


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
    elif (sense.relation in DIRECTED) != bool(sense.direction):
        yield f"direction: {' and '.join(DIRECTED)} need one, and no other relation has one"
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
