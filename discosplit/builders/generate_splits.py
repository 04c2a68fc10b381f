"""Splitting the sentences of articles by rule, for `generate_splits`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, get_args

from discosplit.builders.mining import Article
from discosplit.cutter.cut import Cut, cut, tree_at
from discosplit.cutter.judge import FOR_DATA
from discosplit.cutter.pairs.adverbials import opening_adverbial
from discosplit.cutter.propose.candidates import parse_for_cuts
from discosplit.cutter.propose.joins import Construction
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.tree import holds_tag
from discosplit.dataset.selection import Keys, Proposal
from discosplit.dataset.tally import Tally
from discosplit.hashing import hash_text, row_id
from discosplit.text.sentences import words_of

LEDGERS = {"triples": "splits"}
_SENTENCES_A_PARSE = 1000
_CONSTRUCTIONS = get_args(Construction)
_MARKED = ("clauses", "verb_phrases", "complements", "subordinate")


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


def generated_rows(
    sentences: Sequence[str], lexicon: Lexicon, count: int
) -> Iterator[list[dict[str, Any]] | str]:
    """Up to `count` rows for each sentence, or the reason why it has none."""
    for sentence, doc in zip(sentences, parse_for_cuts(sentences, lexicon), strict=True):
        taken, refusals = cut(doc, lexicon, FOR_DATA, count)
        if holds_tag(sentence):
            yield "tree_tag_in_text"
        elif taken:
            sure = [one for one in taken if not one.candidate.is_under("doubtful_split")]
            rows = [row for one in sure if (row := _row(sentence, one, lexicon))]
            yield rows or "doubtful_split"
        else:
            yield refusals[0].reason.replace(" ", "_") if refusals else "no_join"


def _row(sentence: str, made: Cut, lexicon: Lexicon) -> dict[str, Any] | None:
    """None where the sentence marks a relation that the row could not state."""
    candidate, simple, tree = made.candidate, str(made.split), tree_at(made.candidate)
    opening = opening_adverbial(made.split.second, lexicon)
    adverbial = made.split.adverbial or (opening.phrase if opening and tree else "")
    sense = lexicon.adverbials.get(adverbial)
    if (
        tree and sense and sense.relation != tree.relation
    ):  # as "Meanwhile" for a contrasting "while"
        tree = None
    if (
        not tree
        and candidate.join.construction in _MARKED
        and candidate.connective not in ("", "and")
    ):
        return None
    return {
        "id": row_id(sentence, simple),
        "complex": sentence,
        "tree": str(tree or ""),
        "simple": simple,
        "references": made.references(),
        "relation": tree.relation if tree else "",
        "connective": candidate.connective if tree else "",
        "adverbial": adverbial * bool(tree and sense),
        "origin": "rule_split",
        "evidence": "none" if not tree else "both" if sense else "connective",
        "agree": True if tree and sense else None,
        "construction": candidate.join.construction,
        "relation_kept": True if tree else None,
        "confidence": made.confidence,
    }
