from pathlib import Path

import pytest
from support import refuse, rows, succeed

from discosplit import InputError, split_text
from discosplit.cutter import judge
from discosplit.cutter.cut import cut
from discosplit.cutter.parse import model
from discosplit.cutter.rules.loading import load_lexicon

LEXICON = load_lexicon()
PLAIN = "The road was icy, but the bus left on time."
DOUBTED = "He wrote a history of the town, which is now hard to find."


def confidence(sentence):
    return cut(model.parse([sentence])[0], LEXICON, 0).taken[0].confidence


def test_it_trusts_a_plain_cut_and_not_a_vague_one():
    assert confidence(PLAIN) >= judge.FOR_DATA > judge.FOR_TEXT > confidence(DOUBTED)


def test_the_least_confidence_moves_the_threshold():
    assert split_text(DOUBTED) == DOUBTED != split_text(DOUBTED, min_confidence=0)
    assert succeed("split", PLAIN, "--min-confidence", 1).stdout.strip() == PLAIN
    assert "low_confidence" in succeed("split", DOUBTED, "--explain").output


@pytest.mark.parametrize("value", [-0.1, 90, float("nan")])
def test_a_threshold_that_is_no_probability_is_refused(value):
    assert "from 0 to 1" in refuse("split", PLAIN, "--min-confidence", value)
    with pytest.raises(InputError, match="from 0 to 1"):
        split_text(PLAIN, min_confidence=value)


@pytest.mark.parametrize("name", ["doubtful", "stray_verb", "nearer_subject"])
def test_a_retired_test_for_a_misparse_defers_to_the_judge(name):
    Path("mine.yaml").write_text(
        "extends: curated\ndrop: '*'\nrules:\n"
        f'  - {{id: a, when: {{joins: clauses}}, unless: {name}, rewrite: "{{host}}. {{Clause}}."}}\n'
        f'  - {{id: b, when: {{joins: relative}}, unless: {name}, rewrite: "{{host}}. This {{predicate}}."}}\n'
    )
    assert split_text(PLAIN, rules="mine.yaml", min_confidence=0) != PLAIN
    assert split_text(DOUBTED, rules="mine.yaml", min_confidence=0) == DOUBTED


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pipeline", "config", "is_cut"),
    [
        ("generate-splits", "triples", lambda row: True),
        ("generate-discofuse", "multi_ref", lambda row: row["discourse_type"][:6] == "SINGLE"),
        ("build-trees", "trees", lambda row: True),
        ("mine-ccnews", "trees", lambda row: True),
        ("mine-ccnews", "triples", lambda row: False),
        ("augment-discofuse", "multi_ref", lambda row: False),
    ],
)
def test_a_row_has_a_confidence_if_it_comes_from_a_cut(pipeline, config, is_cut, demo):
    made = rows(demo(pipeline), config)
    assert made
    for row in made:
        assert (
            judge.FOR_DATA <= row["confidence"] <= 1 if is_cut(row) else row["confidence"] is None
        )
