"""The `beam` command."""

import shlex
from dataclasses import Field, fields
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from discosplit.beam_pipelines.options import PIPELINES, Options
from discosplit.commands.console import Group, show_messages
from discosplit.version import VERSION

if TYPE_CHECKING:
    from discosplit.dataset.folder import Dataset


_RECIPES = {"sample": "aug-aux-bert --model facebook/bart-base", "triples": "e2e"}


@click.group(cls=Group)
@click.version_option(VERSION, prog_name="discosplit")
def main() -> None:
    """Run discosplit's Apache Beam pipelines."""


@main.group(cls=Group)
def run() -> None:
    """Run a pipeline. With no --input it runs on a bundled demo."""


@main.command("list")
def list_pipelines() -> None:
    """List the pipelines."""
    for name, command in run.commands.items():
        click.echo(f"{name:<20}{command.get_short_help_str(100)}")


def _flag(declared: Field[Any]) -> click.Option:
    settings = dict(declared.metadata)
    names = [f"--{declared.name.replace('_', '-')}", *settings.pop("short", "").split()]
    if "opposite" in settings:
        names[0] += f"/{settings.pop('opposite')}"
    if declared.default is False:
        return click.Option(names, is_flag=True, **settings)
    return click.Option(names, default=declared.default, show_default=True, **settings)


def _command(options: type[Options]) -> click.Command:
    flags = [_flag(declared) for declared in fields(options)]
    output = click.Option(
        ["--output", "-o"],
        default=f"out/{options.name}",
        show_default=True,
        metavar="DIR",
        help="A folder, s3:// or gs://.",
    )
    execution = [
        click.Option(
            ["--workers"], type=click.IntRange(1), help="Local processes. [default: the cores]"
        ),
        click.Option(
            ["--runner"],
            default="DirectRunner",
            show_default=True,
            help="A Beam runner. Beam's options pass through.",
        ),
        click.Option(["--overwrite"], is_flag=True, help="Replace a dataset that is in --output."),
        click.Option(["--quiet", "-q"], is_flag=True, help="Print only warnings and errors."),
    ]
    return click.Command(
        options.name,
        {"ignore_unknown_options": True, "allow_extra_args": True},
        partial(_build, options),
        [flags[0], output, *flags[1:], *execution],
        options.__doc__,
    )


def _build(
    kind: type[Options],
    output: str,
    runner: str,
    workers: int | None,
    overwrite: bool,
    quiet: bool,
    **values: Any,
) -> None:
    from discosplit.beam_pipelines.runners.driver import build
    from discosplit.present import cautions

    show_messages(quiet)
    options = kind(**values)
    pipeline = import_module(f"{__package__}.{options.name}").pipeline(options)
    dataset = build(pipeline, output, runner, workers, overwrite, click.get_current_context().args)
    cautions.warn(dataset)
    if not quiet:
        _summarise(dataset, shlex.quote(output))
    cautions.check_damage(dataset, allowed=values.get("allow_damaged", False))


def _summarise(dataset: "Dataset", folder: str) -> None:
    from discosplit.present.summary import render

    click.echo(f"Wrote {folder}\n{render(dataset, brief=True)}\n\nNext:")
    click.echo(f"  discosplit inspect {folder} --html report.html")
    for config in _RECIPES.keys() & dataset.row_counts.keys():
        click.echo(
            f"  discosplit train --recipe {_RECIPES[config]} --data {folder} --output out/model"
        )
    if dataset.row_counts:
        click.echo(f"  discosplit publish {folder} YOUR_NAME/YOUR_DATASET")


for _options in PIPELINES:
    run.add_command(_command(_options))


def __getattr__(name: str) -> click.Command:
    """The `discosplit` command loads each pipeline's command by its name."""
    if name not in run.commands:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return run.commands[name]
