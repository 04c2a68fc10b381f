"""Training and using the models of both papers. It needs the `train` extra."""

from typing import TYPE_CHECKING, Any

from discosplit.errors import require_extra
from discosplit.lazy import lazy_exports

if TYPE_CHECKING:
    from discosplit.training.predictor import Model
    from discosplit.training.stages import train

__all__ = ["Model", "train"]
_load = lazy_exports(__name__, {"Model": "predictor", "train": "stages"})


def __getattr__(name: str) -> Any:
    if name in __all__:
        require_extra("train", "torch", "transformers", "accelerate", "tensorboard")
    return _load(name)
