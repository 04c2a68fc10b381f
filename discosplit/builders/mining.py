"""Mining pages and articles for adverbial pairs and sentences with a connective."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from discosplit.builders.articles import Candidates, Screen
from discosplit.builders.synthesis import synthesize
from discosplit.builders.trees import analyse, tree_row
from discosplit.corpus import sandbox
from discosplit.corpus.warc import PLAIN_TEXT, Page
from discosplit.cutter.judge import FOR_DATA
from discosplit.cutter.pairs.adverbials import opening_adverbial
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.dataset.selection import Keys, Proposal
from discosplit.dataset.tally import INPUT, Tally
from discosplit.errors import DiscosplitError
from discosplit.hashing import hash_text
from discosplit.io.columns import Columns
from discosplit.text.sentences import words_of

COLUMNS = Columns(("text",), ("url",), aliases={"maintext": "text"})
LEDGERS = {"triples": "pairs", "trees": "sentences"}
EXTRACTION_SECONDS = 20.0
_DOCUMENTS_A_SCREEN = 32
_ARTICLES_A_PARSE = 100
# Most of a crawl is dropped for these reasons. That is counted, but not worth storing.
_ROUTINE = {
    "no_candidate",
    "not_english",
    "not_html",
    "http_error",
    "no_text",
    "not_used_as_connective",
}


class Document(NamedTuple):
    line: int
    source: str
    content: Page | str


class Article(NamedTuple):
    line: int
    source: str
    candidates: Candidates


def find_candidates(
    documents: Iterable[Document], screen: Screen, tally: Tally
) -> Iterator[Article]:
    """Screens each page, extracts its article, and cuts that into sentences. Nothing is parsed."""
    documents = map(_with_plain_text_decoded, documents)
    while batch := list(islice(documents, _DOCUMENTS_A_SCREEN)):
        passes = iter(screen.passes([d.content.body for d in batch if isinstance(d.content, Page)]))
        for line, source, content in batch:
            if isinstance(content, str):
                found = screen.article(content)
            elif next(passes) and not content.fault:
                found = _extracted(content, screen)
            else:
                found = content.fault or "no_candidate"
            if isinstance(found, str):
                _reject(tally, line, found, source, INPUT)
                continue
            for ledger, reason, text in found.refused:
                tally.read(1, ledger)
                _reject(tally, line, reason, text, ledger)
            if found.pairs or found.sentences:
                tally.keep()
                yield Article(line, source, found)
            else:
                _reject(tally, line, found.refused[0].reason, source, INPUT)


def _with_plain_text_decoded(document: Document) -> Document:
    page = document.content
    if isinstance(page, Page) and page.content_type == PLAIN_TEXT:
        return document._replace(content=page.body.decode(errors="replace"))
    return document


def _extracted(page: Page, screen: Screen) -> Candidates | str:
    try:
        return sandbox.call(screen, EXTRACTION_SECONDS, page.body, page.content_type)
    except sandbox.Failed as failure:
        if failure.kind in ("failed", "crashed") and not _works(screen):
            raise DiscosplitError(
                f"The extractor {screen.extractor} fails even on a plain page. Its first error, on "
                f"{page.url}:\n  {failure}\nReinstall it, or choose another --extractor."
            ) from None
        return f"extraction_{failure.kind}"


@cache
def _works(screen: Screen) -> bool:
    """On a plain page, so that a failure is the installation's fault."""
    paragraph = "<p>The ferry left the harbour at noon. However, it was back before the storm.</p>"
    page = f"<html><body><article>{paragraph * 5}</article></body></html>"
    try:
        sandbox.call(screen, EXTRACTION_SECONDS, page.encode(), "text/html")
    except sandbox.Failed:
        return False
    return True


def parse_candidates(
    articles: Iterable[Article], lexicon: Lexicon, seed: int, tally: Tally
) -> Iterator[Proposal]:
    """Pairs are fused into `triples`, and sentences are parsed into `trees`."""
    articles = iter(articles)
    while batch := list(islice(articles, _ARTICLES_A_PARSE)):
        yield from _triples(batch, lexicon, seed, tally)
        yield from _trees(batch, lexicon, tally)


def _triples(
    articles: Sequence[Article], lexicon: Lexicon, seed: int, tally: Tally
) -> Iterator[Proposal]:
    pairs = [(article, pair) for article in articles for pair in article.candidates.pairs]
    made = synthesize([pair for _, pair in pairs], [a.source for a, _ in pairs], lexicon, seed)
    for (article, pair), rows in zip(pairs, made, strict=True):
        tally.read(1, "pairs")
        if isinstance(rows, str):
            _reject(tally, article.line, rows, " ".join(pair), "pairs")
        else:
            keys = _keys(article, pair, lexicon)
            yield Proposal("triples", article.line, " ".join(pair), rows[0], keys)


def _trees(articles: Sequence[Article], lexicon: Lexicon, tally: Tally) -> Iterator[Proposal]:
    sentences = [(article, text) for article in articles for text in article.candidates.sentences]
    analyses = analyse([text for _, text in sentences], lexicon, min_confidence=FOR_DATA)
    for (article, text), analysis in zip(sentences, analyses, strict=True):
        tally.read(1, "sentences")
        if isinstance(analysis, str):
            _reject(tally, article.line, analysis, text, "sentences")
        else:
            row = tree_row(text, analysis, "dependency", article.source)
            yield Proposal("trees", article.line, text, row, _keys(article, [text], lexicon))


def _keys(article: Article, sentences: Sequence[str], lexicon: Lexicon) -> Keys:
    """Case, punctuation and an opening adverbial do not make a sentence another one."""
    bare = [found.rest if (found := opening_adverbial(s, lexicon)) else s for s in sentences]
    return Keys(
        text=hash_text(*words_of(" ".join(sentences))),
        article=article.candidates.article,
        tie=hash_text(article.source, *sentences),
        first=hash_text(*words_of(bare[0])),
        second=hash_text(*words_of(bare[-1])),
    )


def _reject(tally: Tally, line: int, reason: str, text: str, ledger: str) -> None:
    if reason in _ROUTINE:
        tally.drop(reason, 1, ledger)
    else:
        tally.reject(line, reason, text, ledger)
