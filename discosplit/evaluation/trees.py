"""Scores of predicted discourse trees, from 0 to 1."""

from collections import Counter
from collections.abc import Sequence

from discosplit.cutter.tree import Tree
from discosplit.errors import InputError
from discosplit.evaluation import result
from discosplit.evaluation.result import Scores
from discosplit.text.sentences import words_of

_BINARY = frozenset({"well_formed", "rel_acc", "arg_exact", "tree_exact"})


def score_trees(sources: Sequence[str], predictions: Sequence[str], trees: Sequence[str]) -> Scores:
    """Arguments are compared by their lower-cased words. A malformed tree scores 0."""
    return tree_scores(sources, [predictions], trees)[0]


def tree_scores(
    sources: Sequence[str], systems: Sequence[Sequence[str]], trees: Sequence[str]
) -> list[Scores]:
    outputs, _ = result.aligned(sources, systems, trees)
    golds = []
    for number, text in enumerate(trees, 1):
        if not (gold := Tree.parse(text)):
            raise InputError(f"Example {number}: not a tree: {text[:200]!r}")
        golds.append(gold)
    tables = result.tables_of([list(map(_score, texts, golds)) for texts in outputs])
    groups = {"relation": result.grouped([gold.relation for gold in golds])}
    return result.systems_from(
        tables, result.signature(tokens="words", case="lower"), groups, _BINARY
    )


def _score(output: str, gold: Tree) -> dict[str, float]:
    parsed = Tree.parse(output)
    tree = parsed or Tree("", "", "")
    arguments = [
        (words_of(found), words_of(wanted))
        for found, wanted in zip(tree[1:], gold[1:], strict=True)
    ]
    exact = all(found == wanted for found, wanted in arguments)
    return {
        "well_formed": parsed is not None,
        "rel_acc": tree.relation == gold.relation,
        "arg_f1": sum((Counter(a) & Counter(b)).total() / max(len(a + b), 1) for a, b in arguments),
        "arg_exact": exact,
        "tree_exact": exact and tree.relation == gold.relation,
    }
