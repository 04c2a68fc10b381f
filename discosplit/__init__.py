"""Data for sentence fusion and discourse-based sentence splitting."""

from typing import TYPE_CHECKING

from discosplit.errors import DiscosplitError, InputError
from discosplit.lazy import lazy_exports
from discosplit.version import VERSION as __version__

if TYPE_CHECKING:
    from discosplit.fusion.api import augment
    from discosplit.fusion.rules import load_rules
    from discosplit.metrics.fusion import score_fusion
    from discosplit.metrics.splitting import score_splits
    from discosplit.metrics.trees import score_trees

__all__ = [
    "DiscosplitError",
    "InputError",
    "__version__",
    "augment",
    "load_rules",
    "score_fusion",
    "score_splits",
    "score_trees",
]
__getattr__ = lazy_exports(
    __name__,
    {
        "augment": "fusion.api",
        "load_rules": "fusion.rules",
        "score_fusion": "metrics.fusion",
        "score_splits": "metrics.splitting",
        "score_trees": "metrics.trees",
    },
)
