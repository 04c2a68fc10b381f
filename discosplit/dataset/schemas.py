"""The configs of format version 1 and their columns."""

from typing import NamedTuple

import pyarrow as pa

FORMAT_VERSION = 1
SPLITS = ("train", "validation", "test")
_TEXTS = pa.list_(pa.string())


class Column(NamedTuple):
    meaning: str
    type: pa.DataType = pa.string()
    is_label: bool = False  # few distinct values, so Parquet stores it as a dictionary


_ID = {"id": Column("A hash of the row's content")}
_UNFUSED = {
    "id": Column("A hash of the DiscoFuse example's content"),
    "sentence1": Column("The first unfused sentence"),
    "sentence2": Column("The second unfused sentence"),
}
_LABELS = {
    "discourse_type": Column("The discourse phenomenon of `target`", is_label=True),
    "connective": Column("The connective of `target`; empty if it has none", is_label=True),
}
_TREE = {
    "complex": Column("The complex sentence, C"),
    "tree": Column("The linearized discourse tree, T"),
}
_RELATION = {
    "relation": Column("The PDTB relation", is_label=True),
    "connective": Column("The connective in C", is_label=True),
}
_SOURCE = {"source": Column("The URL or file that the text came from")}
_CONFIDENCE = {
    "confidence": Column(
        "The judge's probability that the row is not wrong; null if it comes from no cut",
        pa.float64(),
    )
}

COLUMNS: dict[str, dict[str, Column]] = {
    "multi_ref": {
        **_UNFUSED,
        "target": Column("The gold fusion"),
        "references": Column("All valid fusions, gold first", _TEXTS),
        **_LABELS,
        "cluster": Column("The connective's cluster; empty if it has none", is_label=True),
        "has_coref_type_pronoun": Column("A pronoun was replaced in the inputs", pa.bool_()),
        "has_coref_type_nominal": Column("A nominal was replaced in the inputs", pa.bool_()),
        "reference_connectives": Column("Each reference's connective", _TEXTS, True),
        "reference_discourse_types": Column("Each reference's phenomenon", _TEXTS, True),
        "reference_rules": Column("The rule that made each reference, or `gold`", _TEXTS, True),
        **_CONFIDENCE,
    },
    "sample": {
        **_UNFUSED,
        "target": Column("One reference of the example"),
        **_LABELS,
        "rule": Column("The rule that made `target`, or `gold`", is_label=True),
    },
    "triples": {
        **_ID,
        **_TREE,
        "simple": Column("The split, S"),
        "references": Column("All valid splits, `simple` first", _TEXTS),
        **_RELATION,
        "adverbial": Column("The adverbial in S", is_label=True),
        "origin": Column("`synthetic`, `organic` or `rule_split`", is_label=True),
        **_SOURCE,
        "evidence": Column(
            "Which was found: `connective`, `adverbial`, `both` or `none`", is_label=True
        ),
        "agree": Column("Whether C and S mark one relation; null unless both mark one", pa.bool_()),
        "construction": Column("How C joins the two statements, where known", is_label=True),
        "relation_kept": Column(
            "Whether S keeps the relation of C; null if C marks none", pa.bool_()
        ),
        **_CONFIDENCE,
    },
    "trees": {
        **_ID,
        **_TREE,
        **_RELATION,
        "parser": Column("`dependency` or `naive`", is_label=True),
        **_SOURCE,
        **_CONFIDENCE,
    },
}

SCHEMAS = {
    config: pa.schema([(name, column.type) for name, column in columns.items()])
    for config, columns in COLUMNS.items()
}
