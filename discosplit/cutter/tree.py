"""Linearized discourse trees."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from discosplit.dataset.tally import Tally
from discosplit.text.casing import capitalised

Relation = Literal[
    "TEMPORAL:ASYNCHRONOUS",
    "TEMPORAL:SYNCHRONY",
    "CONTINGENCY:CAUSE",
    "COMPARISON:CONTRAST",
    "EXPANSION:CONJUNCTION",
    "EXPANSION:INSTANTIATION",
    "EXPANSION:ALTERNATIVE",
]
RELATIONS: tuple[str, ...] = get_args(Relation)
TAGS = ("<DR>", "<ARG1>", "<ARG2>", "<EOS>")
_TAG = re.compile("|".join(TAGS), re.IGNORECASE)


class Tree(NamedTuple):
    relation: str
    arg1: str
    arg2: str

    def __str__(self) -> str:
        return f"<DR> {self.relation} <ARG1> {self.arg1} <ARG2> {self.arg2} <EOS>"

    @classmethod
    def of(cls, relation: str, first: str, second: str) -> "Tree":
        """Arguments get a capital, so that trees from C and from S look alike to a model."""
        return cls(relation, *(capitalised(" ".join(text.split())) for text in (first, second)))

    @classmethod
    def parse(cls, text: str) -> "Tree | None":
        if tuple(map(str.upper, _TAG.findall(text))) != TAGS:
            return None
        relation, arg1, arg2 = (piece.strip() for piece in _TAG.split(text)[1:4])
        return cls(relation.upper().replace(" ", ""), arg1, arg2)


def holds_tag(text: str) -> bool:
    """Such text cannot stand in a tree."""
    return "<" in text and _TAG.search(text) is not None


def count_relations(config: str, relations: Iterable[str], tally: Tally) -> None:
    """As the paper's Table 3 does."""
    counts = tally.statistics[f"{config}_relations"]
    counts.update(dict.fromkeys(RELATIONS, 0))
    counts.update(filter(None, relations))
