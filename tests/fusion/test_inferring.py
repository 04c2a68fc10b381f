"""Rows in ordinary spelling, with no labels."""

import pytest
from support import rows, succeed, write_jsonl

from discosplit import augment

CASES = [
    ("The road was icy.", "The bus didn't wait.", "The road was icy, but the bus didn't wait.", "SINGLE_S_COORD", ", but"),
    ("The mill closed.", "The mill was sold.", "The mill closed and was sold.", "SINGLE_VP_COORD", "and"),
    ("The ferry stayed.", "The river rose.", "The ferry stayed because the river rose.", "SINGLE_CONN_INNER", "because"),
    ("The trail is steep.", "Children climb it.", "Although the trail is steep, children climb it.", "SINGLE_CONN_START", "although"),
    ("The hall burned.", "The hall was old.", "The hall, which was old, burned.", "SINGLE_RELATIVE", ""),
    ("Reed won.", "Reed is a baker.", "Reed, a baker, won.", "SINGLE_APPOSITION", ""),
    ("Dr. Reed left.", "Reed came back.", "Dr. Reed left. However, she came back.", "PAIR_CONN_ANAPHORA", "however ,"),
    ("The lake froze.", "Skaters came.", "The lake froze. Skaters came.", "PAIR_NONE", ""),
]  # fmt: skip
ROWS = [dict(zip(("sentence1", "sentence2", "target"), case, strict=False)) for case in CASES]


@pytest.mark.parametrize(("row", "case"), list(zip(ROWS, CASES, strict=True)))
def test_the_type_and_the_connective_are_worked_out(row, case):
    gold = augment(row, "curated")[0]
    assert (gold.text, gold.discourse_type, gold.connective) == case[2:]


@pytest.mark.slow
def test_the_pipeline_gives_what_the_function_gives():
    write_jsonl("mine.jsonl", ROWS)
    succeed("augment-discofuse", "-i", "mine.jsonl", "--rules", "curated", "-o", "out", "-q")
    made = [row["references"] for row in rows("out", "multi_ref")]
    assert made == [[one.text for one in augment(row, "curated")] for row in ROWS]
    assert "The road was icy. However, the bus didn't wait." in made[0]
