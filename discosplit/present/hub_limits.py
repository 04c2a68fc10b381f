"""What the Hub refuses, so that a dry run can say so and a long upload does not fail at its end."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

MAX_FILES_A_FOLDER = 10_000
MAX_FILES_A_COMMIT = 25_000
MAX_FILE_BYTES = 500 * 10**9
# The families of the Hub's licence ids, which it extends now and then.
_LICENCE = re.compile(
    r"(cc|cc0|apache|mit|bsd|[al]?gpl|mpl|epl|eupl|ecl|afl|artistic|bsl|cdla|odc|odbl|pddl|gfdl|osl|ofl"
    r"|lppl|etalab|ms-pl|isc|ncsa|zlib|wtfpl|postgresql|unlicense|c-uda|llama|gemma|apple|intel|fair"
    r"|deepfloyd|openmdw|open-mdw|h-research|grok|([a-z]+-)*openrail|bigscience)([-\d][a-z\d.-]*|\+\+)?"
    r"|other|unknown"
)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\r?\n(.*?)\n---[ \t]*(\r?\n|$)", re.DOTALL)


def is_licence(name: object) -> bool:
    return isinstance(name, str) and bool(_LICENCE.fullmatch(name))


def card_metadata(card: bytes) -> dict[str, Any]:
    """Raises ValueError if the card's YAML is unusable."""
    found = _FRONT_MATTER.match(card.decode("utf-8-sig"))
    try:
        metadata = yaml.safe_load(found[1]) if found else {}
    except yaml.YAMLError as error:
        raise ValueError(" ".join(str(error).split())) from error
    if not isinstance(metadata, dict):
        raise ValueError("it must be `key: value` lines")
    return metadata


def faults(sizes: Mapping[str, int], card: bytes) -> list[str]:
    return [*_file_faults(sizes), *(f"README.md: {fault}" for fault in _card_faults(card))]


def _file_faults(sizes: Mapping[str, int]) -> Iterator[str]:
    remedy = "Build it again with this version, which packs rows into few shards."
    for folder, count in Counter(map(posixpath.dirname, sizes)).items():
        if count > MAX_FILES_A_FOLDER:
            yield f"{folder}/ holds {count:,} files, over {MAX_FILES_A_FOLDER:,}. {remedy}"
    if len(sizes) > MAX_FILES_A_COMMIT:
        yield f"{len(sizes):,} files, and a commit takes {MAX_FILES_A_COMMIT:,}. {remedy}"
    for name, size in sizes.items():
        if size > MAX_FILE_BYTES:
            yield f"{name} has {size:,} bytes, and the limit is {MAX_FILE_BYTES:,}."


def _card_faults(card: bytes) -> Iterator[str]:
    try:
        metadata = card_metadata(card)
    except ValueError as error:
        yield f"its YAML header is invalid: {error}"
        return
    licences = metadata.get("license", [])
    for licence in licences if isinstance(licences, list) else [licences]:
        if not is_licence(licence):
            yield f"license: {licence!r} is none of the Hub's ids, such as cc-by-4.0, mit or other."
    languages = metadata.get("language", [])
    for language in languages if isinstance(languages, list) else [languages]:
        if not re.fullmatch("[a-z]{2,3}|code|multilingual", str(language)):
            yield f"language: {language!r} is no ISO 639 code, such as en."
