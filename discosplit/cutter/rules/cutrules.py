"""The cutter's rules, as a rule file states them. docs/rules.md describes them for authors."""

import string
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from discosplit.cutter import conditions
from discosplit.cutter.propose.joins import Construction
from discosplit.cutter.tree import Relation
from discosplit.errors import unknown_name
from discosplit.rulefiles.schema import Faults, Listed, Strict, Template, WordClasses, Words

SLOTS = (
    "host",
    "clause",
    "predicate",
    "adverbial",
    "inverse",
    "marker",
    "pointer",
    "be",
    "opening",
    "source",
)
Conditions = Annotated[list[str], Listed]
Guards = dict[str, tuple[tuple[str, ...], ...]]


class When(Strict):
    joins: Annotated[list[Construction], Listed] = Field(min_length=1)
    connective: Words | None = Field(None, validation_alias=AliasChoices("connective", "marker"))
    relation: Annotated[list[Relation | Literal["none", "marked"]], Listed] | None = None
    holds: Conditions = []


class Example(Strict):
    text: str = Field(validation_alias=AliasChoices("text", "gold"))
    gives: Annotated[list[str], Listed] = []
    never: Annotated[list[str], Listed] = []
    whole: bool = False  # no rule may split it
    refused_by: str = ""  # a condition that must keep this rule from a join


class RuleSource(Strict):
    id: str = Field(pattern=r"^[\w.-]+$")
    note: str = ""
    when: When
    unless: Annotated[list[Conditions], Listed] = []
    rewrite: Annotated[list[Template], Listed] = []  # with none, the rule gives only a tree
    cost: float = 0
    examples: Annotated[list[Example], Listed] = []


@dataclass(frozen=True)
class CutRule:
    id: str
    joins: tuple[str, ...]
    connectives: tuple[str, ...] | None
    relations: tuple[str, ...] | None
    holds: tuple[str, ...]
    unless: tuple[tuple[str, ...], ...]  # an item blocks the rule if all its conditions hold
    rewrites: tuple[str, ...]
    cost: float


@cache
def slots_of(template: str) -> list[str]:
    return [name for _, name, _, _ in string.Formatter().parse(template) if name is not None]


def with_guards(unless: list[list[str]], guards: Guards) -> tuple[tuple[str, ...], ...]:
    """A guard's name stands for its items."""
    items = (tuple(map(str.lower, names)) for names in unless)
    return tuple(inner for item in items for inner in guards.get(" ".join(item), [item]))


def resolved(
    source: RuleSource, where: str, classes: WordClasses, guards: Guards, faults: Faults
) -> CutRule:
    when = source.when
    rule = CutRule(
        source.id,
        tuple(when.joins),
        None if when.connective is None else classes.expand(when.connective, where),
        None if when.relation is None else tuple(when.relation),
        tuple(map(str.lower, when.holds)),
        with_guards(source.unless, guards),
        tuple(source.rewrite),
        source.cost,
    )
    found = list(condition_faults(chain(rule.holds, *rule.unless)))
    for template in rule.rewrites:
        found += template_faults(template, SLOTS, {"host"}, {"clause", "predicate"})
        if template.count(". ") != 1 or not template.endswith("."):
            found.append("rewrite: it must be two sentences, each with a full stop")
    faults += [f"{where}: {fault}" for fault in found]
    return rule


def condition_faults(names: Iterable[str]) -> Iterator[str]:
    known = conditions.descriptions()
    for name in names:
        if name.removeprefix("not ") not in known:
            yield unknown_name("condition", name, known)


def template_faults(template: str, slots: tuple[str, ...], *required: set[str]) -> Iterator[str]:
    """Each of `required` is a choice of slots, of which the template must have exactly one."""
    try:
        used = [name.lower() for name in slots_of(template)]
    except ValueError as error:
        yield f"rewrite: {error}"
        return
    for name in used:
        if name not in slots:
            yield f"rewrite: {unknown_name('slot', name, slots)}"
    for choice in required:
        if sum(name in choice for name in used) != 1:
            yield f"rewrite: it must hold {' or '.join(f'{{{n}}}' for n in sorted(choice))} once"
