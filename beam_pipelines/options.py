"""Each pipeline's options, declared once for the command, the API and the run's name.

Nothing heavy is imported here, so that --help is quick.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import PurePath
from typing import Any, ClassVar, Literal

import click

from discosplit.commands.console import ENCODING, SPACY_MODEL


def option(default: Any, help: str = "", **flag: Any) -> Any:
    """It decides the rows. `flag` holds click's settings."""
    return field(default=default, metadata={"help": help, **flag})


def setting(default: Any, help: str = "", **flag: Any) -> Any:
    """It only decides how a run executes, so a change never discards work."""
    return field(default=default, compare=False, metadata={"help": help, **flag})


def _rules() -> Any:
    return option("curated", "The rule set.", metavar="paper|curated|FILE")


def _sample_size(text: str) -> int | str:
    if text.lower() == "all":
        return "all"
    if not text.replace(",", "").replace("_", "").isdecimal():
        raise ValueError("expected a whole number, or `all`")
    return int(text.replace(",", ""))


def _sample_option() -> Any:
    return option(
        5_000_000, "Rows of `sample`.", type=lambda value: _sample_size(str(value)), metavar="N|all"
    )


def _without_folder(given: str) -> str:
    is_hub_id = re.fullmatch(r"(hf://datasets/)?\w[\w.-]*/[^/*?]+", given) and not os.path.exists(
        given
    )
    if given.startswith("discofuse:") or is_hub_id:
        return given
    return PurePath(given if "://" in given else os.path.abspath(given)).name


_POSITIVE = click.IntRange(1)


@dataclass(frozen=True, kw_only=True)
class Options:
    """A subclass's docstring is its command's help, and `name` is also its module."""

    name: ClassVar[str]
    demo: ClassVar[str] = ""  # the pipeline whose demo it shares, if it has none of its own

    input: Sequence[str] = option(
        (), "A file, folder or glob. Repeatable.", short="-i", multiple=True, metavar="PATH"
    )
    seed: int = option(0, "Decides every random choice.")
    encoding: str = option("utf-8", "Of the input's text.", **ENCODING)
    split_shares: str | None = option(
        None, "Divides all but validation and test files by hash.", metavar="TRAIN/VALIDATION/TEST"
    )
    license: str | None = setting(
        None, "The Hub's id of the text's licence, for the card.", metavar="ID"
    )

    @property
    def is_demo(self) -> bool:
        return not self.input

    def recorded(self) -> dict[str, Any]:
        """For the manifest, which gets published: so no path keeps its folder."""
        values = {f.name: getattr(self, f.name) for f in fields(self) if f.compare}
        for name in values.keys() & {"input", "exclude"}:
            values[name] = [_without_folder(given) for given in values[name]]
        if "rules" in values:
            values["rules"] = _without_folder(values["rules"])
        return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}


@dataclass(frozen=True, kw_only=True)
class AugmentOptions(Options):
    """Give DiscoFuse examples all their valid references, and sample the pairs.

    --input takes the official folder or zip, discofuse:wikipedia, discofuse:sports, or tables
    with DiscoFuse's columns or with sentence1, sentence2 and target.
    """

    name = "augment_discofuse"

    rules: str = _rules()
    sample_size: int | Literal["all"] = _sample_option()
    unbalanced: bool = option(False, "From a folder or archive, read the unbalanced files.")


@dataclass(frozen=True, kw_only=True)
class ParsingOptions(Options):
    rules: str = _rules()
    spacy_model: str = option(**SPACY_MODEL)


@dataclass(frozen=True, kw_only=True)
class NewsOptions(ParsingOptions):
    month: Sequence[str] = option(
        (), "Download this month of CC-NEWS. Repeatable.", multiple=True, metavar="YYYY-MM"
    )
    max_files: int | None = option(
        None, "Read at most this many files, chosen by seed.", type=_POSITIVE
    )
    wave_size: int = setting(
        4, "Downloads of a --month, of 64 MB, that a worker holds at once.", type=_POSITIVE
    )
    extractor: str = option(
        "news-please", "Finds a page's article.", type=click.Choice(["news-please", "resiliparse"])
    )
    split_shares: str = option(
        "90/5/5",
        "Divides all but validation and test files by hash.",
        metavar="TRAIN/VALIDATION/TEST",
    )
    allow_damaged: bool = setting(False, "Succeed even if a file is missing, cut off or invalid.")

    @property
    def is_demo(self) -> bool:
        return not (self.input or self.month)


@dataclass(frozen=True, kw_only=True)
class MiningOptions(NewsOptions):
    """Mine news for adverbial pairs (`triples`) and sentences with a connective (`trees`).

    --input takes WARC and WET files, text, Markdown, or tables with a `text` column.
    """

    name = "mine_ccnews"

    only: str | None = option(
        None, "Mine one kind of row.", type=click.Choice(["pairs", "sentences"])
    )
    max_pairs: int = option(1_000_000, "Rows of `triples`.", type=_POSITIVE)
    max_sentences: int = option(800_000, "Rows of `trees`.", type=_POSITIVE)


@dataclass(frozen=True, kw_only=True)
class SplitGenerationOptions(NewsOptions):
    """Split the real sentences of any text by rule, for `triples`.

    --input takes WARC and WET files, text, Markdown, or tables with a `text` column.
    """

    name = "generate_splits"
    demo = "mine_ccnews"

    max_rows: int = option(1_000_000, "Rows, spread evenly over the constructions.", type=_POSITIVE)
    per_sentence: int = option(1, "Most splits of one sentence.", type=_POSITIVE)


@dataclass(frozen=True, kw_only=True)
class FusionGenerationOptions(NewsOptions):
    """Undo the joins of any text, for `multi_ref` and `sample` rows with DiscoFuse's labels.

    --input takes WARC and WET files, text, Markdown, or tables with a `text` column.
    """

    name = "generate_discofuse"
    demo = "mine_ccnews"

    max_rows: int = option(1_000_000, "Rows, spread evenly over the connectives.", type=_POSITIVE)
    per_sentence: int = option(1, "Most rows from one sentence.", type=_POSITIVE)
    sample_size: int | Literal["all"] = _sample_option()


@dataclass(frozen=True, kw_only=True)
class ExtractionOptions(ParsingOptions):
    """Keep the splits of WikiSplit or MUSS that mark a discourse relation, with their trees."""

    name = "extract_splits"

    format: str | None = option(
        None, "[default: by the files' names]", type=click.Choice(["wikisplit", "muss"])
    )
    keep_all: bool = option(False, "Keep the other splits too, without a tree.")


@dataclass(frozen=True, kw_only=True)
class SynthesisOptions(ParsingOptions):
    """Fuse adverbial pairs (columns sentence1, sentence2) into complex sentences, with trees."""

    name = "synthesize_complex"

    per_pair: int = option(1, "Most complex sentences from one pair.", type=_POSITIVE)


@dataclass(frozen=True, kw_only=True)
class TreeOptions(ParsingOptions):
    """Parse sentences (column complex, or one a line) into discourse trees."""

    name = "build_trees"

    parser: str = option(
        "dependency",
        "`naive` cuts at the first connective.",
        type=click.Choice(["dependency", "naive"]),
    )
    only_sure: bool = option(
        True, "Take only trees that are surely right, or every tree.", opposite="--all"
    )


@dataclass(frozen=True, kw_only=True)
class CombiningOptions(Options):
    """Combine, clean and decontaminate datasets, and tables with the same columns."""

    name = "combine_datasets"

    where: Sequence[str] = option(
        (),
        "Keep only these rows. `!=` also works. Repeatable.",
        multiple=True,
        metavar="COLUMN=VALUE",
    )
    exclude: Sequence[str] = option(
        (), "Drop rows whose text stands here. Repeatable.", multiple=True, metavar="DIR_OR_FILE"
    )
    near_duplicates: bool = option(False, "Also drop the near-copies within a split.")
    faithful: bool = option(False, "Keep only rows whose two sides say the same, by a model.")
    balance: str | None = option(None, "Give each value equally many rows.", metavar="COLUMN")
    max_rows: int | None = option(None, "Rows of each config, chosen by seed.", type=_POSITIVE)
    split_shares: str | None = option(
        None, "Divides all rows anew, by seed.", metavar="TRAIN/VALIDATION/TEST"
    )
    sample_size: int | Literal["all"] = _sample_option()


PIPELINES = (
    AugmentOptions,
    MiningOptions,
    SplitGenerationOptions,
    FusionGenerationOptions,
    ExtractionOptions,
    SynthesisOptions,
    TreeOptions,
    CombiningOptions,
)
