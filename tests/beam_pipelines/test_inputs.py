import csv
import gzip
from pathlib import Path

import pyarrow as pa
import pytest
from pages import page, story, warc
from support import (
    DEMO,
    HEADER,
    fusion_lines,
    manifest,
    refuse,
    rejects,
    rows,
    succeed,
    write_jsonl,
    write_lines,
)

from discosplit.dataset.folder import Dataset

pytestmark = pytest.mark.slow

C, FIRST, SECOND = (
    "The ferry left, but the crew stayed.",
    "The ferry left.",
    "However, the crew stayed.",
)


def test_split_shares_divide_all_but_held_out_files():
    write_lines("in/rows.tsv", [HEADER, *fusion_lines(300), *fusion_lines(300)])
    write_lines("in/test.tsv", (DEMO / "augment_discofuse/test.tsv").read_text().splitlines())
    message = succeed(
        "augment-discofuse", "-i", "in", "-o", "out", "--split-shares", "70/30/0"
    ).stderr
    counts = Dataset.open("out").row_counts["multi_ref"]
    assert (
        counts["test"] == 4 and 130 < counts["validation"] < 230 and "another split" not in message
    )
    pairs = [
        (row["id"], text) for row in rows("out", "multi_ref", "train") for text in row["references"]
    ]
    assert [(row["id"], row["target"]) for row in rows("out", "sample")] == pairs


@pytest.mark.parametrize("pipeline", ["extract_splits", "synthesize_complex", "build_trees"])
def test_every_pipeline_takes_split_shares(pipeline, demo):
    succeed(pipeline, "-o", "out", "--split-shares", "0/0/1")
    assert all("train" not in splits for splits in Dataset.open("out").row_counts.values())
    assert "three numbers" in refuse(pipeline, "--split-shares", "90/10")


def test_rows_in_two_splits_are_counted():
    row = {"complex": C, "simple": f"{FIRST} {SECOND}"}
    write_jsonl(
        "in/train.jsonl",
        [row, row, {name: text.replace("ferry", "bus") for name, text in row.items()}],
    )
    write_jsonl("in/test.jsonl", [row])
    assert (
        "2 of train, 1 of test" in succeed("extract-splits", "-i", "in", "-o", "out", "-q").stderr
    )
    assert manifest("out")["statistics"]["also_in_another_split"] == {"train": 2, "test": 1}


def test_the_hubs_wikisplit_columns():
    cells = {"complex_sentence": C, "simple_sentence_1": FIRST, "simple_sentence_2": SECOND}
    write_jsonl(
        "rows.jsonl",
        [{name: text.replace(",", " ,").replace(".", " .") for name, text in cells.items()}],
    )
    succeed("extract-splits", "-i", "rows.jsonl", "-o", "out")
    assert [(row["complex"], row["simple"]) for row in rows("out", "triples")] == [
        (C, f"{FIRST} {SECOND}")
    ]


def test_a_line_break_stays_out_of_the_tree():
    write_jsonl("rows.jsonl", [{"complex": "The old\nferry left, but the\ncrew stayed."}])
    succeed("build-trees", "-i", "rows.jsonl", "-o", "out")
    assert (
        "<ARG1> The old ferry left <ARG2> The crew stayed <EOS>" in rows("out", "trees")[0]["tree"]
    )


def test_an_encoding_is_asked_for_and_then_used():
    Path("rows.csv").write_bytes(f'complex\r\n"{C.replace("crew", "café")}"\r\n'.encode("cp1252"))
    assert "--encoding" in refuse("build-trees", "-i", "rows.csv", "-o", "out")
    succeed("build-trees", "-i", "rows.csv", "-o", "out", "--encoding", "Windows-1252")
    assert "café" in rows("out", "trees")[0]["complex"]


def test_articles_in_any_form():
    write_lines("in/plain.txt", [story(1)])
    first, second = story(2).split("\n")
    marked = first.replace("ferry", "[ferry](https://example.org/a.b)").replace(
        "company", "*company*"
    )
    hidden = f"```\n{story(7)}\n```\n\n- {story(8).splitlines()[0]}"
    write_lines(
        "in/notes.md",
        [f"---\ntitle: {story(9)!r}\n---\n# News\n\n{marked}\n\n{hidden}\n\n{second}"],
    )
    with open("in/excel.txt", "w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter="\t").writerows([["url", "text"], ["u", story(3)]])
    Path("in/crawl.warc.zst").write_bytes(
        pa.compress(warc([page(story(4))], compressed=False), "zstd")
    )
    succeed("mine-ccnews", "-i", "in", "-o", "out", "--extractor", "resiliparse", "--workers", 1)
    found = {row["source"]: row["simple"] for row in rows("out", "triples")}
    sources = ["plain.txt", "notes.md", "u", "https://news.example/0"]
    assert found == {source: story(n).split("\n")[0] for n, source in enumerate(sources, 1)}
    assert manifest("out")["derived_counts"]["pairs"]["read"] == 4


def test_a_book_is_cut_into_articles():
    write_lines("book.txt", [f"{story(number)}\n" for number in range(900)])
    succeed("mine-ccnews", "-i", "book.txt", "-o", "out", "--only", "pairs", "--workers", 1)
    assert manifest("out")["counts"]["read"] > 5 and len(rows("out", "triples")) == 900


def test_a_paragraph_on_one_line_is_cut_into_articles():
    text = " ".join(story(number).replace("\n", " ") for number in range(900))
    write_lines("book.txt", [text])
    succeed("mine-ccnews", "-i", "book.txt", "-o", "out", "--only", "pairs", "--workers", 1)
    articles = manifest("out")["counts"]["read"]
    assert articles >= len(text) // 25_000 > 5 and len(rows("out", "triples")) > 900 - articles


@pytest.mark.parametrize("pipeline", ["generate-splits", "generate-discofuse", "mine-ccnews"])
def test_a_sentence_over_the_limit_is_a_counted_reject(pipeline):
    long = f"The ferry carried {'a crate of pears and ' * 200}a goat."
    write_lines("notes.txt", [C, "", long])
    succeed(pipeline, "-i", "notes.txt", "-o", "out")
    assert [(one["line"], one["reason"]) for one in rejects("out")] == [(3, "sentence_too_long")]


def test_a_reject_names_its_own_document_and_line():
    debris = "The ferry left | but the crew stayed ashore."
    write_lines("in/a.txt", [C])
    write_lines("in/b.txt", ["Harbour news", "", "The tide was low.", "", debris])
    write_lines(
        "in/c.md", ["---", "title: x", "---", "# News", "It *rained*", "all day.", f"{debris}"]
    )
    write_lines("in/d.txt", [*(f"The clerk counted {n} boats.\n" for n in range(40_000)), debris])
    write_lines("in/e.txt", ["", C])
    succeed("generate-splits", "-i", "in", "-o", "out", "--workers", 1)
    found = {(Path(one["file"]).name, one["line"], one["reason"]) for one in rejects("out")}
    for place in (("b.txt", 5), ("c.md", 7), ("d.txt", 80_001)):
        assert (*place, "debris_in_text") in found
    duplicates = {place[:2] for place in found if place[2] == "duplicate"}
    assert duplicates in ({("a.txt", 1)}, {("e.txt", 2)})


def test_the_articles_of_a_test_file_stay_out_of_training():
    write_jsonl("in/train.jsonl", [{"text": story(number)} for number in range(30)])
    write_jsonl("in/test.jsonl", [{"text": story(number)} for number in range(25, 40)])
    write_lines("in/dev/notes.txt", [story(50)])
    succeed("mine-ccnews", "-i", "in", "-o", "out", "--only", "pairs", "--split-shares", "1/0/0")
    counts = Dataset.open("out").row_counts["triples"]
    assert counts == {"train": 25, "validation": 1, "test": 15}


def test_one_short_sentence_is_english():
    write_lines("one.txt", ["Thick fog covered Hull, but ferries sailed."])
    succeed("generate-splits", "-i", "one.txt", "-o", "out")
    assert [row["simple"] for row in rows("out", "triples")] == [
        "Thick fog covered Hull. However, ferries sailed."
    ]


@pytest.mark.parametrize("separator", ["<SEP>", "<::::>", ""])
def test_bisects_layout(separator):
    for suffix, line in (("src", C), ("dst", f"{FIRST} {separator} {SECOND}")):
        tokenised = line.replace(",", " ,").replace(".", " .")
        Path("in").mkdir(exist_ok=True)
        Path(f"in/test.{suffix}.gz").write_bytes(gzip.compress(f"{tokenised}\n".encode()))
    succeed("extract-splits", "-i", "in", "-o", "out")
    found = [(row["complex"], row["simple"]) for row in rows("out", "triples", "test")]
    assert found == [(C, f"{FIRST} {SECOND}")]


def test_tokenised_text_that_cannot_be_written_out_is_a_counted_reject():
    tokenised = "The side scored - 3 points , but the fans stayed ."
    split = "The side scored - 3 points . <::::> However , the fans stayed ."
    write_lines("rows.tsv", [f"{tokenised}\t{split}", f"{C}\t{FIRST} <::::> {SECOND}"])
    succeed("extract-splits", "-i", "rows.tsv", "-o", "out")
    assert manifest("out")["counts"]["rejected"] == {"unsure_spelling": 1}


@pytest.mark.parametrize(
    ("pipeline", "lines", "cause"),
    [
        ("extract-splits", [f"{FIRST} {SECOND}\t{C}"], "sides swapped"),
        ("generate-splits", ["Le bac est parti, mais les marins sont restés à quai."], "English"),
        ("generate-splits", [C.replace("crew", "<b>crew</b>")], "markup"),
        ("generate-discofuse", [C.lower()], "capitals"),
        ("generate-splits", ["id,sentence", f'1,"{C}"', f'2,"{C}"'], "missing column text"),
        ("generate-splits", ["\0".join(C)], "utf-16"),
        ("build-trees", [f"{C} " * 100], "2,000 characters"),
    ],
)
def test_an_input_that_was_misread_is_an_error(pipeline, lines, cause):
    assert cause in refuse(pipeline, "-i", write_lines("rows.txt", lines), "-o", "out")
    assert not Path("out/manifest.json").exists()


def test_an_input_that_was_understood_may_have_nothing_to_give():
    result = succeed("build-trees", "-i", write_lines("rows.txt", [FIRST]), "-o", "out")
    assert "the dataset is empty. Dropped: 1 by no_connective" in result.stderr
