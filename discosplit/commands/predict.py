"""`discosplit predict`, `fuse` and `split`. Without a model they need no torch."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from discosplit import training
from discosplit.commands.console import (
    ONCE,
    SPACY_MODEL,
    encoding_option,
    prompt_option,
    quiet_option,
    show_messages,
)
from discosplit.errors import InputError

if TYPE_CHECKING:
    from discosplit.cutter.splitter import Cutter, Outcome
    from discosplit.training.predictor import Model

_OUTPUT = click.Path(dir_okay=False, readable=False)
_MODEL_HELP = "A model that `train` wrote, or an instruction model to prompt."
_optional_model = click.option(
    "--model", metavar="DIR|ID", help=f"{_MODEL_HELP} [default: split by rule]"
)
_through_tree = click.option(
    "--through-tree", is_flag=True, help="Make a multitask model go by way of the tree."
)
_repeat = click.option("--repeat", is_flag=True, help="Split until nothing is left to split.")
_min_words = click.option(
    "--min-words", default=0, type=click.IntRange(0), help="Leave shorter sentences whole."
)
_min_confidence = click.option(
    "--min-confidence",
    type=float,
    metavar="P",
    help="Without --model: leave cuts that are less likely to be right. [default: 0.92]",
)
_rules = click.option(
    "--rules",
    default="curated",
    show_default=True,
    metavar="paper|curated|FILE",
    help="Without --model.",
)
_spacy_model = click.option("--spacy-model", show_default=True, **SPACY_MODEL)


def _model_cutter(model: "Model", through_tree: bool) -> "Cutter":
    from discosplit.cutter.splitter import Outcome
    from discosplit.text.sentences import split_sentences

    if model.task != "split":
        raise InputError("This model fuses sentences. It cannot split one.")

    def cut(sentences: Sequence[str]) -> list["Outcome"]:
        outputs = map(split_sentences, model.predict(sentences, through_tree=through_tree))
        return [
            Outcome(tuple(parts), "the model")
            if len(parts) > 1
            else Outcome((), "the model left it whole")
            for parts in outputs
        ]

    return cut


def _require_model_for(**flags: object) -> None:
    for name, value in flags.items():
        if value:
            raise InputError(f"--{name.replace('_', '-')} needs a --model.")


@click.command()
@_optional_model
@prompt_option
@click.option(
    "--data",
    required=True,
    metavar="DIR_OR_FILE",
    help="A dataset, or a table with sentence1 and sentence2, or with complex.",
    **ONCE,
)
@click.option("--split", default="test", show_default=True, help="Of a dataset folder.")
@click.option("--output", "-o", required=True, type=_OUTPUT, help="Gets one line a row.")
@click.option("--beams", type=click.IntRange(1), help="[default: the recipe's]")
@click.option("--batch-size", default=32, show_default=True, type=click.IntRange(1))
@_through_tree
@click.option("--trees", is_flag=True, help="Write the first stage's trees, not splits.")
@click.option(
    "--reference-probabilities",
    is_flag=True,
    help="Write each example's mass and entropy as JSON Lines.",
)
@_repeat
@_min_words
@_min_confidence
@_rules
@_spacy_model
@encoding_option
@quiet_option
def predict(model: str | None, data: str, output: str, quiet: bool, **flags: Any) -> None:
    """Write a model's outputs in row order, as `evaluate` reads them."""
    from discosplit.dataset import trained
    from discosplit.dataset.folder import Dataset, is_dataset
    from discosplit.evaluation.examples import fusion_examples, is_fusion_data, split_examples
    from discosplit.io.output import require_writable, write_output
    from discosplit.training.locating import locate_finished

    show_messages(quiet)
    require_writable(output)
    record = locate_finished(model).record if model else None
    model_files = [trained.RECORD, *record["files"]] if record else []
    inputs = [Path(data), *(Path(model or "", name) for name in model_files)]
    inputs += [Path(data, name) for name in Dataset.open(data).files] if os.path.isdir(data) else []
    _require_not_an_input(output, inputs)
    split, encoding = flags["split"], flags["encoding"]
    if record:
        is_fusion = record["recipe"]["task"] == "fusion"
    else:
        is_fusion = bool(model or is_dataset(data)) and is_fusion_data(data, encoding)
    if is_fusion and not model:
        raise InputError(f"{data} holds fusion rows. Fusing them needs a --model.")
    flags["task"] = "fusion" if is_fusion else "split"
    if is_fusion:
        scored = flags["reference_probabilities"]
        rows = fusion_examples(data, split, scored=scored, encoding=encoding).rows
        sources = [f"{row['sentence1']} {row['sentence2']}" for row in rows]
    else:
        rows = split_examples(data, split, ("complex",), flags["trees"], encoding)
        sources = [row["complex"] for row in rows]
    lines = _by_model(model, sources, rows, flags) if model else _by_rule(sources, flags)
    write_output(output, (f"{' '.join(line.split())}\n".encode() for line in lines))
    if not quiet:
        click.echo(f"Wrote {len(lines):,} lines to {output}", err=True)


def _by_rule(sources: list[str], flags: dict[str, Any]) -> list[str]:
    from discosplit.builders.trees import analyse
    from discosplit.cutter.rules.loading import load_lexicon
    from discosplit.cutter.splitter import Splitter, rule_cutter

    _require_model_for(
        **{n: flags[n] for n in ("beams", "prompt", "through_tree", "reference_probabilities")}
    )
    if flags["trees"]:
        analyses = analyse(sources, load_lexicon(flags["rules"], flags["spacy_model"]))
        return ["" if isinstance(found, str) else str(found.tree) for found in analyses]
    cut = rule_cutter(flags["rules"], flags["spacy_model"], flags["min_confidence"])
    return Splitter(cut, flags["repeat"], flags["min_words"]).rows(sources)


def _by_model(
    folder: str, sources: list[str], rows: list[dict[str, Any]], flags: dict[str, Any]
) -> list[str]:
    from discosplit.cutter.splitter import Splitter

    model = training.Model(
        folder, **{n: flags[n] for n in ("beams", "batch_size", "prompt", "task")}
    )
    if flags["reference_probabilities"]:
        measures = model.reference_probabilities(
            sources, [row.get("references", []) for row in rows]
        )
        means = {name: sum(m[name] for m in measures) / len(measures) for name in measures[0]}
        click.echo(json.dumps(means))
        return list(map(json.dumps, measures))
    if flags["trees"]:
        return model.trees(sources)
    if flags["repeat"] or flags["min_words"]:
        cut = _model_cutter(model, flags["through_tree"])
        return Splitter(cut, flags["repeat"], flags["min_words"]).rows(sources)
    return model.predict(sources, through_tree=flags["through_tree"])


def _require_not_an_input(output: str, inputs: Sequence[Path]) -> None:
    if os.path.exists(output) and any(path.exists() and path.samefile(output) for path in inputs):
        raise InputError(f"{output} is an input of this command. Choose another --output.")


@click.command()
@click.option("--model", required=True, metavar="DIR|ID", help=_MODEL_HELP)
@prompt_option
@click.argument("first")
@click.argument("second")
def fuse(model: str, prompt: str | None, first: str, second: str) -> None:
    """Fuse two sentences."""
    click.echo(training.Model(model, prompt=prompt).fuse(first, second))


@click.command()
@_optional_model
@prompt_option
@_through_tree
@click.argument("sentence", required=False)
@click.option(
    "--input",
    "-i",
    "files",
    multiple=True,
    metavar="FILE|-",
    help="Plain text or Markdown. Repeatable.",
)
@click.option("--output", "-o", type=_OUTPUT, help="[default: standard output]")
@_repeat
@_min_words
@click.option("--explain", is_flag=True, help="Show each sentence's rule, or why none applied.")
@_min_confidence
@_rules
@_spacy_model
@encoding_option
def split(
    model: str | None, sentence: str | None, files: Sequence[str], output: str | None, **flags: Any
) -> None:
    """Split a sentence, or each sentence of some documents."""
    from discosplit.cutter.splitter import Splitter, rule_cutter
    from discosplit.io.documents import MARKDOWN_SUFFIXES, Document, read_document
    from discosplit.io.files import suffix_of
    from discosplit.io.output import require_writable, write_output

    _require_sentence_or_files(sentence, files)
    if output:
        require_writable(output)
        _require_not_an_input(output, [Path(file) for file in files if file != "-"])
    documents = [read_document(file, flags["encoding"]) for file in files]
    if model:
        loaded = training.Model(model, prompt=flags["prompt"])
        cut = _model_cutter(loaded, flags["through_tree"])
    else:
        _require_model_for(through_tree=flags["through_tree"], prompt=flags["prompt"])
        cut = rule_cutter(flags["rules"], flags["spacy_model"], flags["min_confidence"])
    splitter = Splitter(
        cut, flags["repeat"], flags["min_words"], _explain if flags["explain"] else None
    )
    if model and sentence and not (flags["repeat"] or flags["min_words"] or flags["explain"]):
        result = loaded.split(sentence, through_tree=flags["through_tree"]) + "\n"
    else:
        result = splitter.document(f"{sentence}\n") if sentence else ""
    for file, document in zip(files, documents, strict=True):
        is_markdown = None if file == "-" else suffix_of(file) in MARKDOWN_SUFFIXES
        result += "\n" * (result[-1:] not in "\r\n") + splitter.document(document.text, is_markdown)
    if output:
        first = documents[0] if documents else Document("", "utf-8", b"")
        write_output(output, [first.saved_alike(result)])
    else:
        sys.stdout.buffer.write(result.encode("utf-8", "surrogateescape"))
        sys.stdout.flush()


def _require_sentence_or_files(sentence: str | None, files: Sequence[str]) -> None:
    if (sentence is None) == (not files):
        raise InputError(
            "Give a sentence in quotes, or else --input FILE, or --input - to pipe one."
        )
    if sentence is not None and not sentence.strip():
        raise InputError("A sentence is empty.")
    if sentence and os.path.isfile(sentence):
        raise InputError(f"{sentence} is a file. To split its text, name it with --input.")


def _explain(sentence: str, note: str) -> None:
    click.echo(f"{sentence}\n    {note}", err=True)
