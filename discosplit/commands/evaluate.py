"""`discosplit evaluate`."""

import json
import math
import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from discosplit.commands.console import Group, encoding_option
from discosplit.errors import InputError

if TYPE_CHECKING:
    from discosplit.evaluation.result import Scores

_BREAKDOWN_COLUMNS = 5


@click.group(cls=Group)
def evaluate() -> None:
    """Score predictions with the metrics of the two papers."""


def _not_an_input(context: click.Context, _: click.Parameter, path: str | None) -> str | None:
    """Only an earlier file of scores may be replaced."""
    if path and os.path.isfile(path):
        with open(path, "rb") as file:
            if not re.match(rb'\{"source": ".*", "prediction": ".*", "gold": ', file.readline()):
                raise click.BadParameter(f"{path} exists, and is not a file of scores.")
    return path


def _scoring_command(function: Callable[..., None]) -> click.Command:
    for option in reversed(
        [
            click.option(
                "--data", required=True, metavar="DIR_OR_FILE", help="A dataset, or one file."
            ),
            click.option("--split", default="test", show_default=True, help="Of a dataset folder."),
            encoding_option,
            click.option("--predictions", required=True, metavar="FILE", help="One line a row."),
            click.option(
                "--compare", metavar="FILE", help="Another system's predictions to test against."
            ),
            click.option(
                "--per-example",
                metavar="FILE.jsonl",
                callback=_not_an_input,
                help="Write each example's scores here.",
            ),
            click.option("--json", "as_json", is_flag=True, help="Print one JSON object."),
        ]
    ):
        function = option(function)
    return evaluate.command()(function)


@_scoring_command
@click.option(
    "--preset", default="paper", show_default=True, type=click.Choice(["paper", "lasertagger"])
)
@click.option(
    "--deletion-precision", is_flag=True, help="Score SARI's deletions by precision, not F1."
)
@click.option(
    "--rules",
    metavar="paper|curated|FILE",
    help="Gives a single file its variants. [default: paper]",
)
def fusion(
    data: str,
    split: str,
    encoding: str,
    preset: str,
    deletion_precision: bool,
    rules: str | None,
    **output: Any,
) -> None:
    """Score sentence fusions: EXACT, SARI and their multi-reference forms."""
    from discosplit.evaluation.examples import fusion_examples
    from discosplit.evaluation.fusion import score_fusion

    rows, rule_hash = fusion_examples(data, split, rules, encoding=encoding)
    sources = [f"{row['sentence1']} {row['sentence2']}" for row in rows]
    references, types, clusters = (
        [row[name] for row in rows] for name in ("references", "discourse_type", "cluster")
    )

    def score(predictions: list[str]) -> "Scores":
        return score_fusion(
            sources,
            predictions,
            references,
            preset=preset,
            deletion_precision=deletion_precision,
            discourse_types=types,
            clusters=clusters,
            rule_hash=rule_hash,
        )

    _report(score, sources, [texts[0] for texts in references], **output)


@_scoring_command
@click.option("--rules", default="curated", show_default=True, metavar="paper|curated|FILE")
@click.option("--scenes", metavar="FILE.jsonl", help="Scenes from a UCCA parser, for `samsa`.")
@click.option(
    "--no-samsa", is_flag=True, help="Skip SAMSA, the one metric that needs spaCy's model."
)
def split(
    data: str,
    split: str,
    encoding: str,
    rules: str,
    scenes: str | None,
    no_samsa: bool,
    **output: Any,
) -> None:
    """Score sentence splits: BLEU, S-BLEU, the discourse accuracies and SAMSA."""
    from discosplit.evaluation.examples import split_examples
    from discosplit.evaluation.splitting import score_splits
    from discosplit.io.tables import iter_lines

    rows = split_examples(data, split, ("complex", "simple"), encoding=encoding)
    sources, references = [row["complex"] for row in rows], [row["references"] for row in rows]
    try:
        given = [json.loads(line) for line in iter_lines(scenes) if line] if scenes else None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{scenes}: each line must be a JSON list of scenes ({error}).") from error

    def score(predictions: list[str]) -> "Scores":
        adverbials = [row.get("adverbial") for row in rows]
        return score_splits(
            sources,
            predictions,
            references,
            rules=rules,
            adverbials=adverbials,
            scenes=given,
            with_samsa=not no_samsa,
        )

    _report(score, sources, [row["simple"] for row in rows], **output)


@_scoring_command
def tree(data: str, split: str, encoding: str, **output: Any) -> None:
    """Score discourse trees: the relation and the two arguments."""
    from discosplit.evaluation.examples import split_examples
    from discosplit.evaluation.trees import score_trees

    rows = split_examples(data, split, ("complex", "tree"), with_trees=True, encoding=encoding)
    sources, trees = [row["complex"] for row in rows], [row["tree"] for row in rows]
    _report(lambda predictions: score_trees(sources, predictions, trees), sources, trees, **output)


def _report(
    score: Callable[[list[str]], "Scores"],
    sources: list[str],
    golds: list[str],
    predictions: str,
    compare: str | None,
    per_example: str | None,
    as_json: bool,
) -> None:
    from discosplit.evaluation.examples import read_predictions
    from discosplit.evaluation.result import warn_if_misaligned
    from discosplit.io.storage import Location

    outputs = read_predictions(predictions, len(sources))
    others = read_predictions(compare, len(sources)) if compare else None
    for path, lines in ((predictions, outputs), (compare, others)):
        if path and lines:
            warn_if_misaligned(path, lines, sources)
    scores = score(outputs)
    report = scores.to_dict() | ({"comparison": scores.compare(score(others))} if others else {})
    if per_example:
        with Location(per_example).create() as file:
            for index, texts in enumerate(zip(sources, outputs, golds, strict=True)):
                row: dict[str, Any] = dict(
                    zip(("source", "prediction", "gold"), texts, strict=True)
                )
                values = {name: column[index].item() for name, column in scores.per_example.items()}
                row |= {
                    name: None if math.isnan(value) else value for name, value in values.items()
                }
                file.write(json.dumps(row).encode() + b"\n")
    click.echo(
        json.dumps(report, indent=2) if as_json else _tables(report, list(scores.per_example))
    )


def _tables(report: dict[str, Any], metrics: list[str]) -> str:
    from tabulate import tabulate

    headers = [f"{report['examples']:,} examples", "system", "copy the input"]
    rows = [[name, report[name], report["baseline"][name]] for name in metrics]
    if comparison := report.get("comparison"):
        headers += ["compared", "test", "p"]
        rows = [[*row, *comparison[row[0]].values()] for row in rows]
    tables = [tabulate(rows, headers, floatfmt=[".2f"] * 5 + [".2g"], missingval="-")]
    shown = ["examples", *metrics[:_BREAKDOWN_COLUMNS]]
    for kind, groups in report["breakdown"].items():
        rows = [[name, *(group[metric] for metric in shown)] for name, group in groups.items()]
        tables.append(tabulate(rows, [kind, *shown], floatfmt=".2f", missingval="-"))
    return "\n\n".join([*tables, report["signature"]])
