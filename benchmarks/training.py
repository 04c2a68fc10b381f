"""Training examples a second, beside a plain loop that pads to a fixed length in fp32.

    python benchmarks/training.py DATASET_DIR SCRATCH_DIR [--recipe bert] [--model NAME]

All train the same weights with the same batch size. The plain loop pads to the recipe's
max_length, and its first step is not timed. Ours includes its first step and a checkpoint, and
runs twice: in the precision that it picks, and in fp32.
"""

import argparse
import json
import time
from pathlib import Path

import torch

from discosplit.dataset.folder import Dataset
from discosplit.training import checkpoint, data, hardware, train
from discosplit.training.recipe import STAGES, Recipe, load_recipe


def plain_rate(recipe: Recipe, dataset: Dataset, steps: int) -> float:
    learner = checkpoint.open_learner(recipe.model, recipe)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model, size = learner.model.to(device).train(), recipe.batch_size
    groups = data.find_groups([dataset], recipe, STAGES[recipe.task][""], "train")
    rows = data.random_rows(groups, size * (steps + 1), recipe.seed)
    optimizer = torch.optim.AdamW(model.parameters(), recipe.learning_rate)
    padding = {
        "padding": "max_length",
        "truncation": True,
        "max_length": recipe.max_length,
        "return_tensors": "pt",
    }
    for step in range(steps + 1):
        if step == 1:
            start = time.perf_counter()
        batch = rows[step * size : (step + 1) * size]
        sources, targets = (
            learner.tokenizer([row[side] for row in batch], **padding).to(device)
            for side in ("source", "target")
        )
        labels = targets.input_ids.masked_fill(targets.attention_mask == 0, -100)
        loss = model(
            input_ids=sources.input_ids, attention_mask=sources.attention_mask, labels=labels
        ).loss
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        loss.item()
    return size * steps / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--recipe", default="bert")
    parser.add_argument("--model", default="facebook/bart-base")
    parser.add_argument("--batch-size", type=int, default=8)
    parser.add_argument("--steps", type=int, default=40)
    args = parser.parse_args()
    settings = {
        "model": args.model,
        "batch_size": args.batch_size,
        "max_steps": args.steps,
        "eval_examples": 0,
    }
    plain = plain_rate(load_recipe(args.recipe, settings), Dataset.open(args.dataset), args.steps)
    print(json.dumps({"run": "plain", "examples_a_second": plain}), flush=True)
    for precision in ("auto", "fp32"):
        chosen = settings | {"precision": precision}
        record = train(args.recipe, args.dataset, args.scratch / "model", overwrite=True, **chosen)
        ours = record["results"][""]["examples"] / record["results"][""]["seconds"]
        run = str(hardware.training_precision(precision, checkpoint.open_config(args.model)))
        print(
            json.dumps({"run": run, "examples_a_second": ours, "ratio": ours / plain}), flush=True
        )


if __name__ == "__main__":
    main()
