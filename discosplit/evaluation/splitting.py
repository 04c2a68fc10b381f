"""Scores of splits: BLEU, S-BLEU, the discourse accuracies and SAMSA."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pydantic
import sacrebleu

from discosplit.corpus import wikisplit
from discosplit.cutter.parse import model
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.errors import InputError, unknown_name
from discosplit.evaluation import cautions, relations, result
from discosplit.evaluation.bleu import against_each_reference
from discosplit.evaluation.field import Field
from discosplit.evaluation.meaning import model_scores
from discosplit.evaluation.ngrams import Chunk, Table, chunks, gathered
from discosplit.evaluation.result import Scores
from discosplit.evaluation.samsa import Scene, dependency_scenes, samsa
from discosplit.evaluation.tokens import Tokeniser
from discosplit.text.sentences import split_sentences

_BINARY = frozenset({*relations.ACCURACIES, "mr_exact", "share_split", "share_copied"})
_PRESETS = ("text", "paper")
_EXAMPLES_AT_ONCE = 2000
Scenes = Sequence[Sequence[Mapping[str, Any]]]


def score_splits(
    sources: Sequence[str],
    predictions: Sequence[str],
    references: Sequence[Sequence[str] | str],
    *,
    rules: str = "curated",
    adverbials: Sequence[str | None] | None = None,
    scenes: Scenes | None = None,
    with_samsa: bool = True,
    preset: str = "text",
    meaning: bool = False,
    bertscore: bool = False,
) -> Scores:
    """Score splits of complex sentences. The gold comes first among an example's references.

    `adverbials` gives each gold's adverbial: empty if it has none, None to look for it.
    `scenes` replaces the dependency parse, and turns `samsa_dep` into `samsa`.
    """
    settings = rules, adverbials, scenes, with_samsa, preset, meaning, bertscore
    return split_scores(sources, [predictions], references, *settings)[0]


def split_scores(
    sources: Sequence[str],
    systems: Sequence[Sequence[str]],
    references: Sequence[Sequence[str] | str],
    rules: str,
    adverbials: Sequence[str | None] | None,
    scenes: Scenes | None,
    with_samsa: bool,
    preset: str,
    meaning: bool,
    bertscore: bool,
) -> list[Scores]:
    if preset not in _PRESETS:
        raise InputError(unknown_name("preset", preset, _PRESETS))
    outputs, lists = result.aligned(
        sources, systems, references, adverbials=adverbials, scenes=scenes
    )
    # WikiSplit's golds are written out in ordinary spelling, so what is set against them is too.
    respells = preset == "text" or any(wikisplit.SEPARATOR in texts[0] for texts in lists)
    plain = partial(wikisplit.without_separators, respells=respells)
    outputs, lists = ([list(map(plain, own)) for own in texts] for texts in (outputs, lists))
    by_models, settings = model_scores(outputs, lists, meaning, bertscore)
    cased_sources = outputs[0]  # the parser needs the capitals
    if preset == "text":
        outputs, lists = ([[t.lower() for t in own] for own in texts] for texts in (outputs, lists))
    lexicon, field = load_lexicon(rules), Field(outputs, preset)
    known = adverbials or [None] * len(lists)
    wanted = [relations.wanted_of(*pair, lexicon) for pair in zip(lists, known, strict=True)]
    tokenise = Tokeniser(field.kind, keeps_case=True)
    exactly = tokenise if preset == "text" else Tokeniser("spaces", keeps_case=True)
    spans = [slice(at, at + _EXAMPLES_AT_ONCE) for at in range(0, len(lists), _EXAMPLES_AT_ONCE)]
    tables = gathered(
        [
            _score(
                [texts[span] for texts in outputs],
                lists[span],
                wanted[span],
                lexicon,
                tokenise,
                exactly,
            )
            for span in spans
        ]
    )
    if with_samsa:
        found = dependency_scenes(cased_sources) if scenes is None else _validated(scenes)
        tables["samsa_dep" if scenes is None else "samsa"] = _samsa(outputs, found, lexicon)
    if with_samsa and scenes is None:
        settings["spacy"] = f"{model.NAME}-{model.model_version(model.NAME)}"
    tables |= gathered(list(map(field.measure, chunks(outputs, lists, field.tokenise)))) | by_models
    if preset != "text":
        for predictions in outputs[1:]:
            cautions.warn_if_spaced_differently(predictions, [texts[0] for texts in lists])
    signature = result.signature(
        preset=preset,
        tokens=field.kind,
        case="lower" if preset == "text" else "mixed",
        sacrebleu=sacrebleu.__version__,
        rules=lexicon.hash,
        corpus=f"{field.kind}-lower",
        **settings,
    )
    labels = [str(one.senses[0].relation) if one.senses else "" for one in wanted]
    return result.systems_from(tables, signature, {"relation": result.grouped(labels)}, _BINARY)


def _score(
    outputs: list[list[str]],
    references: list[list[str]],
    wanted: list[relations.Wanted],
    lexicon: Lexicon,
    tokenise: Tokeniser,
    exactly: Tokeniser,
) -> dict[str, Table]:
    wholes = gathered(list(map(_bleu, chunks(outputs, references, tokenise))))
    exact = np.concatenate([c.best(c.equalities()) for c in chunks(outputs, references, exactly)])
    halves = [[relations.halves_of(text, lexicon) for text in texts] for texts in outputs]
    golds = [relations.halves_of(texts[0], lexicon) for texts in references]
    columns = [column for own in halves for column in zip(*own, strict=True)]
    crossed = np.concatenate(list(map(against_each_reference, chunks(columns, golds, tokenise))))
    crossed = crossed.reshape(len(golds), 2, len(outputs), 2)  # the gold's half, and the output's
    s_bleu = (crossed[:, 0, :, 0] + crossed[:, 1, :, 1]) / 2
    crosswise = (crossed[:, 0, :, 1] + crossed[:, 1, :, 0]) / 2
    overlaps = np.stack([wholes["bleu"], s_bleu, crosswise, exact], axis=-1).tolist()
    accuracies = np.array(
        [
            [
                relations.accuracies(own[row][1], wanted[row], relations.Overlap(*overlap), lexicon)
                for own, overlap in zip(halves, overlaps[row], strict=True)
            ]
            for row in range(len(golds))
        ],
        float,
    )
    return {
        "bleu": wholes["bleu"],
        "s_bleu": s_bleu,
        **dict(zip(relations.ACCURACIES, np.moveaxis(accuracies, -1, 0), strict=True)),
        "mr_bleu": wholes["mr_bleu"],
        "mr_exact": 100.0 * exact,
    }


def _bleu(chunk: Chunk) -> dict[str, Table]:
    scores = against_each_reference(chunk)
    return {"bleu": scores[chunk.golds], "mr_bleu": chunk.best(scores)}


def _samsa(outputs: list[list[str]], scenes: Iterable[list[Scene]], lexicon: Lexicon) -> Table:
    return np.array(
        [
            [samsa(own, split_sentences(text, lexicon)) for text in texts]
            for own, *texts in zip(scenes, *outputs, strict=True)
        ]
    )


def _validated(scenes: Scenes) -> list[list[Scene]]:
    try:
        return pydantic.TypeAdapter(list[list[Scene]]).validate_python(scenes)
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"Scenes of example {int(fault['loc'][0]) + 1}: {fault['loc'][-1]}: {fault['msg']}"
        ) from error
