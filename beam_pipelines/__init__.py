"""The Beam pipelines, and transforms for your own."""

from typing import TYPE_CHECKING

from discosplit.lazy import lazy_exports

if TYPE_CHECKING:
    from discosplit.beam_pipelines.transforms import (
        AugmentDiscoFuse,
        AugmentRows,
        BuildTrees,
        MineArticles,
        Synthesize,
    )

__all__ = ["AugmentDiscoFuse", "AugmentRows", "BuildTrees", "MineArticles", "Synthesize"]
__getattr__ = lazy_exports(__name__, dict.fromkeys(__all__, "transforms"))
