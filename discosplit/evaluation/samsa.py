"""SAMSA's formula, over scenes from the dependency parse or from the user."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pydantic import BaseModel
from scipy.optimize import linear_sum_assignment

from discosplit.cutter.parse import grammar, model
from discosplit.text.sentences import MAX_SENTENCE_CHARACTERS, words_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_CLAUSES = {"ROOT", "conj", "advcl", "ccomp", "relcl", "acl", "parataxis", "pcomp"}
_ARGUMENTS = grammar.SUBJECTS - {"expl"} | {"dobj", "dative", "attr", "oprd"}


class Scene(BaseModel):
    text: str
    relation: str = ""  # the main relation's word; empty where it is implicit
    participants: list[str] = []  # each one's head word; empty where it is implicit


def dependency_scenes(sentences: Sequence[str]) -> Iterator[list[Scene]]:
    for at in range(0, len(sentences), 1000):
        docs = model.spacy_parse(
            text[:MAX_SENTENCE_CHARACTERS] for text in sentences[at : at + 1000]
        )
        yield from map(_scenes, docs)


def _scenes(doc: "Doc") -> list[Scene]:
    """One scene for each clause: its verb, the heads of its arguments, and its own words."""
    words: dict[Token, list[str]] = {
        t: [] for t in doc if t.dep_ == "ROOT" or (grammar.is_verb(t) and t.dep_ in _CLAUSES)
    }
    for token in doc:
        words[next(head for head in (token, *token.ancestors) if head in words)].append(token.text)
    return [
        Scene(text=" ".join(own), relation=verb.text, participants=_participants(verb))
        for verb, own in words.items()
    ]


def _participants(verb: "Token") -> list[str]:
    heads = [child for child in verb.children if child.dep_ in _ARGUMENTS and child.tag_[0] != "W"]
    phrases = (child for child in verb.children if child.dep_ in ("prep", "agent"))
    heads += [child for phrase in phrases for child in phrase.children if child.dep_ == "pobj"]
    if verb.dep_ in ("relcl", "acl"):
        heads.append(verb.head)
    elif not grammar.subject_of(verb) and (shared := grammar.subject_of(verb.head)):
        heads.append(shared)
    return [head.text for head in heads]


def samsa(scenes: Sequence[Scene], sentences: Sequence[str]) -> float:
    if not sentences or len(sentences) > len(scenes):
        return 0.0
    outputs = [set(words_of(sentence)) for sentence in sentences]
    overlaps = [
        [len(output.intersection(words_of(scene.text))) for output in outputs] for scene in scenes
    ]
    if len(outputs) == len(scenes):
        matches = linear_sum_assignment(overlaps, maximize=True)[1]
    else:
        matches = [row.index(max(row)) for row in overlaps]
    total = 0.0
    for scene, match in zip(scenes, matches, strict=True):
        kept = [_kept(participant, outputs[match]) for participant in scene.participants or [""]]
        total += (_kept(scene.relation, outputs[match]) + sum(kept) / len(kept)) / 2
    return 100 * total * len(outputs) / len(scenes) ** 2


def _kept(unit: str, output: set[str]) -> float:
    return float(output.issuperset(words_of(unit))) if unit else 0.5
