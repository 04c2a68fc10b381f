"""C to T: the connective of a sentence, its relation and its two arguments."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from discosplit.cutter.cut import trees_of
from discosplit.cutter.judge import FOR_DATA, FOR_TREES
from discosplit.cutter.parse import model
from discosplit.cutter.reword.statements import trimmed
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.tree import Tree, holds_tag
from discosplit.dataset.tally import Tally
from discosplit.hashing import row_id
from discosplit.text.sentences import MAX_SENTENCE_CHARACTERS, split_sentences, words_of


class Analysis(NamedTuple):
    connective: str
    tree: Tree
    confidence: float | None = None


def analyse(
    texts: Sequence[str],
    lexicon: Lexicon,
    parser: str = "dependency",
    min_confidence: float = FOR_TREES,
) -> list[Analysis | str]:
    """Each text's first tree, or the reason why it has none. Only candidates are parsed."""
    reasons = [_screen(text, lexicon) for text in texts]
    candidates = [
        (index, sentence)
        for index, text in enumerate(texts)
        if not reasons[index]
        for sentence in split_sentences(text, lexicon)
        if lexicon.connective_pattern.search(sentence)
    ]
    sentences = [sentence for _, sentence in candidates]
    if parser == "naive":
        found = [_either_side(sentence, lexicon) for sentence in sentences]
    else:
        docs = model.parse(sentences, lexicon.model)
        firsts = (next(trees_of(doc, lexicon, min_confidence), None) for doc in docs)
        found = [one and Analysis(one.candidate.connective, *one[1:]) for one in firsts]
    results: list[Analysis | str] = [reason or "not_used_as_connective" for reason in reasons]
    for (index, _), analysis in reversed(list(zip(candidates, found, strict=True))):
        results[index] = analysis or results[index]
    return results


def _screen(sentence: str, lexicon: Lexicon) -> str:
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        return "sentence_too_long"
    if holds_tag(sentence):
        return "tree_tag_in_text"
    return "" if lexicon.connective_pattern.search(sentence) else "no_connective"


def _either_side(sentence: str, lexicon: Lexicon) -> Analysis | None:
    for found in lexicon.connective_pattern.finditer(sentence):
        sides = [trimmed(s, lexicon) for s in (sentence[: found.start()], sentence[found.end() :])]
        if all(map(words_of, sides)):
            sense = lexicon.connectives[found[0].lower()][0].sense
            in_order = sides[::-1] if sense.direction == "backward" else sides
            return Analysis(found[0].lower(), Tree.of(str(sense.relation), *in_order))
    return None


def tree_row(sentence: str, analysis: Analysis, parser: str, source: str) -> dict[str, Any]:
    return {
        "id": row_id(sentence),
        "complex": sentence,
        "tree": str(analysis.tree),
        "relation": analysis.tree.relation,
        "connective": analysis.connective,
        "parser": parser,
        "source": source,
        "confidence": analysis.confidence,
    }


def tree_rows(
    rows: Sequence[dict[str, Any]],
    tally: Tally,
    lexicon: Lexicon,
    parser: str = "dependency",
    only_sure: bool = False,
) -> list[dict[str, Any]]:
    """`trees` rows, from rows with `complex`, `source` and `line`."""
    trees = []
    texts = [" ".join(row["complex"].split()) for row in rows]
    analyses = analyse(texts, lexicon, parser, FOR_DATA if only_sure else 0)
    for row, analysis in zip(rows, analyses, strict=True):
        if isinstance(analysis, str):
            tally.reject(row["line"], analysis, row["complex"])
        else:
            tally.keep()
            trees.append(tree_row(row["complex"], analysis, parser, row["source"]))
    return trees
