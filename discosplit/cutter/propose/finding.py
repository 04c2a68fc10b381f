"""The joins of a sentence that no connective marks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from discosplit.cutter.propose import (
    appositions,
    coordination,
    participles,
    relatives,
    subordination,
)
from discosplit.cutter.propose.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token


def at_marker(marker: "Span", kind: str, words: Vocabulary) -> Join | None:
    """`kind` is the list of the lexicon that has the marker."""
    if kind == "prepositions" or marker.end >= len(marker.doc) - 1 or _in_idiom(marker, words):
        return None
    if kind == "subordinators":
        join = subordination.subordinate_at(marker, words)
    else:
        join = coordination.parallel_at(marker, kind)
    if join is None or join.end <= marker.end + (not join.fronted):
        return None
    return join if join.own_subject is not None else join._replace(about=join.host_subject)


def _in_idiom(marker: "Span", words: Vocabulary) -> bool:
    if marker[-1].text == "further" and marker.doc[marker.end].tag_ in ("NN", "NNS", "JJ", "VBG"):
        return True
    if marker.text == "and so" and marker.doc[marker.end].pos_ == "ADJ":
        return True  # "so old and so frail"
    first, idioms = max(marker.start - 2, 0), words.words("idioms").phrases
    near = [token.lower_ for token in marker.doc[first : marker.end + 3]]
    return any(
        " ".join(near[start:end]) in idioms
        for start in range(marker.start - first + 1)
        for end in range(marker.end - first, len(near) + 1)
    )


def unmarked_joins(doc: "Doc", words: Vocabulary) -> Iterator[Join]:
    for token in doc[:-1]:
        join = _join_at(token, words)
        if join is not None and join.end > join.marker.end + (join.construction != "apposition"):
            yield join


def _join_at(token: "Token", words: Vocabulary) -> Join | None:
    word, label = token.lower_, token.dep_
    if word in coordination.SPLICING_MARKS:
        return coordination.splice_at(token)
    if token.text in ("and", "as") and token.i:  # these join clauses, but mark no one relation
        kind = "coordinators" if word == "and" else "subordinators"
        return at_marker(token.doc[token.i : token.i + 1], kind, words)
    if token.text in ("while", "whilst") and token.i:  # where a reading gives it no sense
        return at_marker(token.doc[token.i : token.i + 1], "subordinators", words)
    if token.text == "for" and token.i and token.nbor(-1).text == "," and label in ("mark", "cc"):
        kind = "coordinators" if label == "cc" else "subordinators"
        return at_marker(token.doc[token.i : token.i + 1], kind, words)
    if word == "to" and label == "aux":
        return subordination.purpose_at(token)
    if word in relatives.WORDS:
        return relatives.relative_at(token, words)
    if word == "including" and token.i:
        return participles.inclusion_at(token)
    if word == "born" and token.i and token.nbor(-1).text == "(":
        return participles.birth_at(token)
    if label == "appos" or word in words.words("offspring"):
        return appositions.apposition_at(token, words)
    if label == "conj" and token.pos_ == "NOUN":
        return appositions.second_complement_at(token, words)
    if label in ("advcl", "acl", "pcomp") and token.tag_ in ("VBG", "VBN"):
        return participles.participle_at(token, words)
    if word in words.words("postposed_adjectives"):
        return participles.adjective_at(token)
    return None
