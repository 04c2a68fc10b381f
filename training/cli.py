"""`discosplit train`."""

import os
from typing import Any

import click

from discosplit import training
from discosplit.commands.console import prompt_option, quiet_option, show_messages
from discosplit.errors import InputError


@click.command()
@click.option(
    "--recipe", required=True, metavar="NAME|FILE", help="Such as aug-aux-bert, e2e or pipeline."
)
@click.option("--data", multiple=True, metavar="DIR", help="A dataset. Repeat it, or list several.")
@click.argument("more_data", nargs=-1, metavar="")
@click.option("--output", "-o", required=True, metavar="DIR")
@click.option("--model", metavar="ID|DIR", help="Start from this pretrained model or checkpoint.")
@click.option("--max-steps", type=click.IntRange(1), help="For each stage.")
@click.option("--epochs", type=float)
@click.option("--batch-size", type=click.IntRange(1), help="Over all processes.")
@click.option(
    "--accumulation", type=click.IntRange(1), help="Run each batch in this many parts, for memory."
)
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
@prompt_option
@click.option("--license", metavar="ID", help="The Hub's id of the model's licence, for the card.")
@click.option("--overwrite", is_flag=True, help="Replace a model that is in --output.")
@quiet_option
def train(
    recipe: str,
    data: tuple[str, ...],
    more_data: tuple[str, ...],
    output: str,
    assignments: tuple[str, ...],
    overwrite: bool,
    license: str | None,
    quiet: bool,
    **flags: Any,
) -> None:
    """Train a model. After an interruption, the same command resumes."""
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
        license=license,
        **settings,
    )
    if not quiet and os.environ.get("RANK", "0") == "0":
        for stage, result in record["results"].items():
            figures = ", ".join(
                f"{name} {round(value, 3):,}" for name, value in result.items() if value is not None
            )
            click.echo(f"Wrote {os.path.join(output, stage)}: {figures}")
