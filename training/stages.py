"""Training a recipe: each of its stages in turn, into one model folder."""

import gc
import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from accelerate import PartialState

from discosplit.dataset import trained
from discosplit.dataset.folder import Dataset
from discosplit.dataset.manifest import Origin
from discosplit.errors import InputError
from discosplit.fusion.labels import connective_labels
from discosplit.io.storage import Location
from discosplit.present.model_card import write_model_card
from discosplit.present.summary import spelling
from discosplit.training.causal import is_causal
from discosplit.training.checkpoint import open_config
from discosplit.training.data import find_groups
from discosplit.training.hardware import has_accelerator
from discosplit.training.locating import Located, locate, stage_source
from discosplit.training.loop import train_stage
from discosplit.training.output import FINISHED, WORK, claimed, commit_model
from discosplit.training.recipe import STAGES, Recipe, load_recipe
from discosplit.version import VERSION

Folder = str | os.PathLike[str]


def train(
    recipe: Folder,
    data: Folder | Sequence[Folder],
    output: Folder,
    *,
    stage_data: Mapping[str, Sequence[Folder]] | None = None,
    stage_checkpoints: Mapping[str, Folder] | None = None,
    overwrite: bool = False,
    license: str | None = None,
    **settings: Any,
) -> dict[str, Any]:
    """Train a recipe, whose settings the keywords override, and return the model's record.

    A pipeline's stages, `c2t` and `t2s`, can each take their own data or a finished checkpoint.
    """
    chosen, output = load_recipe(os.fspath(recipe), settings), Path(output)
    stages, stage_data, stage_checkpoints = (
        STAGES[chosen.task],
        stage_data or {},
        stage_checkpoints or {},
    )
    if unknown := (stage_data.keys() | stage_checkpoints.keys()) - stages.keys():
        raise InputError(f"The recipe {recipe} has no stage {unknown.pop()}.")
    if Path(chosen.model).resolve().is_relative_to((output / WORK).resolve()):
        raise InputError(f"{chosen.model} would be deleted by this run. Choose another --output.")
    shared = [data] if isinstance(data, str | os.PathLike) else data
    given = {name: _finished_stage(Path(path), name) for name, path in stage_checkpoints.items()}
    datasets = {
        name: list(map(Dataset.open, stage_data.get(name, shared)))
        for name in stages
        if name not in given
    }
    for name, found in datasets.items():
        if not find_groups(found, chosen, stages[name], "train"):
            raise InputError("Give --data a dataset folder to train on.")
    start = locate(chosen.model)
    base = _base_model(chosen, start)
    # Records get published, so a starting checkpoint is named without its path.
    model = Path(chosen.model).resolve().name if Path(chosen.model).is_dir() else chosen.model
    chosen = _settled(chosen, start, next(iter(datasets), None))
    described = {name: list(map(_described, found)) for name, found in datasets.items()}
    plan = {
        "format_version": trained.FORMAT_VERSION,
        "version": VERSION,
        "base_model": base,
        "license": license,
        "recipe": chosen.model_dump() | {"model": model},
        "data": described | {name: record["data"][name] for name, (_, record) in given.items()},
    }
    state = PartialState(cpu=not has_accelerator())
    with claimed(output, plan, overwrite) if state.is_main_process else nullcontext():
        state.wait_for_everyone()
        results = {name: record["results"][name] for name, (_, record) in given.items()}
        for name, found in datasets.items():
            results[name] = _train_once(chosen, name, found, output, state)
        state.wait_for_everyone()
        if state.is_main_process:
            folders = {name: folder for name, (folder, _) in given.items()}
            commit_model(output, plan | {"results": results}, folders)
            write_model_card(output, trained.read_record(output))
    state.wait_for_everyone()
    return trained.read_record(output)


def _base_model(recipe: Recipe, start: Located) -> str | None:
    if recipe.architecture == "scratch":
        return None
    is_adapter = start.record and trained.is_adapter(start.record)
    if not (Path(recipe.model).is_dir() or is_adapter):
        return recipe.model
    return start.record.get("base_model") if start.record else None


def _settled(recipe: Recipe, start: Located, stage: str | None) -> Recipe:
    """With what its record must hold, so that a later change of default leaves the model alone."""
    earlier = Recipe.model_validate(start.record["recipe"]) if start.record else None
    # An adapter names its base, and others lack this machine's copy of a model from the Hub.
    is_base = recipe.lora_rank and Path(start.source, "config.json").is_file()
    settled: dict[str, Any] = {} if is_base and not recipe.has_heads else {"model": start.source}
    if recipe.has_heads and not recipe.connective_labels:
        labels = earlier.connective_classes if earlier and earlier.has_heads else None
        settled["connective_labels"] = list(labels or connective_labels())
    if earlier and earlier.task == recipe.task:
        settled["prompt"] = recipe.prompt or earlier.prompt
    recipe = recipe.model_copy(update=settled)
    if stage is not None and is_causal(open_config(stage_source(start.source, stage))):
        return recipe.with_prompt()
    return recipe


def _train_once(
    recipe: Recipe, stage: str, datasets: list[Dataset], output: Path, state: PartialState
) -> dict[str, Any]:
    """A stage that an interrupted run finished is not trained again."""
    path = Location.of(output / WORK / f"{stage or 'model'}.json")
    if not path.is_file():
        result = train_stage(recipe, stage, datasets, output, output / FINISHED / stage)
        gc.collect()  # the Trainer refers to itself, and would hold its GPU memory
        if state.is_main_process:
            path.write_json(result)
        state.wait_for_everyone()
    return path.read_json()


def _described(dataset: Dataset) -> dict[str, Any]:
    return {
        "fingerprint": dataset.fingerprint,
        "pipeline": dataset.manifest.pipeline,
        "source": dataset.manifest.source,
        "licenses": Origin.of(dataset.manifest, "", dataset.fingerprint).licenses,
        "spelling": spelling(dataset),
    }


def _finished_stage(path: Path, stage: str) -> tuple[Path, dict[str, Any]]:
    """`path` is a trained pipeline, or that stage's folder inside one."""
    root = path.parent if path.name == stage and not (path / trained.RECORD).is_file() else path
    record = trained.read_record(root)
    if stage not in record["results"]:
        raise InputError(f"{path}: this model has no {stage} stage.")
    return root / stage, record
