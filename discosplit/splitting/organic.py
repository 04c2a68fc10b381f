"""Real splits as triples."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from discosplit.dataset.tally import Tally
from discosplit.hashing import row_id
from discosplit.splitting import pairs
from discosplit.splitting.lexicon import DIRECTED, Lexicon
from discosplit.splitting.parser import Analysis, analyse
from discosplit.splitting.tree import Tree, holds_tag
from discosplit.splitting.wikisplit import SEPARATOR
from discosplit.syntax import model
from discosplit.text.detokenise import detokenise
from discosplit.text.sentences import MAX_SENTENCE_CHARACTERS, split_sentences, words_of

if TYPE_CHECKING:
    from spacy.tokens import Doc


_EVIDENCE = {
    (False, False): "none",
    (True, False): "connective",
    (False, True): "adverbial",
    (True, True): "both",
}
_AGREEMENT = {True: ", agreeing", False: ", disagreeing", None: ""}


class Split(NamedTuple):
    complex: str
    first: str
    second: str


def extracted_rows(
    rows: Sequence[dict[str, Any]], tally: Tally, lexicon: Lexicon, keep_all: bool = False
) -> list[dict[str, Any]]:
    """`triples` rows, from rows with `complex`, `simple`, `source` and `line`."""
    found = []
    for row in rows:
        if split := _read_split(row["complex"], row["simple"], lexicon):
            found.append((row, split))
        else:
            tally.reject(row["line"], "not_a_split", f"{row['complex']}\t{row['simple']}")
    kept = []
    for (row, _), triple in zip(
        found, _triples([split for _, split in found], lexicon), strict=True
    ):
        if triple["tree"] or keep_all:
            tally.keep()
            tally.statistics["evidence"][triple["evidence"] + _AGREEMENT[triple["agree"]]] += 1
            kept.append(triple | {"source": row["source"]})
        else:
            text = f"{triple['complex']}\t{triple['simple']}"
            tally.reject(row["line"], "no_discourse_marker", text)
    return kept


def _read_split(complex_: str, simple: str, lexicon: Lexicon) -> Split | None:
    if SEPARATOR in simple:
        sentences = [detokenise(sentence) for sentence in simple.split(SEPARATOR)]
        is_split = len(sentences) == 2 and all(sentences)
        return Split(detokenise(complex_), *sentences) if is_split else None
    sentences = split_sentences(simple, lexicon)
    is_split = len(sentences) == 2 and len(split_sentences(complex_, lexicon)) == 1
    return Split(complex_, *sentences) if is_split else None


def _triples(splits: Sequence[Split], lexicon: Lexicon) -> list[dict[str, Any]]:
    """A row for each split. Its `evidence` is `none` if nothing marks a relation."""
    found = _pairs(splits, lexicon)
    analyses = analyse([split.complex for split in splits], lexicon)
    return [
        _row(split, found.get(index), None if isinstance(analysis, str) else analysis, lexicon)
        for index, (split, analysis) in enumerate(zip(splits, analyses, strict=True))
    ]


def _pairs(splits: Sequence[Split], lexicon: Lexicon) -> dict[int, pairs.Pair]:
    candidates = [
        index
        for index, (_, first, second) in enumerate(splits)
        if len(first + second) <= 2 * MAX_SENTENCE_CHARACTERS
        and lexicon.adverbial_pattern.search(second)
        and not holds_tag(first + second)
    ]
    seconds = model.parse((splits[index].second for index in candidates), lexicon.model)
    marked = [
        (index, doc, adverbial)
        for index, doc in zip(candidates, seconds, strict=True)
        if (adverbial := _adverbial(doc, lexicon))
    ]
    firsts = model.parse((splits[index].first for index, _, _ in marked), lexicon.model)
    return {
        index: pairs.Pair(first, second, adverbial)
        for (index, second, adverbial), first in zip(marked, firsts, strict=True)
    }


def _adverbial(doc: "Doc", lexicon: Lexicon) -> pairs.Adverbial | None:
    opening = pairs.opening_adverbial(doc.text, lexicon)
    if opening and pairs.is_connective(opening, doc):
        return opening
    return pairs.medial_adverbial(doc, lexicon)


def _row(
    split: Split, pair: pairs.Pair | None, analysis: Analysis | None, lexicon: Lexicon
) -> dict[str, Any]:
    simple = f"{split.first} {split.second}"
    # The split shows where the relation holds, so its tree is preferred.
    tree = pair.tree(lexicon) if pair else _in_order_of(split, analysis) if analysis else None
    evidence = _EVIDENCE[analysis is not None, pair is not None]
    return {
        "id": row_id(split.complex, simple),
        "complex": split.complex,
        "tree": str(tree or ""),
        "simple": simple,
        "references": pair.references(lexicon) if pair else [simple],
        "relation": tree.relation if tree else "",
        "connective": analysis.connective if analysis else "",
        "adverbial": pair.adverbial.phrase if pair else "",
        "origin": "organic",
        "evidence": evidence,
        "agree": pair.adverbial.sense.relation == analysis.tree.relation
        if pair and analysis
        else None,
    }


def _in_order_of(split: Split, analysis: Analysis) -> Tree:
    """Where the relation has no direction, ARG1 is what comes first in S."""
    tree = analysis.tree
    arg1, arg2, first, second = (set(words_of(text)) for text in (*tree[1:], *split[1:]))
    swapped = len(arg1 & second) + len(arg2 & first) > 2 * (len(arg1 & first) + len(arg2 & second))
    return (
        Tree(tree.relation, tree.arg2, tree.arg1)
        if swapped and tree.relation not in DIRECTED
        else tree
    )
