"""The Beam pipelines."""

from typing import TYPE_CHECKING

from discosplit.lazy import lazy_exports

if TYPE_CHECKING:
    from discosplit.beam_pipelines.transforms import AugmentDiscoFuse

__all__ = ["AugmentDiscoFuse"]
__getattr__ = lazy_exports(__name__, {"AugmentDiscoFuse": "transforms"})
