import gzip
import random
from pathlib import Path

import pytest
from pages import ARTICLES, page, story, warc
from support import (
    SHARED,
    manifest,
    needs_real_data,
    refuse,
    rejects,
    rows,
    succeed,
    write_jsonl,
)

from discosplit.beam_pipelines.runners import progress
from discosplit.corpus import warc as warc_reader

pytestmark = pytest.mark.slow

FAST = ["--extractor", "resiliparse", "--workers", 1]


def mine(*arguments, output="out"):
    succeed("mine-ccnews", "-o", output, "-q", *arguments)
    return sorted(row["simple"] for row in rows(output, "triples"))


@pytest.mark.parametrize("extractor", ["news-please", "resiliparse"])
def test_pages_give_the_pairs_of_their_text_and_no_debris(extractor, demo):
    debris = (
        "<h2>The mayor has resigned today.</h2><p>However, the town hall is open as usual this week.</p>"
        "<figure><img src='http://127.0.0.1:9/a.jpg'><figcaption>Meanwhile, the boats wait in the bay.</figcaption></figure>"
        "<ul><li>The tickets cost five euros.</li><li>Also, the children travel for free.</li></ul>"
    )
    Path("a.warc.gz").write_bytes(warc([page(text, debris) for text in ARTICLES]))
    expected = sorted(row["simple"] for row in rows(demo("mine_ccnews"), "triples"))
    assert mine("-i", "a.warc.gz", "--extractor", extractor) == expected and len(expected) > 20
    assert {row["source"] for row in rows("out", "triples")} == {
        f"https://news.example/{n}" for n in range(len(ARTICLES))
    }


def test_a_broken_page_costs_only_itself():
    french = "Le conseil a voté lundi pour draguer le vieux port. Les travaux ne commenceront pas avant la fin de la saison."
    pages = [
        (
            page(story(1)),
            "200 OK",
            {"Content-Encoding": "gzip", "Transfer-Encoding": "chunked"},
        ),  # as before May 2019
        (gzip.compress(page(story(2))), "200 OK", {"Content-Encoding": "gzip"}),
        page(story(3).replace("company", "café"), encoding="windows-1252"),
        (page(story(4)), "404 Not Found", {}),
        (b"%PDF", "200 OK", {"Content-Type": "application/pdf"}),
        page(french),
        b"",
        page(story(5)).ljust(1 << 20),
        page(story(6)).ljust(warc_reader.MAX_PAGE_BYTES + 1),
    ]
    Path("a.warc").write_bytes(warc(pages, compressed=False))
    found = mine("-i", "a.warc", *FAST)
    assert len(found) == 3 and "café" in found[2]
    reasons = [
        "http_error",
        "not_html",
        "not_english",
        "no_text",
        "truncated_page",
        "page_too_large",
    ]
    assert manifest("out")["counts"] == {
        "read": 9,
        "kept": 3,
        "rejected": dict.fromkeys(reasons, 1),
    }
    assert [(r["line"], r["reason"]) for r in rejects("out")] == [
        (8, "truncated_page"),
        (9, "page_too_large"),
    ]


def test_a_folder_gives_its_warc_files_and_tables_but_not_their_sidecars():
    for number, name in enumerate(["a.meta.jsonl", "a.jsonl", "b.more.jsonl"], 1):
        write_jsonl(f"in/{name}", [{"text": story(number)}])
    Path("in/a.warc.gz").write_bytes(warc([page(story(0))]))
    assert "a.meta.jsonl" in succeed("mine-ccnews", "-i", "in", "-o", "out", *FAST).stderr
    read = [file["name"] for file in manifest("out")["inputs"]]
    assert read == ["a.jsonl", "a.warc.gz", "b.more.jsonl"]
    assert len(mine("-i", "in/a.meta.jsonl", "-i", "in/a.warc.gz", *FAST, output="named")) == 2


def test_a_damaged_file_keeps_its_whole_records_and_fails_the_run():
    Path("cut.warc.gz").write_bytes(warc([page(story(1)), page(story(2))])[:-150])
    Path("error.warc.gz").write_bytes(b"<html>Service unavailable</html>")
    message = refuse("mine-ccnews", "-i", "*.warc.gz", "-o", "out", *FAST, code=1)
    assert "cut.warc.gz: it is cut off" in message and "error.warc.gz" in message
    assert [row["simple"] for row in rows("out", "triples")] == mine(
        "-i", "*.warc.gz", *FAST, "--allow-damaged", output="allowed"
    )
    assert len(rows("out", "triples")) == 1


def test_no_sentence_stands_in_two_splits_and_order_does_not_matter():
    shared = "The harbour was closed for a whole week in March."
    articles = [{"url": f"u{n}", "text": story(n % 40) + f"\nPart {n}."} for n in range(60)]
    articles += [
        {"url": f"s{n}", "text": f"{shared} However, {n} boats sailed from the beach."}
        for n in range(2, 14)
    ]
    write_jsonl("a/all.jsonl", articles)
    random.Random(0).shuffle(articles)
    write_jsonl("b/some.jsonl", articles[:30])
    write_jsonl("b/more.jsonl", articles[30:])
    for name in "ab":
        mine("-i", name, "--split-shares", "40/30/30", "--max-pairs", 25, output=f"out-{name}")
    for config in ("triples", "trees"):
        for split in ("train", "validation", "test"):
            assert sorted(map(str, rows("out-a", config, split))) == sorted(
                map(str, rows("out-b", config, split))
            )
    expected = {"duplicate": 20, "over_cap": 15, "shares_sentence_with_other_split": 12}
    assert manifest("out-a")["derived_counts"]["pairs"] == {
        "read": 72,
        "kept": 25,
        "rejected": expected,
    }


def test_caps_stop_the_reading_of_files_early():
    for number in range(40):
        write_jsonl(f"in/{number}.jsonl", [{"text": story(3 * number + n)} for n in range(3)])
    assert len(mine("-i", "in", "--max-pairs", 20, "--max-sentences", 5, "--workers", 1)) == 20
    built = manifest("out")
    assert 20 < built["counts"]["read"] < 50 and len(rows("out", "trees")) == 5
    assert built["derived_counts"]["sentences"]["read"] == 12  # later rounds skipped them
    assert sum(built["statistics"]["left_unread"].values()) == 40 - built["counts"]["read"] // 3


def test_reading_goes_on_until_enough_rows_survive():
    shared = "The harbour was closed for a whole week in March."
    for n in range(2, 62):
        texts = [
            f"{shared} However, {10 * n + copy} boats sailed from the beach." for copy in range(3)
        ]
        write_jsonl(f"in/{n}.jsonl", [{"text": text} for text in [*texts, story(n), story(n)]])
    flags = ["--only", "pairs", "--max-pairs", 12, "--split-shares", "50/50/0", "--workers", 1]
    assert len(mine("-i", "in", *flags)) == 12
    assert manifest("out")["counts"]["read"] < 300


def test_a_log_gets_a_line_now_and_then(monkeypatch):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0.05)
    for number in range(30):
        write_jsonl(f"in/{number}.jsonl", [{"text": story(number)}] * 3)
    log = succeed("mine-ccnews", "-i", "in", "--workers", 1).stderr
    assert "pages a second\n" in log and "\r" not in log


@needs_real_data
def test_real_crawl_files_give_one_shard_a_config_and_split():
    mine("-i", SHARED / "news/warc", "--only", "pairs", *FAST)
    assert all(
        shard["path"].endswith("-00000-of-00001.parquet") for shard in manifest("out")["shards"]
    )


@needs_real_data
def test_real_crawl_files():
    old_layout = SHARED / "news/warc/CC-NEWS-20180601000000-00004.warc.gz"
    message = refuse(
        "mine-ccnews",
        "-i",
        SHARED / "news/odd",
        "-i",
        old_layout,
        "--only",
        "pairs",
        "-o",
        "out",
        *FAST,
        code=1,
    )
    assert message.count(".warc.gz") == 1 and "stormcrawler" in message
    assert (
        manifest("out")["counts"]["rejected"].get("no_text", 0) < 15 < len(rows("out", "triples"))
    )
