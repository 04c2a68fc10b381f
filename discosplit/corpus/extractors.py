"""The extractors, whose text only shows which blocks are the article. None touches the network."""

import re
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree
from resiliparse.parse.lang import detect_fast

from discosplit.text.words import words

_STRETCH = 150
_FEWEST_DETECTABLE = 400  # characters. In less, a few foreign names mislead the detector.


def is_english(text: str) -> bool:
    is_short = len(text) < _FEWEST_DETECTABLE
    if is_short and len(words("only_english").intersection(text.lower().split())) > 1:
        return True
    return detect_fast(_stretches(text))[0] == "en"


def has_english_words(text: str) -> bool:
    """By a dictionary, for what misleads the detector: a short text, or a repetitive one."""
    import lemminflect  # late, since it imports spaCy

    plain = [word for word in re.findall(r"[^\W\d]+", _stretches(text)) if not word[0].isupper()]
    known = [w for w in plain if w in words("common_words") or lemminflect.getAllLemmas(w)]
    return sum(map(len, known)) > 0.75 * sum(map(len, plain))


def _stretches(text: str) -> str:
    """From all over, so that one quotation or listing does not decide."""
    step = max(len(text) // 8, _STRETCH)
    return " ".join(text[at : at + _STRETCH] for at in range(0, len(text), step))


def parse_page(html: str) -> HTMLTree:
    return HTMLTree.parse(html)


def select(node: Any, selector: str) -> list[Any]:
    """By a slice: going through resiliparse's own list takes quadratic time."""
    return list(node.query_selector_all(selector)[:])


def all_text(tree: HTMLTree) -> str:
    """A cheap superset of the article, for screening."""
    return extract_plain_text(tree, list_bullets=False, alt_texts=False)


def with_resiliparse(tree: HTMLTree) -> str:
    return extract_plain_text(tree, main_content=True, alt_texts=False, comments=False)


@cache
def _newspaper() -> Any:
    """Of news-please's four extractors, the one that gives the text. Call it only in a sandbox.

    It spends half its time on authors, dates and media, and has no setting to skip them.
    """
    from newspaper import text
    from newspaper.extractors import ContentExtractor
    from newsplease.pipeline.extractor.extractors.newspaper_extractor import NewspaperExtractor

    for name in ("get_authors", "get_publishing_date", "get_videos", "parse_images"):
        setattr(ContentExtractor, name, lambda *_: [])
    # It counts the words of each link again for every node above it.
    text.default_tokenizer = lru_cache(1024)(text.default_tokenizer)

    class Offline(NewspaperExtractor):
        def _article_kwargs(self) -> dict[str, Any]:
            # A fixed language: pages that declare some others make it import missing packages.
            return {"fetch_images": False, "language": "en"}

    return Offline()


def with_news_please(tree: Any) -> str:
    for node in select(tree.document, "script, svg")[::-1]:
        node.parent.remove_child(node)
    item = {"spider_response": SimpleNamespace(body=str(tree)), "html_title": b"", "url": ""}
    return _newspaper().extract(item).text or ""


EXTRACTORS = {"news-please": with_news_please, "resiliparse": with_resiliparse}
