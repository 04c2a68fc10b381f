import csv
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
