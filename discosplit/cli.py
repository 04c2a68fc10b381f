"""The `discosplit` command."""

import click

from discosplit.commands.console import Group
from discosplit.version import VERSION

_PIPELINES = "discosplit.beam_pipelines.cli"
COMMANDS = {
    "augment-discofuse": f"{_PIPELINES}:augment_discofuse",
    "mine-ccnews": f"{_PIPELINES}:mine_ccnews",
    "generate-splits": f"{_PIPELINES}:generate_splits",
    "generate-discofuse": f"{_PIPELINES}:generate_discofuse",
    "extract-splits": f"{_PIPELINES}:extract_splits",
    "synthesize-complex": f"{_PIPELINES}:synthesize_complex",
    "build-trees": f"{_PIPELINES}:build_trees",
    "combine-datasets": f"{_PIPELINES}:combine_datasets",
    "rules": "discosplit.commands.rules:rules",
    "evaluate": "discosplit.commands.evaluate:evaluate",
    **{name: f"discosplit.commands.datasets:{name}" for name in ("inspect", "verify", "publish")},
    "review-sheet": "discosplit.commands.review:review_sheet",
    "tally": "discosplit.commands.review:tally",
    "train": "discosplit.training.cli:train",
    **{name: f"discosplit.commands.predict:{name}" for name in ("predict", "fuse", "split")},
}


@click.group(cls=Group, lazy=COMMANDS)
@click.version_option(VERSION, prog_name="discosplit")
def main() -> None:
    """Build, score, publish and train on data for sentence fusion and splitting."""
