"""What a rule file says of sentence pairs: which are refused, and how the others are fused."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat

from discosplit.cutter.rules.cutrules import Conditions, Example
from discosplit.rulefiles.schema import Listed, Strict, Template, Words

SLOTS = (
    *("first", "second", "marker", "subject", "who"),
    *("predicate", "participle", "first_predicate", "first_participle"),
)
NEEDED_SLOTS = (
    {"first", "first_predicate", "first_participle"},
    {"second", "predicate", "participle"},
)
Joiners = Literal["coordinators", "conjuncts", "subordinators", "front"]


class PairSettings(Strict):
    refuse: dict[str, Conditions] = {}  # a reason, with the conditions that each give it
    vary_subjects: bool = False  # in `references`
    trees_at_cut: bool = False  # for real splits


class FusionWhen(Strict):
    adverbial: Words | None = None
    holds: Conditions = []


class FusionRule(Strict):
    id: str = Field(pattern=r"^[\w.-]+$")
    note: str = ""
    form: str = ""  # rules of one form share a draw. By default it is the id.
    when: FusionWhen = FusionWhen()
    unless: Annotated[list[Conditions], Listed] = []
    joiners: Joiners | None = None  # the markers are the sense's `synthesize` of this kind
    inverse: bool = False  # of the inverse sense, so that they introduce the first sentence
    markers: Words | None = None  # with `joiners` they narrow those, and else they are given here
    rewrite: Template
    weight: NonNegativeFloat = 1  # 0 is the last resort
    examples: Annotated[list[Example], Listed] = []
