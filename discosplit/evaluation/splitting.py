"""BLEU, S-BLEU, the three discourse accuracies and SAMSA."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import pydantic
import sacrebleu

from discosplit.errors import InputError
from discosplit.evaluation import result
from discosplit.evaluation.result import Scores
from discosplit.evaluation.samsa import Scene, dependency_scenes, samsa
from discosplit.splitting.adverbials import opening_adverbial
from discosplit.splitting.lexicon import Lexicon
from discosplit.splitting.loading import load_lexicon
from discosplit.text.phrases import tokenised
from discosplit.text.sentences import split_sentences

_HIGH_BLEU, _LOW_S_BLEU = 50, 10
_BINARY = frozenset({"conn_acc", "rel_acc", "d_acc", "mr_exact"})
_scorer = cache(lambda: sacrebleu.BLEU(force=True))


def score_splits(
    sources: Sequence[str],
    predictions: Sequence[str],
    references: Sequence[Sequence[str] | str],
    *,
    rules: str = "curated",
    adverbials: Sequence[str | None] | None = None,
    scenes: Sequence[Sequence[Mapping[str, Any]]] | None = None,
    with_samsa: bool = True,
) -> Scores:
    """Score splits of complex sentences. The gold comes first among an example's references.

    `adverbials` gives each gold's adverbial: empty if it has none, None to look for it.
    `scenes` replaces the dependency parse, and turns `samsa_dep` into `samsa`.
    """
    sources, predictions, lists = result.aligned(
        sources, predictions, references, adverbials=adverbials, scenes=scenes
    )
    lexicon = load_lexicon(rules)
    result.warn_if_spaced_differently(
        predictions, [texts[0] for texts in lists], "Detokenise them."
    )
    golds = [
        _gold_adverbial(texts[0], known, lexicon)
        for texts, known in zip(lists, adverbials or [None] * len(lists), strict=True)
    ]
    system, baseline = (
        [_score(*example, lexicon) for example in zip(outputs, lists, golds, strict=True)]
        for outputs in (predictions, sources)
    )
    if with_samsa:
        name = "samsa_dep" if scenes is None else "samsa"
        for index, found in enumerate(
            dependency_scenes(sources) if scenes is None else _validated(scenes)
        ):
            system[index][name] = samsa(found, split_sentences(predictions[index], lexicon))
            baseline[index][name] = samsa(found, split_sentences(sources[index], lexicon))
    relations = [str(lexicon.adverbials[gold].relation) if gold else "" for gold in golds]
    signature = result.signature(
        tokens="13a", case="mixed", sacrebleu=sacrebleu.__version__, rules=lexicon.hash
    )
    return Scores(
        result.columns_of(system),
        signature,
        result.columns_of(baseline),
        {"relation": result.grouped(relations)},
        _BINARY,
    )


def _validated(scenes: Sequence[Sequence[Mapping[str, Any]]]) -> list[list[Scene]]:
    try:
        return pydantic.TypeAdapter(list[list[Scene]]).validate_python(scenes)
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"Scenes of example {int(fault['loc'][0]) + 1}: {fault['loc'][-1]}: {fault['msg']}"
        ) from error


def _bleu(output: str, references: Sequence[str]) -> float:
    return min(_scorer().corpus_score([output], [[text] for text in references]).score, 100.0)


def _s_bleu(halves: Sequence[str], gold_halves: Sequence[str]) -> float:
    return sum(_bleu(half, [gold]) for half, gold in zip(halves, gold_halves, strict=True)) / 2


def _halves(text: str, lexicon: Lexicon) -> tuple[str, str]:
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


def _gold_adverbial(gold: str, known: str | None, lexicon: Lexicon) -> str:
    found = _adverbials(_halves(gold, lexicon)[1], lexicon)
    if known == "":
        return ""
    return known if known in found else found[0] if found else ""


def _score(output: str, references: list[str], gold: str, lexicon: Lexicon) -> dict[str, float]:
    halves, gold_halves = _halves(output, lexicon), _halves(references[0], lexicon)
    bleu = _bleu(output, references[:1])
    s_bleu = _s_bleu(halves, gold_halves)
    accuracies: Sequence[float] = [math.nan] * 3
    if gold:
        found = _adverbials(halves[1], lexicon)
        sense = (
            lexicon.adverbials[gold]
            if gold in found
            else lexicon.adverbials[found[0]]
            if found
            else None
        )
        wanted = lexicon.adverbials[gold]
        related = sense is not None and sense.relation == wanted.relation
        # Smoothing keeps short swapped sentences above the paper's threshold.
        swapped = related and (s_bleu < _LOW_S_BLEU or s_bleu < _s_bleu(halves[::-1], gold_halves))
        ordered = sense is not None and (sense.direction != wanted.direction) == swapped
        accuracies = [gold in found, related, related and ordered and bleu > _HIGH_BLEU]
    return {
        "bleu": bleu,
        "s_bleu": s_bleu,
        **dict(zip(("conn_acc", "rel_acc", "d_acc"), accuracies, strict=True)),
        "mr_bleu": max([bleu, *(_bleu(output, [text]) for text in references[1:])]),
        "mr_exact": 100.0 * any(output.split() == text.split() for text in references),
    }
