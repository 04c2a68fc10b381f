"""Sheets for the papers' manual steps: correcting a test set, and blind A/B rating."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from discosplit.errors import InputError
from discosplit.evaluation.drawing import Row
from discosplit.hashing import hash_text, row_id
from discosplit.io.columns import Columns
from discosplit.io.output import write_output
from discosplit.io.sheets import write_sheet
from discosplit.io.storage import Location
from discosplit.io.tables import read_whole

_CORRECTED = (
    "id",
    "sentence1",
    "sentence2",
    "target",
    "discourse_type",
    "complex",
    "tree",
    "simple",
    "relation",
    "connective",
)
_QUESTIONS = {"fusion": ("rating",), "split": ("grammar", "meaning")}
_ANSWERS = {"fusion": ("a", "b", "both good", "both bad"), "split": ("a", "b", "equal")}
_SPELLINGS = {"good": "both good", "bad": "both bad", "=": "equal", "same": "equal"}


def write_correction_sheet(path: str, rows: Sequence[Row]) -> None:
    """`references` rides along, so that a row left as it is scores as it does in the dataset."""
    columns = [*(name for name in _CORRECTED if name in rows[0]), "notes"]
    if "references" in rows[0]:
        columns.append("references")
        rows = [r | {"references": json.dumps(r["references"], ensure_ascii=False)} for r in rows]
    write_sheet(path, columns, rows)


def key_path(sheet: str) -> str:
    return str(Path(sheet).with_suffix(".key.json"))


def write_rating_sheet(
    path: str,
    rows: Sequence[Row],
    texts: Sequence[tuple[str, str]],
    names: tuple[str, str],
    seed: int,
) -> str:
    """Which side is which goes to a key file. Returns the raters' instructions."""
    task = "fusion" if "target" in rows[0] else "split"
    items, first_sides = [], {}
    for row, (first, second) in zip(rows, texts, strict=True):
        # The letter keeps a spreadsheet from reading the id as a number.
        item = f"r{row_id(str(seed), str(row['position']), first, second)}"
        first_sides[item] = "ab"[hash_text("side", item) % 2]
        sides = dict(zip("AB" if first_sides[item] == "a" else "BA", (first, second), strict=True))
        items.append(
            {
                "item": item,
                "input": row.get("complex") or f"{row['sentence1']} {row['sentence2']}",
                **sides,
            }
        )
    write_sheet(path, ["item", "input", "A", "B", *_QUESTIONS[task]], items)
    key = {"task": task, "names": names, "first_side": first_sides}
    write_output(key_path(path), [json.dumps(key, indent=2).encode()])
    return f"Fill in {' and '.join(_QUESTIONS[task])} with one of: {_choices(task)}."


def _choices(task: str) -> str:
    return ", ".join(answer.upper() if len(answer) == 1 else answer for answer in _ANSWERS[task])


def tally(key_file: str, sheets: Sequence[str], encoding: str = "utf-8") -> dict[str, Any]:
    """Each sheet is one rater's."""
    try:
        key = Location(key_file).read_json()
        task, (first, second), first_sides = key["task"], key["names"], key["first_side"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{key_file}: missing, or not a rating sheet's key. Name that with --key."
        ) from error
    if len({Path(sheet).resolve() for sheet in sheets}) < len(sheets):
        raise InputError("A sheet is named twice, which would count its rater twice.")
    votes: defaultdict[str, list[list[str]]] = defaultdict(list)
    for sheet in sheets:
        seen = set()
        for row in read_whole(sheet, Columns(("item", *_QUESTIONS[task])), encoding=encoding):
            item = row.pop("item").lower()
            if item not in first_sides:
                raise InputError(f"{sheet}: item {item!r} is not in {key_file}. Check --key.")
            if item in seen:
                raise InputError(f"{sheet}: item {item!r} stands twice.")
            seen.add(item)
            if any(row.values()):
                votes[item].append(
                    [
                        _verdict(cell, first_sides[item], task, f"{sheet}, item {item}, {column}")
                        for column, cell in row.items()
                    ]
                )
    judgements = [vote for cast in votes.values() for vote in cast]
    if not judgements:
        raise InputError("No item has been rated.")
    return {
        "first": first,
        "second": second,
        "judgements": len(judgements),
        "unrated": len(first_sides) * len(sheets) - len(judgements),
        "shares": _majorities(list(votes.values()))
        if task == "fusion"
        else _proportions(judgements),
    }


def _verdict(cell: str, first_side: str, task: str, where: str) -> str:
    answer = re.sub(r"[\s_-]+", " ", cell.lower()).replace("equally ", "")
    answer = _SPELLINGS.get(answer, answer)
    if answer not in _ANSWERS[task]:
        raise InputError(f"{where}: {cell!r} is not one of: {_choices(task)}.")
    return (
        answer if len(answer) > 1 else "first better" if answer == first_side else "second better"
    )


def _shares(verdicts: Sequence[str], names: Sequence[str]) -> dict[str, float | None]:
    return {name: verdicts.count(name) / len(verdicts) if verdicts else None for name in names}


def _majorities(items: Sequence[list[list[str]]]) -> dict[str, dict[str, float | None]]:
    """The fusion paper's Table 5: an item counts for what more than half of its raters said."""
    verdicts = []
    for votes in items:
        verdict, count = Counter(vote[0] for vote in votes).most_common(1)[0]
        verdicts.append(verdict if 2 * count > len(votes) else "no majority")
    return {
        "items": _shares(
            verdicts, ["both good", "first better", "second better", "both bad", "no majority"]
        )
    }


def _proportions(judgements: Sequence[list[str]]) -> dict[str, dict[str, float | None]]:
    """The splitting paper's Table 6, with its lower tier."""
    names = ["first better", "equal", "second better"]
    return {
        "grammar": _shares([grammar for grammar, _ in judgements], names),
        "meaning": _shares([meaning for _, meaning in judgements], names),
        "meaning, where grammar is equal": _shares(
            [m for grammar, m in judgements if grammar == "equal"], names
        ),
    }
