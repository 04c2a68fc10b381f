"""Applying a rule set to an example.

Rows differ in their text but fall into few shapes. The rules run once per shape and give a plan;
each row then only fills the plan's slots.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from discosplit.fusion import locate
from discosplit.fusion.conditions import Condition, Test, can_restructure, slot_text
from discosplit.fusion.example import POSITIONS, Example, Reference, canonical_connective, marker_of
from discosplit.fusion.locate import Site
from discosplit.fusion.rules import GOLD, Rule, RuleSet
from discosplit.fusion.templates import Form, Slot, Template, gold_form

_MAX_CACHED = 10_000
_RESTRUCTURE = "restructure"
Question = Condition | Slot | str


class Variant(NamedTuple):
    form: Form
    connective: str
    discourse_type: str
    rule: str


@dataclass(frozen=True, eq=False)
class Plan:
    variants: tuple[Variant, ...] = ()
    slots: tuple[Slot, ...] = ()
    reason: str = ""  # why there is no variant
    blocked: tuple[str, ...] = ()  # what stopped each rule that might have applied


class Case:
    """The rules for the examples of one discourse type and connective."""

    def __init__(self, rule_set: RuleSet, discourse_type: str, connective: str) -> None:
        self.discourse_type, self.connective = discourse_type, connective
        self._words = rule_set.common_words
        marker = marker_of(connective)
        relative = POSITIONS.get(discourse_type) == ("relative",)
        self.cluster = "relative" if relative else rule_set.clusters.get(marker, "")
        is_unlabelled = relative or discourse_type == "SINGLE_APPOSITION"
        self.rules = [
            rule
            for rule in rule_set.rules
            if discourse_type in rule.types and (is_unlabelled or marker in rule.connectives)
        ]
        self._locate = self._locator(marker, rule_set)
        self.questions = {
            position: self._ask([rule for rule in self.rules if rule.position == position])
            for position in POSITIONS.get(discourse_type, ())
        }
        self._tests = {position: list(asked.values()) for position, asked in self.questions.items()}
        self._plans: dict[object, Plan] = {}

    def _locator(self, marker: str, rule_set: RuleSet) -> Callable[[Example], Site | str]:
        match POSITIONS.get(self.discourse_type, ("between",))[0]:
            case "opening":
                return partial(locate.in_pair, marker, rule_set.abbreviations)
            case "fronted":
                return partial(locate.fronted, marker)
            case "apposition":
                return locate.apposition
            case "relative":
                markers = sorted({marker for rule in self.rules for marker in rule.connectives})
                return partial(locate.relative_clause, markers)
        return partial(locate.between_clauses, marker)

    def _ask(self, rules: Sequence[Rule]) -> dict[Question, Test]:
        """Each distinct thing that these rules need to know about a site."""
        asked: dict[Question, Test] = {}
        for rule in rules:
            for condition in (*rule.when, *(c for group in rule.unless for c in group)):
                asked[condition] = condition.compile()
            for template in rule.templates:
                if template.restructures:
                    asked[_RESTRUCTURE] = can_restructure
                for slot in template.slots():
                    if slot.case == "lower" or slot.unstopped:
                        asked[slot] = partial(self._can_fill, slot)
        return asked

    def _can_fill(self, slot: Slot, site: Site) -> bool:
        return slot_text(slot, site, self._words) is not None

    def refusal(self, reason: str) -> Plan:
        return self._plans.get(reason) or self._plans.setdefault(reason, Plan(reason=reason))

    @property
    def without_rules(self) -> Plan:
        is_marked = self.discourse_type in POSITIONS and self.discourse_type != "SINGLE_APPOSITION"
        return self.refusal("no_rule" if is_marked else "no_connective")

    def apply(self, example: Example) -> tuple[Plan, Sequence[str | None]]:
        """The example's plan, and the text for each of its slots."""
        if not self.rules:
            return self.without_rules, ()
        fused1, fused2, sentence1, sentence2, _, _ = example
        if len(fused1) + len(fused2) + len(sentence1) + len(sentence2) > locate.MAX_CHARACTERS:
            return self.refusal("too_long"), ()
        if fused2 and self.discourse_type[0] == "S":
            return self.refusal("type_does_not_fit"), ()
        site = self._locate(example)
        if isinstance(site, str):
            return self.refusal(site), ()
        if not site.left or not site.right or site.right[0] in ".,;:?!)":
            return self.refusal("empty_clause"), ()
        answers = [test(site) for test in self._tests[site.position]]
        shape = (site[:6], *answers)
        plan = self._plans.get(shape) or self._plans.setdefault(shape, self._plan(site, answers))
        return plan, [slot_text(slot, site, self._words) for slot in plan.slots]

    def _plan(self, site: Site, answers: list[bool]) -> Plan:
        known = dict(zip(self.questions[site.position], answers, strict=True))
        seen = {gold_form(site)}
        variants = []
        obstacles: dict[str, str] = {}
        for rule in self.rules:
            if rule.position != site.position or site.marker not in rule.connectives:
                continue
            for template in rule.templates:
                if obstacle := next(_obstacles(rule, template, site, known), None):
                    obstacles.setdefault(rule.id, obstacle)
                    continue
                for marker in rule.markers or [site.marker]:
                    if (form := template.form(site, marker)) not in seen:
                        seen.add(form)
                        label = (
                            canonical_connective(rule.label.replace("{marker}", marker))
                            if rule.label
                            else template.label(site, marker)
                        )
                        variants.append(
                            Variant(form, label, rule.new_type(self.discourse_type), rule.id)
                        )
        reason = "" if variants else next(iter(obstacles.values()), "no_rule_for_position")
        blocked = tuple(f"{name}: {obstacle}" for name, obstacle in obstacles.items())
        slots = {piece: None for v in variants for piece in v.form if isinstance(piece, Slot)}
        return Plan(tuple(variants), tuple(slots), reason.partition(":")[0], blocked)


def _obstacles(
    rule: Rule, template: Template, site: Site, known: dict[Question, bool]
) -> Iterator[str]:
    """Each is a reason, and may have a detail after a colon."""
    for condition in rule.when:
        if not known[condition]:
            yield f"condition_not_met: when {condition}"
    for group in rule.unless:
        if all(known[condition] for condition in group):
            yield f"condition_not_met: unless {', '.join(map(str, group))}"
    if template.merges and not site.full_stop:
        yield "no_full_stop_to_merge_at"
    if template.restructures and not known[_RESTRUCTURE]:
        yield "question_or_quotation"
    for slot in template.slots():
        if not known.get(slot, True):
            yield "no_full_stop_to_merge_at" if slot.unstopped else "first_word_may_be_a_name"


_cases: dict[tuple[str, str, str], Case] = {}


def case_for(rule_set: RuleSet, discourse_type: str, connective: str) -> Case:
    key = (rule_set.hash, discourse_type, connective)
    if (case := _cases.get(key)) is None:
        if len(_cases) >= _MAX_CACHED:
            _cases.clear()
        case = _cases[key] = Case(rule_set, discourse_type, connective)
    return case


def references(example: Example, rule_set: RuleSet) -> tuple[list[Reference], str]:
    """The gold and its variants, and the reason if there are none."""
    plan, texts = case_for(rule_set, example.discourse_type, example.connective).apply(example)
    found = [Reference(example.gold, example.connective, example.discourse_type, GOLD)]
    filled = dict(zip(plan.slots, texts, strict=True))
    for form, *labels in plan.variants:
        text = "".join([p if isinstance(p, str) else filled[p] or "" for p in form])
        found.append(Reference(text, *labels))
    return found, plan.reason
