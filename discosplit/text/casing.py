"""Changing the case of a sentence's first word without harming a name."""

import re
from collections.abc import Container

_FIRST_WORDS = re.compile(r"(\w+)(\S*)\s*(\S*)")


def capitalised(text: str) -> str:
    """With a capital first letter, except for names such as `iPhone`."""
    word = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if word.partition("-")[0].islower() else text


def mid_sentence(text: str, context: str, common_words: Container[str]) -> str | None:
    """`text` as it reads inside a sentence, or None if its first word may or may not be a name."""
    found = _FIRST_WORDS.match(text)
    if not found:
        return None
    word, attached, following = found.groups()
    lower = word.lower()
    if word == "I" or not word[0].isupper() or word[1:] != lower[1:] or attached.startswith("."):
        return text
    lowered = lower + text[len(word) :]
    if lower in common_words:
        return lowered
    if re.search(rf"[a-z,] {word}\b", context):
        return text
    # The same word in lower case elsewhere, singular or plural, shows that it is an ordinary one.
    stem = re.sub("(ies|es|s|y|e)$", "", lower) if len(lower) > 3 else lower
    ordinary = re.search(rf"\b{stem}(ies|es|s|y|e)?\b", context)
    if following[:1].isupper():
        return None if ordinary else text
    return lowered if ordinary else None
