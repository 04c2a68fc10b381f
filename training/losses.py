"""Losses over labels in which some positions do not count."""

import torch
from torch.nn.functional import cross_entropy

IGNORED = -100


def labelled_rows(labels: torch.Tensor) -> torch.Tensor:
    return (labels != IGNORED).view(len(labels), -1).any(1).sum()


def mean_loss(logits: torch.Tensor, labels: torch.Tensor, smoothing: float = 0) -> torch.Tensor:
    """The mean over examples of each one's mean over tokens, as the fusion paper defines it."""
    losses = cross_entropy(
        logits.flatten(0, -2).float(), labels.flatten(), reduction="none", label_smoothing=smoothing
    )
    counts = (labels != IGNORED).view(len(labels), -1).sum(1)
    means = losses.view(len(labels), -1).sum(1) / counts.clamp(min=1)
    return means.sum() / labelled_rows(labels).clamp(min=1)


def log_probabilities(logits: torch.Tensor, labels: torch.Tensor) -> list[float]:
    losses = cross_entropy(logits.float().transpose(1, 2), labels, reduction="none")
    return (-losses.sum(1)).tolist()
