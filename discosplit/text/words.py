"""The shipped word lists that reading text needs, by name."""

import re
from functools import cache
from importlib.resources import files
from typing import Any, Protocol

from discosplit.rulefiles.layers import FOLDER
from discosplit.rulefiles.reading import read_yaml
from discosplit.rulefiles.schema import Faults, WordClasses
from discosplit.text.phrases import Phrases

_FILES = ("english.yaml", "sentences.yaml", "pages.yaml")


class Vocabulary(Protocol):
    """A rule file's own word classes."""

    def words(self, name: str) -> Phrases: ...


def word_file(name: str) -> dict[str, Any]:
    # On Dask's workers the package is a zip file, which a plain path cannot enter.
    folder = FOLDER if FOLDER.is_dir() else files("discosplit") / "rules"
    return read_yaml(folder / "words" / name)


@cache
def _classes() -> WordClasses:
    faults = Faults()
    classes = WordClasses(faults)
    for name in _FILES:
        classes.define(word_file(name)["classes"], name)
    faults.raise_if_any()
    return classes


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(_classes()[name])


@cache
def phrases(name: str) -> Phrases:
    return Phrases(words(name))


def any_of(name: str) -> str:
    """A regex for any entry, the longest first."""
    entries = sorted(words(name), key=lambda entry: (-len(entry), entry))
    return "|".join(map(re.escape, entries)).replace("'", "['’]")
