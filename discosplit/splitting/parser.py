"""C to T: the connective of a sentence, its relation and its two arguments."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from discosplit.dataset.tally import Tally
from discosplit.hashing import row_id
from discosplit.splitting.arguments import arguments, trimmed
from discosplit.splitting.clauses import Clauses, find_clauses
from discosplit.splitting.lexicon import Connective, Lexicon, Sense
from discosplit.splitting.tree import Tree, holds_tag
from discosplit.syntax import grammar, model
from discosplit.text.sentences import MAX_SENTENCE_CHARACTERS, words_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span


class Analysis(NamedTuple):
    connective: str
    sense: Sense
    own: str  # the clause that the connective introduces
    other: str
    fronted: bool

    @property
    def tree(self) -> Tree:
        own_first = self.sense.direction == "backward" if self.sense.direction else self.fronted
        arguments = (self.own, self.other) if own_first else (self.other, self.own)
        return Tree.of(str(self.sense.relation), *arguments)


def analyse(
    sentences: Sequence[str], lexicon: Lexicon, parser: str = "dependency"
) -> list[Analysis | str]:
    """Each sentence's analysis, or the reason why it has none. Only candidates are parsed."""
    results: list[Analysis | str] = [_screen(sentence, lexicon) for sentence in sentences]
    candidates = [index for index, reason in enumerate(results) if not reason]
    if parser == "naive":
        found = [_either_side(sentences[index], lexicon) for index in candidates]
    else:
        docs = model.parse(sentences[index] for index in candidates) if candidates else []
        found = [from_parse(doc, lexicon) for doc in docs]
    for index, analysis in zip(candidates, found, strict=True):
        results[index] = analysis or "not_used_as_connective"
    return results


def _screen(sentence: str, lexicon: Lexicon) -> str:
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        return "sentence_too_long"
    if holds_tag(sentence):
        return "tree_tag_in_text"
    return "" if lexicon.connective_pattern.search(sentence) else "no_connective"


def _either_side(sentence: str, lexicon: Lexicon) -> Analysis | None:
    for found in lexicon.connective_pattern.finditer(sentence):
        other, own = (
            trimmed(side, lexicon) for side in (sentence[: found.start()], sentence[found.end() :])
        )
        if words_of(other) and words_of(own):
            phrase = found[0].lower()
            return Analysis(phrase, lexicon.connectives[phrase][0].sense, own, other, fronted=False)
    return None


def from_parse(doc: "Doc", lexicon: Lexicon) -> Analysis | None:
    """Of several connectives, a coordinator wins, and then the highest in the parse."""
    ranked = []
    for marker, connective, clauses in _candidates(doc, lexicon):
        sense = _sense(connective, clauses.features(marker), doc, lexicon)
        if sense and (analysis := _analysis(marker, clauses, sense, lexicon)):
            ranked.append(
                ((connective.kind == "subordinators", grammar.depth(clauses.host)), analysis)
            )
    return min(ranked, key=lambda item: item[0])[1] if ranked else None


def _candidates(doc: "Doc", lexicon: Lexicon) -> Iterator[tuple["Span", Connective, Clauses]]:
    text = doc.text
    for found in lexicon.connective_pattern.finditer(text):
        marker = doc.char_span(*found.span())
        in_title = found[0][:2].istitle() and words_of(text[: found.start()])
        if marker is None or in_title:
            continue
        for connective in lexicon.connectives[found[0].lower()]:
            if clauses := find_clauses(marker, connective.kind, lexicon):
                yield marker, connective, clauses
                break


def _sense(
    connective: Connective, features: set[str], doc: "Doc", lexicon: Lexicon
) -> Sense | None:
    for reading in lexicon.readings:
        if reading.markers and connective.phrase not in reading.markers:
            continue
        if not features.issuperset(reading.when) or not features.isdisjoint(reading.unless):
            continue
        words = f" {' '.join(token.lower_ for token in doc)} "
        if not reading.sentence_has or any(
            f" {phrase} " in words for phrase in reading.sentence_has
        ):
            return lexicon.senses.get(reading.sense)
    return connective.sense


def _analysis(marker: "Span", clauses: Clauses, sense: Sense, lexicon: Lexicon) -> Analysis | None:
    own, other = arguments(marker, clauses, sense, lexicon)
    if min(len(words_of(other)), len(words_of(own))) < 2:
        return None
    return Analysis(marker.text.lower(), sense, own, other, clauses.fronted)


def tree_row(sentence: str, analysis: Analysis, parser: str, source: str) -> dict[str, Any]:
    return {
        "id": row_id(sentence),
        "complex": sentence,
        "tree": str(analysis.tree),
        "relation": analysis.sense.relation,
        "connective": analysis.connective,
        "parser": parser,
        "source": source,
    }


def tree_rows(
    rows: Sequence[dict[str, Any]], tally: Tally, lexicon: Lexicon, parser: str = "dependency"
) -> list[dict[str, Any]]:
    """`trees` rows, from rows with `complex`, `source` and `line`."""
    trees = []
    analyses = analyse([" ".join(row["complex"].split()) for row in rows], lexicon, parser)
    for row, analysis in zip(rows, analyses, strict=True):
        if isinstance(analysis, str):
            tally.reject(row["line"], analysis, row["complex"])
        else:
            tally.keep()
            trees.append(tree_row(row["complex"], analysis, parser, row["source"]))
    return trees
