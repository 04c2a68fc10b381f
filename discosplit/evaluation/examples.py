"""The examples to predict for or score against, from a dataset folder or a single file."""

import csv
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from discosplit.dataset.folder import Dataset, is_dataset
from discosplit.errors import InputError
from discosplit.fusion import batches, discofuse
from discosplit.fusion.engine import case_for, references
from discosplit.fusion.example import Example, canonical_connective
from discosplit.fusion.rules import RuleSet, load_rules
from discosplit.io.columns import Columns
from discosplit.io.files import suffix_of
from discosplit.io.sheets import unguarded
from discosplit.io.tables import explain, iter_lines, opened, read_batches, read_whole
from discosplit.splitting import wikisplit
from discosplit.text.detokenise import detokenise

Row = dict[str, Any]
_FUSION_COLUMNS = ["sentence1", "sentence2", "references", "discourse_type", "cluster"]


class FusionExamples(NamedTuple):
    rows: list[Row]
    rule_hash: str


def fusion_examples(
    data: str, split: str, rules: str | None = None, scored: bool = True, encoding: str = "utf-8"
) -> FusionExamples:
    """A single file gets its variants from `rules`. Unless `scored`, it need hold no gold."""
    if is_dataset(data):
        if rules:
            raise InputError(
                "--rules is for a single file: a dataset already holds its references."
            )
        dataset = Dataset.open(data)
        found = dataset.batches("multi_ref", split, _FUSION_COLUMNS)
        return FusionExamples(
            [row for batch in found for row in batch.to_pylist()], dataset.manifest.rule_hash
        )
    rule_set = load_rules(rules or "paper")
    either = Columns((), ("sentence1", *discofuse.COLUMNS.names))
    with opened(data, either, encoding) as layout:
        fields = layout.fields
    if not {"sentence1", *discofuse.COLUMNS.names} & set(fields):
        raise InputError(
            f"{data}: not a table of fusion examples. Its header must name sentence1, sentence2"
            f"{' and target' * scored}, or DiscoFuse's columns."
        )
    if "sentence1" not in fields:
        return FusionExamples(_some(data, _discofuse_rows(data, rule_set, encoding)), rule_set.hash)
    columns = Columns(
        ("sentence1", "sentence2", *["target"] * scored),
        (*["target"] * (not scored), "references", "discourse_type", "connective"),
    )
    rows = list(_rows(data, columns, encoding))
    listed = [_listed(row["references"], row["target"]) for row in rows]
    return FusionExamples(
        [_fusion_row(row, given, rule_set) for row, given in zip(rows, listed, strict=True)],
        rule_set.hash + "+listed" * any(listed),
    )


def _some(path: str, rows: Iterable[Row]) -> list[Row]:
    if found := list(rows):
        return found
    raise InputError(f"{path}: the file holds only a header.")


def _discofuse_rows(path: str, rule_set: RuleSet, encoding: str) -> Iterator[Row]:
    with opened(path, discofuse.COLUMNS, encoding) as layout:
        for batch in read_batches(layout):
            discofuse.clean(batch)
            if batch.rejects:  # setting it aside would shift every later prediction
                raise InputError(explain(path, min(batch.rejects)))
            if len(batch.rows):
                rows, _ = batches.multi_ref(batch.rows, rule_set, defaultdict(Counter))
                yield from rows.select(_FUSION_COLUMNS).to_pylist()


def _fusion_row(row: dict[str, str], listed: list[str], rule_set: RuleSet) -> Row:
    """A row in our own columns, such as a corrected review sheet's."""
    kind, gold, first = row["discourse_type"].upper(), row["target"], row["sentence1"]
    fused = (
        (first, gold[len(first) :].strip())
        if kind.startswith("PAIR") and gold.startswith(f"{first} ")
        else (gold, "")
    )
    example = Example(
        *fused, first, row["sentence2"], kind, canonical_connective(row["connective"])
    )
    texts = listed or [found.text for found in references(example, rule_set)[0]]
    cluster = case_for(rule_set, kind, example.connective).cluster
    return row | {"references": texts, "discourse_type": kind, "cluster": cluster}


def _listed(cell: str, gold: str) -> list[str]:
    """A `references` cell counts only while it still starts with the gold."""
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(cell), list) and found[:1] == [gold]:
            return list(map(str, found))
    return []


def _rows(path: str, columns: Columns, encoding: str) -> Iterable[Row]:
    rows = _some(path, read_whole(path, columns, filled=True, encoding=encoding))
    return map(unguarded, rows) if suffix_of(path) in (".csv", ".tsv", ".txt") else rows


def split_examples(
    data: str,
    split: str,
    needed: tuple[str, ...],
    with_trees: bool = False,
    encoding: str = "utf-8",
) -> list[Row]:
    """Rows with the `needed` columns. `with_trees` leaves out a dataset's rows that have none."""
    if is_dataset(data):
        dataset = Dataset.open(data)
        only_trees = "simple" not in needed and "triples" not in dataset.row_counts
        rows = dataset.rows("trees" if only_trees else "triples", split)
        return [row for row in rows if row["tree"] or not with_trees]
    optional = tuple(name for name in ("simple", "references") if name not in needed)
    columns = replace(
        wikisplit.COLUMNS, required=needed, optional=(*optional, *wikisplit.COLUMNS.optional)
    )
    return [_split_row(row) for row in _rows(data, columns, encoding)]


def _split_row(row: dict[str, str]) -> Row:
    sentences = [row.pop(name) for name in wikisplit.COLUMNS.optional]
    if any(sentences) and not row["simple"]:
        row["simple"] = f" {wikisplit.SEPARATOR} ".join(sentences)
    if wikisplit.SEPARATOR in row["simple"]:
        row["complex"] = detokenise(row["complex"])
        row["simple"] = _from_wikisplit(row["simple"])
    return row | {"references": _listed(row["references"], row["simple"]) or [row["simple"]]}


def _from_wikisplit(simple: str) -> str:
    return " ".join(map(detokenise, simple.split(wikisplit.SEPARATOR)))


def read_predictions(path: str, examples: int) -> list[str]:
    """One line a row. An empty line is an empty prediction."""
    if suffix_of(path) in (".json", ".jsonl", ".parquet"):
        raise InputError(f"{path}: predictions are plain text, one line a row.")
    lines = list(iter_lines(path))
    while len(lines) > examples and not lines[-1]:
        lines.pop()
    if suffix_of(path) == ".csv":  # a spreadsheet quotes the lines that hold a comma
        lines = [",".join(next(csv.reader([line]), [])) for line in lines]
    if lines and all("\t" in line for line in lines):
        raise InputError(f"{path}: each line has several columns. Keep only the prediction.")
    # Output in WikiSplit's own form, which a data file in that form is read like.
    lines = [_from_wikisplit(line) if wikisplit.SEPARATOR in line else line for line in lines]
    if len(lines) != examples:
        raise InputError(
            f"{path} has {len(lines)} predictions, but the data has {examples} rows.\n"
            "Write one line a row, with no header, and check --split."
        )
    return lines
