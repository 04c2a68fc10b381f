"""Running the examples in a rule file, and the short notation that they are written in."""

import re
from collections.abc import Iterator
from dataclasses import replace

from discosplit.errors import InputError, unknown_name
from discosplit.fusion.engine import references
from discosplit.fusion.example import DISCOURSE_TYPES, Example, canonical_connective
from discosplit.fusion.rules import RuleSet
from discosplit.text.casing import capitalised

_MARKED = re.compile(r"(.*?)\[([^\[\]]+)\](.*)", re.DOTALL)
_SENTENCE_END = re.compile(r"[.?!](?: ?(?:''|[\"”’)]))? ")


def guess_type(gold: str, connective: str) -> str:
    """For `rules try`, where the user need not name the type."""
    before, marker, _ = _cut(gold, connective)
    if not before.strip():
        return "SINGLE_CONN_START"
    if _SENTENCE_END.search(before):
        return "PAIR_CONN"
    if marker.split()[0] in ("who", "which"):
        return "SINGLE_RELATIVE"
    return (
        "SINGLE_S_COORD"
        if marker in ("and", "but", "or", "nor", "so", "yet")
        else "SINGLE_CONN_INNER"
    )


def _cut(gold: str, connective: str) -> tuple[str, str, str]:
    if marked := _MARKED.fullmatch(gold):
        return marked[1], marked[2], marked[3]
    pattern = rf"\b({re.escape(connective.strip(', '))})\b"
    pieces = re.split(pattern, gold, flags=re.IGNORECASE) if connective else []
    if len(pieces) != 3:
        raise InputError("Put the connective in brackets: It rained , [but] we went out .")
    return pieces[0], pieces[1], pieces[2]


def example_from(
    gold: str,
    discourse_type: str,
    connective: str = "",
    first: str | None = None,
    second: str | None = None,
) -> Example:
    """An example from its gold alone, with the unfused sentences made as DiscoFuse makes them."""
    kind = discourse_type.upper()
    if kind not in DISCOURSE_TYPES:
        raise InputError(unknown_name("discourse type", kind, DISCOURSE_TYPES))
    before, marker, after = _cut(gold, connective)
    fused1, fused2 = before + marker + after, ""
    stop = " ." if fused1.endswith(" .") else "."
    left, right = before.rstrip(" ,;"), after.lstrip(" ,")
    label = canonical_connective(f"{marker}{' ,' * after.lstrip().startswith(',')}")
    if kind.startswith("PAIR"):
        boundary = max((found.end() for found in _SENTENCE_END.finditer(before)), default=0)
        fused1, fused2 = fused1[:boundary].strip(), fused1[boundary:]
        left, right, stop = fused1, f"{left[boundary:]} {right}".strip(), ""
    elif kind == "SINGLE_CONN_START":
        left, _, right = (part.strip() for part in right.partition(","))
    elif kind == "SINGLE_APPOSITION":
        description, _, rest = (marker + after).partition(",")
        left, right = left + rest.rstrip(" ."), f"It is {description.rstrip(' .')}{stop}"
        label = ""
    elif kind == "SINGLE_RELATIVE":
        clause, comma, rest = right.partition(",")
        left, right = (
            left + rest.rstrip(" ."),
            f"It {marker.partition(' ')[2]} {clause.strip()}{stop * len(comma)}",
        )
        label = ""
    elif before.rstrip().endswith(",") and "," not in label:
        label = f", {label}"
    return Example(
        fused1, fused2, first or capitalised(left + stop), second or capitalised(right), kind, label
    )


def failures(rule_set: RuleSet) -> Iterator[str]:
    """`gives` must come from the example's own rule, and `never` from no rule at all."""
    for file, rule, written in rule_set.examples:
        where = f"{file}: rule {rule.id}: {written.gold!r}"
        in_gold = [
            c for c in rule.connectives if re.search(rf"\b{re.escape(c)}\b", written.gold.lower())
        ]
        connective = written.connective or (in_gold[0] if len(in_gold) == 1 else "")
        try:
            kind = written.type or rule.types[0]
            example = example_from(written.gold, kind, connective, written.first, written.second)
        except InputError as error:
            yield f"{where}: {error}"
            continue
        makers = {reference.text: reference.rule for reference in references(example, rule_set)[0]}
        alone = replace(rule_set, rules=(rule,), hash=f"{rule_set.hash}/{rule.id}")
        own, reason = references(example, alone)
        for text in written.gives:
            if text not in [reference.text for reference in own[1:]]:
                made = "".join(f"\n    it gives {reference.text!r}" for reference in own[1:])
                yield f"{where}\n    should give {text!r}{made or f', but gives nothing: {reason}'}"
        for text in written.never:
            if text in makers:
                yield f"{where}\n    must never give {text!r}, but rule {makers[text]} does"
