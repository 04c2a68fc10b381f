"""The one training loop."""

import json
import logging
import math
import os
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
import transformers
from accelerate import PartialState
from tqdm import tqdm

from discosplit.dataset.folder import Dataset
from discosplit.dataset.trained import RECORD, UNFINISHED
from discosplit.errors import DiscosplitError
from discosplit.io.storage import Location
from discosplit.training import checkpoint
from discosplit.training.data import Batches, by_length, find_groups, random_rows
from discosplit.training.output import LOGS, WORK
from discosplit.training.recipe import STAGES, Recipe
from discosplit.training.seq2seq import Seq2Seq

logger = logging.getLogger(__name__)

_PHRASE_SAMPLE = 100_000


class _Trainer(transformers.Trainer):
    def __init__(self, learner: checkpoint.Learner, **settings: Any) -> None:
        # Each item of our datasets is a whole batch.
        super().__init__(
            learner.model, data_collator=lambda items: learner.encode(items[0]), **settings
        )
        self.learner, self.model_accepts_loss_kwargs = learner, False
        self.seen: defaultdict[str, Any] = defaultdict(int)  # tensors, so that no GPU is waited on

    def compute_loss(
        self, model: Any, inputs: dict[str, torch.Tensor], return_outputs: bool = False, **_: Any
    ) -> Any:
        if model.training:
            self.seen["examples"] += len(inputs["input_ids"])
            for name in inputs.keys() & {"truncated", "unreachable"}:
                self.seen[name] += inputs[name].sum()
        loss = self.learner.loss(model, inputs)
        return (loss, ()) if return_outputs else loss


class _Progress(transformers.TrainerCallback):
    """On standard error: the Trainer's own prints its logs among the results."""

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        shown = state.is_world_process_zero and logger.isEnabledFor(logging.INFO)
        self.bar = tqdm(
            total=state.max_steps,
            initial=state.global_step,
            unit="step",
            mininterval=1,
            disable=not shown,
        )
        self.losses: dict[str, float] = {}

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.bar.update()
        if state.global_step == state.max_steps:
            control.should_evaluate = args.eval_strategy != "no"

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        self.losses |= {name: logs[name] for name in ("loss", "eval_loss") if name in logs}
        self.bar.set_postfix(self.losses, refresh=False)

    def on_train_end(self, *_: Any, **__: Any) -> None:
        self.bar.close()


def has_accelerator() -> bool:
    return torch.cuda.is_available() or torch.backends.mps.is_available()


def train_stage(
    recipe: Recipe, stage: str, datasets: list[Dataset], output: Path, target: Path
) -> dict[str, Any]:
    transformers.set_seed(recipe.seed)
    processes = PartialState().num_processes
    size = math.ceil(recipe.batch_size / processes)
    groups, held_out = (
        find_groups(datasets, recipe, STAGES[recipe.task][stage], split)
        for split in ("train", "validation")
    )
    validation = by_length(random_rows(held_out, recipe.eval_examples, recipe.seed), size)
    if not validation and recipe.eval_examples:
        logger.warning(
            "The data has no validation split, so the last checkpoint is kept, not the best."
        )
    batches = Batches(groups, size, recipe.seed)
    steps = recipe.max_steps or math.ceil(recipe.epochs * batches.per_epoch / processes)
    batches.length = steps * processes

    start = Path(recipe.model, stage)
    sample = (
        random_rows(groups, _PHRASE_SAMPLE, recipe.seed) if recipe.architecture == "tagger" else ()
    )
    learner = checkpoint.open_learner(
        str(start) if start.is_dir() else recipe.model, recipe, sample
    )
    if isinstance(learner, Seq2Seq) and _takes_relation_tokens(learner, stage, output):
        learner.add_relation_tokens()
    work = output / WORK / (stage or "model")
    os.environ["TENSORBOARD_LOGGING_DIR"] = str(output / LOGS / stage)
    stopping = [transformers.EarlyStoppingCallback(recipe.patience)] if validation else []
    arguments = _arguments(recipe, steps, work, bool(validation))
    trainer = _Trainer(
        learner,
        args=arguments,
        train_dataset=batches,
        eval_dataset=validation or None,
        callbacks=[_Progress(), *stopping],
    )
    trainer.remove_callback(transformers.PrinterCallback)
    resumed = _last_whole_checkpoint(work)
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
            f"The GPU ran out of memory. Try a --batch-size under {recipe.batch_size}."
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
        if counts.get("truncated"):
            logger.warning(
                "%d of %d examples were truncated to %d tokens.",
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


def _takes_relation_tokens(learner: Seq2Seq, stage: str, output: Path) -> bool:
    """A model that has begun to learn trees keeps the tokens that it began with."""
    recipe = learner.recipe
    has_trees = {"c2t", "t2s"} & {*STAGES[recipe.task][stage]}
    start = Path(recipe.model)
    is_ours = any((folder / RECORD).is_file() for folder in (start, start.parent) if start.is_dir())
    is_old_run = Location.of(output / UNFINISHED).read_json()["version"] == "1.0.0"
    return bool(has_trees) and not (is_ours or is_old_run or learner.is_composite)


def _arguments(recipe: Recipe, steps: int, work: Path, validated: bool) -> Any:
    interval = min(recipe.eval_steps, steps)
    arguments = transformers.TrainingArguments(
        output_dir=str(work),
        max_steps=steps,
        learning_rate=recipe.learning_rate,
        warmup_steps=int(recipe.warmup * steps),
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
