"""Splitting the sentences of articles by rule, for `generate_splits`."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import get_args

from discosplit.dataset.selection import Keys, Proposal
from discosplit.dataset.tally import Tally
from discosplit.hashing import hash_text
from discosplit.news.mining import Article
from discosplit.splitting.generating import generated_rows
from discosplit.splitting.lexicon import Lexicon
from discosplit.syntax.joins import Construction
from discosplit.text.sentences import words_of

LEDGERS = {"triples": "splits"}
_SENTENCES_A_PARSE = 1000
_CONSTRUCTIONS = get_args(Construction)


def split_candidates(
    articles: Iterable[Article], lexicon: Lexicon, per_sentence: int, tally: Tally
) -> Iterator[Proposal]:
    """Most sentences stay whole. That is counted by reason, but not worth storing."""
    sentences = ((article, text) for article in articles for text in article.candidates.sentences)
    while batch := list(islice(sentences, _SENTENCES_A_PARSE)):
        results = generated_rows([text for _, text in batch], lexicon, per_sentence)
        for (article, text), rows in zip(batch, results, strict=True):
            tally.read(1, "sentences")
            if isinstance(rows, str):
                tally.drop(rows, 1, "sentences")
                continue
            tally.keep(1, "sentences")
            tally.read(len(rows), "splits")
            sentence = hash_text(*words_of(text))
            for rank, row in enumerate(rows):
                keys = Keys(
                    text=hash_text(sentence, rank),
                    article=article.candidates.article,
                    tie=hash_text(article.source, text),
                    first=sentence,
                    second=sentence,
                    kind=_CONSTRUCTIONS.index(row["construction"]),
                )
                yield Proposal(
                    "triples", article.line, text, row | {"source": article.source}, keys
                )
