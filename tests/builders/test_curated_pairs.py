import pytest
from support import rows, succeed, write_lines

from discosplit.builders import synthesis
from discosplit.cutter.rules.loading import load_lexicon

LEXICON = load_lexicon()


def fused(first, second):
    result = synthesis.synthesize([(first, second)], ["test"], LEXICON, seed=0, count=99)[0]
    return result if isinstance(result, str) else {row["complex"]: row for row in result}


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        ("Tenants are not demanding repairs from a cautious board.", "Instead, the roles are reversed.", "ALTERNATIVE"),
        ('The coach called the season "a disaster" in May.', "However, the club kept him.", "CONTRAST"),
        ("Aides denied the story.", "Nevertheless, others, including a reporter, confirmed it.", "CONTRAST"),
        ("The road was icy.", "But the bus left on time.", "CONTRAST"),
        ("The pump failed.", "So the cellar flooded.", "CAUSE"),
        ("She joined the navy.", "She later became a teacher.", "ASYNCHRONOUS"),
    ],
)  # fmt: skip
def test_pairs_that_are_kept(first, second, relation):
    assert {row["relation"].split(":")[1] for row in fused(first, second).values()} == {relation}


def test_a_meanwhile_that_changes_the_topic_never_becomes_a_while():
    assert list(fused("The bank cut its rate.", "Meanwhile, a storm hit the coast.")) == [
        "The bank cut its rate; meanwhile, a storm hit the coast."
    ]


def test_references_have_the_pronoun_and_the_noun():
    [row, *_] = fused("Anna Reyes joined the navy.", "She later became a teacher.").values()
    assert "Anna Reyes joined the navy. Reyes later became a teacher." in row["references"]


def test_a_real_split_has_a_tree_only_at_its_cut():
    joined = "The museum closed because its roof leaked, and the paintings travelled to Lisbon."
    contrast = "The mountain road was frozen, but the morning bus departed punctually."
    lines = [
        f"{joined}\tThe museum closed because its roof leaked. <::::> The paintings travelled to Lisbon.",
        f"{contrast}\tThe mountain road was frozen. <::::> The morning bus departed punctually.",
        f"{contrast}\tThe mountain road was frozen. <::::> However, the morning bus departed punctually.",
    ]
    succeed("extract-splits", "-i", write_lines("a.tsv", lines), "--keep-all", "-o", "out", "-q")
    found = [(bool(row["tree"]), row["relation_kept"]) for row in rows("out", "triples")]
    assert found == [(False, None), (True, False), (True, True)]
