"""Texts as token numbers, under each scorer's tokenisation."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from discosplit.errors import InputError, unknown_name
from discosplit.text.detokenise import with_brackets

PRESETS = {"paper": "wordpiece", "lasertagger": "spaces", "text": "text"}
_VOCABULARY = ("google-bert/bert-base-uncased", "vocab.txt")
_STYLES = str.maketrans(dict.fromkeys('"`´‘’‚“”„«»‹›', "'") | dict.fromkeys("‐‑‒–—―−", "-"))
# The words that a Treebank tokeniser cuts in two are cut here too.
_TEXT_TOKEN = re.compile(
    r"(?i)\w+?(?=n't\b)|n't\b|\bcan(?=not\b)|\b(?:gon|wan)(?=na\b)|\bgot(?=ta\b)|\w+|\S"
)
_REPEATED = ("'", "-", ".")  # a run of one of these is one mark: ``, -- or the stops of "U.S. ."


class Words(NamedTuple):
    """Texts cut at white space, which every tokenisation starts from."""

    distinct: list[str]
    places: pa.Array  # among the distinct, for all texts end to end
    offsets: npt.NDArray[np.int32]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Words":
        words = pc.utf8_split_whitespace(pa.array(texts, pa.string()))
        encoded = words.values.dictionary_encode()
        return cls(encoded.dictionary.to_pylist(), encoded.indices, words.offsets.to_numpy())


class Tokens(NamedTuple):
    ids: npt.NDArray[np.int64]  # all texts end to end
    offsets: npt.NDArray[np.int64]


@cache
def _wordpiece() -> Any:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tokenizers.implementations import BertWordPieceTokenizer

    path = try_to_load_from_cache(*_VOCABULARY)
    try:
        path = path if isinstance(path, str) else hf_hub_download(*_VOCABULARY)
    except Exception as error:  # the client raises its own errors and those of its HTTP library
        raise InputError(
            f"BERT's vocabulary could not be downloaded ({type(error).__name__}).\n"
            "Go online once, or use --preset lasertagger or text, which need no download."
        ) from error
    return BertWordPieceTokenizer(path, lowercase=True)


def _cutter(kind: str) -> Callable[[str], list[str]]:
    if kind == "wordpiece":
        wordpiece = _wordpiece()
        return lambda word: wordpiece.encode(word, add_special_tokens=False).tokens
    if kind == "13a":
        mteval = Tokenizer13a()
        return lambda word: mteval(word).split()
    return _text_tokens if kind == "text" else lambda word: [word]


def _text_tokens(word: str) -> list[str]:
    return _TEXT_TOKEN.findall(
        unicodedata.normalize("NFKC", with_brackets(word).translate(_STYLES))
    )


class Tokeniser:
    """Each kind works word by word, so each distinct word is looked at once."""

    def __init__(self, kind: str, keeps_case: bool = False) -> None:
        self._cut, self._kind, self._keeps_case = _cutter(kind), kind, keeps_case
        self._known: dict[str, list[int]] = {"": []}
        self.numbers = {token: number for number, token in enumerate(_REPEATED)}

    @classmethod
    def of_preset(cls, preset: str) -> "Tokeniser":
        if preset not in PRESETS:
            raise InputError(unknown_name("preset", preset, PRESETS))
        return cls(PRESETS[preset])

    def of_word(self, word: str) -> list[int]:
        if word not in self._known:
            tokens = self._cut(
                word if self._keeps_case or self._kind == "wordpiece" else word.lower()
            )
            self._known[word] = [self.numbers.setdefault(t, len(self.numbers)) for t in tokens]
        return self._known[word]

    def __call__(self, words: Words) -> Tokens:
        distinct = pa.array(list(map(self.of_word, words.distinct)), pa.list_(pa.int64()))
        lists = distinct.take(words.places)
        offsets = lists.offsets.to_numpy()[words.offsets].astype(np.int64)
        tokens = Tokens(lists.values.to_numpy(), offsets)
        return _without_runs(tokens) if self._kind == "text" else tokens


def _without_runs(tokens: Tokens) -> Tokens:
    ids, offsets = tokens
    is_kept = (ids >= len(_REPEATED)) | (np.diff(ids, prepend=-1) != 0)
    is_kept[offsets[offsets < len(ids)]] = True
    return Tokens(ids[is_kept], np.concatenate([[0], np.cumsum(is_kept)])[offsets])
