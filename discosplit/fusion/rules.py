"""Loading fusion rule files: validation, `extends`, and the rules that result."""

import os
from dataclasses import astuple, dataclass

from discosplit.errors import unknown_name
from discosplit.fusion.conditions import Condition
from discosplit.fusion.example import ANAPHORA, DISCOURSE_TYPES, POSITIONS, Position, marker_of
from discosplit.fusion.language import FusionFile, RuleExample, RuleSource, Tests
from discosplit.fusion.templates import Template
from discosplit.hashing import fingerprint
from discosplit.rulefiles.layers import read_layers
from discosplit.rulefiles.schema import Faults, WordClasses, merge_rules
from discosplit.text.words import word_file

GOLD = "gold"
MAX_FORMS = 100  # rewrites times markers, in one rule


@dataclass(frozen=True)
class Rule:
    id: str
    types: tuple[str, ...]
    connectives: tuple[str, ...]
    position: Position
    when: tuple[Condition, ...]
    unless: tuple[tuple[Condition, ...], ...]  # any one group, holding whole, blocks the rule
    templates: tuple[Template, ...]
    markers: tuple[str, ...]  # none means the gold's own
    becomes: str | None
    label: str | None

    def new_type(self, old: str) -> str:
        if not self.becomes:
            return old
        with_anaphora = self.becomes + ANAPHORA
        return (
            with_anaphora if ANAPHORA in old and with_anaphora in DISCOURSE_TYPES else self.becomes
        )


@dataclass(frozen=True, eq=False)
class RuleSet:
    """Validated fusion rules. Get one from `load_rules`."""

    rules: tuple[Rule, ...]
    clusters: dict[str, str]  # by marker
    common_words: frozenset[str]
    abbreviations: frozenset[str]
    examples: tuple[tuple[str, Rule, RuleExample], ...]  # each with its file
    hash: str


def load_rules(name: str | os.PathLike[str] = "curated") -> RuleSet:
    """Load `paper`, `curated` or a rule file. An InputError lists every fault."""
    faults = Faults()
    classes = WordClasses(faults)
    classes.define(word_file("nouns.yaml")["classes"], "nouns.yaml")
    clusters: dict[str, str] = {}
    sources: dict[str, tuple[str, RuleSource]] = {}
    for layer in read_layers("fusion", os.fspath(name), FusionFile, faults):
        classes.define(layer.content.classes, layer.name)
        classes.define(layer.content.clusters, layer.name)
        for cluster in layer.content.clusters:
            clusters |= dict.fromkeys(map(marker_of, classes[cluster.lower()]), cluster)
        drop, entries = layer.content.drop, layer.content.rules
        sources = merge_rules(sources, layer.name, drop, entries, RuleSource, faults)

    rules = []
    examples: list[tuple[str, Rule, RuleExample]] = []
    for file, source in sources.values():
        rules.append(rule := _resolve(source, classes, f"{file}: rule {source.id}", faults))
        examples += [(file, rule, example) for example in source.examples]
        if source.cluster:
            clusters = dict.fromkeys(rule.connectives, source.cluster) | clusters
    faults.raise_if_any()
    words = [classes.get("common_words", ()), classes.get("abbreviations", ())]
    digest = fingerprint([list(map(astuple, rules)), clusters, words])
    return RuleSet(
        tuple(rules), clusters, frozenset(words[0]), frozenset(words[1]), tuple(examples), digest
    )


def _resolve(source: RuleSource, classes: WordClasses, where: str, faults: Faults) -> Rule:
    named = [name.upper() for name in source.when.type]
    becomes = source.becomes and source.becomes.upper()
    for name in named:
        if name not in POSITIONS:
            faults.append(f"{where}: when.type: {unknown_name('type', name, POSITIONS)}")
    if becomes and becomes not in DISCOURSE_TYPES:
        faults.append(f"{where}: becomes: {unknown_name('type', becomes, DISCOURSE_TYPES)}")
    types = [t for name in named for t in (name, name + ANAPHORA) if t in POSITIONS]
    position = source.when.position or (POSITIONS[types[0]][0] if types else "between")
    if misfits := [name for name in types if position not in POSITIONS[name]]:
        faults.append(f"{where}: a {misfits[0]} connective is never {position}. Use two rules.")

    templates = tuple(Template.parse(rewrite, position) for rewrite in source.rewrite)
    for template in templates:
        faults += [f"{where}: rewrite: {fault}" for fault in template.faults()]
    markers = classes.expand(source.markers or [], f"{where}: markers")
    if markers and not any(template.has_marker for template in templates):
        faults.append(f"{where}: markers are given, but no rewrite holds {{marker}}")
    if len(markers) * len(templates) > MAX_FORMS:
        faults.append(f"{where}: over the limit of {MAX_FORMS} variants from one rule")
    unless = [_conditions(tests, classes, f"{where}: unless") for tests in source.unless]
    return Rule(
        id=source.id,
        types=tuple(dict.fromkeys(types)),
        connectives=tuple(
            map(marker_of, classes.expand(source.when.connective, f"{where}: connective"))
        ),
        position=position,
        when=_conditions(
            source.when.model_copy(update={"connective": None}), classes, f"{where}: when"
        ),
        unless=tuple(filter(None, unless)),
        templates=templates,
        markers=markers,
        becomes=becomes,
        label=source.label,
    )


def _conditions(tests: Tests, classes: WordClasses, where: str) -> tuple[Condition, ...]:
    given = ((key, getattr(tests, key)) for key in Tests.model_fields)
    return tuple(
        Condition(key, value if isinstance(value, int) else classes.expand(value, f"{where}.{key}"))
        for key, value in given
        if value is not None
    )
