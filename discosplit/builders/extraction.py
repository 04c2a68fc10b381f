"""Real splits as triples."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from discosplit.corpus.wikisplit import marked_sentences
from discosplit.cutter.cut import trees_of
from discosplit.cutter.pairs.adverbials import adverbial_of
from discosplit.cutter.pairs.pair import Pair
from discosplit.cutter.parse import model
from discosplit.cutter.propose.candidates import CutCandidate
from discosplit.cutter.rules.lexicon import DIRECTED, Lexicon
from discosplit.cutter.tree import Tree, holds_tag
from discosplit.dataset.tally import Tally
from discosplit.hashing import row_id
from discosplit.text.detokenise import detokenise, is_ambiguous, is_tokenised
from discosplit.text.sentences import MAX_SENTENCE_CHARACTERS, split_sentences, words_of

_EVIDENCE = {
    (False, False): "none",
    (True, False): "connective",
    (False, True): "adverbial",
    (True, True): "both",
}
_AGREEMENT = {True: ", agreeing", False: ", disagreeing", None: ""}
_ALIGNED_SHARE = 0.7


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
        split = _read_split(row["complex"], row["simple"], lexicon)
        if isinstance(split, str):
            tally.reject(row["line"], split, f"{row['complex']}\t{row['simple']}")
        else:
            found.append((row, split))
    kept, splits = [], [split for _, split in found]
    pairs, joins = _pairs(splits, lexicon), _joins(splits, lexicon)
    for index, (row, split) in enumerate(found):
        triple = _row(split, pairs.get(index), joins.get(index), lexicon)
        if triple["tree"] or keep_all:
            tally.keep()
            tally.statistics["evidence"][triple["evidence"] + _AGREEMENT[triple["agree"]]] += 1
            kept.append(triple | {"source": row["source"]})
        else:
            text = f"{triple['complex']}\t{triple['simple']}"
            tally.reject(row["line"], "no_discourse_marker", text)
    return kept


def _read_split(complex_: str, simple: str, lexicon: Lexicon) -> Split | str:
    """Or the reason why the row has none."""
    sentences = marked_sentences(simple)
    is_marked = sentences != [simple]
    if not is_marked:
        sentences = split_sentences(simple, lexicon)
    is_one = marked_sentences(complex_) == [complex_] and (
        is_marked or len(split_sentences(complex_, lexicon)) == 1
    )
    if not is_one or len(sentences) != 2:
        return "not_a_split"
    texts = [complex_, *sentences]
    if any(map(is_ambiguous, texts)):
        return "unsure_spelling"
    return Split(*(detokenise(text) if is_marked or is_tokenised(text) else text for text in texts))


def _can_be_parsed(*texts: str) -> bool:
    return all(len(text) <= MAX_SENTENCE_CHARACTERS and not holds_tag(text) for text in texts)


def _pairs(splits: Sequence[Split], lexicon: Lexicon) -> dict[int, Pair]:
    """Those whose second sentence has an adverbial."""
    candidates = [
        index
        for index, (_, first, second) in enumerate(splits)
        if _can_be_parsed(first, second) and lexicon.adverbial_pattern.search(second)
    ]
    seconds = model.parse((splits[index].second for index in candidates), lexicon.model)
    marked = [
        (index, doc, adverbial)
        for index, doc in zip(candidates, seconds, strict=True)
        if (adverbial := adverbial_of(doc, lexicon))
    ]
    firsts = model.parse((splits[index].first for index, _, _ in marked), lexicon.model)
    return {
        index: Pair(first, second, adverbial, lexicon)
        for (index, second, adverbial), first in zip(marked, firsts, strict=True)
    }


def _joins(splits: Sequence[Split], lexicon: Lexicon) -> dict[int, tuple[CutCandidate, Tree]]:
    """Those whose complex sentence has a connective."""
    candidates = [
        index
        for index, split in enumerate(splits)
        if _can_be_parsed(split.complex) and lexicon.connective_pattern.search(split.complex)
    ]
    docs = model.parse((" ".join(splits[n].complex.split()) for n in candidates), lexicon.model)
    found = {}
    for index, doc in zip(candidates, docs, strict=True):
        for candidate, tree, _ in trees_of(doc, lexicon):
            if not lexicon.pairs.trees_at_cut or _is_at_cut(candidate, splits[index]):
                found[index] = candidate, tree
                break
    return found


def _is_at_cut(candidate: CutCandidate, split: Split) -> bool:
    """Whether one of the person's sentences tells the clause, and the other its host."""
    if candidate.is_under("doubtful_tree"):
        return False
    join, common = candidate.join, candidate.lexicon.words("common_words")

    def content(text: str) -> set[str]:
        return {word for word in words_of(text) if word not in common and len(word) > 3}

    clause = content(join.clause.text)
    host = content(join.doc[join.host.i : len(join.doc) if join.fronted else join.start].text)
    clause, host = clause - host, host - clause
    first, second = content(split.first), content(split.second)
    for of_clause, of_host in ((second, first), (first, second)):
        is_told = all(
            words
            and len(words & told) >= _ALIGNED_SHARE * len(words)
            and len(words & other - told) <= len(words) // 8
            for words, told, other in ((clause, of_clause, of_host), (host, of_host, of_clause))
        )
        # The marker between the two would stay if the person had cut elsewhere.
        if is_told and len(of_clause & host) <= 1 + len(host) // 4:
            return True
    return False


def _row(
    split: Split, pair: Pair | None, join: tuple[CutCandidate, Tree] | None, lexicon: Lexicon
) -> dict[str, Any]:
    simple = f"{split.first} {split.second}"
    # The split shows where the relation holds, so its tree is preferred.
    tree = pair.tree() if pair else _in_order_of(split, join[1]) if join else None
    agree = pair.adverbial.sense.relation == join[1].relation if pair and join else None
    return {
        "id": row_id(split.complex, simple),
        "complex": split.complex,
        "tree": str(tree or ""),
        "simple": simple,
        "references": pair.references() if pair else [simple],
        "relation": tree.relation if tree else "",
        "connective": join[0].connective if join else "",
        "adverbial": pair.adverbial.phrase if pair else "",
        "origin": "organic",
        "evidence": _EVIDENCE[join is not None, pair is not None],
        "agree": agree,
        "construction": join[0].join.construction if join else "",
        "relation_kept": (agree or _keeps_a_marker(split, join[1], lexicon)) if join else None,
    }


def _keeps_a_marker(split: Split, tree: Tree, lexicon: Lexicon) -> bool:
    """Near the start of the second sentence, as in "This was because"."""
    opening = " ".join(split.second.split()[:4])
    markers = (found[0].lower() for found in lexicon.connective_pattern.finditer(opening))
    return any(
        use.sense.relation == tree.relation for m in markers for use in lexicon.connectives[m]
    )


def _in_order_of(split: Split, tree: Tree) -> Tree:
    """Where the relation has no direction, ARG1 is what comes first in S."""
    arg1, arg2, first, second = (set(words_of(text)) for text in (*tree[1:], *split[1:]))
    swapped = len(arg1 & second) + len(arg2 & first) > 2 * (len(arg1 & first) + len(arg2 & second))
    if swapped and tree.relation not in DIRECTED:
        return Tree(tree.relation, tree.arg2, tree.arg1)
    return tree
