"""`discosplit train`, `predict`, `fuse` and `split`."""

import json
import os
from pathlib import Path
from typing import Any

import click

from discosplit import training
from discosplit.commands.console import encoding_option, show_messages
from discosplit.errors import InputError

_model = click.option("--model", required=True, metavar="DIR", help="A folder that `train` wrote.")
_through_tree = click.option(
    "--through-tree", is_flag=True, help="Make a multitask model go by way of the tree."
)
_quiet = click.option("--quiet", "-q", is_flag=True, help="Print only warnings and errors.")


@click.command()
@click.option(
    "--recipe", required=True, metavar="NAME|FILE", help="Such as aug-aux-bert, e2e or pipeline."
)
@click.option("--data", multiple=True, metavar="DIR", help="A dataset. Repeat it, or list several.")
@click.argument("more_data", nargs=-1, metavar="")
@click.option("--output", "-o", required=True, metavar="DIR")
@click.option("--model", metavar="NAME|DIR", help="Start from this pretrained model or checkpoint.")
@click.option("--max-steps", type=click.IntRange(1), help="For each stage.")
@click.option("--epochs", type=float)
@click.option("--batch-size", type=click.IntRange(1), help="Over all processes.")
@click.option("--learning-rate", type=float)
@click.option("--seed", type=int)
@click.option(
    "--set", "assignments", multiple=True, metavar="KEY=VALUE", help="Any other recipe setting."
)
@click.option("--c2t-data", multiple=True, metavar="DIR", help="Data for a pipeline's first stage.")
@click.option("--t2s-data", multiple=True, metavar="DIR", help="Data for its second stage.")
@click.option(
    "--c2t-checkpoint", metavar="DIR", help="Take the first stage from this trained pipeline."
)
@click.option("--t2s-checkpoint", metavar="DIR", help="Take the second stage from this one.")
@click.option("--overwrite", is_flag=True, help="Replace a model that is in --output.")
@_quiet
def train(
    recipe: str,
    data: tuple[str, ...],
    more_data: tuple[str, ...],
    output: str,
    assignments: tuple[str, ...],
    overwrite: bool,
    quiet: bool,
    **flags: Any,
) -> None:
    """Train one of the papers' models. After an interruption, the same command resumes."""
    from discosplit.training.recipe import load_recipe

    show_messages(quiet or os.environ.get("RANK", "0") != "0")
    stage_data, stage_checkpoints = (
        {stage: value for stage in ("c2t", "t2s") if (value := flags.pop(f"{stage}_{kind}"))}
        for kind in ("data", "checkpoint")
    )
    if not all("=" in assignment for assignment in assignments):
        raise InputError("--set takes KEY=VALUE, such as max_length=256.")
    settings = dict(assignment.split("=", 1) for assignment in assignments)
    settings |= {name: value for name, value in flags.items() if value is not None}
    load_recipe(recipe, settings)  # a mistake shows before torch is imported
    record = training.train(
        recipe,
        data + more_data,
        output,
        stage_data=stage_data,
        stage_checkpoints=stage_checkpoints,
        overwrite=overwrite,
        **settings,
    )
    if not quiet and os.environ.get("RANK", "0") == "0":
        for stage, result in record["results"].items():
            figures = ", ".join(
                f"{name} {round(value, 3):,}" for name, value in result.items() if value is not None
            )
            click.echo(f"Wrote {os.path.join(output, stage)}: {figures}")


@click.command()
@_model
@click.option(
    "--data",
    required=True,
    metavar="DIR_OR_FILE",
    help="A dataset, or a table with sentence1 and sentence2, or with complex.",
)
@click.option("--split", default="test", show_default=True, help="Of a dataset folder.")
@click.option(
    "--output", "-o", required=True, type=click.Path(dir_okay=False), help="Gets one line a row."
)
@click.option("--beams", type=click.IntRange(1), help="[default: the recipe's]")
@click.option("--batch-size", default=32, show_default=True, type=click.IntRange(1))
@_through_tree
@click.option("--trees", is_flag=True, help="Write the first stage's trees, not splits.")
@click.option(
    "--reference-probabilities",
    is_flag=True,
    help="Write each example's mass and entropy as JSON Lines.",
)
@encoding_option
@_quiet
def predict(
    model: str,
    data: str,
    encoding: str,
    split: str,
    output: str,
    through_tree: bool,
    trees: bool,
    reference_probabilities: bool,
    quiet: bool,
    **decoding: Any,
) -> None:
    """Write a model's outputs in row order, as `evaluate` reads them."""
    from discosplit.dataset import trained
    from discosplit.evaluation.examples import fusion_examples, split_examples
    from discosplit.io.storage import Location

    show_messages(quiet)
    record = trained.read_record(Path(model))
    _require_not_an_input(output, data, model, record)
    if record["recipe"]["task"] == "fusion":
        rows = fusion_examples(data, split, scored=reference_probabilities, encoding=encoding).rows
        sources = [f"{row['sentence1']} {row['sentence2']}" for row in rows]
    else:
        rows = split_examples(data, split, ("complex",), with_trees=trees, encoding=encoding)
        sources = [row["complex"] for row in rows]
    loaded = training.Model(model, **decoding)  # last, since importing torch is slow
    if reference_probabilities:
        measures = loaded.reference_probabilities(sources, [row["references"] for row in rows])
        lines = list(map(json.dumps, measures))
        click.echo(
            json.dumps(
                {name: sum(m[name] for m in measures) / len(measures) for name in measures[0]}
            )
        )
    else:
        lines = (
            loaded.trees(sources) if trees else loaded.predict(sources, through_tree=through_tree)
        )
    Location(output).write_bytes("".join(f"{' '.join(line.split())}\n" for line in lines).encode())
    if not quiet:
        click.echo(f"Wrote {len(lines):,} lines to {output}", err=True)


def _require_not_an_input(output: str, data: str, model: str, record: dict[str, Any]) -> None:
    from discosplit.dataset.folder import Dataset
    from discosplit.dataset.trained import RECORD

    inputs = [Path(data), *(Path(model, name) for name in (RECORD, *record["files"]))]
    if os.path.isdir(data):
        inputs += [Path(data, name) for name in Dataset.open(data).files]
    if os.path.exists(output) and any(path.exists() and path.samefile(output) for path in inputs):
        raise InputError(f"{output} is an input of this command. Choose another --output.")


@click.command()
@_model
@click.argument("first")
@click.argument("second")
def fuse(model: str, first: str, second: str) -> None:
    """Fuse two sentences."""
    click.echo(training.Model(model).fuse(first, second))


@click.command()
@_model
@_through_tree
@click.argument("sentence")
def split(model: str, through_tree: bool, sentence: str) -> None:
    """Split a sentence at its discourse connective."""
    click.echo(training.Model(model).split(sentence, through_tree=through_tree))
