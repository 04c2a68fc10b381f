"""Using a trained model."""

import copy
import logging
import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
import torch
from pydantic import ValidationError
from scipy.special import logsumexp, softmax
from scipy.stats import entropy

from discosplit.builders.trees import analyse
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.errors import InputError
from discosplit.training import checkpoint, hardware, surface
from discosplit.training.bars import bar
from discosplit.training.causal import is_causal
from discosplit.training.data import Row
from discosplit.training.locating import locate_finished
from discosplit.training.recipe import STAGES, Recipe, checked_recipe
from discosplit.training.seq2seq import Seq2Seq
from discosplit.training.tagger import Tagger

logger = logging.getLogger(__name__)

T = TypeVar("T")


def _require_text(*sentences: str) -> None:
    if not all(map(str.strip, sentences)):
        raise InputError("A sentence is empty.")


def _mass_and_entropy(logs: list[float]) -> dict[str, float]:
    if not logs:
        return {"mass": 0.0, "entropy": 0.0}
    return {"mass": float(np.exp(logsumexp(logs))), "entropy": float(entropy(softmax(logs)))}


def _own_recipe(record: dict[str, Any], model: str) -> Recipe:
    try:
        return Recipe.model_validate(record["recipe"])
    except ValidationError as error:
        raise InputError(f"{model}: this model's recipe needs a newer discosplit.") from error


def _prompted_learners(source: str, prompt: str | None) -> dict[str, checkpoint.Learner]:
    """One model, with a prompt for each task."""
    settings = {"model": source, "prompt": prompt, "beams": 1, "max_length": 256}
    split, fusion = (
        checked_recipe(settings | {"task": task}, "--prompt").with_prompt()
        for task in ("e2e", "fusion")
    )
    config = checkpoint.open_config(source)
    if not (config.is_encoder_decoder or is_causal(config)):
        raise InputError(f"{source} is only an encoder, and writes no text until it is trained.")
    logger.info("discosplit did not train %s, so it is prompted.", source)
    splitter = checkpoint.open_learner(source, split, prompted=True)
    fuser = copy.copy(splitter)
    fuser.recipe = fusion
    return {"c2s": splitter, "fuse": fuser}


class Model:
    """A model's folder or Hub id, loaded on the best device there is.

    A model that `train` did not write is given `prompt`. It can both fuse and split, so `task`
    says which of them `predict` does.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        *,
        beams: int | None = None,
        batch_size: int = 32,
        prompt: str | None = None,
        task: Literal["fusion", "split"] = "split",
    ) -> None:
        source, record = locate_finished(os.fspath(folder))
        if record is None:
            self._learners = _prompted_learners(source, prompt)
            self._recipe = self._learners["fuse" if task == "fusion" else "c2s"].recipe
        elif prompt:
            raise InputError(f"{folder} was trained with its own prompt, and takes no other.")
        else:
            self._recipe, self._learners = _own_recipe(record, os.fspath(folder)), {}
            for stage, mappings in STAGES[self._recipe.task].items():
                learner = checkpoint.open_learner(str(Path(source, stage)), self._recipe)
                self._learners |= dict.fromkeys(mappings, learner)
        datasets = record["data"].get("", []) if record else []
        self._knows_only_tokenised = bool(datasets) and all(
            dataset.get("spelling", "tokenised") == "tokenised" for dataset in datasets
        )
        self._beams, self._batch_size = beams or self._recipe.beams, batch_size
        accelerator = torch.accelerator.current_accelerator()
        is_usable = torch.accelerator.is_available()
        self._device = accelerator if accelerator and is_usable else torch.device("cpu")
        with hardware.on_out_of_memory(
            "The model's weights do not fit. Try a smaller --model, or run it on the CPU with "
            'CUDA_VISIBLE_DEVICES="".'
        ):
            for learner in self._learners.values():
                learner.model.to(self._device).eval()

    @property
    def task(self) -> str:
        """`fusion` or `split`."""
        return "fusion" if self._recipe.task == "fusion" else "split"

    def fuse(self, first: str, second: str) -> str:
        """Fuse two sentences of ordinary text."""
        _require_text(first, second)
        source = f"{first.strip()} {second.strip()}"
        if not self._knows_only_tokenised:
            return self._fused([source])[0]
        (fused,) = self._generate("fuse", [surface.as_discofuse(source)])
        return surface.restored(fused, source) or source

    def split(self, sentence: str, *, through_tree: bool = False) -> str:
        """Split one sentence of ordinary text."""
        if not self._learners.keys() & {"c2s", "t2s"}:
            raise InputError("This model fuses sentences. It cannot split one.")
        _require_text(sentence)
        return self._split([sentence], through_tree)[0]

    def predict(self, sources: Sequence[str], *, through_tree: bool = False) -> list[str]:
        """Outputs in order, for sources as the dataset holds them.

        A source that is too long for the model, or whose output is incomplete, stays as it is.
        `through_tree` makes a multitask model go by way of the tree, as a pipeline always does.
        """
        return self._fused(sources) if self.task == "fusion" else self._split(sources, through_tree)

    def _fused(self, sources: Sequence[str]) -> list[str]:
        outputs, learner = self._generate("fuse", sources), self._learners["fuse"]
        is_bert = isinstance(learner, Tagger) or (
            isinstance(learner, Seq2Seq) and learner.is_composite
        )
        if is_bert:
            outputs = list(map(surface.restored, outputs, sources))
        return [output or source for output, source in zip(outputs, sources, strict=True)]

    def _split(self, sources: Sequence[str], through_tree: bool) -> list[str]:
        if "c2s" in self._learners and not through_tree:
            outputs = self._generate("c2s", sources)
        else:
            trees = self.trees(sources)
            splits = iter(self._generate("t2s", list(filter(None, trees))))
            outputs = [tree and next(splits) for tree in trees]
        return [output or source for output, source in zip(outputs, sources, strict=True)]

    def trees(self, sentences: Sequence[str]) -> list[str]:
        """A pipeline's first stage. It gives an empty string where it finds no tree."""
        if self._recipe.task != "parser-pipeline":
            return self._generate("c2t", sentences)
        analyses = analyse(sentences, load_lexicon())
        trees = ["" if isinstance(found, str) else str(found.tree) for found in analyses]
        if not all(trees):
            logger.warning("%d sentence(s) gave no tree, and are left unsplit.", trees.count(""))
        return trees

    def reference_probabilities(
        self, sources: Sequence[str], references: Sequence[Sequence[str]]
    ) -> list[dict[str, float]]:
        """For each example, the probability mass on its references and the entropy among them."""
        learner = self._learners.get("fuse")
        if learner is None or isinstance(learner, Tagger):
            raise InputError(
                "Only a fusion model that generates text gives reference probabilities."
            )
        rows = [
            {"source": s, "target": text}
            for s, texts in zip(sources, references, strict=True)
            for text in texts
        ]
        logs = self._in_batches(learner, rows, lambda _, batch: learner.log_probabilities(batch))
        return [
            _mass_and_entropy([log for log in own if log is not None])
            for own in np.split(np.array(logs), np.cumsum(list(map(len, references)))[:-1])
        ]

    def _generate(self, mapping: str, sources: Sequence[str]) -> list[str]:
        """An output is empty where it would have lost some of the text."""
        if mapping not in self._learners:
            wanted = "fuse sentences" if mapping == "fuse" else "make trees"
            raise InputError(f"This model's task is {self._recipe.task}. It cannot {wanted}.")
        learner = self._learners[mapping]
        rows = [{"source": self._recipe.prefix(mapping) + source} for source in sources]
        outputs = self._in_batches(
            learner, rows, lambda texts, batch: learner.generate(texts, batch, self._beams)
        )
        lines = [" ".join((output or "").split()) for output in outputs]  # one line a row
        if not all(lines):
            logger.warning(
                "%d of %d inputs are left as they are: they have over %d tokens, or the model's "
                "output was incomplete.",
                lines.count(""),
                len(lines),
                self._recipe.max_length,
            )
        return lines

    @torch.inference_mode()
    def _in_batches(
        self,
        learner: checkpoint.Learner,
        rows: list[Row],
        apply: Callable[[list[str], Any], list[T]],
    ) -> list[T | None]:
        """None for a row that the model could read only in part."""
        order = sorted(range(len(rows)), key=lambda index: -len(rows[index]["source"]))
        results: dict[int, T] = {}
        precision = hardware.gpu_precision(self._recipe.precision, learner.model.config)
        for at in bar(
            range(0, len(order), self._batch_size),
            unit="batch",
            delay=2,
            disable=len(order) <= self._batch_size or not logger.isEnabledFor(logging.INFO),
        ):
            chosen = order[at : at + self._batch_size]
            batch = learner.encode([rows[i] for i in chosen])
            with (
                hardware.on_out_of_memory(
                    f"Try a --batch-size under {self._batch_size}, or fewer --beams."
                ),
                torch.autocast(self._device.type, precision)
                if precision != torch.float32
                else nullcontext(),
            ):
                moved = {name: value.to(self._device) for name, value in batch.items()}
                outputs = apply([rows[i]["source"] for i in chosen], moved)
            for index, output, is_cut in zip(chosen, outputs, batch["truncated"], strict=True):
                if not is_cut:
                    results[index] = output
        return list(map(results.get, range(len(rows))))
