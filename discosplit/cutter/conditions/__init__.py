"""The named conditions that a splitting rule can ask about. `rules conditions` prints them."""

from functools import cache
from typing import get_args

from discosplit.cutter.conditions import assertion, form, framing, meaning, reach, soundness  # noqa: F401
from discosplit.cutter.conditions.facts import RETIRED, TESTS, Facts
from discosplit.cutter.propose.joins import Construction

__all__ = ["Facts", "descriptions"]

_VERB_FEATURES = {
    "past": "is in the past tense",
    "present": "is in the present tense",
    "perfect": "has `have` as an auxiliary",
    "progressive": "is progressive",
    "modal": "has a modal",
    "ability": "has `can` or `could`",
    "nonfinite": "has no tense",
    "negated": "is negated",
    "stative": "is `be`",
    "subject": "has a subject of its own",
}


@cache
def descriptions() -> dict[str, str]:
    return {
        **{name: f"The clause's verb {text}." for name, text in _VERB_FEATURES.items()},
        **{f"host_{name}": f"The host's verb {text}." for name, text in _VERB_FEATURES.items()},
        **dict.fromkeys(get_args(Construction), "The join is of this construction."),
        **dict.fromkeys(RETIRED, "The judge doubts the cut."),
        **{name: str(test.__doc__) for name, test in TESTS.items()},
    }
