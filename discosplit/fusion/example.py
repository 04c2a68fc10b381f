"""A DiscoFuse example, and the vocabulary of its labels."""

from typing import Literal, NamedTuple

FUSED = ("coherent_first_sentence", "coherent_second_sentence")
UNFUSED = ("incoherent_first_sentence", "incoherent_second_sentence")
FLAGS = ("has_coref_type_pronoun", "has_coref_type_nominal")
EXAMPLE_COLUMNS = (*FUSED, *UNFUSED, "discourse_type", "connective_string")  # as in `Example`
STORED_COLUMNS = (*EXAMPLE_COLUMNS, *FLAGS)  # of DiscoFuse's own files
COLUMN_ALIASES = {
    "sentence1": UNFUSED[0],
    "sentence2": UNFUSED[1],
    "connective": "connective_string",
}

DISCOURSE_TYPES = (
    "PAIR_ANAPHORA",
    "PAIR_CONN",
    "PAIR_CONN_ANAPHORA",
    "PAIR_NONE",
    "SINGLE_APPOSITION",
    "SINGLE_CATAPHORA",
    "SINGLE_CONN_INNER",
    "SINGLE_CONN_INNER_ANAPHORA",
    "SINGLE_CONN_START",
    "SINGLE_RELATIVE",
    "SINGLE_S_COORD",
    "SINGLE_S_COORD_ANAPHORA",
    "SINGLE_VP_COORD",
)
ANAPHORA = "_ANAPHORA"

Position = Literal["opening", "medial", "between", "fronted", "relative", "apposition"]

# Where the join of each type can stand. No rule can change the other types.
POSITIONS: dict[str, tuple[Position, ...]] = {
    "PAIR_CONN": ("opening", "medial"),
    "PAIR_CONN_ANAPHORA": ("opening", "medial"),
    "SINGLE_CONN_INNER": ("between",),
    "SINGLE_CONN_INNER_ANAPHORA": ("between",),
    "SINGLE_S_COORD": ("between",),
    "SINGLE_S_COORD_ANAPHORA": ("between",),
    "SINGLE_VP_COORD": ("between",),
    "SINGLE_CONN_START": ("fronted",),
    "SINGLE_RELATIVE": ("relative",),
    "SINGLE_APPOSITION": ("apposition",),
}


class Example(NamedTuple):
    fused1: str
    fused2: str
    sentence1: str
    sentence2: str
    discourse_type: str
    connective: str

    @property
    def gold(self) -> str:
        return f"{self.fused1} {self.fused2}" if self.fused2 else self.fused1


class Reference(NamedTuple):
    """One valid fusion, with its labels and the rule that made it (`gold` for the original)."""

    text: str
    connective: str
    discourse_type: str
    rule: str


def canonical_connective(label: str) -> str:
    """As DiscoFuse writes it: `However,` is `however ,`."""
    return " ".join(label.lower().replace(",", " , ").split())


def marker_of(label: str) -> str:
    """A connective label without its commas."""
    return " ".join(label.lower().replace(",", " ").split())
