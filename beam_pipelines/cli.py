"""The `beam` command. Each pipeline's options are declared here, so that --help imports no job."""

import logging
import shlex
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

import click

from discosplit.commands.console import Group, show_messages
from discosplit.version import VERSION

logger = logging.getLogger(__name__)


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


def option(*names: str, **settings: Any) -> click.Option:
    return click.Option(names, show_default=True, **settings)


def pipeline(
    name: str, job_class: str, help: str, rules: str, *options: click.Option
) -> click.Command:
    """Declare the command for the job class in the module `name`. Options become its fields."""
    common = [
        option(
            "--input",
            "-i",
            multiple=True,
            metavar="PATH",
            help="A file, folder or glob. Repeatable.",
        ),
        option(
            "--output", "-o", default=f"out/{name}", metavar="DIR", help="A folder, s3:// or gs://."
        ),
        option("--rules", default=rules, metavar="paper|curated|FILE", help="The rule set."),
        *options,
        option("--seed", default=0, help="Decides every random choice."),
        option("--workers", type=click.IntRange(1), help="Local processes. [default: the cores]"),
        option(
            "--runner", default="DirectRunner", help="A Beam runner. Beam's options pass through."
        ),
        option("--overwrite", is_flag=True, help="Replace a dataset that is in --output."),
        option("--quiet", "-q", is_flag=True, help="Print only warnings and errors."),
    ]
    command = click.Command(
        name,
        {"ignore_unknown_options": True, "allow_extra_args": True},
        _callback(f"{__package__}.{name}:{job_class}"),
        list(common),
        help,
    )
    run.add_command(command)
    return command


def _callback(job_class: str) -> Callable[..., None]:
    def callback(
        output: str, runner: str, workers: int | None, overwrite: bool, quiet: bool, **options: Any
    ) -> None:
        from discosplit.beam_pipelines import driver

        show_messages(quiet)
        job = resolve_name(job_class)(**options)
        if job.is_demo:
            logger.info("No --input was given, so this runs on the bundled demo.")
        flags = click.get_current_context().args
        dataset = driver.build(job, output, runner, workers, overwrite, flags)
        driver.warn_of_malformed_rows(dataset)
        if not quiet:
            _summarise(dataset, shlex.quote(output))
        job.check(dataset.manifest)

    return callback


def _summarise(dataset: Any, folder: str) -> None:
    from discosplit.present.summary import render

    click.echo(f"Wrote {folder}\n{render(dataset, brief=True)}\n\nNext:")
    click.echo(f"  discosplit inspect {folder} --html report.html")
    recipes = {"sample": "aug-aux-bert --model facebook/bart-base", "triples": "e2e"}
    for config in recipes.keys() & dataset.row_counts.keys():
        click.echo(
            f"  discosplit train --recipe {recipes[config]} --data {folder} --output out/model"
        )
    click.echo(f"  discosplit publish {folder} YOUR_NAME/YOUR_DATASET")


def _sample_size(text: str) -> int | str:
    if text.lower() == "all":
        return "all"
    if not text.replace(",", "").replace("_", "").isdecimal():
        raise ValueError("expected a whole number, or `all`")
    return int(text.replace(",", ""))


augment_discofuse = pipeline(
    "augment_discofuse",
    "AugmentJob",
    "Give DiscoFuse examples all their valid references, and sample the pairs.\n\n"
    "--input takes tables, the official folder or zip, discofuse:wikipedia or discofuse:sports.",
    "paper",
    option(
        "--sample-size",
        default="5000000",
        type=_sample_size,
        metavar="N|all",
        help="Rows of `sample`.",
    ),
    option(
        "--unbalanced", is_flag=True, help="From a folder or archive, read the unbalanced files."
    ),
)

mine_ccnews = pipeline(
    "mine_ccnews",
    "MiningJob",
    "Mine news for adverbial pairs (`triples`) and sentences with a connective (`trees`).\n\n"
    "--input takes WARC files, or tables of articles with a `text` column.",
    "curated",
    option(
        "--month",
        multiple=True,
        metavar="YYYY-MM",
        help="Download this month of CC-NEWS. Repeatable.",
    ),
    option(
        "--max-files", type=click.IntRange(1), help="Read at most this many files, chosen by seed."
    ),
    option(
        "--wave-size", default=4, type=click.IntRange(1), help="Files of a --month on disk at once."
    ),
    option("--only", type=click.Choice(["pairs", "sentences"]), help="Mine one kind of row."),
    option("--max-pairs", default=1_000_000, type=click.IntRange(1), help="Rows of `triples`."),
    option("--max-sentences", default=800_000, type=click.IntRange(1), help="Rows of `trees`."),
    option("--extractor", default="news-please", type=click.Choice(["news-please", "resiliparse"])),
    option("--split-shares", default="90/5/5", metavar="TRAIN/VALIDATION/TEST"),
    option(
        "--allow-damaged", is_flag=True, help="Exit with 0 even if a file is cut off or invalid."
    ),
)

extract_splits = pipeline(
    "extract_splits",
    "ExtractionJob",
    "Keep the splits of WikiSplit or MUSS that mark a discourse relation, with their trees.",
    "curated",
    option(
        "--format", type=click.Choice(["wikisplit", "muss"]), help="[default: by the files' names]"
    ),
    option("--keep-all", is_flag=True, help="Keep the other splits too, without a tree."),
)

synthesize_complex = pipeline(
    "synthesize_complex",
    "SynthesisJob",
    "Fuse adverbial pairs (columns sentence1, sentence2) into complex sentences, with their trees.",
    "curated",
    option(
        "--per-pair",
        default=1,
        type=click.IntRange(1),
        help="Most complex sentences from one pair.",
    ),
)

build_trees = pipeline(
    "build_trees",
    "TreesJob",
    "Parse sentences (column complex, or one a line) into discourse trees.",
    "curated",
    option("--parser", default="dependency", type=click.Choice(["dependency", "naive"])),
)
