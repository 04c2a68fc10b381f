"""A model folder: what stands beside the weights, and opening one."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from discosplit import storage
from discosplit.errors import InputError
from discosplit.trained import RECORD, read_record
from discosplit.training.data import Row
from discosplit.training.recipe import Recipe
from discosplit.training.seq2seq import Seq2Seq
from discosplit.training.tagger import Tagger

Learner = Seq2Seq | Tagger
UNFINISHED = "unfinished.json"
WORK = "checkpoints"
LOGS = "logs"


def open_learner(source: str, recipe: Recipe, rows: Sequence[Row] = ()) -> Learner:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return (Tagger if recipe.architecture == "tagger" else Seq2Seq)(source, recipe, rows)
    except (OSError, ValueError, AttributeError) as error:
        raise InputError(
            f"{source}: cannot be loaded ({str(error).splitlines()[0]})\n"
            "--model takes the Hub name or folder of an encoder-decoder, or of a BERT-like encoder."
        ) from error


def precision() -> torch.dtype:
    """Half precision wherever the hardware has it. Emulated, it is slower than none."""
    if torch.cuda.is_available():
        return (
            torch.bfloat16
            if torch.cuda.is_bf16_supported(including_emulation=False)
            else torch.float16
        )
    capabilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    native = capabilities.get("amx_bf16") or capabilities.get("avx512_bf16")
    return torch.bfloat16 if native else torch.float32


def save(learner: Learner, folder: Path) -> None:
    """Without the local path that it was loaded from, since models get published."""
    learner.model.save_pretrained(folder)
    learner.tokenizer.save_pretrained(folder)
    for path in folder.glob("*config.json"):
        cleaned = json.loads(
            path.read_bytes(),
            object_hook=lambda found: {
                k: v for k, v in found.items() if not k.endswith(("name_or_path", "_file"))
            },
        )
        storage.write_json(str(path), cleaned)


def claim(output: Path, plan: dict[str, Any], overwrite: bool) -> None:
    """Start in an empty folder, resume the same plan, or replace a model of ours if asked to."""
    if (output / UNFINISHED).is_file() and storage.read_json(str(output / UNFINISHED)) == plan:
        return
    if output.exists() and any(output.iterdir()):
        if not ((output / RECORD).is_file() or (output / UNFINISHED).is_file()):
            raise InputError(
                f"{output} is not a discosplit model and is not empty. Choose another --output."
            )
        if not overwrite:
            raise InputError(
                f"{output} holds a model, or a run with other settings. --overwrite replaces it."
            )
    # A finished model stays in place until the new one is ready.
    for name in (WORK, LOGS):
        shutil.rmtree(output / name, ignore_errors=True)
    storage.write_json(str(output / UNFINISHED), plan)


def commit(output: Path, record: dict[str, Any]) -> None:
    """Move the finished models from the work folder into place."""
    old = read_record(output)["files"] if (output / RECORD).is_file() else []
    (output / RECORD).unlink(missing_ok=True)
    for name in old:
        (output / name).unlink(missing_ok=True)
    finished = output / WORK / "finished"
    names = [name for name in storage.list_files(str(finished)) if name != RECORD]
    checksums = {name: storage.sha256(str(finished / name)) for name in names}
    for name in names:
        storage.rename(str(finished / name), str(output / name))
    storage.write_json(str(output / RECORD), record | {"files": checksums})
    (output / UNFINISHED).unlink()
    shutil.rmtree(output / WORK)
