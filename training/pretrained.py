"""Loading a pretrained model, and LoRA: an adapter that trains in place of its weights."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers

from discosplit.dataset.trained import ADAPTER
from discosplit.errors import require_extra
from discosplit.training.recipe import Recipe


def base_of(source: str) -> str:
    """The model that holds the weights. An adapter's folder only names it."""
    adapter = Path(source, ADAPTER)
    if not adapter.is_file():
        return source
    return json.loads(adapter.read_bytes())["base_model_name_or_path"]


def config_of(source: str) -> Any:
    return transformers.AutoConfig.from_pretrained(base_of(source))


def load(kind: Any, source: str, dtype: torch.dtype = torch.float32, **settings: Any) -> Any:
    """Without kernels, which transformers would fetch from the Hub at a GPU's first step."""
    base = base_of(source)
    if Path(base).is_dir():
        base = str(Path(base).resolve())  # an adapter remembers it
    model = kind.from_pretrained(base, dtype=dtype, use_kernels=False, **settings)
    if config_of(source).dtype == torch.bfloat16:
        model.config.trained_in_bf16 = True  # its `dtype` now names the one that it was loaded in
    return model


def is_tied(model: Any) -> bool:
    """Whether the output layer is the input's embeddings. T5's config says so even if it is not."""
    return model.get_input_embeddings().weight is model.get_output_embeddings().weight


def grow_vocabulary(model: Any, size: int) -> None:
    """Every row that the model has stays as it is, in both its embeddings and its output layer."""
    if size > model.get_input_embeddings().num_embeddings:
        model.config.tie_word_embeddings = is_tied(model)  # resizing ties them as this says
        model.resize_token_embeddings(size)


def forget_generation_settings(model: Any) -> None:
    """Another task's least length, or its ban on repeats, would forbid a faithful copy."""
    settings = model.generation_config.to_diff_dict()
    ids = {name: value for name, value in settings.items() if name.endswith("_token_id")}
    model.generation_config = transformers.GenerationConfig(**ids)


def adapted(
    model: Any, source: str, recipe: Recipe, tokens: Sequence[int] = (), whole: Sequence[str] = ()
) -> Any:
    """With the source's adapter, or a new one. `tokens` and the modules `whole` train in full."""
    has_adapter, rank = base_of(source) != source, recipe.lora_rank or 0
    if not (has_adapter or rank):
        return model
    require_extra("train", "peft")
    import peft

    if has_adapter:
        model = peft.PeftModel.from_pretrained(model, source, is_trainable=True)
        if not rank:
            return model.merge_and_unload().requires_grad_(True)
        if (own := model.active_peft_config.r) != rank:
            raise ValueError(f"its adapter's lora_rank is {own}, not {rank}")
    else:
        config = peft.LoraConfig(
            task_type="SEQ_2_SEQ_LM" if model.config.is_encoder_decoder else "CAUSAL_LM",
            r=rank,
            lora_alpha=2 * rank,
            target_modules="all-linear",
            modules_to_save=list(whole) or None,
            trainable_token_indices=_token_rows(model, list(tokens)) if tokens else None,
        )
        model = peft.get_peft_model(model, config)
    for weights in model.parameters():
        if weights.requires_grad:  # peft leaves a token's row in the base's precision
            weights.data = weights.data.float()
    # peft would ask the Hub about the base's vocabulary at every checkpoint.
    model.save_pretrained = partial(model.save_pretrained, save_embedding_layers=False)
    return model


def _token_rows(model: Any, tokens: list[int]) -> list[int] | dict[str, list[int]]:
    """An output layer with weights of its own trains those rows alone.

    Given the embeddings' rows as well, peft would put them in its place, as T5's config says.
    """
    if is_tied(model):
        return tokens
    output = model.get_output_embeddings()
    return {name: tokens for name, module in model.named_modules() if module is output}
