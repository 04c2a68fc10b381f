import csv
from collections import Counter, defaultdict

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SHARED, fusion_lines, needs_real_data, read_jsonl

from discosplit import InputError, augment, load_rules
from discosplit.fusion import batches, bulk
from discosplit.fusion.checking import example_from
from discosplit.fusion.engine import references
from discosplit.fusion.example import STORED_COLUMNS

RULES = {name: load_rules(name) for name in ("paper", "curated")}


def apply(gold, kind, rules="paper", **unfused):
    found, reason = references(example_from(gold, kind, **unfused), RULES[rules])
    return {reference.text: reference for reference in found[1:]}, reason


def test_only_the_annotated_occurrence_changes():
    variants, _ = apply("It is small but warm , [but] nobody stays but me .", "SINGLE_S_COORD")
    assert "It is small but warm , yet nobody stays but me ." in variants
    assert all(
        t.startswith("It is small but warm ") and t.endswith("stays but me .") for t in variants
    )


def test_alignment_survives_a_replaced_pronoun():
    variants, _ = apply(
        "Lena was tired but she ran , [but] she lost her lead .",
        "SINGLE_S_COORD_ANAPHORA",
        first="Lena was tired but Lena ran .",
        second="Lena lost Lena 's lead .",
    )
    split = variants["Lena was tired but she ran . However , she lost her lead ."]
    assert split[1:] == ("however ,", "PAIR_CONN_ANAPHORA", "comparison-split")


def test_the_relative_clause_that_was_split_off_is_the_one_reduced():
    gold = "Ayr , which is a port , faces Arran , [which is] a rocky island ."
    variants, _ = apply(
        gold,
        "SINGLE_RELATIVE",
        first="Ayr , which is a port , faces Arran .",
        second="Arran is a rocky island .",
    )
    assert list(variants) == ["Ayr , which is a port , faces Arran , a rocky island ."]


@pytest.mark.parametrize("ending", ["?", "!", ". ''", "? ''", "! ."])
def test_only_a_full_stop_is_merged_away(ending):
    variants, _ = apply(f"They won the cup {ending} [However] , few came .", "PAIR_CONN")
    assert variants
    assert all(text.startswith(f"They won the cup {ending} ") for text in variants)
    assert {reference.discourse_type for reference in variants.values()} == {"PAIR_CONN"}


def test_no_sentence_is_split_inside_brackets_or_a_quotation():
    for gold in (
        "He left ( it was late , [but] it was dry ) .",
        "She said `` we lost , [but] we tried '' .",
    ):
        variants, _ = apply(gold, "SINGLE_S_COORD")
        assert variants and not any(" . " in text for text in variants)


@pytest.mark.parametrize(
    ("first_clause", "fronted"),
    [
        ("NASA was ready in June", "NASA was ready in June"),
        ("Lake Garda was calm", "Lake Garda was calm"),
        ("Their boat was ready", "their boat was ready"),
        ("Trains were slower than trains elsewhere", "trains were slower than trains elsewhere"),
        ("Baker was ready in June", None),
    ],
)
def test_names_keep_their_capitals(first_clause, fronted):
    gold = f"{first_clause} , [but] the trip was called off ."
    variants, _ = apply(gold, "SINGLE_S_COORD", "curated")
    found = [text for text in variants if text.startswith("Although")]
    expected = fronted and f"Although {fronted} , the trip was called off ."
    assert found == ([expected] if expected else [])


def test_the_pronoun_i_keeps_its_capital():
    variants, _ = apply("The trip was off . [But] I was early .", "PAIR_CONN", "curated")
    assert list(variants) == ["The trip was off , but I was early ."]


def test_untokenised_rows_keep_their_spacing():
    variants, _ = apply("The road wasn't safe, [but] the bus left.", "SINGLE_S_COORD")
    assert "The road wasn't safe. However, the bus left." in variants
    assert not any(" ," in text or " ." in text for text in variants)
    variants, _ = apply("She moved to the U.S. [However], he stayed.", "PAIR_CONN")
    assert all(text.startswith("She moved to the U.S. ") for text in variants)


@pytest.mark.parametrize(
    ("gold", "unfused", "reason"),
    [
        (
            "It rained , [but] we left .",
            {"first": "Cats sleep .", "second": "Dogs bark ."},
            "clauses_not_aligned",
        ),
        ("It rained , [but] .", {"second": "."}, "empty_clause"),
        ("It rained , [and] we left .", {}, "no_rule"),
        ("It rained " + "a lot " * 900 + ", [but] we left .", {}, "too_long"),
    ],
)
def test_doubt_leaves_the_gold_alone_with_a_reason(gold, unfused, reason):
    assert apply(gold, "SINGLE_S_COORD", **unfused) == ({}, reason)


@pytest.mark.parametrize(
    ("gold", "kind"),
    [
        ("The test was hard . [However] hard it was , she passed .", "PAIR_CONN"),
        ("The town flooded . [Thus] weakened , the bridge was closed .", "PAIR_CONN"),
        ("The town flooded . [But] for the dam , it would have gone .", "PAIR_CONN"),
        ("The prize was not a medal [but] a cheque that was worth millions .", "SINGLE_S_COORD"),
        ("The song , [which is] a ballad and became a hit , was hers .", "SINGLE_RELATIVE"),
    ],
)
def test_curated_leaves_words_that_are_no_free_connective(gold, kind):
    variants, _ = apply(gold, kind, "curated")
    assert {one.rule for one in variants.values()} <= {"optional-comma"}


def test_the_plain_function_names_a_missing_column():
    with pytest.raises(InputError, match="coherent_first_sentence"):
        augment({})


def assert_batches_match_the_plain_function(table, rules):
    batch = pa.record_batch(
        dict(zip(STORED_COLUMNS, map(list, zip(*table, strict=True)), strict=True))
    )
    made = batches.multi_ref(batch, rules, defaultdict(Counter))[0].to_pylist()
    for cells, row in zip(table, made, strict=True):
        expected = augment(dict(zip(STORED_COLUMNS, cells, strict=True)), rules)
        names = (
            "references",
            "reference_connectives",
            "reference_discourse_types",
            "reference_rules",
        )
        assert list(zip(*(row[name] for name in names), strict=True)) == expected
        assert len(set(row["references"])) == len(expected)


TOKENS = [
    "we",
    "it",
    "the",
    "ran",
    "was",
    "is",
    "and",
    "but",
    "yet",
    "however",
    "still",
    "that",
    "é",
    "İ",
    "(",
    ")",
    "``",
    "''",
    "?",
    ",",
    ";",
    ".",
    "7",
    "U.S.",
]
CLAUSES = st.lists(
    st.sampled_from([*TOKENS, *TOKENS[:6] * 8, "a\xa0b", "a  b"]), min_size=1, max_size=22
).map(" ".join)
SHAPES = [
    ("{A} . [However] , {b} .", "PAIR_CONN"),
    ("{A} . [Moreover] {b} .", "PAIR_CONN"),
    ("{A} . [Therefore] , {b} .", "PAIR_CONN"),
    ("{A} , [but] {b} .", "SINGLE_S_COORD"),
    ("{A} [but] {b} .", "SINGLE_VP_COORD"),
    ("{A} , [although] {b} .", "SINGLE_CONN_INNER"),
    ("[Although] {a} , {b} .", "SINGLE_CONN_START"),
]


@given(st.lists(st.tuples(CLAUSES, CLAUSES), min_size=1, max_size=6), st.sampled_from(list(RULES)))
def test_arrow_short_cut_equals_the_engine(clauses, name):
    table = [
        [
            *(
                cell.strip()
                for cell in example_from(shape.format(A=a.capitalize(), a=a, b=b), kind)
            ),
            "0",
            "0",
        ]
        for a, b in clauses
        for shape, kind in SHAPES
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk, "FEWEST_ROWS", 1)
        assert_batches_match_the_plain_function(table, RULES[name])


@pytest.mark.parametrize("name", RULES)
def test_batches_equal_the_engine_on_every_type(name, monkeypatch):
    plain_groups, by_arrow = bulk.plain_groups, []

    def recorded(*arguments):
        for group in plain_groups(*arguments):
            by_arrow.extend(group.rows)
            yield group

    monkeypatch.setattr("discosplit.fusion.assignment.plain_groups", recorded)
    assert_batches_match_the_plain_function(
        [line.split("\t") for line in fusion_lines(800)], RULES[name]
    )
    assert len(by_arrow) >= 100


@pytest.mark.slow
@needs_real_data
@pytest.mark.parametrize("name", RULES)
def test_batches_equal_the_engine_on_real_rows(name, monkeypatch):
    monkeypatch.setattr(bulk, "FEWEST_ROWS", 1)
    for file in ("mixed", "pairs", "genuine"):
        with (SHARED / f"discofuse/{file}.tsv").open(encoding="utf-8") as lines:
            table = list(csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
        assert_batches_match_the_plain_function(table, RULES[name])


@needs_real_data
def test_the_papers_worked_examples():
    def squash(text):
        return "".join(text.lower().split())

    for case in read_jsonl(SHARED / "examples/fusion.jsonl"):
        made = {squash(reference.text) for reference in augment(case, case["rules"])}
        assert made >= set(map(squash, case["gives"]))
        assert not made & set(map(squash, case["never"]))
