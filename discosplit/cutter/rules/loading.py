"""Reading a splitting rule file and all that it extends, with every fault listed."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache
from itertools import chain
from typing import Annotated, Any

from discosplit.cutter.pairs import pair_conditions
from discosplit.cutter.parse import model
from discosplit.cutter.rules import cutrules, pairrules
from discosplit.cutter.rules.cutrules import Conditions, CutRule, RuleSource
from discosplit.cutter.rules.lexicon import DIRECTED, KINDS, Lexicon, Reading, Sense
from discosplit.cutter.rules.pairrules import FusionRule, PairSettings
from discosplit.errors import unknown_name
from discosplit.hashing import fingerprint
from discosplit.rulefiles.layers import FOLDER, Layer, read_layers, shipped
from discosplit.rulefiles.reading import read_yaml
from discosplit.rulefiles.schema import (
    Faults,
    Listed,
    RuleFile,
    WordClasses,
    entry_name,
    merge_rules,
)

logger = logging.getLogger(__name__)

_LISTS = ("adverbials", *KINDS, "doubtful", "synthesize", "front", "not_before", "split")
# Every lexicon starts with these files.
_WORD_FILES = ("english", "markers", "nouns", "verbs")
CUTS, _FUSIONS = FOLDER / "cutting" / "cuts.yaml", FOLDER / "cutting" / "fusions.yaml"


class SplittingFile(RuleFile):
    senses: list[Any] = []  # parsed one by one, so that a fault can name its entry
    readings: list[Any] = []
    guards: dict[str, list[Conditions]] = {}
    drop: Annotated[list[str], Listed] = []
    rules: list[Any] = []
    pairs: PairSettings = PairSettings()
    fusions: list[Any] = []


class _Loader:
    """Each layer adds to what the ones before it defined."""

    def __init__(self, faults: Faults) -> None:
        self.faults, self.classes = faults, WordClasses(faults)
        self.senses: dict[str, tuple[str, Sense]] = {}
        self.readings: list[tuple[str, Reading]] = []
        self.guards: cutrules.Guards = {}
        self.cuts: dict[str, tuple[str, RuleSource]] = {}
        self.fusions: dict[str, tuple[str, FusionRule]] = {}
        self.pairs = PairSettings()

    def add(self, file: str, content: SplittingFile) -> None:
        faults, classes = self.faults, self.classes
        classes.define(content.classes, file)
        _add_senses(self.senses, file, content.senses, classes, faults)
        self.readings[:0] = _readings(file, content.readings, classes, faults)
        for guard, items in content.guards.items():
            self.guards[guard.lower()] = cutrules.with_guards(items, self.guards)
        of_fusions = [p for p in content.drop if any(fnmatchcase(id_, p) for id_ in self.fusions)]
        of_cuts = [
            pattern
            for pattern in content.drop
            if pattern not in of_fusions or any(fnmatchcase(id_, pattern) for id_ in self.cuts)
        ]
        self.cuts = merge_rules(self.cuts, file, of_cuts, content.rules, RuleSource, faults)
        self.fusions = merge_rules(
            self.fusions, file, of_fusions, content.fusions, FusionRule, faults
        )
        refuse = self.pairs.refuse | content.pairs.refuse
        given = content.pairs.model_dump(exclude_unset=True)
        self.pairs = self.pairs.model_copy(update=given | {"refuse": refuse})
        self._check_pair_conditions(f"{file}: pairs", content.pairs.refuse.values())

    def _check_pair_conditions(self, where: str, items: Iterable[Iterable[str]]) -> None:
        for name in chain(*items):
            if name.removeprefix("not ") not in pair_conditions.TESTS:
                self.faults.append(
                    f"{where}: {unknown_name('condition', name, pair_conditions.TESTS)}"
                )

    def checked_senses(self) -> dict[str, Sense]:
        by_id = {sense.id: sense for _, sense in self.senses.values()}
        for where, sense in self.senses.values():
            self.faults += [f"{where}: {fault}" for fault in _faults_of(sense, by_id)]
        return by_id

    def checked_readings(self) -> tuple[Reading, ...]:
        """Refusals come first, and then an extending file has the first word."""
        for where, reading in self.readings:
            found = list(cutrules.condition_faults([*reading.when, *reading.unless]))
            if reading.sense not in (*self.senses, "none"):
                found.append(unknown_name("sense", reading.sense, [*self.senses, "none"]))
            self.faults += [f"{where}: {fault}" for fault in found]
        return tuple(sorted((one for _, one in self.readings), key=lambda r: r.sense != "none"))

    def checked_cuts(self) -> tuple[CutRule, ...]:
        return tuple(
            cutrules.resolved(
                rule, f"{file}: rule {rule.id}", self.classes, self.guards, self.faults
            )
            for file, rule in self.cuts.values()
        )

    def checked_fusions(self) -> Iterator[FusionRule]:
        for file, rule in self.fusions.values():
            where, unless = (
                f"{file}: rule {rule.id}",
                cutrules.with_guards(rule.unless, self.guards),
            )
            self._check_pair_conditions(where, [rule.when.holds, *unless])
            found = cutrules.template_faults(rule.rewrite, pairrules.SLOTS, *pairrules.NEEDED_SLOTS)
            self.faults += [f"{where}: {fault}" for fault in found]
            adverbials, markers = (
                words and list(self.classes.expand(words, where))
                for words in (rule.when.adverbial, rule.markers)
            )
            when = rule.when.model_copy(update={"adverbial": adverbials})
            yield rule.model_copy(
                update={"when": when, "markers": markers, "unless": list(map(list, unless))}
            )


def load_lexicon(
    name: str | os.PathLike[str] = "curated", spacy_model: str = model.NAME
) -> Lexicon:
    faults = Faults()
    own, loader = read_layers("splitting", os.fspath(name), SplittingFile, faults), _Loader(faults)
    for layer in (*_first_layers(), *own):
        loader.add(layer.name, layer.content)
    senses, readings = loader.checked_senses(), loader.checked_readings()
    cuts, fusions = loader.checked_cuts(), tuple(loader.checked_fusions())
    read_by_name = ("doubtful_split", "doubtful_tree")
    guards = {guard: loader.guards[guard] for guard in read_by_name}
    for guard, items in guards.items():
        for fault in cutrules.condition_faults(chain(*items)):
            faults.append(f"{name}: guard {guard}: {fault}")
    if not senses:
        faults.append(
            f"{name}: it has no senses. Is it a fusion rule file, or is `extends` missing?"
        )
    faults.raise_if_any()
    oversights = tuple(_oversights(own, loader.classes))
    doubts = [f"{loader.senses[sense][0]}: {text}" for sense, text in _doubts(senses)]
    for doubt in (*doubts, *oversights):
        logger.warning(doubt)
    # The shipped cuts' examples are worded with the adverbials of `curated`.
    is_curated = any(layer.name == str(shipped("splitting")["curated"]) for layer in own)
    sources: list[tuple[str, RuleSource | FusionRule]] = [
        *loader.cuts.values(),
        *loader.fusions.values(),
    ]
    examples = tuple(
        (file, rule.id, example)
        for file, rule in sources
        for example in rule.examples
        if is_curated or file != str(CUTS)
    )
    entries = (*senses.values(), *readings, *fusions, loader.pairs)
    dumped = [entry.model_dump(exclude={"examples", "note"}) for entry in entries]
    return Lexicon(
        senses=senses,
        readings=readings,
        classes=dict(loader.classes),
        rules=cuts,
        guards=guards,
        pairs=loader.pairs,
        fusions=fusions,
        examples=examples,
        oversights=oversights,
        hash=fingerprint([dumped, loader.classes, list(map(astuple, cuts)), guards]),
        model=spacy_model,
    )


@cache
def _first_layers() -> list[Layer[SplittingFile]]:
    paths = [*(FOLDER / "words" / f"{name}.yaml" for name in _WORD_FILES), CUTS, _FUSIONS]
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
    of_paper = read_yaml(FOLDER / "words" / "linking.yaml")["classes"]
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
