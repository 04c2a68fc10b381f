"""The one training loop."""

import json
import logging
import math
import os
from contextlib import closing
from pathlib import Path
from typing import Any

import torch
import transformers
from accelerate import PartialState

from discosplit.dataset.folder import Dataset
from discosplit.dataset.trained import RECORD
from discosplit.errors import DiscosplitError
from discosplit.training import checkpoint, hardware, tree_tokens
from discosplit.training.data import Batches, by_length, find_groups, random_rows
from discosplit.training.locating import stage_source
from discosplit.training.output import LOGS, WORK
from discosplit.training.recipe import STAGES, Recipe
from discosplit.training.seq2seq import Seq2Seq
from discosplit.training.trainer import EarlyStopping, Progress, Trainer

logger = logging.getLogger(__name__)

_PHRASE_SAMPLE = 100_000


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
    if isinstance(learner, Seq2Seq) and _takes_relation_tokens(learner, Path(start)):
        tree_tokens.add_relation_tokens(learner.model, learner.tokenizer)
    precision = hardware.training_precision(recipe.precision, checkpoint.open_config(start))
    if precision == torch.bfloat16:
        learner.model.config.trained_in_bf16 = True  # saved with it, so that it never runs in fp16
    os.environ["TENSORBOARD_LOGGING_DIR"] = str(output / LOGS / stage)
    progress = Progress()
    stopping = [EarlyStopping(recipe.patience)] if validation else []
    arguments = _arguments(recipe, steps, work, bool(validation), precision)
    smaller = (
        "a smaller --model" if recipe.lora_rank else "--set lora_rank=16, or a smaller --model"
    )
    with hardware.on_out_of_memory(f"The model's weights do not fit. Try {smaller}."):
        trainer = Trainer(
            learner,
            args=arguments,
            train_dataset=batches,
            eval_dataset=validation or None,
            callbacks=[progress, *stopping],
        )
    trainer.remove_callback(transformers.PrinterCallback)
    verb = "Resuming" if resumed else "Training"
    logger.info("%s %s on %s in %s.", verb, stage or recipe.task, arguments.device, precision)
    with (
        closing(progress),
        hardware.on_out_of_memory(
            f"Run it again with --accumulation {2 * recipe.accumulation}: it goes on from its last "
            "checkpoint, with the same batch in smaller parts."
            if part > 1
            else f"One example at a time is too much. Try {smaller}."
        ),
    ):
        metrics = trainer.train(resume_from_checkpoint=resumed).metrics
    if not trainer.state.global_step:
        raise DiscosplitError("Training ended without a single step.")
    # No loss has seen the last update.
    largest = torch.stack([w.abs().max() for w in learner.model.parameters() if w.requires_grad])
    trainer.require_finite(largest.max().item(), "largest weight", trainer.state.global_step)

    counts = {
        name: int(trainer.accelerator.reduce(torch.as_tensor(n, device=arguments.device)))
        for name, n in sorted(trainer.seen.items())
    }
    # After a resume, the counts are of the last few batches only.
    if not resumed and counts["truncated"] == counts["examples"]:
        raise DiscosplitError(
            f"Every example has over {recipe.max_length} tokens. Run it again with --overwrite "
            f"and --set max_length={2 * recipe.max_length}."
        )
    if not resumed and counts.get("unreachable") == counts["examples"]:
        raise DiscosplitError("No training example can be reached with the tagger's phrases.")
    if trainer.is_world_process_zero():
        checkpoint.save(learner, target)
        if counts.get("truncated"):
            logger.warning(
                "%d of %d examples were skipped, since they have over max_length=%d tokens.",
                counts["truncated"],
                counts["examples"],
                recipe.max_length,
            )
    return {
        "steps": trainer.state.global_step,
        "best_step": trainer.state.best_global_step,
        "validation_loss": trainer.state.best_metric,
        "seconds": metrics["train_runtime"],
        **counts,
    }


def _takes_relation_tokens(learner: Seq2Seq, start: Path) -> bool:
    """A model that has begun to learn trees keeps the tokens that it began with."""
    recipe = learner.recipe
    is_ours = any((folder / RECORD).is_file() for folder in (start, start.parent) if start.is_dir())
    return recipe.has_trees and not (recipe.lora_rank or learner.is_composite or is_ours)


def _arguments(
    recipe: Recipe, steps: int, work: Path, validated: bool, precision: torch.dtype
) -> Any:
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
        use_cpu=not hardware.has_accelerator(),
        bf16=precision == torch.bfloat16,
        fp16=precision == torch.float16,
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
        logging_nan_inf_filter=False,  # it would hide them from the validation loss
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
