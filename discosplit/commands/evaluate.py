"""`discosplit evaluate`."""

import json
import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from discosplit.commands.console import ONCE, Group, encoding_option
from discosplit.errors import InputError

if TYPE_CHECKING:
    from discosplit.evaluation.result import Scores

Row = dict[str, Any]
Decorator = Callable[[Any], Any]


@click.group(cls=Group)
def evaluate() -> None:
    """Score any system's predictions, with the papers' metrics and the field's."""


def _replaceable(first_line: bytes, kind: str, *given: Any) -> str | None:
    """Only an earlier file of the same kind may be replaced, so never an input."""
    path: str | None = given[-1]
    if path and os.path.isfile(path):
        with open(path, "rb") as file:
            if not re.match(first_line, file.readline(1 << 20)):
                raise click.BadParameter(f"{path} exists, and is not {kind}.")
    return path


_SHARED_OPTIONS = [
    click.option(
        "--data", required=True, metavar="DIR_OR_FILE", help="A dataset, or one file.", **ONCE
    ),
    click.option("--split", default="test", show_default=True, help="Of a dataset folder."),
    encoding_option,
    click.option(
        "--predictions",
        required=True,
        multiple=True,
        metavar="FILE",
        help="One line a row, or JSON Lines with id and prediction. Repeatable.",
    ),
    click.option(
        "--compare", multiple=True, metavar="FILE", help="Another system to test against."
    ),
    click.option(
        "--per-example",
        metavar="FILE.jsonl",
        callback=partial(
            _replaceable, rb'\{"source": ".*", "prediction": ".*", "gold": ', "a file of scores"
        ),
        help="Write each example's scores here.",
    ),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object."),
    click.option(
        "--table",
        type=click.Choice(["text", "markdown", "latex", "csv"], case_sensitive=False),
        help="Print one table, with intervals and significance.",
    ),
    click.option("--metrics", metavar="NAME,NAME", help="The table's metrics."),
    click.option(
        "--html",
        metavar="FILE",
        callback=partial(_replaceable, rb"(?i)\s*<(!doctype )?html|$", "a web page"),
        help="Write a page for error analysis.",
    ),
]
_TEXT_OPTIONS = [
    click.option(
        "--references", multiple=True, metavar="FILE", help="More, one line a row. Repeatable."
    ),
    click.option("--meaning", is_flag=True, help="Score the meaning kept, by a model."),
    click.option("--bertscore", is_flag=True, help="Add BERTScore."),
]


def _command(*options: Decorator) -> Decorator:
    def decorated(function: Callable[..., None]) -> click.Command:
        for option in reversed([*_SHARED_OPTIONS, *options]):
            function = option(function)
        return evaluate.command()(function)

    return decorated


def _preset(*names: str) -> Decorator:
    explanation = "`text` ignores case, tokenisation, and the style of quotes and dashes."
    return click.option(
        "--preset", default="text", show_default=True, type=click.Choice(names), help=explanation
    )


@_command(*_TEXT_OPTIONS, _preset("text", "paper", "lasertagger"))
@click.option(
    "--deletion-precision", is_flag=True, help="Score SARI's deletions by precision, not F1."
)
@click.option(
    "--rules",
    metavar="paper|curated|FILE",
    help="Gives a single file its variants. [default: curated]",
)
def fusion(
    data: str, split: str, rules: str | None, references: Sequence[str], **flags: Any
) -> None:
    """Score sentence fusions: EXACT, SARI, their multi-reference forms and the connective."""
    from discosplit.evaluation.examples import fusion_examples
    from discosplit.evaluation.fusion import fusion_scores

    rows, rule_hash, origin = fusion_examples(data, split, rules, not references, flags["encoding"])
    sources = [f"{row['sentence1']} {row['sentence2']}" for row in rows]
    lists, types = _references(rows, references, flags["encoding"]), _column(rows, "discourse_type")
    score = partial(
        fusion_scores,
        references=lists,
        discourse_types=types,
        clusters=_column(rows, "cluster"),
        provenance={"references": origin + "+files" * bool(references), "rules": rule_hash},
        **{name: flags[name] for name in ("preset", "deletion_precision", "meaning", "bertscore")},
    )
    _report(score, sources, [texts[0] for texts in lists], _column(rows, "id"), types, flags)


@_command(*_TEXT_OPTIONS, _preset("text", "paper"))
@click.option("--rules", default="curated", show_default=True, metavar="paper|curated|FILE")
@click.option(
    "--scenes", metavar="FILE.jsonl", help="Scenes from a UCCA parser, for `samsa`.", **ONCE
)
@click.option(
    "--no-samsa", is_flag=True, help="Skip SAMSA, the one metric that needs spaCy's model."
)
def split(
    data: str, split: str, scenes: str | None, references: Sequence[str], **flags: Any
) -> None:
    """Score sentence splits: BLEU, SARI, the discourse accuracies and SAMSA."""
    from discosplit.evaluation.examples import split_examples
    from discosplit.evaluation.splitting import split_scores
    from discosplit.io.tables import iter_lines

    needed = ("complex",) if references else ("complex", "simple")
    rows = split_examples(data, split, needed, encoding=flags["encoding"])
    lists = _references(rows, references, flags["encoding"])
    try:
        given = [json.loads(line) for line in iter_lines(scenes) if line] if scenes else None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{scenes}: each line must be a JSON list of scenes ({error}).") from error
    score = partial(
        split_scores,
        references=lists,
        adverbials=[row.get("adverbial") for row in rows],
        scenes=given,
        with_samsa=not flags["no_samsa"],
        **{name: flags[name] for name in ("rules", "preset", "meaning", "bertscore")},
    )
    labels = _column(rows, "id"), _column(rows, "construction")
    _report(score, _column(rows, "complex"), [texts[0] for texts in lists], *labels, flags)


@_command()
def tree(data: str, split: str, **flags: Any) -> None:
    """Score discourse trees: the relation and the two arguments."""
    from discosplit.evaluation.examples import split_examples
    from discosplit.evaluation.trees import tree_scores

    rows = split_examples(data, split, ("complex", "tree"), True, flags["encoding"])
    sources, trees, ids, types = (
        _column(rows, n) for n in ("complex", "tree", "id", "construction")
    )
    _report(partial(tree_scores, trees=trees), sources, trees, ids, types, flags)


def _column(rows: Sequence[Row], name: str) -> list[str]:
    return [row.get(name, "") for row in rows]


def _references(rows: Sequence[Row], files: Sequence[str], encoding: str) -> list[list[str]]:
    """The data's own, and then those of the files, where an empty line gives none."""
    from discosplit.evaluation.predictions import read_predictions

    lists = [row["references"] for row in rows]
    for path in files:
        for texts, text in zip(
            lists, read_predictions(path, _column(rows, "id"), encoding), strict=True
        ):
            texts += [text] * bool(text)
    if not all(lists):
        raise InputError(f"Example {lists.index([]) + 1} has no reference.")
    return lists


def _report(
    score: Callable[[list[str], list[list[str]]], list["Scores"]],
    sources: list[str],
    golds: list[str],
    ids: list[str],
    types: list[str],
    flags: dict[str, Any],
) -> None:
    from discosplit.corpus.wikisplit import SEPARATOR, without_separators
    from discosplit.evaluation.cautions import warn_if_misaligned
    from discosplit.evaluation.predictions import read_predictions
    from discosplit.evaluation.systems import Systems
    from discosplit.io.output import write_output
    from discosplit.present import scores

    if flags["as_json"] and flags["table"]:
        raise InputError("Give either --json or --table.")
    names = [*flags["predictions"], *flags["compare"]]
    outputs = [read_predictions(path, ids, flags["encoding"]) for path in names]
    for path, lines in zip(names, outputs, strict=True):
        warn_if_misaligned(path, lines, sources)
    shown_golds, *shown = (
        [without_separators(text, SEPARATOR in text) for text in texts]
        for texts in (golds, *outputs)
    )
    systems = Systems(names, shown, score(sources, outputs), sources, shown_golds, ids, types)
    is_single = len(flags["predictions"]) == 1 and len(names) <= 2
    if flags["per_example"]:
        write_output(flags["per_example"], systems.example_lines(1 if is_single else len(names)))
    if flags["html"]:
        write_output(flags["html"], [scores.page_of(systems, flags["metrics"]).encode()])
    if flags["table"] or not (is_single or flags["as_json"]):
        click.echo(scores.table_of(systems, flags["table"] or "text", flags["metrics"]))
    elif not is_single:
        click.echo(json.dumps(systems.to_dict(), indent=2))
    else:
        report = systems.scores[0].to_dict()
        report |= {"comparison": systems.comparison(0, 1)} if flags["compare"] else {}
        metrics = scores.chosen_metrics(systems, flags["metrics"])
        click.echo(
            json.dumps(report, indent=2)
            if flags["as_json"]
            else scores.of_one_system(report, metrics)
        )
