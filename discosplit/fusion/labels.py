"""DiscoFuse's 70 connective labels."""

from collections.abc import Container
from functools import cache

from discosplit.fusion.example import marker_of
from discosplit.text.words import word_file


@cache
def connective_labels(file: str = "connective_labels.yaml") -> tuple[str, ...]:
    """In the order of the auxiliary head's classes, with the empty label first."""
    labels = word_file(file)
    return (
        "",
        *labels["bare"],
        *(f", {marker}" for marker in labels["comma_before"]),
        *(f"{marker} ," for marker in labels["comma_after"]),
    )


def nearest_label(label: str, known: Container[str]) -> str | None:
    """The label itself, or failing that the same words with another comma."""
    marker = marker_of(label)
    spellings = (label, marker, f"{marker} ,", f", {marker}")
    return next((spelling for spelling in spellings if spelling in known), None)
