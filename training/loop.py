"""The one training loop."""

import json
import logging
import math
import os
from pathlib import Path
from typing import Any

import torch
import transformers
from accelerate import PartialState

from discosplit.dataset.folder import Dataset
from discosplit.dataset.trained import RECORD
from discosplit.errors import DiscosplitError
from discosplit.training import checkpoint, tree_tokens
from discosplit.training.counts import warn_of
from discosplit.training.data import Batches, by_length, find_groups, random_rows
from discosplit.training.locating import stage_source
from discosplit.training.output import LOGS, WORK
from discosplit.training.recipe import STAGES, Recipe
from discosplit.training.seq2seq import Seq2Seq
from discosplit.training.trainer import EarlyStoppingCallback, Progress, Trainer

logger = logging.getLogger(__name__)

_PHRASE_SAMPLE = 100_000


def has_accelerator() -> bool:
    return torch.cuda.is_available() or torch.backends.mps.is_available()


def train_stage(
    recipe: Recipe, stage: str, datasets: list[Dataset], output: Path, target: Path
) -> dict[str, Any]:
    transformers.set_seed(recipe.seed)
    processes = PartialState().num_processes
    size = math.ceil(recipe.batch_size / processes)
    part = math.ceil(size / recipe.accumulation)
    groups, held_out = (
        find_groups(datasets, recipe, STAGES[recipe.task][stage], split)
        for split in ("train", "validation")
    )
    validation = by_length(random_rows(held_out, recipe.eval_examples, recipe.seed), part)
    if not validation and recipe.eval_examples:
        logger.warning(
            "The data has no validation split, so the last checkpoint is kept, not the best."
        )
    batches = Batches(groups, size, recipe.seed)
    steps = recipe.max_steps or math.ceil(recipe.epochs * batches.per_epoch / processes)
    batches.length = steps * processes

    start = stage_source(recipe.model, stage)
    is_tagger = recipe.architecture == "tagger"
    sample = random_rows(groups, _PHRASE_SAMPLE, recipe.seed) if is_tagger else ()
    learner = checkpoint.open_learner(start, recipe, sample)
    work = output / WORK / (stage or "model")
    resumed = _last_whole_checkpoint(work)
    if isinstance(learner, Seq2Seq) and _takes_relation_tokens(learner, Path(start), resumed):
        tree_tokens.add_relation_tokens(learner.model, learner.tokenizer)
    os.environ["TENSORBOARD_LOGGING_DIR"] = str(output / LOGS / stage)
    stopping = [EarlyStoppingCallback(recipe.patience)] if validation else []
    arguments = _arguments(recipe, steps, work, bool(validation))
    trainer = Trainer(
        learner,
        args=arguments,
        train_dataset=batches,
        eval_dataset=validation or None,
        callbacks=[Progress(), *stopping],
    )
    trainer.remove_callback(transformers.PrinterCallback)
    logger.info(
        "%s %s on %s in %s.",
        "Resuming" if resumed else "Training",
        stage or recipe.task,
        arguments.device,
        checkpoint.precision(recipe.precision),
    )
    try:
        metrics = trainer.train(resume_from_checkpoint=resumed).metrics
    except torch.OutOfMemoryError as error:
        raise DiscosplitError(
            f"The GPU ran out of memory. Run it again with --accumulation {2 * recipe.accumulation}"
            ": it goes on from its last checkpoint, with the same batch in smaller parts."
            if part > 1
            else "The GPU ran out of memory on one example. Try --set lora_rank=16."
        ) from error
    if not trainer.state.global_step:
        raise DiscosplitError("Training ended without a single step.")

    counts = {
        name: int(trainer.accelerator.reduce(torch.as_tensor(n, device=arguments.device)))
        for name, n in sorted(trainer.seen.items())
    }
    if counts.get("unreachable") and counts["unreachable"] == counts["examples"]:
        raise DiscosplitError("No training example can be reached with the tagger's phrases.")
    if trainer.is_world_process_zero():
        checkpoint.save(learner, target)
        warn_of(counts, f"{counts['examples']} examples", recipe.max_length)
    return {
        "steps": trainer.state.global_step,
        "best_step": trainer.state.best_global_step,
        "validation_loss": trainer.state.best_metric,
        "seconds": metrics["train_runtime"],
        **counts,
    }


def _takes_relation_tokens(learner: Seq2Seq, start: Path, resumed: str | None) -> bool:
    """A model that has begun to learn trees keeps the tokens that it began with."""
    recipe = learner.recipe
    is_ours = any((folder / RECORD).is_file() for folder in (start, start.parent) if start.is_dir())
    if not recipe.has_trees or recipe.lora_rank or learner.is_composite or is_ours:
        return False
    without = learner.model.config.vocab_size
    return not resumed or checkpoint.open_config(resumed).vocab_size != without


def _arguments(recipe: Recipe, steps: int, work: Path, validated: bool) -> Any:
    interval = min(recipe.eval_steps, steps)
    arguments = transformers.TrainingArguments(
        output_dir=str(work),
        max_steps=steps,
        learning_rate=recipe.learning_rate,
        warmup_steps=int(recipe.warmup * steps),
        lr_scheduler_type="linear" if recipe.schedule == "linear" else "constant_with_warmup",
        adam_beta2=recipe.adam_beta2,
        adam_epsilon=recipe.adam_epsilon,
        seed=recipe.seed,
        use_cpu=not has_accelerator(),
        bf16=checkpoint.precision(recipe.precision) == torch.bfloat16,
        fp16=checkpoint.precision(recipe.precision) == torch.float16,
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        train_sampling_strategy="sequential",
        dataloader_pin_memory=torch.cuda.is_available(),
        remove_unused_columns=False,
        label_names=["labels"],
        prediction_loss_only=True,
        ddp_find_unused_parameters=False,
        eval_strategy="steps" if validated else "no",
        eval_steps=interval,
        save_steps=interval,
        save_total_limit=2,
        load_best_model_at_end=validated,
        restore_callback_states_from_checkpoint=True,
        logging_steps=min(50, max(steps // 20, 1)),
        report_to="tensorboard",
        disable_tqdm=True,
    )
    if arguments.n_gpu > 1:
        # The Trainer would fetch a batch for each GPU, and has no setting to take only one.
        logger.warning("Using one GPU of %d. Start with torchrun to use all.", arguments.n_gpu)
        arguments._n_gpu = 1
    return arguments


def _last_whole_checkpoint(work: Path) -> str | None:
    """A kill can leave one half written. Its state file is written last."""
    for folder in sorted(
        work.glob("checkpoint-*"), key=lambda path: -int(path.name.partition("-")[2])
    ):
        try:
            json.loads((folder / "trainer_state.json").read_text())
        except (OSError, ValueError):
            continue
        return str(folder)
    return None
