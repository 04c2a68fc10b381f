"""Undoing one join of real text, which gives an example in DiscoFuse's form."""

import re
from collections.abc import Iterator, Set
from typing import TYPE_CHECKING, NamedTuple

from discosplit.cutter.cut import Cut
from discosplit.cutter.parse import grammar
from discosplit.cutter.parse.grammar import text_of
from discosplit.cutter.reference.anaphora import Anaphor, Statement, anaphor_of
from discosplit.cutter.reword.wording import wordings
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.fusion.example import ANAPHORA, Example
from discosplit.fusion.labels import connective_labels, nearest_label
from discosplit.rulefiles.layers import FOLDER
from discosplit.text.casing import capitalised
from discosplit.text.sentences import ending_of, is_balanced

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

RULES = FOLDER / "cutting" / "unfusing.yaml"
_TYPES = {
    "verb_phrases": "SINGLE_VP_COORD",
    "relative": "SINGLE_RELATIVE",
    "apposition": "SINGLE_APPOSITION",
    "participle": "SINGLE_CATAPHORA",
}
_LONGEST_MARKER, _LONGEST_LEAD = 4, 8  # tokens


class Unfused(NamedTuple):
    example: Example
    anaphor: Anaphor | None
    confidence: float | None = None  # of its cut


def unfusings(
    doc: "Doc", cuts: list[Cut], previous: "Doc | None", people: Set[str], lexicon: Lexicon
) -> Iterator[Unfused]:
    """Of a sentence, alone or with the one before it. A pair that needs no change comes last."""
    pair = _of_pair(previous, doc, people, lexicon) if previous is not None else None
    is_unchanged = pair is not None and pair.example.discourse_type == "PAIR_NONE"
    if pair and not is_unchanged:
        yield pair
    yield from (_of_cut(cut, people) for cut in cuts)
    if pair and is_unchanged:
        yield pair


def _of_cut(cut: Cut, people: Set[str]) -> Unfused:
    candidate, join = cut.candidate, cut.candidate.join
    first, second, _ = [*wordings(candidate, cut.rule.rewrites[0])][-1]  # the noun, not its pronoun
    marker, anaphor = candidate.connective.replace("meaning that", "meaning"), None
    if join.construction in _TYPES:
        kind = _TYPES[join.construction]
    elif join.fronted:
        kind = "SINGLE_CONN_START"
    else:
        is_coordinator = marker in candidate.lexicon.words("coordinators")
        kind = "SINGLE_S_COORD" if is_coordinator else "SINGLE_CONN_INNER"
        if join.host_subject is not None and join.own_subject is not None:
            host = Statement(join.doc[: join.start], join.host_subject)
            clause = Statement(join.clause, join.own_subject)
            anaphor = anaphor_of(host, clause, people, candidate.lexicon)
    label = ""
    if join.construction not in ("relative", "apposition", "participle"):
        label = _label(f", {marker}" if join.doc[join.start - 1].text == "," else marker)
    if anaphor:
        kind, second = kind + ANAPHORA, _replaced(second, anaphor)
    return Unfused(
        Example(text_of(join.doc), "", first, second, kind, label), anaphor, cut.confidence
    )


def _of_pair(first: "Doc", second: "Doc", people: Set[str], lexicon: Lexicon) -> Unfused | None:
    if not (_stands_alone(first) and _stands_alone(second)):
        return None
    marker = _opener(second, lexicon) or _inner_adverbial(second, lexicon)
    bare = _without(marker) if marker else text_of(second)
    if _is_linked(bare, lexicon) or not bare[:1].isalnum():
        return None
    old, new = map(_statement, (first, second))
    anaphor = anaphor_of(old, new, people, lexicon) if old and new else None
    if marker:
        kind = "PAIR_CONN" + ANAPHORA * bool(anaphor)
        label = _label(marker.text.lower() + " ," * (second[marker.end].text == ","))
    else:
        kind, label = "PAIR_ANAPHORA" if anaphor else "PAIR_NONE", ""
    bare = _replaced(bare, anaphor) if anaphor else bare
    texts = text_of(first), text_of(second)
    return Unfused(Example(*texts, texts[0], bare, kind, label), anaphor)


def _stands_alone(doc: "Doc") -> bool:
    text = text_of(doc)
    has_verb = grammar.has_main_clause(doc) or _statement(doc) is not None
    return ending_of(text) == "." and is_balanced(text) and has_verb


def _statement(doc: "Doc") -> Statement | None:
    subject = grammar.subject_of(grammar.root_of(doc))
    return None if subject is None else Statement(doc[:], subject)


def _is_linked(sentence: str, lexicon: Lexicon) -> bool:
    """Whether its first words still show how it follows from the one before."""
    start = sentence[:40].replace(",", " ,")
    return lexicon.words("openers").start(start) or lexicon.words("other_links").start(start)


def _opener(doc: "Doc", lexicon: Lexicon) -> "Span | None":
    for size in range(min(_LONGEST_MARKER, len(doc) - 3), 0, -1):
        marker, following = doc[:size], doc[size]
        phrase = text_of(marker).lower()
        if following.text == "," and phrase in lexicon.words("openers").phrases:
            return None if _opens_aside(marker) else marker
        if phrase in lexicon.words("bare_openers").phrases:
            subject = grammar.subject_of(grammar.root_of(doc))
            precedes_subject = subject is not None and subject.left_edge == following
            is_free = precedes_subject and following.pos_ not in ("ADJ", "ADV", "NUM", "VERB")
            return marker if is_free or phrase in lexicon.words("coordinators") else None
    return None


def _opens_aside(marker: "Span") -> bool:
    """As in "But, he said, it failed", whose rest is no sentence."""
    doc = marker.doc
    aside = doc[marker.end + 1 : marker.end + _LONGEST_LEAD]
    end = next((token.i for token in aside if token.text == ","), aside.start)
    lead = doc[aside.start : end]
    return any(map(grammar.is_tensed, lead)) and not any(map(grammar.subordinates, lead))


def _inner_adverbial(doc: "Doc", lexicon: Lexicon) -> "Span | None":
    """Between the subject and its verb."""
    root = grammar.root_of(doc)
    subject, verb = grammar.subject_of(root), grammar.verb_group(root)[0]
    if subject is None or verb.i > _LONGEST_LEAD + _LONGEST_MARKER:
        return None
    for word in doc[subject.i : root.i]:
        is_bare = word.text in ("however", "therefore") and word.nbor().is_alpha
        if is_bare and word.head == root and not word.nbor(-1).is_punct:
            return doc[word.i : word.i + 1]
    commas = [token.i for token in doc[: verb.i] if token.text == ","]
    if len(commas) != 2 or commas[0] < subject.i or commas[1] != verb.i - 1:
        return None
    marker = doc[commas[0] + 1 : commas[1]]
    return marker if text_of(marker) in lexicon.words("inner_adverbials").phrases else None


def _without(marker: "Span") -> str:
    doc = marker.doc
    lead = text_of(doc[: marker.start]).rstrip(", ")
    return capitalised(f"{lead} {text_of(doc[marker.end :]).lstrip(', ')}".lstrip())


def _label(spelling: str) -> str:
    return nearest_label(spelling, connective_labels()) or spelling


def _replaced(sentence: str, anaphor: Anaphor) -> str:
    pattern = rf"\b{re.escape(anaphor.word.text)}\b"
    return capitalised(
        re.sub(pattern, lambda _: anaphor.replacement, sentence, count=1, flags=re.I)
    )
