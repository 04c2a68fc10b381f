"""The rule engine as a plain function."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from discosplit.errors import InputError, unknown_name
from discosplit.fusion.engine import references
from discosplit.fusion.example import (
    COLUMN_ALIASES,
    DISCOURSE_TYPES,
    EXAMPLE_COLUMNS,
    FUSED,
    UNFUSED,
    Example,
    Reference,
    canonical_connective,
)
from discosplit.fusion.inferring import completed
from discosplit.fusion.rules import RuleSet, load_rules

_loaded_once = cache(load_rules)


def augment(row: Mapping[str, Any], rules: RuleSet | str = "curated") -> list[Reference]:
    """All valid fusions of one row, the gold first.

    The row has DiscoFuse's columns, or `sentence1`, `sentence2` and `target`. Labels that it lacks
    are worked out. `rules` is a loaded rule set, or a name or path, which is loaded only once.
    """
    cells = {name: row[alias] for alias, name in COLUMN_ALIASES.items() if alias in row} | dict(row)
    if "target" in row and FUSED[0] not in row:
        cells |= {FUSED[0]: row["target"], FUSED[1]: ""}
    if missing := [name for name in (*FUSED, *UNFUSED) if name not in cells]:
        raise InputError(
            f"The row has no {missing[0]!r}. It needs sentence1, sentence2 and target, "
            f"or {', '.join(EXAMPLE_COLUMNS[:4])}."
        )
    # pandas gives NaN for an empty cell, and `datasets` gives None.
    values = map(cells.get, EXAMPLE_COLUMNS)
    *texts, kind, label = (v.strip() if isinstance(v, str) and v != "-" else "" for v in values)
    if kind and kind.upper() not in DISCOURSE_TYPES:
        raise InputError(unknown_name("discourse type", kind, DISCOURSE_TYPES))
    example = completed(Example._make([*texts, kind.upper(), canonical_connective(label)]))
    return references(example, rules if isinstance(rules, RuleSet) else _loaded_once(rules))[0]
