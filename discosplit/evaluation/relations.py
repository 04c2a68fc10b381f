"""Whether a split keeps the relation: the discourse accuracies of the splitting paper."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from discosplit.cutter.pairs.adverbials import opening_adverbial
from discosplit.cutter.rules.lexicon import Lexicon, Sense
from discosplit.text.phrases import tokenised
from discosplit.text.sentences import split_sentences

ACCURACIES = ("conn_acc", "rel_acc", "sense_acc", "d_acc")
_HIGH_BLEU, _LOW_S_BLEU = 50, 10


class Wanted(NamedTuple):
    adverbial: str  # the gold's, or empty
    senses: list[Sense]  # of all references, the gold's first


class Overlap(NamedTuple):
    """Of an output with the gold."""

    bleu: float
    s_bleu: float
    crosswise: float  # S-BLEU, with its sentences swapped
    is_reference: bool


def halves_of(text: str, lexicon: Lexicon) -> tuple[str, str]:
    """Of more than two sentences, the second half starts at an adverbial if there is one."""
    sentences = split_sentences(text, lexicon)
    at = next((i for i, s in enumerate(sentences) if i and opening_adverbial(s, lexicon)), 1)
    return " ".join(sentences[:at]), " ".join(sentences[at:])


def _adverbials(sentence: str, lexicon: Lexicon) -> list[str]:
    """The opening adverbial, and unless a comma confirms that, any further in."""
    opening = opening_adverbial(sentence, lexicon)
    if opening and opening.comma:
        return [opening.phrase]
    return [
        phrase
        for found in lexicon.adverbial_pattern.finditer(sentence)
        if not lexicon.not_before(lexicon.adverbials[phrase := found[0].lower()]).start(
            tokenised(sentence[found.end() :][:40])
        )
        and not (found.start() and phrase in lexicon.words("opening_only"))
    ]


def wanted_of(references: Sequence[str], known: str | None, lexicon: Lexicon) -> Wanted:
    """`known` is the gold's adverbial: empty if it has none, and None if it must be looked for."""
    found = [] if known == "" else _adverbials(halves_of(references[0], lexicon)[1], lexicon)
    if not found:
        return Wanted("", [])
    phrases = [known if known in found else found[0]]
    for text in references[1:]:
        phrases += _adverbials(halves_of(text, lexicon)[1], lexicon)[:1]
    return Wanted(phrases[0], [lexicon.adverbials[phrase] for phrase in phrases])


def accuracies(second: str, wanted: Wanted, overlap: Overlap, lexicon: Lexicon) -> list[float]:
    """Of an output with this second half, in the order of `ACCURACIES`."""
    if not wanted.adverbial:
        return [math.nan] * len(ACCURACIES)
    found = _adverbials(second, lexicon)
    has_gold = wanted.adverbial in found
    sense = lexicon.adverbials.get(wanted.adverbial if has_gold else "".join(found[:1]))
    match = next((one for one in wanted.senses if sense and one.relation == sense.relation), None)
    # Smoothing keeps short swapped sentences above the paper's threshold.
    is_swapped = overlap.s_bleu < _LOW_S_BLEU or overlap.s_bleu < overlap.crosswise
    is_turned = bool(sense and match and sense.direction != match.direction)
    is_ordered = bool(match) and is_turned == is_swapped
    # A low S-BLEU alone shows no swap, and a relation with no direction needs no order.
    is_directed = bool(match and match.direction)
    has_sense = bool(match) and (
        not is_directed or is_turned == (overlap.s_bleu < overlap.crosswise)
    )
    return [
        has_gold,
        bool(match) or overlap.is_reference,
        has_sense or overlap.is_reference,
        is_ordered and overlap.bleu > _HIGH_BLEU,
    ]
