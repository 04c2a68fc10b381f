from collections import Counter

import pytest
from support import rows, succeed, write_jsonl

from discosplit import split_text
from discosplit.builders.generate_splits import generated_rows
from discosplit.cutter.rules.loading import load_lexicon


@pytest.mark.slow
@pytest.mark.parametrize("pipeline", ["generate_splits", "mine_ccnews"])
def test_the_demo_fills_all_three_splits(pipeline, demo):
    assert all(rows(demo(pipeline), "triples", split) for split in ("train", "validation", "test"))


def test_a_row_holds_the_real_sentence_and_its_split(demo):
    found = {row["complex"]: row for row in rows(demo("generate_splits"), "triples")}
    row = found["The survey team counted eleven animals, but it expects more in the autumn."]
    assert row["simple"] == row["references"][0]
    assert row["simple"].endswith("eleven animals. However, it expects more in the autumn.")
    assert (row["construction"], row["relation"]) == ("clauses", "COMPARISON:CONTRAST")


@pytest.mark.slow
def test_a_cap_keeps_the_rare_construction():
    common = [f"The crew mended {n} nets, but the boats stayed in port." for n in range(20, 60)]
    rare = [f"The teacher left the school because {n} of the children were ill." for n in (2, 3)]
    write_jsonl("a.jsonl", [{"text": text} for text in (*common, *rare, common[0])])
    succeed("generate-splits", "-i", "a.jsonl", "--max-rows", 6, "-o", "out", "-q", "--workers", 1)
    kinds = Counter(row["construction"] for row in rows("out", "triples"))
    assert kinds == {"clauses": 4, "subordinate": 2}


def test_a_split_that_is_often_wrong_gives_no_row():
    doubtful = "She taught in Leeds before moving to Lisbon."
    assert split_text(doubtful, min_confidence=0) != doubtful
    assert list(generated_rows([doubtful], load_lexicon(), 1)) == ["low_confidence"]
