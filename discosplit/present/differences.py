"""Marking the words in which two texts differ."""

import re
from difflib import SequenceMatcher

Marked = list[tuple[str, bool]]  # stretches of text, changed or not


def differences(one: str, other: str) -> tuple[Marked, Marked]:
    left, right = (re.findall(r"\w+|\W", text) for text in (one, other))
    keys = [[piece.lower() for piece in side] for side in (left, right)]
    # Ignoring common pieces is less exact, but keeps a huge row from taking quadratic time.
    steps = SequenceMatcher(None, keys[0], keys[1], autojunk=len(right) > 2000).get_opcodes()
    return (
        [("".join(left[a:b]), kind != "equal") for kind, a, b, _, _ in steps if a < b],
        [("".join(right[a:b]), kind != "equal") for kind, _, _, a, b in steps if a < b],
    )
