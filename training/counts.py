"""The faults that a batch marks in its rows, and the warnings that count them."""

import logging
from collections.abc import Mapping

logger = logging.getLogger(__name__)

COUNTED = {"truncated", "unspellable", "unreachable"}


def warn_of(counts: Mapping[str, int], total: str, max_length: int) -> None:
    if counts.get("truncated"):
        logger.warning(
            "%d of %s were truncated to %d tokens.", counts["truncated"], total, max_length
        )
    if counts.get("unspellable"):
        logger.warning(
            "%d of %s have a character that this model cannot read or write.",
            counts["unspellable"],
            total,
        )
