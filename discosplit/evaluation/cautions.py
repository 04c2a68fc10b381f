"""Warnings that a score is low for another reason than the system."""

import logging
import re
from collections.abc import Sequence

logger = logging.getLogger(__name__)

_LONG_WORD = re.compile(r"(?<![<:])\b\w{4,}\b(?![:>])")  # but not a tree's tags
_MOST_CHECKED = 2000


def warn_if_spaced_differently(predictions: Sequence[str], references: Sequence[str]) -> None:
    """Tokenised text has a space before its final punctuation."""
    kinds = []
    for texts in (predictions, references):
        ended = [text for text in texts[:_MOST_CHECKED] if text[-1:] in (".", "?", "!")]
        kinds += [sum(text[-2:-1] == " " for text in ended) > len(ended) / 2] if ended else []
    if len(set(kinds)) > 1:
        spaced, plain = ("predictions", "references") if kinds[0] else ("references", "predictions")
        logger.warning(
            "The %s are tokenised and the %s are not, which lowers scores. Use --preset text.",
            spaced,
            plain,
        )


def warn_if_misaligned(path: str, predictions: Sequence[str], sources: Sequence[str]) -> None:
    """Every task here copies most of its input, so a line that does not is likely another row's."""
    strays = []
    for line in range(0, len(sources), max(len(sources) // _MOST_CHECKED, 1)):
        made, given = (set(_LONG_WORD.findall(t[line].lower())) for t in (predictions, sources))
        if len(made) > 2:
            strays.append((line + 1, 3 * len(made & given) < len(made)))
    lines = [line for line, is_stray in strays if is_stray]
    if 10 * len(lines) > len(strays):
        logger.warning(
            "%s: %.0f%% of the predictions share few words with their row's input, as on line %d. "
            "Are they in the data's order?",
            *(path, 100 * len(lines) / len(strays), lines[0]),
        )
