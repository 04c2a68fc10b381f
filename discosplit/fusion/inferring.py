"""Working out the type and the connective of a fusion from its text alone."""

import re
from difflib import SequenceMatcher
from functools import cache

from discosplit.fusion.example import ANAPHORA, DISCOURSE_TYPES, POSITIONS, Example, marker_of
from discosplit.fusion.labels import connective_labels
from discosplit.fusion.locate import MAX_CHARACTERS
from discosplit.text.sentences import sentence_spans, words_of
from discosplit.text.words import phrases, words

_TOKEN = re.compile(r"\w+|[^\w\s]")
_THIRD_PERSON = {"he", "she", "it", "they", "his", "her", "its", "their", "him", "them"}
_RELATIVE = {"who", "which", "whose", "whom"}
_LONGEST_MARKER = 4


@cache
def _markers() -> frozenset[str]:
    return frozenset(filter(None, map(marker_of, connective_labels()))) | words("more_connectives")


def completed(example: Example) -> Example:
    """With a pair's target in two parts, and with what labels can be found for those it lacks."""
    kind, label = example.discourse_type, example.connective
    texts = example.fused1, example.sentence1, example.sentence2
    if sum(map(len, example[:4])) > MAX_CHARACTERS or not all(texts):
        return example
    if not example.fused2 and not kind.startswith("SINGLE"):
        example = _divided(example)
    if kind and (label or not has_connective(kind)):
        return example
    found_kind, found_label = _of_pair(example) if example.fused2 else _of_sentence(example)
    if found_kind + ANAPHORA in DISCOURSE_TYPES and adds_pronoun(example):
        found_kind += ANAPHORA
    return example._replace(discourse_type=kind or found_kind, connective=label or found_label)


def has_connective(kind: str) -> bool:
    return POSITIONS.get(kind, ("relative",))[0] not in ("relative", "apposition")


def adds_pronoun(example: Example) -> bool:
    return _adds(example, _THIRD_PERSON)


def _adds(example: Example, listed: set[str]) -> bool:
    fused, unfused = (
        sum(word in listed for word in words_of(text))
        for text in (example.gold, f"{example.sentence1} {example.sentence2}")
    )
    return fused > unfused


def _divided(example: Example) -> Example:
    text, first = example.fused1, example.sentence1
    is_copied = text.startswith(f"{first} ") and first.rstrip("\"'”’) ").endswith((".", "?", "!"))
    ends = [len(first)] if is_copied else [end for _, end in sentence_spans(text)[:-1]]
    inputs = len(sentence_spans(first)) + len(sentence_spans(example.sentence2))
    if not is_copied and len(ends) + 1 < max(inputs, 2):
        return example
    end = min(ends, key=lambda end: abs(end - len(first)))
    return example._replace(fused1=text[:end], fused2=text[end:].strip())


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def _added(unfused: str, fused: list[str]) -> set[int]:
    """The places of the tokens that fusion brought in."""
    blocks = SequenceMatcher(None, _tokens(unfused), fused, autojunk=False).get_matching_blocks()
    copied = {start + n for _, start, size in blocks for n in range(size)}
    return set(range(len(fused))) - copied


def _added_markers(tokens: list[str], added: set[int]) -> list[tuple[int, int]]:
    """The longest at each place. A word such as "in" may seem copied, so one new word will do."""
    spans = []
    for start in range(len(tokens)):
        for end in range(min(start + _LONGEST_MARKER, len(tokens) - 1), start, -1):
            if " ".join(tokens[start:end]) in _markers() and not added.isdisjoint(
                range(start, end)
            ):
                spans.append((start, end))
                break
    return spans


def _of_pair(example: Example) -> tuple[str, str]:
    tokens = _tokens(example.fused2)
    for start, end in _added_markers(tokens, _added(example.sentence2, tokens))[:1]:
        return "PAIR_CONN", " ".join(tokens[start : end + (tokens[end] == ",")])
    is_unchanged = words_of(example.fused2) == words_of(example.sentence2)
    return "PAIR_NONE" if is_unchanged else "PAIR_ANAPHORA", ""


def _of_sentence(example: Example) -> tuple[str, str]:
    tokens, second = _tokens(example.fused1), _tokens(example.sentence2)
    added = _added(f"{example.sentence1} {example.sentence2}", tokens)
    spans, seam = _added_markers(tokens, added), len(_tokens(example.sentence1))
    if spans and spans[0][0] == 0:
        return "SINGLE_CONN_START", " ".join(tokens[: spans[0][1]])
    if _adds(example, _RELATIVE):
        return "SINGLE_RELATIVE", ""
    if _has_apposition(example):
        return "SINGLE_APPOSITION", ""
    # Where the second sentence repeats a long subject, the alignment may miss the seam.
    spans = spans or _added_markers(tokens, {seam - 1, seam})
    if near := [span for span in spans if abs(span[0] - seam) <= _LONGEST_MARKER]:
        start, end = min(near, key=lambda span: abs(span[0] - seam))
        label = " ".join(tokens[start - (tokens[start - 1] == ",") : end])
        if marker_of(label) not in words("coordinators"):
            return "SINGLE_CONN_INNER", label
        return "SINGLE_S_COORD" if _has_subject(tokens[end:], second) else "SINGLE_VP_COORD", label
    if tokens[:1] != _tokens(example.sentence1)[:1] and "," in tokens:
        return "SINGLE_CATAPHORA", ""
    return "SINGLE_S_COORD" * any(tokens[n] in ";:,–—" for n in added), ""


def _has_subject(clause: list[str], sentence: list[str]) -> bool:
    """Whether what follows the coordinator has kept the subject of the second sentence."""
    if clause[0] == sentence[0]:
        return not phrases("finite_verbs").start(clause[0])
    return clause[0] in _THIRD_PERSON or len(clause) >= len(sentence)


def _has_apposition(example: Example) -> bool:
    for sentence in (example.sentence2, example.sentence1):
        described = re.search(r" (?:is|was|are|were) ((?:an?|the) .*\w)", sentence)
        bare = described and described[1].partition(" ")[2]
        if described and any(f", {text}" in example.fused1 for text in (described[1], bare)):
            return True
    return False
