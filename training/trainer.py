"""transformers' Trainer, taught our batches, losses and way of stopping."""

import logging
import math
from collections import defaultdict
from contextlib import nullcontext
from typing import Any

import torch
import transformers

from discosplit.errors import DiscosplitError
from discosplit.training.bars import bar
from discosplit.training.checkpoint import Learner
from discosplit.training.data import Row
from discosplit.training.losses import IGNORED, labelled_rows

logger = logging.getLogger(__name__)

Batch = dict[str, torch.Tensor]


class Trainer(transformers.Trainer):
    def __init__(self, learner: Learner, **settings: Any) -> None:
        super().__init__(learner.model, data_collator=self._collate, **settings)
        self.learner, self.model_accepts_loss_kwargs = learner, False
        self.seen: defaultdict[str, Any] = defaultdict(int)  # tensors, so that no GPU is waited on

    def _collate(self, items: list[list[Row]]) -> Batch:
        """Each item of our datasets is a whole batch."""
        batch = self.learner.encode(items[0])
        batch["labels"][batch["truncated"]] = IGNORED  # it would teach the model to drop text
        return batch

    def training_step(self, model: Any, inputs: Batch, *_: Any) -> torch.Tensor:
        """Accumulates inside a step, so a resumed run may change its parts and keep its place."""
        rows = len(inputs["labels"])
        self.seen["examples"] += rows
        for name in inputs.keys() & {"truncated", "unreachable"}:
            self.seen[name] += inputs[name].sum()
        parts = torch.arange(rows).tensor_split(min(self.learner.recipe.accumulation, rows))
        losses = []
        for part in parts:
            batch = {name: values[part] for name, values in inputs.items()}
            share = labelled_rows(batch["labels"]) / labelled_rows(inputs["labels"]).clamp(min=1)
            with nullcontext() if part is parts[-1] else self.accelerator.no_sync(model):
                losses.append(super().training_step(model, batch | {"share": share}))
        loss = torch.stack(losses).sum()
        total = self.accelerator.reduce(loss)  # so that all processes stop together
        self.require_finite(total.item(), "training loss", self.state.global_step + 1)
        return loss

    def evaluate(self, *arguments: Any, **settings: Any) -> dict[str, float]:
        metrics = super().evaluate(*arguments, **settings)
        self.require_finite(metrics["eval_loss"], "validation loss", self.state.global_step)
        return metrics

    def require_finite(self, value: float, what: str, step: int) -> None:
        if not math.isfinite(value):
            remedy = "--set precision=fp32, or " * self.args.fp16
            raise DiscosplitError(
                f"The {what} is {value} at step {step}, so no model was saved.\n"
                f"Run it again with --overwrite and {remedy}a --learning-rate under "
                f"{self.args.learning_rate:g}."
            )

    def compute_loss(
        self, model: Any, inputs: Batch, return_outputs: bool = False, **_: Any
    ) -> Any:
        loss = self.learner.loss(model, inputs) * inputs.get("share", 1)
        return (loss, ()) if return_outputs else loss


class EarlyStopping(transformers.EarlyStoppingCallback):
    """It waits for the warm-up."""

    def on_evaluate(self, args: Any, state: Any, control: Any, metrics: Any, **_: Any) -> None:
        if state.global_step > args.warmup_steps:
            super().on_evaluate(args, state, control, metrics)


class Progress(transformers.TrainerCallback):
    """On standard error: the Trainer's own prints its logs among the results."""

    bar: Any = None

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        shown = state.is_world_process_zero and logger.isEnabledFor(logging.INFO)
        self.bar = bar(
            total=state.max_steps,
            initial=state.global_step,
            unit="step",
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

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
