"""The device that a model runs on, and the precision that is safe for it there."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from discosplit.errors import DiscosplitError

_PRETRAINED_FOR_FP16 = {"bart", "bert", "gpt2", "roberta"}


def has_accelerator() -> bool:
    return torch.cuda.is_available() or torch.backends.mps.is_available()


def gpu_half_type() -> torch.dtype | None:
    """None without a CUDA device. Emulated bf16 does not count: it is slower than fp32."""
    if not torch.cuda.is_available():
        return None
    has_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.bfloat16 if has_bf16 else torch.float16


def gpu_precision(wanted: str, config: Any) -> torch.dtype:
    """Half precision if there is a GPU, and the model cannot overflow in it."""
    half = gpu_half_type()
    if wanted == "fp32" or half is None or (half == torch.float16 and not _fits_fp16(config)):
        return torch.float32
    return half


def training_precision(wanted: str, config: Any) -> torch.dtype:
    """Training also uses a CPU's bf16."""
    if wanted == "fp32" or gpu_half_type():
        return gpu_precision(wanted, config)
    capabilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    native = capabilities.get("amx_bf16") or capabilities.get("avx512_bf16")
    return torch.bfloat16 if native else torch.float32


def _fits_fp16(config: Any) -> bool:
    """Only if that is known, since many models that were trained in bf16 are stored in fp32."""
    family = (config.encoder if config.model_type == "encoder-decoder" else config).model_type
    if "t5" in family or config.dtype == torch.bfloat16 or hasattr(config, "trained_in_bf16"):
        return False
    return config.dtype == torch.float16 or family in _PRETRAINED_FOR_FP16


@contextmanager
def on_out_of_memory(remedy: str) -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise DiscosplitError(f"The GPU ran out of memory. {remedy}") from error
