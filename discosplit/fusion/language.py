"""The shape of a fusion rule file. docs/rules.md describes it for authors."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, Field

from discosplit.fusion.example import Position
from discosplit.rulefiles.schema import Listed, RuleFile, Strict, Template, Words

Tokens = Annotated[int, Field(ge=1, le=500)]
Punctuation = Literal["none", "comma", "other"]


class Tests(Strict):
    connective: Words | None = None
    before: Annotated[list[Punctuation], Listed] | None = None
    after: Annotated[list[Punctuation], Listed] | None = None
    left_starts: Words | None = None
    left_ends: Words | None = None
    left_has: Words | None = None
    left_shorter_than: Tokens | None = None
    lead_starts: Words | None = None
    lead_ends: Words | None = None
    lead_has: Words | None = None
    lead_shorter_than: Tokens | None = None
    right_starts: Words | None = None
    right_ends: Words | None = None
    right_has: Words | None = None
    right_shorter_than: Tokens | None = None
    clause_has: Words | None = None
    text_has: Words | None = None
    text_shorter_than: Tokens | None = None


class When(Tests):
    type: Annotated[list[str], Listed] = Field(min_length=1)
    connective: Words
    position: Position | None = None


class RuleExample(Strict):
    gold: str = Field(validation_alias=AliasChoices("gold", "text"))
    type: str | None = None
    connective: str | None = None
    first: str | None = None
    second: str | None = None
    gives: Annotated[list[str], Listed] = []
    never: Annotated[list[str], Listed] = []


class RuleSource(Strict):
    id: str = Field(pattern=r"^[\w.-]+$")
    note: str = ""
    cluster: str | None = None
    when: When
    unless: Annotated[list[Tests], Listed] = []
    rewrite: Annotated[list[Template], Listed] = Field(min_length=1)
    markers: Words | None = None
    becomes: str | None = None
    label: str | None = None
    examples: Annotated[list[RuleExample], Listed] = []


class FusionFile(RuleFile):
    clusters: dict[str, Words] = {}
    drop: Annotated[list[str], Listed] = []
    rules: list[Any] = []  # parsed one by one, so that a fault can name its rule
