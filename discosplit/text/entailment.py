"""Whether one text follows from another, by a small model. It needs the `train` extra."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt

from discosplit.errors import InputError, require_extra

MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
_BATCH_PAIRS = 32


@cache
def pretrained(name: str, kind: str, **settings: Any) -> tuple[Any, Any]:
    """A tokenizer, and a model of transformers' class `kind`, on a GPU if there is one."""
    require_extra("train", "torch", "transformers")
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        model = getattr(transformers, kind).from_pretrained(name, use_kernels=False, **settings)
    except OSError as error:
        raise InputError(f"The model {name} could not be downloaded. Go online once.") from error
    return tokenizer, model.to("cuda" if torch.cuda.is_available() else "cpu").eval()


def entailment(premises: Sequence[str], claims: Sequence[str]) -> npt.NDArray[np.float64]:
    """The probability that each claim follows from its premise."""
    tokenizer, model = pretrained(MODEL, "AutoModelForSequenceClassification")
    import torch

    pairs = list(zip(premises, claims, strict=True))
    distinct = sorted(set(pairs), key=lambda pair: (len(pair[0]) + len(pair[1]), pair))
    found: dict[tuple[str, str], float] = {}
    for at in range(0, len(distinct), _BATCH_PAIRS):
        chosen = distinct[at : at + _BATCH_PAIRS]
        batch = tokenizer(
            chosen, padding=True, truncation=True, max_length=512, return_tensors="pt"
        )
        with torch.inference_mode():
            classes = model(**batch.to(model.device)).logits.softmax(-1)
        found |= zip(chosen, classes[:, model.config.label2id["entailment"]].tolist(), strict=True)
    return np.array([found[pair] for pair in pairs], float)
