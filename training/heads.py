"""The fusion paper's two auxiliary heads. They are saved in the model's own file."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import safe_open

from discosplit.fusion.example import DISCOURSE_TYPES
from discosplit.fusion.labels import nearest_label
from discosplit.training.data import Row
from discosplit.training.losses import IGNORED, mean_loss
from discosplit.training.recipe import Recipe

HEADS = "discourse_heads"


def head_labels(rows: Sequence[Row], recipe: Recipe) -> dict[str, torch.Tensor]:
    """A connective outside the classes gives no loss."""
    numbers = {label: number for number, label in enumerate(recipe.connective_classes)}
    nearest = [nearest_label(row["connective"], numbers) for row in rows]
    return {
        "types": torch.tensor([DISCOURSE_TYPES.index(row["discourse_type"]) for row in rows]),
        "connectives": torch.tensor([IGNORED if n is None else numbers[n] for n in nearest]),
    }


def head_loss(
    logits: tuple[torch.Tensor, torch.Tensor], batch: dict[str, torch.Tensor], recipe: Recipe
) -> torch.Tensor:
    types = mean_loss(logits[0], batch["types"])
    connectives = mean_loss(logits[1], batch["connectives"])
    return recipe.type_weight * types + recipe.connective_weight * connectives


class Heads(torch.nn.Module):
    def __init__(self, size: int, recipe: Recipe) -> None:
        super().__init__()
        self.pooler = torch.nn.Linear(size, size)
        self.types = torch.nn.Linear(size, len(DISCOURSE_TYPES))
        self.connectives = torch.nn.Linear(size, len(recipe.connective_classes))

    def forward(self, states: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        pooled = torch.tanh(self.pooler(states[:, 0].float()))
        return self.types(pooled), self.connectives(pooled)

    def restore(self, weights: Path) -> None:
        if not weights.is_file():
            return
        with safe_open(weights, "pt") as file:
            names = [name for name in list(file.keys()) if name.startswith(HEADS)]
            saved = {name.partition(".")[2]: file.get_tensor(name) for name in names}
        self.load_state_dict(saved, strict=bool(names))
