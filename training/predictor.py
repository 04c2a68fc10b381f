"""Using a trained model."""

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from pydantic import ValidationError
from scipy.special import logsumexp, softmax
from scipy.stats import entropy
from tqdm import tqdm

from discosplit.dataset.trained import read_record
from discosplit.errors import InputError
from discosplit.splitting.loading import load_lexicon
from discosplit.splitting.parser import analyse
from discosplit.training import checkpoint, surface
from discosplit.training.data import Row
from discosplit.training.recipe import STAGES, Recipe
from discosplit.training.seq2seq import Seq2Seq

logger = logging.getLogger(__name__)

T = TypeVar("T")


def _require_text(*sentences: str) -> None:
    if not all(map(str.strip, sentences)):
        raise InputError("A sentence is empty.")


class Model:
    """A folder that `train` wrote, loaded on the best device there is."""

    def __init__(
        self, folder: str | os.PathLike[str], *, beams: int | None = None, batch_size: int = 32
    ) -> None:
        try:
            self._recipe = Recipe.model_validate(read_record(Path(folder))["recipe"])
        except ValidationError as error:
            raise InputError(f"{folder}: this model's recipe needs a newer discosplit.") from error
        self._beams, self._batch_size = beams or self._recipe.beams, batch_size
        self._device = (
            torch.accelerator.current_accelerator()
            if torch.accelerator.is_available()
            else torch.device("cpu")
        )
        self._learners: dict[str, checkpoint.Learner] = {}
        for stage, mappings in STAGES[self._recipe.task].items():
            learner = checkpoint.open_learner(str(Path(folder, stage)), self._recipe)
            learner.model.to(self._device).eval()
            self._learners |= dict.fromkeys(mappings, learner)

    @property
    def task(self) -> str:
        """`fusion` or `split`."""
        return "fusion" if "fuse" in self._learners else "split"

    def fuse(self, first: str, second: str) -> str:
        """Fuse two sentences of ordinary text."""
        _require_text(first, second)
        source = f"{first.strip()} {second.strip()}"
        return surface.restored(self._generate("fuse", [surface.as_discofuse(source)])[0], source)

    def split(self, sentence: str, *, through_tree: bool = False) -> str:
        """Split one sentence of ordinary text."""
        if self.task != "split":
            raise InputError("This model fuses sentences. It cannot split one.")
        _require_text(sentence)
        return self.predict([sentence], through_tree=through_tree)[0]

    def predict(self, sources: Sequence[str], *, through_tree: bool = False) -> list[str]:
        """Outputs in order, for sources as the dataset holds them.

        `through_tree` makes a multitask model go by way of the tree, as a pipeline always does.
        """
        if self.task == "fusion":
            outputs, learner = self._generate("fuse", sources), self._learners["fuse"]
            keeps_text = isinstance(learner, Seq2Seq) and not learner.is_composite
            return outputs if keeps_text else list(map(surface.restored, outputs, sources))
        if "c2s" in self._learners and not through_tree:
            return self._generate("c2s", sources)
        trees = self.trees(sources)
        splits = iter(self._generate("t2s", list(filter(None, trees))))
        if not all(trees):
            logger.warning("%d sentence(s) gave no tree, and are left unsplit.", trees.count(""))
        return [
            next(splits) if tree else source for source, tree in zip(sources, trees, strict=True)
        ]

    def trees(self, sentences: Sequence[str]) -> list[str]:
        """A pipeline's first stage. The parser gives an empty string where it finds no tree."""
        if self._recipe.task != "parser-pipeline":
            return self._generate("c2t", sentences)
        return [
            "" if isinstance(found, str) else str(found.tree)
            for found in analyse(sentences, load_lexicon())
        ]

    def reference_probabilities(
        self, sources: Sequence[str], references: Sequence[Sequence[str]]
    ) -> list[dict[str, float]]:
        """For each example, the probability mass on its references and the entropy among them."""
        learner = self._learners.get("fuse")
        if not isinstance(learner, Seq2Seq):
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
            {"mass": float(np.exp(logsumexp(own))), "entropy": float(entropy(softmax(own)))}
            for own in np.split(logs, np.cumsum(list(map(len, references)))[:-1])
        ]

    def _generate(self, mapping: str, sources: Sequence[str]) -> list[str]:
        if mapping not in self._learners:
            wanted = "fuse sentences" if mapping == "fuse" else "make trees"
            raise InputError(f"This model's task is {self._recipe.task}. It cannot {wanted}.")
        learner = self._learners[mapping]
        rows = [{"source": self._recipe.prefix(mapping) + source} for source in sources]
        outputs = self._in_batches(
            learner, rows, lambda texts, batch: learner.generate(texts, batch, self._beams)
        )
        return [" ".join(output.split()) for output in outputs]  # one line a row

    @torch.inference_mode()
    def _in_batches(
        self,
        learner: checkpoint.Learner,
        rows: list[Row],
        apply: Callable[[list[str], Any], list[T]],
    ) -> list[T]:
        order = sorted(range(len(rows)), key=lambda index: -len(rows[index]["source"]))
        results: dict[int, T] = {}
        truncated = 0
        half = torch.cuda.is_available() and self._recipe.precision != "fp32"
        for at in tqdm(
            range(0, len(order), self._batch_size),
            unit="batch",
            delay=2,
            disable=not logger.isEnabledFor(logging.INFO),
        ):
            chosen = order[at : at + self._batch_size]
            batch = {
                name: value.to(self._device)
                for name, value in learner.encode([rows[i] for i in chosen]).items()
            }
            truncated += int(batch["truncated"].sum())
            with torch.autocast(
                "cuda" if half else "cpu", checkpoint.precision() if half else None, enabled=half
            ):
                results.update(
                    zip(chosen, apply([rows[i]["source"] for i in chosen], batch), strict=True)
                )
        if truncated:
            logger.warning(
                "%d of %d inputs were truncated to %d tokens.",
                truncated,
                len(rows),
                self._recipe.max_length,
            )
        return [results[index] for index in range(len(rows))]
