"""Fusion examples from the sentences of articles, for `generate_discofuse`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from discosplit.builders.mining import Article
from discosplit.builders.unfusing import Unfused, unfusings
from discosplit.cutter.cut import cut
from discosplit.cutter.judge import FOR_DATA
from discosplit.cutter.propose.candidates import parse_for_cuts
from discosplit.cutter.reference import anaphora
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.dataset.selection import Keys, Proposal
from discosplit.dataset.tally import Tally
from discosplit.fusion import batches
from discosplit.fusion.example import STORED_COLUMNS, Example, marker_of
from discosplit.fusion.rules import RuleSet
from discosplit.hashing import hash_text
from discosplit.text.sentences import words_of
from discosplit.text.spacing import spaced_like

if TYPE_CHECKING:
    from spacy.tokens import Doc

LEDGERS = {"multi_ref": "examples"}
_SENTENCES_A_PARSE = 1000


def fusion_candidates(
    articles: Iterable[Article], lexicon: Lexicon, rules: RuleSet, per_sentence: int, tally: Tally
) -> Iterator[Proposal]:
    found = [
        (article, unfused)
        for article in articles
        for unfused in _of_article(article, lexicon, per_sentence, tally)
    ]
    tally.read(len(found), "examples")
    rows = _with_references([unfused for _, unfused in found], rules)
    for (article, (example, _, confidence)), row in zip(found, rows, strict=True):
        row["confidence"] = confidence
        yield Proposal("multi_ref", article.line, example.gold, row, _keys(article, example))


def _of_article(
    article: Article, lexicon: Lexicon, per_sentence: int, tally: Tally
) -> Iterator[Unfused]:
    sentences = article.candidates.sentences
    before = {second: first for first, second in article.candidates.pairs}
    people: set[str] = set()
    last: dict[str, Doc] = {}
    for at in range(0, len(sentences), _SENTENCES_A_PARSE):
        texts = sentences[at : at + _SENTENCES_A_PARSE]
        docs = parse_for_cuts(texts, lexicon)
        people |= anaphora.people_in(docs, lexicon)
        for text, doc in zip(texts, docs, strict=True):
            previous, cuts = before.get(text, ""), cut(doc, lexicon, FOR_DATA, per_sentence)
            found = unfusings(doc, cuts.taken, last.get(previous), people, lexicon)
            made = list(islice(found, per_sentence))
            tally.read(1, "sentences")
            tally.keep(bool(made), "sentences")
            tally.drop("no_join", not made, "sentences")
            written = [article.candidates.tokenised.get(one, one) for one in (previous, text)]
            yield from (_spelled_like(one, *written) for one in made)
            last = {text: doc}


def _spelled_like(unfused: Unfused, previous: str, text: str) -> Unfused:
    """Tokenised text was parsed in ordinary spelling."""
    example = unfused.example
    second = spaced_like(example.sentence2, text)
    if example.fused2:
        texts = previous, text, previous, second
    else:
        texts = text, "", spaced_like(example.sentence1, text), second
    return unfused._replace(example=Example(*texts, example.discourse_type, example.connective))


def _with_references(found: Sequence[Unfused], rules: RuleSet) -> list[dict[str, Any]]:
    if not found:
        return []
    cells = [
        (*example, *(str(int(bool(a and a.is_pronoun == flag))) for flag in (True, False)))
        for example, a, _ in found
    ]
    columns = dict(zip(STORED_COLUMNS, zip(*cells, strict=True), strict=True))
    return batches.multi_ref(pa.record_batch(columns), rules, defaultdict(Counter))[0].to_pylist()


def _keys(article: Article, example: Example) -> Keys:
    first, second = (hash_text(*words_of(text or example.fused1)) for text in example[:2])
    return Keys(
        text=hash_text(first, second, *words_of(example.sentence2)),
        article=article.candidates.article,
        tie=hash_text(article.source, example.gold),
        first=first,
        second=second,
        kind=hash_text(marker_of(example.connective) or example.discourse_type) >> 1,
    )
