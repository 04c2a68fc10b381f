"""The examples to predict for or score against, from a dataset folder or a single file."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from discosplit.corpus import wikisplit
from discosplit.dataset.folder import Dataset, is_dataset
from discosplit.errors import InputError
from discosplit.fusion import batches, discofuse
from discosplit.fusion.engine import case_for, references
from discosplit.fusion.example import Example, canonical_connective
from discosplit.fusion.inferring import completed
from discosplit.fusion.rules import RuleSet, load_rules
from discosplit.io.columns import Columns
from discosplit.io.converting import encoding_of
from discosplit.io.files import suffix_of
from discosplit.io.layout import NoSuchTable
from discosplit.io.sheets import unguarded
from discosplit.io.tables import explain, opened, read_batches, read_whole
from discosplit.text.detokenise import detokenise

Row = dict[str, Any]
_MORE_REFERENCES = re.compile(r"(?i)(simple|target|reference|ref)[ _]?\d+|reference")
_FUSION_COLUMNS = ["id", "sentence1", "sentence2", "references", "discourse_type", "cluster"]


class FusionExamples(NamedTuple):
    rows: list[Row]
    rule_hash: str
    origin: str  # of the references: `stored`, or the name of the rules that made them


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
        stored = [row for batch in found for row in batch.to_pylist()]
        return FusionExamples(stored, dataset.manifest.rule_hash, "stored")
    rules, encoding = rules or "curated", encoding_of(data, encoding)
    rule_set, origin = load_rules(rules), os.path.basename(rules)
    fields = _fields(data, ("sentence1", "references", *discofuse.COLUMNS.names), encoding)
    if not {"sentence1", *discofuse.COLUMNS.names} & set(fields):
        raise InputError(
            f"{data}: not a table of fusion examples. Its header must name sentence1, sentence2"
            f"{' and target' * scored}, or DiscoFuse's columns."
        )
    if "sentence1" not in fields:
        rows = _some(data, _discofuse_rows(data, rule_set, encoding))
        return FusionExamples(rows, rule_set.hash, origin)
    more = tuple(filter(_MORE_REFERENCES.fullmatch, fields))
    needs_target = scored and not more and "references" not in fields
    columns = Columns(
        ("sentence1", "sentence2", *["target"] * needs_target),
        (
            *["target"] * (not needs_target),
            "id",
            "references",
            "discourse_type",
            "connective",
            *more,
        ),
    )
    rows = list(_rows(data, columns, encoding))
    listed = [_listed(row, "target", more, data) for row in rows]
    return FusionExamples(
        [_fusion_row(row, given, rule_set) for row, given in zip(rows, listed, strict=True)],
        rule_set.hash,
        origin + "+listed" * any(listed),
    )


def is_fusion_data(data: str, encoding: str = "utf-8") -> bool:
    if is_dataset(data):
        return "multi_ref" in Dataset.open(data).row_counts
    known = ("sentence1", *discofuse.COLUMNS.names)
    return bool(set(known) & set(_fields(data, known, encoding)))


def _fields(path: str, known: tuple[str, ...], encoding: str) -> Sequence[str]:
    """The header's names, or none if it has no header."""
    with suppress(NoSuchTable), opened(path, Columns((), known), encoding) as layout:
        return layout.fields
    return ()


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
    texts = row["target"] or "".join(listed[:1]), "", row["sentence1"], row["sentence2"]
    labels = row["discourse_type"].upper(), canonical_connective(row["connective"])
    example = completed(Example(*texts, *labels))
    found = listed or [one.text for one in references(example, rule_set)[0] if one.text]
    cluster = case_for(rule_set, example.discourse_type, example.connective).cluster
    return row | {"references": found, "discourse_type": example.discourse_type, "cluster": cluster}


def _listed(row: dict[str, str], gold: str, more: Sequence[str], path: str) -> list[str]:
    """The gold and the references that the row states, or nothing if it states no others.

    In a sheet, a `references` cell counts only while it still starts with the gold.
    """
    found = [row["references"]]
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(row["references"]), list):
            found = list(map(str, parsed))
    if suffix_of(path) in (".csv", ".xlsx") and row[gold] and found[:1] != [row[gold]]:
        found = []
    others = [text for text in (*found, *(row[name] for name in more)) if text]
    is_repeated = not row[gold] or others[:1] == [row[gold]]
    return others if is_repeated or not others else [row[gold], *others]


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
    encoding = encoding_of(data, encoding)
    fields = _fields(data, ("references", *wikisplit.COLUMNS.names), encoding)
    more = tuple(filter(_MORE_REFERENCES.fullmatch, fields))
    if "references" in fields or any(name.lower().startswith("ref") for name in more):
        needed = tuple(name for name in needed if name != "simple")
    optional = [
        name for name in ("id", "simple", "references", "construction") if name not in needed
    ]
    columns = replace(
        wikisplit.COLUMNS, required=needed, optional=(*optional, *wikisplit.COLUMNS.optional, *more)
    )
    return [_split_row(row, more, data) for row in _rows(data, columns, encoding)]


def _split_row(row: dict[str, str], more: Sequence[str], path: str) -> Row:
    sentences = [row.pop(name) for name in wikisplit.COLUMNS.optional]
    if any(sentences) and not row["simple"]:
        row["simple"] = f" {wikisplit.SEPARATOR} ".join(sentences)
    if wikisplit.SEPARATOR in row["simple"]:
        row["complex"] = detokenise(row["complex"])
    found = _listed(row, "simple", more, path) or [row["simple"]]
    texts = list(filter(None, found))
    return row | {"simple": "".join(texts[:1]), "references": texts}
