"""The Hub card, which also tells `datasets` where the configs and splits are."""

import json
import re
import shlex
from functools import cache
from typing import Any

import jinja2
import yaml

from discosplit.dataset.folder import Dataset
from discosplit.dataset.manifest import LICENCES, SOURCE_LEDGER, Manifest
from discosplit.dataset.schemas import COLUMNS
from discosplit.present import summary


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("discosplit.present"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"literal": literal, "fenced": _fenced, "thousands": "{:,}".format}
    return environment


def card_configs(dataset: Dataset) -> list[dict[str, Any]]:
    """An empty split is left out, since listing one makes the dataset unloadable."""
    configs: list[dict[str, Any]] = [
        {
            "config_name": config,
            "data_files": [{"split": split, "path": f"{config}/{split}-*"} for split in splits],
        }
        for config, splits in dataset.row_counts.items()
    ]
    for config in configs[:1]:
        config["default"] = True
    return configs


def render_card(dataset: Dataset, readable: Dataset) -> str:
    """`readable` has the same rows, under the paths where they lie now."""
    manifest = dataset.manifest
    metadata = {
        "language": ["en"],
        **({"license": manifest.license} if manifest.license else {}),
        "task_categories": ["text-generation"],
        "tags": ["discosplit", "discourse"],
        # `datasets` keys its cache by these, and would otherwise serve an earlier build's rows.
        "configs": [
            c | {"description": f"Build {dataset.fingerprint}"} for c in card_configs(dataset)
        ],
    }
    return (
        templates()
        .get_template("dataset_card.md")
        .render(
            metadata=yaml.safe_dump(metadata, sort_keys=False),
            manifest=manifest,
            corpora={manifest.source, *(c for source in manifest.sources for c in source.corpora)},
            source_ledger=SOURCE_LEDGER,
            row_counts=dataset.row_counts,
            columns=COLUMNS,
            ledgers=summary.ledgers(dataset),
            tables=summary.tables(dataset),
            examples=[
                json.dumps(row, indent=2, ensure_ascii=False)
                for row in summary.examples(readable, 1)
            ],
            spelling=summary.spelling(readable),
            command=rebuild_command(manifest),
        )
    )


def rebuild_command(manifest: Manifest) -> str:
    words = ["beam", "run", manifest.pipeline]
    for name, value in manifest.options.items():
        flag = f"--{name.replace('_', '-')}"
        for item in value if isinstance(value, list | tuple) else [value]:
            if item is True:
                words.append(flag)
            elif item is not None and item is not False:
                words += [flag, str(item)]
    if manifest.license and manifest.license != LICENCES.get(manifest.source):
        words += ["--license", manifest.license]
    return shlex.join(words)


def literal(text: str) -> str:
    """Text for a Markdown table, with all that could be markup written as an entity."""
    return re.sub(
        r"[^\w ,:./-]|\.(?!\d|txt\b|jsonl?\b)|:(?![A-Z ])|(?<![^\W_])_|_(?![^\W_])",
        lambda found: f"&#{ord(found[0])};",
        text,
    )


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
