"""EXACT, SARI and their multi-reference forms."""

from collections.abc import Callable, Sequence

import numpy as np

from discosplit.evaluation import result
from discosplit.evaluation.result import PerExample, Scores
from discosplit.evaluation.sari import Numbers, sari_parts
from discosplit.evaluation.tokens import PRESETS, Tokens, tokeniser

_CHUNK_EXAMPLES = 300  # small enough for the sorts to stay in the processor's cache
# The lower half of the paper's Table 11.
_ENTITY_CENTRIC = [
    "SINGLE_APPOSITION",
    "SINGLE_RELATIVE",
    "SINGLE_CATAPHORA",
    "PAIR_NONE",
    "PAIR_ANAPHORA",
]


def score_fusion(
    sources: Sequence[str],
    predictions: Sequence[str],
    references: Sequence[Sequence[str] | str],
    *,
    preset: str = "paper",
    deletion_precision: bool = False,
    discourse_types: Sequence[str] | None = None,
    clusters: Sequence[str] | None = None,
    rule_hash: str = "none",
) -> Scores:
    """Score fusions from 0 to 100.

    A source is both inputs joined by a space. The gold comes first among its references.
    """
    sources, predictions, lists = result.aligned(
        sources, predictions, references, discourse_types=discourse_types, clusters=clusters
    )
    tokenise = tokeniser(preset)
    if preset == "lasertagger":
        result.warn_if_spaced_differently(
            predictions, [texts[0] for texts in lists], "--preset paper minds it less."
        )
    examples = [
        [source, prediction, *texts]
        for source, prediction, texts in zip(sources, predictions, lists, strict=True)
    ]
    chunks = [
        _score(examples[at : at + _CHUNK_EXAMPLES], tokenise, deletion_precision)
        for at in range(0, len(examples), _CHUNK_EXAMPLES)
    ]
    system, baseline = (
        {m: np.concatenate([part[m] for part in parts]) for m in parts[0]}
        for parts in zip(*chunks, strict=True)
    )

    groups = {}
    if discourse_types is not None and any(discourse_types):
        entity = np.isin(discourse_types, _ENTITY_CENTRIC)
        groups["phenomenon"] = result.grouped(discourse_types)
        groups["total"] = {
            "semantic": ~entity & (np.array(discourse_types) != ""),
            "entity_centric": entity,
        }
    if clusters is not None and any(clusters):
        groups["cluster"] = result.grouped(clusters)
    deletion = "precision" if deletion_precision else "f1"
    signature = result.signature(
        tokens=PRESETS[preset], case="lower", sari=f"deletion-{deletion}", rules=rule_hash
    )
    return Scores(system, signature, baseline, groups, frozenset({"exact", "mr_exact"}))


def _score(
    examples: list[list[str]], tokenise: Callable[[Sequence[str]], Tokens], deletion_precision: bool
) -> list[PerExample]:
    """The prediction's scores, and those of copying the source."""
    tokens = tokenise([text for texts in examples for text in texts])
    example_of_text = np.repeat(np.arange(len(examples)), list(map(len, examples)))
    source = np.searchsorted(example_of_text, np.arange(len(examples)))
    gold = source + 2
    scored = []
    for parts, output in zip(
        sari_parts(tokens, example_of_text, deletion_precision), (source + 1, source), strict=True
    ):
        sari, exact = parts.mean(axis=0), 100.0 * _equals(tokens, output[example_of_text])
        for scores in (sari, exact):
            scores[source] = scores[source + 1] = 0  # these are not references
        scored.append(
            {
                "exact": exact[gold],
                "sari": sari[gold],
                "mr_exact": np.maximum.reduceat(exact, source),
                "mr_sari": np.maximum.reduceat(sari, source),
                **dict(zip(("sari_keep", "sari_add", "sari_delete"), parts[:, gold], strict=True)),
            }
        )
    return scored


def _equals(tokens: Tokens, other: Numbers) -> Numbers:
    """Whether each text has the same tokens as the text that `other` names for it."""
    lengths, starts = np.diff(tokens.offsets), tokens.offsets[:-1]
    same_length = lengths == lengths[other]
    shift = np.repeat((starts[other] - starts) * same_length, lengths)
    mismatches = np.cumsum(
        np.concatenate([[0], tokens.ids != tokens.ids[np.arange(len(shift)) + shift]])
    )
    return same_length & (np.diff(mismatches[tokens.offsets]) == 0)
