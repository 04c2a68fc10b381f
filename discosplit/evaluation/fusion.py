"""Scores of fusions: EXACT, SARI, their multi-reference forms, and the connective."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from discosplit.corpus.wikisplit import without_separators
from discosplit.evaluation import cautions, result
from discosplit.evaluation.connectives import Connectives
from discosplit.evaluation.field import Field, kind_for
from discosplit.evaluation.meaning import model_scores
from discosplit.evaluation.ngrams import Chunk, Table, chunks, gathered
from discosplit.evaluation.result import Scores
from discosplit.evaluation.sari import sari_parts
from discosplit.evaluation.tokens import PRESETS, Tokeniser

_THREADS, _FEWEST_A_THREAD = 2, 5000  # more would only wait for the interpreter's lock
_BINARY = frozenset({"exact", "mr_exact", "conn_acc", "rel_acc", "share_split", "share_copied"})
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
    preset: str = "text",
    deletion_precision: bool = False,
    discourse_types: Sequence[str] | None = None,
    clusters: Sequence[str] | None = None,
    rule_hash: str = "none",
    meaning: bool = False,
    bertscore: bool = False,
) -> Scores:
    """Score fusions. `preset` is `text`, `paper` or `lasertagger`.

    A source is both inputs joined by a space. The gold comes first among its references.
    """
    labels = discourse_types, clusters, {"rules": rule_hash}
    return fusion_scores(
        sources, [predictions], references, preset, deletion_precision, *labels, meaning, bertscore
    )[0]


def fusion_scores(
    sources: Sequence[str],
    systems: Sequence[Sequence[str]],
    references: Sequence[Sequence[str] | str],
    preset: str,
    deletion_precision: bool,
    discourse_types: Sequence[str] | None,
    clusters: Sequence[str] | None,
    provenance: Mapping[str, str],
    meaning: bool,
    bertscore: bool,
) -> list[Scores]:
    outputs, lists = result.aligned(
        sources, systems, references, discourse_types=discourse_types, clusters=clusters
    )
    outputs[1:] = [list(map(without_separators, texts)) for texts in outputs[1:]]
    by_models, models = model_scores(outputs, lists, meaning, bertscore)
    size = max(math.ceil(len(lists) / _THREADS), _FEWEST_A_THREAD)

    def of_block(start: int) -> dict[str, Table]:
        span = slice(start, start + size)
        return _tables([texts[span] for texts in outputs], lists[span], preset, deletion_precision)

    with ThreadPoolExecutor(_THREADS) as pool:
        tables = gathered(list(pool.map(of_block, range(0, len(lists), size)))) | by_models
    for predictions in outputs[1:] if preset == "lasertagger" else ():
        cautions.warn_if_spaced_differently(predictions, [texts[0] for texts in lists])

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
    signature = result.signature(
        preset=preset,
        tokens=PRESETS[preset],
        case="lower",
        sari=f"deletion-{'precision' if deletion_precision else 'f1'}",
        **provenance,
        corpus=f"{kind_for(preset)}-lower",
        **models,
    )
    return result.systems_from(tables, signature, groups, _BINARY)


def _tables(
    outputs: list[list[str]], references: list[list[str]], preset: str, deletion_precision: bool
) -> dict[str, Table]:
    tokenise, field = Tokeniser.of_preset(preset), Field(outputs, preset)
    connectives, parts = Connectives(field.tokenise), []
    for chunk in chunks(outputs, references, field.tokenise):
        own = _score(chunk.retokenised(tokenise), deletion_precision)
        parts.append(own | connectives.measure(chunk) | field.measure(chunk))
    return gathered(parts)


def _score(chunk: Chunk, deletion_precision: bool) -> dict[str, Table]:
    parts, golds = sari_parts(chunk, deletion_precision), chunk.golds
    sari, exact = parts.mean(axis=0), 100.0 * chunk.equalities()
    return {
        "exact": exact[golds],
        "sari": sari[golds],
        "mr_exact": chunk.best(exact),
        "mr_sari": chunk.best(sari),
        **dict(zip(("sari_keep", "sari_add", "sari_delete"), parts[:, golds], strict=True)),
    }
