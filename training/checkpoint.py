"""Opening and saving a model's weights."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers

from discosplit.dataset.folder import CARD
from discosplit.dataset.trained import ADAPTER
from discosplit.errors import InputError
from discosplit.io.storage import Location
from discosplit.training import pretrained
from discosplit.training.causal import Causal, is_causal
from discosplit.training.data import Row
from discosplit.training.hardware import gpu_precision
from discosplit.training.recipe import Recipe
from discosplit.training.seq2seq import Seq2Seq
from discosplit.training.tagger import Tagger

Learner = Seq2Seq | Tagger | Causal


@contextmanager
def _loading(source: str) -> Iterator[None]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, AttributeError) as error:
        missing = "" if Path(source).exists() else "no such folder, and from the Hub it "
        raise InputError(
            f"{source}: {missing}cannot be loaded ({str(error).splitlines()[0]})\n"
            "Check the spelling. --model takes the Hub id or folder of an encoder-decoder, "
            "a decoder-only model or a BERT-like encoder."
        ) from error


def open_config(source: str) -> Any:
    with _loading(source):
        return pretrained.config_of(source)


def open_learner(
    source: str, recipe: Recipe, rows: Sequence[Row] = (), *, prompted: bool = False
) -> Learner:
    """Weights that never train are in half precision on a GPU. Small updates need fp32."""
    with _loading(source):
        config = pretrained.config_of(source)
        if recipe.architecture == "tagger" and not is_causal(config):
            return Tagger(source, recipe, rows)
        is_frozen = prompted or recipe.lora_rank
        dtype = gpu_precision(recipe.precision, config) if is_frozen else torch.float32
        return (Causal if is_causal(config) else Seq2Seq)(source, recipe, dtype)


def save(learner: Learner, folder: Path) -> None:
    """Without the local path that it was loaded from, since models get published."""
    learner.model.save_pretrained(folder)
    (folder / CARD).unlink(missing_ok=True)  # peft's empty form
    learner.tokenizer.save_pretrained(folder)
    for path in set(folder.glob("*config.json")) - {folder / ADAPTER}:
        cleaned = json.loads(
            path.read_bytes(),
            object_hook=lambda found: {
                k: v for k, v in found.items() if not k.endswith(("name_or_path", "_file"))
            },
        )
        Location.of(path).write_json(cleaned)
