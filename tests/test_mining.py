import gzip
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from news import ARTICLES, page, story, warc
from support import (
    SHARED,
    manifest,
    needs_real_data,
    refuse,
    rejects,
    rows,
    serve,
    succeed,
    unreliable_files,
    write_jsonl,
)

from discosplit.beam_pipelines import mine_ccnews
from discosplit.io import download
from discosplit.news import ccnews, sandbox
from discosplit.news import warc as warc_reader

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
    assert mine("-i", "a.warc.gz", "--extractor", extractor) == expected and len(expected) == 10
    assert {row["source"] for row in rows("out", "trees")} == {
        f"https://news.example/{n}" for n in range(5)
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


def test_a_slow_page_is_a_counted_reject(monkeypatch):
    monkeypatch.setattr(mine_ccnews, "EXTRACTION_SECONDS", 1.0)
    Path("a.warc.gz").write_bytes(warc([b"<div>" * 1_500_000, page(story(1))]))
    assert len(mine("-i", "a.warc.gz", *FAST)) == 1
    assert manifest("out")["counts"]["rejected"] == {"extraction_timeout": 1}


def test_the_sandbox_survives_errors_and_crashes():
    for argument, fault in ((signal.SIGSEGV, "crashed"), ("no signal", "failed")):
        with pytest.raises(sandbox.Failed, match=fault):
            sandbox.call(signal.raise_signal, 5, argument)
    assert sandbox.call(os.getppid, 5) == os.getpid()


@pytest.mark.parametrize("compressed", [True, False])
def test_ranges_hold_each_page_once_and_every_cut_is_noticed(compressed):
    bodies = [page(story(number)) for number in range(9)]
    whole = warc(bodies, compressed)
    Path("a.warc").write_bytes(whole)
    parts = warc_reader.cut("a.warc", 1500)
    assert len(parts) > 2 and [found.body for part in parts for found in part.pages()] == bodies
    size = len(warc(bodies[:1], compressed))
    for end in range(size + 12, 2 * size - 25, 37):
        found = []
        with pytest.raises(warc_reader.Damaged):
            found.extend(warc_reader.WarcRange("a.warc", 0, end).pages())
        assert [item.body for item in found] == bodies[:1]


def test_a_record_with_a_wrong_checksum_is_not_used():
    first, second = (warc([page(story(number))]) for number in range(2))
    data = first + second[:-8] + bytes(4) + second[-4:] + first
    Path("a.warc").write_bytes(data)
    found = []
    with pytest.raises(warc_reader.Damaged, match="compressed data is invalid"):
        found.extend(warc_reader.WarcRange("a.warc", 0, len(data)).pages())
    assert [item.body for item in found] == [page(story(0))]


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
    write_jsonl("b/test.jsonl", articles[:30])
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


@pytest.fixture
def crawl(monkeypatch):
    paths = [f"crawl-data/CC-NEWS/2024/03/CC-NEWS-{n}.warc.gz" for n in range(7)]
    noise = (random.Random(0).randbytes(200_000), "200 OK", {"Content-Type": "image/png"})
    files = {
        f"/{path}": warc([noise, page(story(2 * n)), page(story(2 * n + 1))])
        for n, path in enumerate(paths)
    }
    files["/crawl-data/CC-NEWS/2024/03/warc.paths.gz"] = gzip.compress("\n".join(paths).encode())
    log = []
    monkeypatch.setattr(download, "FIRST_WAIT_SECONDS", 0.001)
    with serve(unreliable_files(files, log)) as url:
        monkeypatch.setenv("DISCOSPLIT_CCNEWS_URL", url)
        yield log


MONTH = [
    "mine-ccnews",
    "--month",
    "2024-03",
    "--wave-size",
    2,
    "--max-pairs",
    7,
    "--max-sentences",
    3,
    "-o",
    "out",
    *FAST,
]


def test_a_month_stops_after_the_wave_that_meets_the_caps(crawl, monkeypatch):
    on_disk, fetch = [], ccnews.fetch
    monkeypatch.setattr(
        ccnews,
        "fetch",
        lambda *a: (fetch(*a), on_disk.append(len(list(Path().rglob("*.warc.gz")))))[0],
    )
    assert "Up to 7 files, about 1,4" in succeed(*MONTH).stderr
    assert len(on_disk) == 4 and max(on_disk) == 2 and not list(Path().rglob("*.warc.gz*"))
    assert any(start for _, start in crawl)
    assert (len(rows("out", "triples")), len(rows("out", "trees"))) == (7, 3)
    assert (
        manifest("out")["derived_counts"]["sentences"]["read"] == 4
    )  # the second wave skipped them


def test_a_failed_download_resumes_without_fetching_finished_files(crawl, monkeypatch):
    fetched, fetch = [], ccnews.fetch

    def failing_once(path, folder):
        fetched.append(path)
        if len(fetched) == 3:
            return download.download(
                os.environ["DISCOSPLIT_CCNEWS_URL"] + "/gone", Path("gone"), b""
            )
        return fetch(path, folder)

    monkeypatch.setattr(ccnews, "fetch", failing_once)
    assert "404" in refuse(*MONTH)
    succeed(*MONTH)
    assert [fetched.count(path) for path in fetched[:2]] == [1, 1] and len(
        rows("out", "triples")
    ) == 7


def test_unknown_months(crawl):
    assert "no such month" in refuse("mine-ccnews", "--month", "2024-04")
    assert "YYYY-MM" in refuse("mine-ccnews", "--month", "March")


def test_our_short_cut_gives_news_pleases_own_text():
    program = (
        "import sys; from newsplease import NewsPlease; from discosplit.news import extractors as x\n"
        "html = sys.stdin.read(); theirs = NewsPlease.from_html(html, fetch_images=False).maintext\n"
        "assert len(theirs) > 300 and x.with_news_please(x.parse_page(html)).split() == theirs.split()"
    )
    assert subprocess.run([sys.executable, "-c", program], input=page(ARTICLES[0])).returncode == 0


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
