import json
import shutil
import unicodedata
from collections import Counter
from pathlib import Path

import datasets
import pytest
from support import (
    FIXTURES,
    manifest,
    refuse,
    rejects,
    rows,
    rows_without_confidence,
    succeed,
    write_jsonl,
    write_lines,
)

pytestmark = pytest.mark.slow

RELEASED = FIXTURES / "1.1.0"
FERRY = 'The ferry won\'t leave the northern harbour before noon, so the "early" market opens late.'
FERRY_SPLIT = "The ferry won't leave the northern harbour before noon. So the market opens late."


def combine(*arguments, output="out"):
    succeed("combine-datasets", *arguments, "-o", output, "--overwrite", "-q", "--workers", 1)
    return manifest(output)


def table(path, texts, **columns):
    made = [{"complex": text, "simple": text.replace(", but", ". But")} | columns for text in texts]
    return write_jsonl(path, made)


def numbered(count, start=0):
    return [f"Boat {n} left, but net {n} tore." for n in range(start, start + count)]


def complexes(split=None, folder="out"):
    return [row["complex"] for row in rows(folder, "triples", split)]


def test_old_datasets_and_tables_combine_in_any_order_and_combine_again(demo):
    inputs = [RELEASED / "extract_splits", demo("generate_splits"), table("a.jsonl", numbered(3))]
    forwards = combine(*(flag for path in inputs for flag in ("-i", path)))
    backwards = combine(*(flag for path in inputs[::-1] for flag in ("-i", path)), output="back")
    assert forwards["shards"] == backwards["shards"]
    expected = [*complexes(folder=inputs[0]), *complexes(folder=inputs[1]), *numbered(3)]
    assert sorted(complexes()) == sorted(expected)
    loaded = datasets.load_dataset("out", "triples", cache_dir="hf")
    assert loaded["test"].to_list() == rows("out", "triples", "test")
    succeed("publish", "out", "someone/mixed", "--dry-run")
    again = combine("-i", "out", "-i", "a.jsonl", output="again")
    assert again["counts"]["rejected"] == {"duplicate": 3}


def test_one_fusion_dataset_is_repacked_and_its_sample_drawn_from_what_remains():
    source = RELEASED / "augment_discofuse"
    combine("-i", source)
    for config in ("multi_ref", "sample"):
        assert rows_without_confidence("out", config) == rows(source, config)
    combine("-i", source, "--where", "Discourse_Type=pair_conn", "--sample-size", 5)
    kept = {row["id"] for row in rows("out", "multi_ref", "train")}
    assert {row["discourse_type"] for row in rows("out", "multi_ref")} == {"PAIR_CONN"}
    assert [row["id"] in kept for row in rows("out", "sample")] == [True] * 5


def test_by_default_no_train_row_repeats_a_held_out_row():
    held_out = [FERRY, "The old mill by the weir closed in March, but the town kept its school."]
    reprint, own_twin = FERRY.replace("northern", "southern"), f"{numbered(1)[0]} Yes."
    table("wire/train.jsonl", [reprint, *numbered(1), own_twin])
    write_jsonl("more/train.jsonl", [{"complex": held_out[1].upper(), "simple": "Another split."}])
    same_split = {"complex": "Another wording.", "simple": held_out[1].replace(", but", ". But")}
    write_jsonl("reworded/train.jsonl", [same_split])
    write_jsonl("trees/train.jsonl", [{"complex": FERRY, "tree": "<DR> X <ARG1> A <ARG2> B <EOS>"}])
    table("held/test.jsonl", held_out[:1])
    table("held/dev.jsonl", [held_out[1], reprint.replace("noon", "dusk")])
    folders = ("wire", "more", "reworded", "trees", "held")
    counts = combine(*(flag for name in folders for flag in ("-i", name)))["counts"]
    assert counts["rejected"] == {"repeats_held_out_row": 4}
    assert complexes("train") == [*numbered(1), own_twin]
    assert (len(complexes("validation")), complexes("test")) == (2, [FERRY])


def test_composed_and_decomposed_accents_are_one_row():
    text = "The café closed, but the crêperie stayed open."
    for name, form in (("a.jsonl", "NFC"), ("b.jsonl", "NFD")):
        table(name, [unicodedata.normalize(form, text)])
    assert combine("-i", "a.jsonl", "-i", "b.jsonl")["counts"]["rejected"] == {"duplicate": 1}


def test_of_twins_the_test_row_stays_and_drops_are_counted_by_source():
    reprint = FERRY.replace("northern", "southern")
    table("wire/train.jsonl", [FERRY, reprint, *numbered(1)])
    table("held/test.jsonl", [FERRY])
    ledgers = combine("-i", "wire", "-i", "held", "--near-duplicates")["derived_counts"]
    assert (complexes("train"), complexes("test")) == (numbered(1), [FERRY])
    assert ledgers["rows of wire"]["rejected"] == {"duplicate": 1, "near_duplicate": 1}
    assert ledgers["rows of held"] == {"read": 1, "kept": 1, "rejected": {}}
    assert {row["text"] for row in rejects("out")} == {FERRY, reprint}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.txt", FERRY.upper().replace(" ", "  ")),
        ("t.txt", "The ferry wo n't leave the northern harbour before noon , so the `` early '' market opens late ."),
        ("t.tsv", "Something else .\t" + FERRY_SPLIT.replace(". ", " . <::::> ")),
        ("t.csv", "id,anything\n1,The ferry won’t leave the northern harbour before noon."),
        ("t.jsonl", json.dumps({"references": ["Something else.", FERRY]})),
    ],
)  # fmt: skip
def test_an_excluded_text_goes_however_it_is_spelled(name, content):
    write_jsonl("a.jsonl", [{"complex": FERRY, "simple": FERRY_SPLIT}])
    given = ["-i", "a.jsonl", "-i", table("b.jsonl", numbered(2))]
    counts = combine(*given, "--exclude", write_lines(name, [content]))["counts"]
    assert (complexes(), counts["rejected"]) == (numbered(2), {"excluded": 1})


def test_a_dataset_of_another_kind_excludes_too():
    fusions = RELEASED / "augment_discofuse"
    table("a.jsonl", ["The road was icy, but the bus left on time.", *numbered(1)])
    combine("-i", "a.jsonl", "--exclude", fusions)
    assert complexes() == numbered(1)


def test_rows_are_balanced_capped_and_divided_by_seed():
    table("in/a.jsonl", numbered(200), construction="clauses")
    table("in/b.jsonl", numbered(10, 200), construction="relative")

    def kinds(*flags):
        combine("-i", "in", "--balance", "construction", *flags)
        return Counter(row["construction"] for row in rows("out", "triples"))

    assert kinds() == {"clauses": 10, "relative": 10}
    assert kinds("--max-rows", 50) == {"clauses": 40, "relative": 10}
    first = complexes()
    assert kinds("--max-rows", 50, "--seed", 1).total() == 50 and complexes() != first
    combine("-i", "in", "--split-shares", "50/0/50", "--where", "construction!=relative")
    assert len(complexes()) == 200 and 80 < len(complexes("test")) < 120


def test_the_card_lists_the_sources_and_claims_no_freer_licence():
    combine("-i", table("a.jsonl", numbered(2)), "--license", "cc-by-4.0", output="free")
    combine("-i", table("b.jsonl", numbered(3, 2)), "--license", "cc-by-sa-4.0", output="alike")
    assert combine("-i", "free", "-i", "alike")["license"] == "cc-by-sa-4.0"
    card = Path("out/README.md").read_text()
    assert "| alike | 3 | cc-by-sa-4.0 |" in card and "| free | 2 | cc-by-4.0 |" in card
    freer = ["combine-datasets", "-i", "out", "--license", "mit", "-o", "again"]
    assert "is under cc-by-sa-4.0" in refuse(*freer)
    assert combine("-i", "free", "-i", "b.jsonl")["license"] == "other"


def test_two_sources_with_one_name_stay_apart():
    shutil.copytree(RELEASED / "extract_splits", "a/data")
    shutil.copytree(RELEASED / "synthesize_complex", "b/data")
    assert len({source["name"] for source in combine("-i", "*/data")["sources"]}) == 2


def test_faithful_drops_a_split_that_changes_the_facts():
    source = "The mill closed in May, and its forty workers moved to the coast."
    faithful = "The mill closed in May. Its forty workers moved to the coast."
    splits = [faithful, faithful.replace("May", "June"), "The mill closed in May. It was old."]
    write_jsonl("a.jsonl", [{"complex": source, "simple": simple} for simple in splits])
    assert combine("-i", "a.jsonl", "--faithful")["counts"]["rejected"] == {"unfaithful": 2}
    assert [row["simple"] for row in rows("out", "triples")] == [faithful]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["-i", RELEASED / "augment_discofuse"], "holds fusion rows"),
        (["--where", "relaton=x"], "Did you mean 'relation'"),
        (["--where", "relation"], "COLUMN=VALUE"),
        (["--balance", "references"], "--balance"),
        (["--where", "origin=rule_split"], "origin=organic"),
        (["--exclude", RELEASED / "extract_splits"], "by excluded"),
        (["-i", "notes.csv"], "must name complex and simple"),
    ],
)
def test_a_message_names_the_cause(flags, cause):
    write_lines("notes.csv", ["complex,note", "It rained.,wet"])
    given = ["-i", RELEASED / "extract_splits", *flags]
    assert cause in refuse("combine-datasets", *given, "-o", "out", "--workers", 1)
    assert not Path("out/manifest.json").exists()
