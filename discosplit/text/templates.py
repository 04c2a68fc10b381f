"""Filling a template with clauses, so that capitals and punctuation come out as people set them."""

import re
from collections.abc import Mapping

from discosplit.text.casing import capitalised

_SLOT = re.compile(r"\{(\w+)\}([.,]?)")
# config.yaml, my_func(), an address, p38 or a Greek letter, but not "e.g." or "and/or"
_IDENTIFIER = re.compile(r"[a-z-]*(?:[_@(\d\u0370-\u03ff]|\w\w\.\w)")


def filled(template: str, values: Mapping[str, str], source: str) -> str:
    """A stop or comma goes inside a closing quote if `source` has one there."""

    def fill(found: re.Match[str]) -> str:
        text, mark = values[found[1].lower()], found[2]
        if mark == "." and text.rstrip("\"”'’").endswith((".", "?", "!")):
            return text
        if text[-1:] in ('"', "”") and re.search(
            f"{re.escape(text[-12:-1])}[.,]{text[-1]}", source
        ):
            return text[:-1] + mark + text[-1]
        return text + mark

    text = _SLOT.sub(fill, template)
    return text if _IDENTIFIER.match(text) else capitalised(text)


def sentences_from(template: str, values: Mapping[str, str], source: str) -> tuple[str, str]:
    first, stop, second = template.partition(". ")
    return filled(first + stop.strip(), values, source), filled(second, values, source)
