"""S to C: pairs of sentences as `triples` rows."""

import math
from collections.abc import Sequence
from typing import Any

from discosplit.cutter.pairs.fusing import Fuser, Fusion
from discosplit.cutter.pairs.pair import Pair
from discosplit.cutter.pairs.reading import read_pairs
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.dataset.tally import Tally
from discosplit.hashing import hash_text, row_id
from discosplit.text.detokenise import detokenise, is_ambiguous


def _drawn(fusions: list[Fusion], pair: Pair, seed: int) -> list[Fusion]:
    """One of each form, in an order drawn by their weights, and then the second of each."""
    by_form: dict[str, list[Fusion]] = {}
    distinct = {fusion.text: fusion for fusion in reversed(fusions)}.values()
    for fusion in sorted(distinct, key=lambda one: hash_text(seed, one.text)):
        by_form.setdefault(fusion.rule.form or fusion.rule.id, []).append(fusion)

    def turn(form: str, rank: int, weight: float) -> tuple[bool, int, float]:
        wait = -math.log1p(-(hash_text(seed, pair.simple, form) >> 11) / 2**53)
        return not weight, rank, wait / (weight or 1)

    turns = {
        fusion.text: turn(form, rank, fusion.rule.weight)
        for form, group in by_form.items()
        for rank, fusion in enumerate(group)
    }
    return sorted(distinct, key=lambda fusion: turns[fusion.text])


def _triples(pair: Pair, source: str, seed: int, count: int) -> list[dict[str, Any]] | str:
    fuser = Fuser(pair)
    if reason := fuser.refusal():
        return reason
    if not (fusions := _drawn(list(fuser.fusions()), pair, seed)[:count]):
        return "no_fitting_connective"
    shared = {
        "tree": str(pair.tree()),
        "simple": pair.simple,
        "references": pair.references(),
        "relation": pair.adverbial.sense.relation,
        "adverbial": pair.adverbial.phrase,
        "origin": "synthetic",
        "source": source,
        "evidence": "both",
        "agree": True,
        "relation_kept": True,
    }
    return [
        shared
        | {"id": row_id(one.text, pair.simple), "complex": one.text}
        | {"connective": one.connective, "construction": one.rule.form or one.rule.id}
        for one in fusions
    ]


def synthesize(
    texts: Sequence[tuple[str, str]],
    sources: Sequence[str],
    lexicon: Lexicon,
    seed: int,
    count: int = 1,
) -> list[list[dict[str, Any]] | str]:
    """Each pair's `triples` rows, or the reason why it has none."""
    return [
        pair if isinstance(pair, str) else _triples(pair, source, seed, count)
        for pair, source in zip(read_pairs(texts, lexicon), sources, strict=True)
    ]


def synthesized_rows(
    rows: Sequence[dict[str, Any]], tally: Tally, lexicon: Lexicon, seed: int, per_pair: int = 1
) -> list[dict[str, Any]]:
    """`triples` rows, from rows with `sentence1`, `sentence2`, `source` and `line`."""
    texts = [(detokenise(row["sentence1"]), detokenise(row["sentence2"])) for row in rows]
    results = synthesize(texts, [row["source"] for row in rows], lexicon, seed, per_pair)
    made = []
    for row, pair, result in zip(rows, texts, results, strict=True):
        if is_ambiguous(row["sentence1"]) or is_ambiguous(row["sentence2"]):
            tally.reject(row["line"], "unsure_spelling", " ".join(pair))
        elif isinstance(result, str):
            tally.reject(row["line"], result, " ".join(pair))
        else:
            tally.keep()
            made += result
    return made
