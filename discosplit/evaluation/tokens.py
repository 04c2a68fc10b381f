"""Texts as token numbers, under the two published scorers' tokenisations."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.errors import InputError, unknown_name

PRESETS = {"paper": "wordpiece", "lasertagger": "spaces"}
_VOCABULARY = ("google-bert/bert-base-uncased", "vocab.txt")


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
            "Go online once, or use --preset lasertagger, which needs no download."
        ) from error
    return BertWordPieceTokenizer(path, lowercase=True)


def tokeniser(preset: str) -> Callable[[Sequence[str]], Tokens]:
    """Both tokenisations work word by word, so each distinct word is looked at once."""
    if preset not in PRESETS:
        raise InputError(unknown_name("preset", preset, PRESETS))
    wordpiece = _wordpiece() if preset == "paper" else None
    known: dict[str, list[int]] = {"": []}
    numbers: dict[str, int] = {}

    def tokenise(texts: Sequence[str]) -> Tokens:
        words = pc.utf8_split_whitespace(pa.array(texts, pa.string()))
        encoded = words.values.dictionary_encode()
        distinct = encoded.dictionary.to_pylist()
        new = [word for word in distinct if word not in known]
        if wordpiece:
            pieces = [e.ids for e in wordpiece.encode_batch(new, add_special_tokens=False)]
        else:
            pieces = [[numbers.setdefault(word.lower(), len(numbers))] for word in new]
        known.update(zip(new, pieces, strict=True))
        lists = pa.array(map(known.get, distinct), pa.list_(pa.int64())).take(encoded.indices)
        offsets = lists.offsets.to_numpy()[words.offsets.to_numpy()]
        return Tokens(lists.values.to_numpy(), offsets.astype(np.int64))

    return tokenise
