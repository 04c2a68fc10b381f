import pytest
from pages import page, story

from discosplit import DiscosplitError
from discosplit.builders import mining
from discosplit.builders.articles import Screen
from discosplit.corpus.warc import Page
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.tally import Tally

pytestmark = pytest.mark.slow

LEXICON = load_lexicon()


def mined(*contents, extractor="resiliparse"):
    tally = Tally()
    documents = [
        mining.Document(n, f"u{n}", Page(f"u{n}", "text/html", c) if isinstance(c, bytes) else c)
        for n, c in enumerate(contents, 1)
    ]
    screen = Screen(LEXICON, LEXICON.hash, extractor, pairs=True, sentences=True)
    articles = mining.find_candidates(documents, screen, tally)
    return list(mining.parse_candidates(articles, LEXICON, 0, tally)), tally


def test_pages_and_articles_are_mined_alike():
    proposals, tally = mined(page(story(1)), story(1), Page("u", fault="not_html"), " ")
    assert [(p.config, p.line) for p in proposals] == [
        ("triples", 1),
        ("triples", 2),
        ("trees", 1),
        ("trees", 2),
    ]
    assert proposals[0].keys.text == proposals[1].keys.text != proposals[2].keys.text
    assert tally.ledgers["input"] == {"kept": 2, "not_html": 1, "no_text": 1}


def test_a_slow_page_is_a_counted_reject(monkeypatch):
    monkeypatch.setattr(mining, "EXTRACTION_SECONDS", 1.0)
    proposals, tally = mined(b"<div>" * 1_500_000, page(story(1)))
    assert len(proposals) == 2 and tally.rejects == [(1, "extraction_timeout", "u1")]


def test_a_page_that_takes_gigabytes_is_a_counted_reject():
    proposals, tally = mined(
        page(story(2), "<ul><li>a net to mend " * 40_000), page(story(1)), extractor="news-please"
    )
    [(line, reason, _)] = tally.rejects  # C code that is refused memory may crash
    assert (
        len(proposals) == 2
        and line == 1
        and reason in ("extraction_out_of_memory", "extraction_crashed")
    )


def test_an_extractor_that_always_raises_fails_the_run():
    with pytest.raises(DiscosplitError, match=r"first error, on u1:\n  KeyError: 'absent'"):
        mined(page(story(1)), extractor="absent")
