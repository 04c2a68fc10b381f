"""Recipes: a model of the papers with its settings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, field_validator

from discosplit.errors import InputError, unknown_name
from discosplit.fusion.labels import connective_labels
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
_TEXT = "{text}"
# A tree's tags say what is wanted, so the other tasks have none.
_PROMPTS = {
    "fusion": f"Fuse these two sentences. Keep their meaning and wording.\n\n{_TEXT}",
    "e2e": f"Split this sentence into two sentences. Keep its meaning and wording.\n\n{_TEXT}",
}


class Recipe(Strict):
    description: str = ""
    task: Literal["fusion", "e2e", "multitask", "pipeline", "parser-pipeline"]
    architecture: Literal["pretrained", "scratch", "tagger"] = "pretrained"
    model: str
    augmented: bool = False
    type_weight: NonNegativeFloat = 0
    connective_weight: NonNegativeFloat = 0
    connective_labels: list[str] | None = None  # the head's classes, which `train` fills in
    lora_rank: PositiveInt | None = None
    prompt: str | None = None

    # For a model that is only an encoder.
    trained_encoder_layers: NonNegativeInt | None = None
    decoder_layers: PositiveInt = 6
    encoder_layers: PositiveInt = 6  # this and the next are for `scratch`
    hidden_size: PositiveInt = 512
    phrases: PositiveInt = 500  # for `tagger`

    batch_size: PositiveInt = 16  # over all processes
    accumulation: PositiveInt = 1  # the parts in which a batch is run
    max_length: PositiveInt = 128
    learning_rate: PositiveFloat = 3e-5
    warmup: NonNegativeFloat = 0.05  # a share of the steps
    schedule: Literal["linear", "constant"] = "linear"  # after the warm-up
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

    @field_validator("prompt")
    @classmethod
    def _has_a_place_for_the_text(cls, prompt: str | None) -> str | None:
        if prompt is not None and _TEXT not in prompt:
            raise ValueError(f"a prompt must have {_TEXT} where the input goes")
        return prompt

    @property
    def has_trees(self) -> bool:
        return self.task not in ("fusion", "e2e")

    @property
    def has_heads(self) -> bool:
        return bool(self.type_weight or self.connective_weight)

    @property
    def connective_classes(self) -> Sequence[str]:
        return self.connective_labels or connective_labels("connective_labels_1.1.0.yaml")

    def prefix(self, mapping: str) -> str:
        return f"<{mapping}> " if self.task == "multitask" else ""

    def prompted(self, source: str) -> str:
        return (self.prompt or _TEXT).replace(_TEXT, source)

    def with_prompt(self) -> "Recipe":
        """With the task's own prompt, if it has none yet."""
        return self.model_copy(update={"prompt": self.prompt or _PROMPTS.get(self.task)})


def checked_recipe(settings: Mapping[str, Any], name: str) -> Recipe:
    faults = Faults()
    recipe = faults.parse(Recipe, settings, name)
    if recipe is None:
        raise InputError("\n".join(faults))
    tagger = recipe.architecture == "tagger"
    if (recipe.task != "fusion" and (tagger or recipe.has_heads or recipe.augmented)) or (
        tagger and recipe.has_heads
    ):
        raise InputError(
            f"{name}: heads, `augmented` and `tagger` are for fusion. Taggers lack heads."
        )
    if recipe.architecture != "pretrained" and recipe.lora_rank:
        raise InputError(f"{name}: its layers are new, so it cannot take a `lora_rank`.")
    if tagger and recipe.prompt:
        raise InputError(f"{name}: a tagger takes no prompt.")
    return recipe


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
    return checked_recipe(settings, f"recipe {name}")
