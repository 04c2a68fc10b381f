"""A mined sentence is whole, as the page shows it, and a pair is adjacent on the page."""

import gzip
import io

import brotli
import pytest
import zstandard
from pages import page, story, warc
from support import SHARED, needs_real_data, read_jsonl
from warcio.warcwriter import WARCWriter

from discosplit.builders import mining
from discosplit.builders.articles import Screen
from discosplit.corpus import warc as warc_reader
from discosplit.corpus.extractors import EXTRACTORS
from discosplit.corpus.warc import Page
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.tally import Tally

LEXICON = load_lexicon()
A, B = "The mill closed its gates in March.", "However, the town kept its school."
FILLER = "<p>The people of the valley met in the hall on a cold night to hear what the owners of the mill had to say about the years that lie ahead of them.</p>"


def mined(*contents, extractor="resiliparse"):
    tally = Tally()
    documents = [mining.Document(n, "u", content) for n, content in enumerate(contents, 1)]
    screen = Screen(LEXICON, LEXICON.hash, extractor, pairs=True, sentences=False)
    articles = mining.find_candidates(documents, screen, tally)
    return [p.row["simple"] for p in mining.parse_candidates(articles, LEXICON, 0, tally)], tally


def html(body):
    return Page(
        "u",
        "text/html",
        f"<html><body><article>{FILLER}{body}{FILLER}</article></body></html>".encode(),
    )


def pages_of(data):
    return list(warc_reader.pages(io.BytesIO(data), 0, len(data)))


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (f"The town heard that Supt. Okafor closed the mill. {B}", None),
        (
            f"The flour is rich in vitamin B. Bakers bought it for years. {B}",
            f"Bakers bought it for years. {B}",
        ),
        (f"NASA images show a 3–4 metre rise in the river. {B}", None),
        (f"LEEDS (Reuters) - {A} {B}", f"{A} {B}"),
        (
            f"The firm Ash &amp; Elm closed the mill. {B}",
            f"The firm Ash & Elm closed the mill. {B}",
        ),
        (
            f"The owners told the workers on Friday that\nRiver Mill staff would lose their jobs. {B}",
            f"The owners told the workers on Friday that River Mill staff would lose their jobs. {B}",
        ),
        (f"{A} {B}Teachers were glad of the news.", f"{A} {B}"),
        (f"{A}[3] {B}", f"{A} {B}"),
    ],
)
def test_an_articles_sentences_are_whole(text, right):
    assert mined(text)[0] == [right or text]


@pytest.mark.parametrize(
    "text",
    [
        f"The town heard that Whizz! Radio lost half of its staff. {B}",
        f'"Who closed the mill?" Okafor asked the owners on Friday. {B}',
        f"The mill cost Â£4m to build in the spring. {B}",
    ],
)
def test_a_doubtful_sentence_is_whole_or_gives_no_row(text):
    found, tally = mined(text)
    assert found == [text.replace("Â", "")] or (not found and "kept" not in tally.ledgers["pairs"])


@pytest.mark.slow
@pytest.mark.parametrize("extractor", EXTRACTORS)
@pytest.mark.parametrize(
    "body",
    [
        f"<p>The river rose in 1998.<sup>2</sup> {A} {B}</p>",
        f"<p>The <a href='/m'>mill<span class='sr-only'> (new window)</span></a> closed its gates in March. {B}</p>",
        f"<p>The <a class='social tags' href='/m'>mill</a> closed <a class='twitter' href='/g'>its gates</a> in March. {B}</p>",
        f"<p>{A}</p><p><b>READ MORE: <a href='/o'>Otters return to the river.</a></b></p><p>{B}</p>",
    ],
)
def test_words_come_from_the_page(body, extractor):
    assert mined(html(body), extractor=extractor)[0] == [f"{A} {B}"]


@pytest.mark.slow
@pytest.mark.parametrize("extractor", EXTRACTORS)
@pytest.mark.parametrize(
    "between",
    [
        "<div class='x'><p>A flood took the bridge.</p></div>",
        "<h2>The school</h2>",
        "<ul><li>Jobs lost: 40</li></ul>",
    ],
)
def test_nothing_between_two_sentences_goes_unnoticed(between, extractor):
    found, _ = mined(html(f"<p>{A}</p>{between}<p>{B}</p>"), extractor=extractor)
    assert found in ([], [f"A flood took the bridge. {B}"])


def test_line_breaks_and_empty_adverts_are_read_across():
    body = f"<div>Rain fell all week.<br><br>{A}<br><div class='ad-slot'></div><br>{B}</div>"
    assert mined(html(body))[0] == [f"{A} {B}"]


def test_a_paywall_is_no_article():
    notice = (
        "<p>You have read all of your free articles. However, you can subscribe for a pound.</p>"
    )
    found, tally = mined(html(notice))
    assert found == [] and tally.ledgers["pairs"]["page_furniture"] == 1


@pytest.mark.parametrize(
    "notice",
    [
        "We would like to show you a video from another site. However, we need your consent first.",
        "This post is embedded from a social network. Therefore, you must agree before it loads.",
        "An editor has added external content here. However, loading it sends your address abroad.",
        "A map should appear at this point. However, it stays hidden until you change your privacy settings.",
    ],
)
def test_a_request_for_consent_is_no_article(notice):
    found, tally = mined(html(f"<p>{notice}</p>"), extractor="resiliparse")
    assert found == [] and tally.ledgers["pairs"]["page_furniture"] == 1


def test_undecodable_text_is_counted_as_such():
    body = page(story(1).replace("ferry", "café"), encoding="latin-1").replace(b"latin-1", b"utf-8")
    found, tally = mined(Page("u", "text/html; charset=utf-8", body))
    assert found == [] and tally.ledgers["pairs"]["undecodable_text"] == 1


@pytest.mark.parametrize(
    ("name", "pack"),
    [("br", brotli.compress), ("zstd", zstandard.compress), ("gzip", gzip.compress)],
)
def test_a_compressed_page_is_read_or_its_damage_named(name, pack):
    body, headers = page(story(1)), {"Content-Encoding": name}
    whole, cut = pages_of(
        warc([(pack(body), "200 OK", headers), (pack(body)[:-30], "200 OK", headers)])
    )
    assert whole.body == body and "undecodable" in cut.fault


def test_a_wet_file_needs_no_extractor():
    output, text = io.BytesIO(), f"Home\n{A} {B}".encode()
    writer = WARCWriter(output)
    writer.write_record(
        writer.create_warc_record(
            "https://news.example/1",
            "conversion",
            io.BytesIO(text),
            len(text),
            warc_content_type="text/plain",
        )
    )
    assert mined(*pages_of(output.getvalue()), extractor="absent")[0] == [f"{A} {B}"]


@pytest.mark.slow
@needs_real_data
@pytest.mark.parametrize("extractor", EXTRACTORS)
def test_the_known_faults_give_no_wrong_row(extractor):
    right = 0
    for case in read_jsonl(SHARED / "faults/pages.jsonl"):
        content = case.get("text") or Page("u", "text/html", case["html"].encode())
        found, _ = mined(content, extractor=extractor)
        assert found in ([], [case["right"]]), case["kind"]
        right += bool(found) == bool(case["right"])
    print(extractor, right, "of 16 right")
    assert right >= 12
    found, _ = mined(*pages_of((SHARED / "faults/mojibake.warc").read_bytes()), extractor=extractor)
    assert all(" £24" in row for row in found)
    _, tally = mined(
        *pages_of((SHARED / "faults/undecodable.warc").read_bytes()), extractor=extractor
    )
    assert any("decod" in reason for reason in tally.ledgers["input"])


def test_a_tokenised_article_gives_rows_in_ordinary_spelling_but_a_lost_word_gives_none():
    pair = "The mill didn't open its gates in March. However, the town kept its school."
    tokenised = pair.replace(".", " .").replace(",", " ,").replace("n't", " n't")
    assert mined(tokenised)[0] == [pair]
    assert mined(f"{A} However, the town kept its school in .")[0] == []
