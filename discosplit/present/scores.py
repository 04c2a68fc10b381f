"""Scores as a table for a terminal, a paper or a spreadsheet, and as a page for error analysis."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from tabulate import tabulate

from discosplit.errors import InputError, unknown_name
from discosplit.evaluation.result import RESAMPLES, labels_of
from discosplit.evaluation.systems import Systems
from discosplit.io.sheets import sheet_text
from discosplit.present.card import literal, templates
from discosplit.present.differences import differences
from discosplit.present.summary import printable

COPY = "copy the input"
_LEVEL = 0.05
_BREAKDOWN_COLUMNS, _MOST_PAGE_ROWS = 5, 2000
# A table with a column for each metric leaves these out, unless they are asked for.
_DETAILS = re.compile("sari_|share_|compression|sentence_splits|mr_bleu")
_LATEX = {c: rf"\{c}" for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
}


def of_one_system(report: dict[str, Any], metrics: Sequence[str]) -> str:
    headers = [f"{report['examples']:,} examples", "system", COPY]
    rows = [[name, report[name], report["baseline"][name]] for name in metrics]
    if comparison := report.get("comparison"):
        headers += ["compared", "test", "p"]
        rows = [[*row, *comparison[row[0]].values()] for row in rows]
    tables = [tabulate(rows, headers, floatfmt=[".2f"] * 5 + [".2g"], missingval="-")]
    shown = ["examples", *metrics[:_BREAKDOWN_COLUMNS]]
    for kind, groups in report["breakdown"].items():
        rows = [[name, *(group[metric] for metric in shown)] for name, group in groups.items()]
        tables.append(tabulate(rows, [kind, *shown], floatfmt=".2f", missingval="-"))
    return printable("\n\n".join([*tables, report["signature"]]))


def chosen_metrics(systems: Systems, given: str | None, is_wide: bool = False) -> list[str]:
    known = systems.scores[0].metrics
    if not given:
        return [name for name in known if not (is_wide and _DETAILS.match(name))]
    names = re.findall(r"[^\s,]+", given.lower())
    for name in set(names).difference(known):
        raise InputError(f"--metrics: {unknown_name('metric', name, known)}")
    return names


def _figures(systems: Systems, metrics: Sequence[str]) -> Iterator[dict[str, Any]]:
    """A row for each system, and one for copying."""
    for number, (name, scores) in enumerate(
        zip([*systems.names, COPY], systems.with_baseline, strict=True)
    ):
        row: dict[str, Any] = {"system": " ".join(printable(name).splitlines())}
        intervals, tests = systems.intervals(number), number and systems.comparison(number, 0)
        for metric in metrics:
            low, high = intervals[metric] or (None, None)
            p_value = tests[metric]["p_value"] if tests and low is not None else None
            row |= {
                metric: scores[metric],
                f"{metric}_low": low,
                f"{metric}_high": high,
                f"{metric}_p": p_value,
            }
        yield row


def _cells(systems: Systems, metrics: Sequence[str]) -> list[list[str]]:
    def cell(row: dict[str, Any], metric: str) -> str:
        if row[metric] is None:
            return "-"
        value, low, high = (f"{row[metric + end]:.2f}" for end in ("", "_low", "_high"))
        is_significant = row[f"{metric}_p"] is not None and row[f"{metric}_p"] < _LEVEL
        return f"{value}{'†' * is_significant} ({low}–{high})"

    rows = _figures(systems, metrics)
    return [
        ["system", *metrics],
        *([row["system"], *(cell(row, m) for m in metrics)] for row in rows),
    ]


def _legend(systems: Systems) -> str:
    return (
        f"{len(systems.sources):,} examples. In brackets, 95% intervals from {RESAMPLES:,} "
        f"resamples. † differs from the first system at p < {_LEVEL}."
    )


def table_of(systems: Systems, form: str, given_metrics: str | None) -> str:
    metrics = chosen_metrics(systems, given_metrics, is_wide=form in ("markdown", "latex"))
    notes = [_legend(systems), systems.scores[0].signature]
    if form == "csv":
        rows = [
            {name: "" if value is None else value for name, value in row.items()}
            | {"signature": notes[1]}
            for row in _figures(systems, metrics)
        ]
        return sheet_text(list(rows[0]), rows).rstrip()
    header, *cells = _cells(systems, metrics)
    if form == "latex":
        return _latex([header, *cells], notes)
    if form == "markdown":
        cells = [[literal(name), *others] for name, *others in cells]
        table = tabulate(cells, header, "pipe", disable_numparse=True)
        return f"{table}\n\n{notes[0]} `{notes[1]}`"
    header, *cells = map(list, zip(header, *cells, strict=True))
    return "\n".join([tabulate(cells, header, disable_numparse=True), "", *notes])


def _latex(rows: list[list[str]], notes: Sequence[str]) -> str:
    escapes = str.maketrans(_LATEX | {"†": r"$^\dagger$", "–": "--"})
    header, *lines = (" & ".join(cell.translate(escapes) for cell in row) + r" \\" for row in rows)
    opening = rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}"
    body = [opening, r"\hline", header, r"\hline", *lines, r"\hline", r"\end{tabular}"]
    return "\n".join([*body, *(f"% {note}" for note in notes)])


def page_of(systems: Systems, given_metrics: str | None) -> str:
    first, total = systems.scores[0], len(systems.sources)
    exact = "mr_exact" if "mr_exact" in first.metrics else "tree_exact"
    relations = labels_of(first, "cluster" if "sari" in first.metrics else "relation")
    rows = []
    for at in np.unique(np.linspace(0, total - 1, _MOST_PAGE_ROWS, dtype=int)):
        source, hits = systems.sources[at], [bool(s.per_example[exact][at]) for s in systems.scores]
        outcomes = [f"{'right' if hit else 'wrong'}-{number}" for number, hit in enumerate(hits)]
        rows.append(
            {
                "number": at + 1,
                "type": systems.types[at],
                "relation": relations[at],
                "outcomes": [*outcomes, "right" if all(hits) else "wrong"],
                "source": source,
                "gold": differences(source, systems.golds[at])[1],
                "outputs": [
                    {"text": differences(source, texts[at])[1], "is_right": hit}
                    for texts, hit in zip(systems.outputs, hits, strict=True)
                ],
            }
        )
    table = _cells(systems, chosen_metrics(systems, given_metrics, is_wide=True))
    return (
        templates()
        .get_template("systems.html")
        .render(
            names=systems.names,
            rows=rows,
            total=total,
            table=table,
            legend=_legend(systems),
            signature=first.signature,
        )
    )
