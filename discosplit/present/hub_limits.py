"""What the Hub refuses, so that a dry run can say so and a long upload does not fail at its end."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from discosplit.errors import guess_at

MAX_FILES_A_FOLDER = 10_000
MAX_FILES_A_COMMIT = 25_000
MAX_FILE_BYTES = 500 * 10**9
# The Hub's ids. A licence that it has added since can be given as `other`.
_LICENCE_IDS = """
    afl-3.0 agpl-3.0 apache-2.0 apple-amlr apple-ascl artistic-2.0 bigcode-openrail-m
    bigscience-bloom-rail-1.0 bigscience-openrail-m bsd bsd-2-clause bsd-3-clause bsd-3-clause-clear
    bsl-1.0 c-uda cc cc-by-2.0 cc-by-2.5 cc-by-3.0 cc-by-4.0 cc-by-nc-2.0 cc-by-nc-3.0 cc-by-nc-4.0
    cc-by-nc-nd-3.0 cc-by-nc-nd-4.0 cc-by-nc-sa-2.0 cc-by-nc-sa-3.0 cc-by-nc-sa-4.0 cc-by-nd-4.0
    cc-by-sa-3.0 cc-by-sa-4.0 cc0-1.0 cdla-permissive-1.0 cdla-permissive-2.0 cdla-sharing-1.0
    creativeml-openrail-m deepfloyd-if-license ecl-2.0 epl-1.0 epl-2.0 etalab-2.0 eupl-1.1 eupl-1.2
    fair-noncommercial-research-license gemma gfdl gpl gpl-2.0 gpl-3.0 grok2-community h-research
    intel-research isc lgpl lgpl-2.1 lgpl-3.0 lgpl-lr llama2 llama3 llama3.1 llama3.2 llama3.3
    llama4 lppl-1.3c mit mpl-2.0 ms-pl ncsa odbl odc-by ofl-1.1 openmdw-1.0 openrail openrail++
    osl-3.0 other pddl postgresql unknown unlicense wtfpl zlib
"""
HUB_LICENCES = _LICENCE_IDS.split()
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\r?\n(.*?)\n---[ \t]*(\r?\n|$)", re.DOTALL)


def licence_fault(name: object) -> str:
    """Nothing for one of the Hub's ids. Of several near ones, it names the latest version."""
    if name in HUB_LICENCES:
        return ""
    typed = str(name).lower()
    versions = [one for one in HUB_LICENCES if re.fullmatch(rf"{re.escape(typed)}[-.\d]*", one)]
    guess = f" Did you mean {versions[-1]!r}?" if versions else guess_at(typed, HUB_LICENCES)
    return f"{name!r} is none of the Hub's ids, such as cc-by-4.0, mit or other.{guess}"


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
        if fault := licence_fault(licence):
            yield f"license: {fault}"
    languages = metadata.get("language", [])
    for language in languages if isinstance(languages, list) else [languages]:
        if not re.fullmatch("[a-z]{2,3}|code|multilingual", str(language)):
            yield f"language: {language!r} is no ISO 639 code, such as en."
