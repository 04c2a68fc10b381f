"""Recipes: a model of the papers with its settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from discosplit.errors import InputError, unknown_name
from discosplit.rulefiles.layers import MAX_EXTENDS
from discosplit.rulefiles.reading import read_yaml
from discosplit.rulefiles.schema import Faults, Strict

SHIPPED = {path.stem: path for path in sorted((Path(__file__).parent / "recipes").glob("*.yaml"))}
# Each model that a task trains, by its folder, with the mappings that it learns.
STAGES = {
    "fusion": {"": ["fuse"]},
    "e2e": {"": ["c2s"]},
    "multitask": {"": ["c2s", "c2t", "t2s"]},
    "pipeline": {"c2t": ["c2t"], "t2s": ["t2s"]},
    "parser-pipeline": {"t2s": ["t2s"]},
}


class Recipe(Strict):
    description: str = ""
    task: Literal["fusion", "e2e", "multitask", "pipeline", "parser-pipeline"]
    architecture: Literal["pretrained", "scratch", "tagger"] = "pretrained"
    model: str
    augmented: bool = False
    type_weight: NonNegativeFloat = 0
    connective_weight: NonNegativeFloat = 0

    # For a model that is only an encoder.
    trained_encoder_layers: NonNegativeInt | None = None
    decoder_layers: PositiveInt = 6
    encoder_layers: PositiveInt = 6  # this and the next are for `scratch`
    hidden_size: PositiveInt = 512
    phrases: PositiveInt = 500  # for `tagger`

    batch_size: PositiveInt = 16  # over all processes
    max_length: PositiveInt = 128
    learning_rate: PositiveFloat = 3e-5
    warmup: NonNegativeFloat = 0.05  # a share of the steps
    adam_beta2: PositiveFloat = 0.999
    adam_epsilon: PositiveFloat = 1e-8
    label_smoothing: NonNegativeFloat = 0
    epochs: PositiveFloat = 3
    max_steps: PositiveInt | None = None  # wins over `epochs`
    eval_steps: PositiveInt = 2000  # also how often a checkpoint is saved
    eval_examples: NonNegativeInt = 2000
    patience: PositiveInt = 3
    beams: PositiveInt = 4
    precision: Literal["auto", "fp32"] = "auto"
    seed: NonNegativeInt = 0

    @property
    def has_heads(self) -> bool:
        return bool(self.type_weight or self.connective_weight)

    def prefix(self, mapping: str) -> str:
        return f"<{mapping}> " if self.task == "multitask" else ""


def load_recipe(name: str, overrides: Mapping[str, Any]) -> Recipe:
    settings, beside, parent = dict(overrides), Path(), name
    if "epochs" in settings:
        settings.setdefault("max_steps", None)
    for _ in range(MAX_EXTENDS):
        path = SHIPPED.get(parent, beside / parent)
        if not path.is_file():
            raise InputError(f"No such file, and {unknown_name('recipe', parent, SHIPPED)}")
        layer = read_yaml(path)
        beside, parent = path.parent, str(layer.pop("extends", ""))
        if "epochs" in layer:
            layer.setdefault("max_steps", None)
        settings = layer | settings
        if not parent:
            break
    else:
        raise InputError(f"{name}: `extends` loops, or is over {MAX_EXTENDS} files deep.")
    faults = Faults()
    recipe = faults.parse(Recipe, settings, f"recipe {name}")
    if recipe is None:
        raise InputError("\n".join(faults))
    tagger = recipe.architecture == "tagger"
    if (recipe.task != "fusion" and (tagger or recipe.has_heads or recipe.augmented)) or (
        tagger and recipe.has_heads
    ):
        raise InputError(
            f"recipe {name}: heads, `augmented` and `tagger` are for fusion. Taggers lack heads."
        )
    return recipe
