"""The two scores that a model gives. They need the `train` extra."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from discosplit.evaluation.ngrams import Table
from discosplit.text import entailment
from discosplit.text.detokenise import detokenise
from discosplit.text.sentences import words_of

BERT, _LAYER = "FacebookAI/roberta-base", 10  # the layer that BERTScore's authors chose for it
_EXAMPLES_AT_ONCE = 16


def model_scores(
    outputs: Sequence[Sequence[str]],
    references: Sequence[Sequence[str]],
    meaning: bool,
    bertscore: bool,
) -> tuple[dict[str, Table], dict[str, str]]:
    """Those that are wanted, and their models for the signature. The first output is the source."""
    scores, models = {}, {}
    if meaning:
        scores["meaning"], models["meaning"] = _meaning(outputs), entailment.MODEL
    if bertscore:
        scores["bertscore"] = _bertscore(outputs, references)
        models["bertscore"] = f"{BERT}-layer{_LAYER}"
    return scores, models


def _meaning(outputs: Sequence[Sequence[str]]) -> Table:
    """The mean of entailment both ways, and of the share of the source's words that are kept."""
    pairs = [
        (detokenise(own[0]), detokenise(text)) for own in zip(*outputs, strict=True) for text in own
    ]
    changed = [pair for pair in dict.fromkeys(pairs) if pair[0] != pair[1] and pair[1]]
    sources, texts = [source for source, _ in changed], [text for _, text in changed]
    follows = entailment.entailment(sources + texts, texts + sources).reshape(2, -1).mean(0)
    known = dict(zip(changed, follows, strict=True))
    scores = [(known.get(pair, pair[0] == pair[1]) + _kept(*pair)) / 2 for pair in pairs]
    return 100 * np.reshape(scores, (-1, len(outputs)))


def _kept(source: str, text: str) -> float:
    words = set(words_of(source))
    return len(words.intersection(words_of(text))) / len(words) if words else 1.0


def _bertscore(outputs: Sequence[Sequence[str]], references: Sequence[Sequence[str]]) -> Table:
    """F1 against the best reference, with no weights and no rescaling."""
    examples, scores = list(zip(zip(*outputs, strict=True), references, strict=True)), []
    for at in range(0, len(examples), _EXAMPLES_AT_ONCE):
        chosen = examples[at : at + _EXAMPLES_AT_ONCE]
        vectors = _embedded(
            sorted({text for own, listed in chosen for text in (*own, *listed)}, key=len)
        )
        scores += [
            [max(_f1(vectors[text], vectors[other]) for other in listed) for text in own]
            for own, listed in chosen
        ]
    return 100 * np.array(scores)


def _embedded(texts: list[str]) -> dict[str, Any]:
    tokenizer, model = entailment.pretrained(BERT, "AutoModel", num_hidden_layers=_LAYER)
    import torch

    vectors: dict[str, Any] = {}
    for at in range(0, len(texts), 2 * _EXAMPLES_AT_ONCE):
        chosen = texts[at : at + 2 * _EXAMPLES_AT_ONCE]
        spaced = [f" {text.strip()}".rstrip() for text in chosen]
        batch = tokenizer(
            spaced, padding=True, truncation=True, max_length=512, return_tensors="pt"
        )
        with torch.inference_mode():
            states = model(**batch.to(model.device)).last_hidden_state
        states = torch.nn.functional.normalize(states, dim=-1).cpu().numpy()
        sizes = batch.attention_mask.sum(1).tolist()
        vectors |= {text: own[:size] for text, own, size in zip(chosen, states, sizes, strict=True)}
    return vectors


def _f1(one: Any, other: Any) -> float:
    """The first and last vectors are the model's own marks: they are matched, but not scored."""
    if min(len(one), len(other)) <= 2:
        return 0.0
    similarities = one @ other.T
    precision, recall = similarities.max(1)[1:-1].mean(), similarities.max(0)[1:-1].mean()
    return float(2 * precision * recall / (precision + recall))
