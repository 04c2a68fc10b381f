"""Parsing an article's candidates into rows, and choosing among all mined rows by hash."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from discosplit.hashing import hash_text, lowest, mix
from discosplit.news.articles import Candidates
from discosplit.splitting.lexicon import Lexicon
from discosplit.splitting.pairs import opening_adverbial
from discosplit.splitting.parser import analyse, tree_row
from discosplit.splitting.synthesis import synthesize
from discosplit.text.sentences import words_of

LEDGERS = {"triples": "pairs", "trees": "sentences"}
# What the global step knows of a row. A tree's one sentence fills both places.
KEYS = np.dtype([(name, np.uint64) for name in ("text", "article", "tie", "first", "second")])
# A row's fate is its split's number, or one of these.
DROPPED = {3: "duplicate", 4: "shares_sentence_with_other_split", 5: "over_cap"}
_DUPLICATE, _SHARED, _OVER_CAP = DROPPED
Fates = npt.NDArray[np.int8]


class Article(NamedTuple):
    line: int
    source: str
    candidates: Candidates


class Mined(NamedTuple):
    line: int
    config: str
    text: str
    row: dict[str, Any] | str  # or the reason why there is none
    keys: tuple[int, ...]


def mine(articles: Sequence[Article], lexicon: Lexicon, seed: int) -> Iterator[Mined]:
    pairs = [(article, pair) for article in articles for pair in article.candidates.pairs]
    made = synthesize([pair for _, pair in pairs], [a.source for a, _ in pairs], lexicon, seed)
    for (article, pair), rows in zip(pairs, made, strict=True):
        row = rows if isinstance(rows, str) else rows[0]
        yield Mined(article.line, "triples", " ".join(pair), row, _keys(article, pair, lexicon))
    sentences = [(article, text) for article in articles for text in article.candidates.sentences]
    for (article, text), found in zip(
        sentences, analyse([t for _, t in sentences], lexicon), strict=True
    ):
        row = (
            found if isinstance(found, str) else tree_row(text, found, "dependency", article.source)
        )
        yield Mined(article.line, "trees", text, row, _keys(article, [text], lexicon))


def _keys(article: Article, sentences: Sequence[str], lexicon: Lexicon) -> tuple[int, ...]:
    """Case, punctuation and an opening adverbial do not make a sentence another one."""
    bare = [found.rest if (found := opening_adverbial(s, lexicon)) else s for s in sentences]
    first, second = (hash_text(*words_of(sentence)) for sentence in (bare[0], bare[-1]))
    text = hash_text(*words_of(" ".join(sentences)))
    return text, article.candidates.article, hash_text(article.source, *sentences), first, second


def decide(
    keys: Mapping[str, npt.NDArray[Any]],
    shares: Sequence[float],
    caps: Mapping[str, int],
    seed: int,
) -> dict[str, Fates]:
    """Each row's fate, whatever the rows' order: de-duplicate, split, keep splits apart, cap."""
    fates = {config: _split_without_duplicates(rows, shares) for config, rows in keys.items()}
    by_split = [
        np.unique(
            np.concatenate(
                [
                    rows[side][fates[c] == split]
                    for c, rows in keys.items()
                    for side in ("first", "second")
                ]
            )
        )
        for split in range(len(shares))
    ]
    sentences, splits = np.unique(np.concatenate(by_split), return_counts=True)
    shared = sentences[splits > 1]
    for config, rows in keys.items():
        fate = fates[config]
        fate[
            (fate != _DUPLICATE)
            & (np.isin(rows["first"], shared) | np.isin(rows["second"], shared))
        ] = _SHARED
        alive = np.flatnonzero(fate < _DUPLICATE)
        draws = [mix(rows["text"][alive], hash_text("cap", seed))]
        fate[alive[~next(lowest(draws.__iter__, caps[config]))]] = _OVER_CAP
    return fates


def _split_without_duplicates(rows: npt.NDArray[Any], shares: Sequence[float]) -> Fates:
    edges = np.cumsum(shares)[:-1] / sum(shares)
    fates = np.searchsorted(edges, (rows["article"] >> np.uint64(11)) / 2**53, "right").astype(
        np.int8
    )
    order = np.lexsort((rows["tie"], rows["article"], rows["text"]))
    fates[order[1:][np.diff(rows["text"][order]) == 0]] = _DUPLICATE
    return fates


def count_kept(fates: Fates) -> int:
    return int((fates < _DUPLICATE).sum())
