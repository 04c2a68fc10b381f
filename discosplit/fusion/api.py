"""The rule engine as a plain function."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from discosplit.errors import InputError, unknown_name
from discosplit.fusion.engine import references
from discosplit.fusion.example import (
    DISCOURSE_TYPES,
    EXAMPLE_COLUMNS,
    Example,
    Reference,
    canonical_connective,
)
from discosplit.fusion.rules import RuleSet, load_rules

_loaded_once = cache(load_rules)


def augment(row: Mapping[str, Any], rules: RuleSet | str = "paper") -> list[Reference]:
    """All valid fusions of one DiscoFuse row, given by its column names. The gold comes first.

    `rules` is a loaded rule set, or a name or path, which is loaded on first use and then kept.
    """
    try:
        values = [row[name] for name in EXAMPLE_COLUMNS]
    except KeyError as error:
        raise InputError(
            f"The row has no {error}. It needs: {', '.join(EXAMPLE_COLUMNS)}."
        ) from None
    # pandas gives NaN for an empty cell, and `datasets` gives None.
    *texts, kind, label = (v.strip() if isinstance(v, str) and v != "-" else "" for v in values)
    if kind.upper() not in DISCOURSE_TYPES:
        raise InputError(unknown_name("discourse type", kind, DISCOURSE_TYPES))
    example = Example._make([*texts, kind.upper(), canonical_connective(label)])
    return references(example, rules if isinstance(rules, RuleSet) else _loaded_once(rules))[0]
