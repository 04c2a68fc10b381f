"""Data for sentence fusion and discourse-based sentence splitting."""

from typing import TYPE_CHECKING

from discosplit.errors import DiscosplitError, InputError
from discosplit.lazy import lazy_exports
from discosplit.version import VERSION as __version__

if TYPE_CHECKING:
    from discosplit.cutter.splitter import split_text
    from discosplit.evaluation.fusion import score_fusion
    from discosplit.evaluation.splitting import score_splits
    from discosplit.evaluation.trees import score_trees
    from discosplit.fusion.api import augment
    from discosplit.fusion.rules import load_rules

__all__ = [
    "DiscosplitError",
    "InputError",
    "__version__",
    "augment",
    "load_rules",
    "score_fusion",
    "score_splits",
    "score_trees",
    "split_text",
]
__getattr__ = lazy_exports(
    __name__,
    {
        "augment": "fusion.api",
        "load_rules": "fusion.rules",
        "score_fusion": "evaluation.fusion",
        "score_splits": "evaluation.splitting",
        "score_trees": "evaluation.trees",
        "split_text": "cutter.splitter",
    },
)
