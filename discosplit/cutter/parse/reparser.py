"""The reparser: a small network that corrects spaCy's parse, and says how sure it is.

It learned from the parses of spaCy's large model. docs/models.md is its card.
"""

import ctypes
import json
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from discosplit.cutter.parse.decoding import best_heads

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# On a worker of a cluster the package is a zip file. The network lacks the encoder's own weights.
NETWORK, NAMES = (files(__package__) / f"reparser.{kind}" for kind in ("onnx", "json"))
MOST_TOKENS = 120  # of four word pieces each, which the encoder's 512 places hold


class Certainty(NamedTuple):
    """Probabilities, by token."""

    heads: Any  # that each other token is its head; the root is its own
    label: Any
    tag: Any
    person: Any  # that it is a part of a person's name
    is_changed: Any  # whether its head or its label differs from spaCy's


class Inputs:
    """A parsed sentence as the network reads it."""

    def __init__(self, encoder: Path, tags: list[str], labels: list[str]) -> None:
        from tokenizers import Tokenizer

        self.tags, self.labels = tags, labels
        self._ids = {name: index for index, name in enumerate(["", *tags, *labels])}
        self._tokenizer: Any = Tokenizer.from_file(str(encoder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._pieces = lru_cache(50_000)(self._pieces_of)

    def _pieces_of(self, word: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(word, add_special_tokens=False).ids
        return ids[:3] + ids[3:][-1:] or [self._tokenizer.token_to_id("[UNK]")]

    def __call__(self, doc: "Doc") -> dict[str, Any]:
        opening, closing = map(self._tokenizer.token_to_id, ("[CLS]", "[SEP]"))
        pieces, words = [opening], []
        for token in doc:
            first = len(pieces)
            pieces += self._pieces(token.text)
            parse = self._ids.get(token.tag_, 0), self._ids.get(token.dep_, 0), token.head.i
            words.append((first, len(pieces) - 1, _shape(token), *parse))
        return {
            "pieces": np.array([[*pieces, closing]], np.int64),
            "words": np.array([words], np.int64),
        }


def _shape(token: "Token") -> int:
    """The encoder sees neither capitals nor spaces."""
    return (
        token.is_lower + 2 * token.text[0].isupper() + token.is_upper + 4 * (not token.whitespace_)
    )


class Reparser:
    def __init__(self, encoder: Path) -> None:
        import onnxruntime
        from safetensors import safe_open

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # workers have a core each
        options.enable_cpu_mem_arena = False  # it would keep what loading needed
        about = json.loads(NAMES.read_text("utf-8"))
        with safe_open(encoder / "model.safetensors", "numpy") as file:
            weights = list(map(file.get_tensor, about["pretrained"]))
        options.add_external_initializers(
            about["pretrained"], list(map(onnxruntime.OrtValue.ortvalue_from_numpy, weights))
        )
        self._session = onnxruntime.InferenceSession(
            NETWORK.read_bytes(), options, ["CPUExecutionProvider"]
        )
        with suppress(OSError):  # glibc alone keeps the 250 MB that loading has freed
            ctypes.CDLL("libc.so.6").malloc_trim(0)
        self._inputs = Inputs(encoder, about["tags"], about["labels"])

    def __call__(self, doc: "Doc", correct: bool = True) -> None:
        """One sentence at a time, so that no result depends on the rest of a batch."""
        if len(doc) > MOST_TOKENS:
            return
        inputs, places = self._inputs(doc), np.arange(len(doc))
        head_scores, label_scores, tag_scores, person_scores = self._session.run(None, inputs)
        tags, labels, heads = inputs["words"][0, :, 3:].T
        first_heads, first_labels = heads, labels - len(self._inputs.tags) - 1
        labels, tags = first_labels, tags - 1
        if correct:
            heads = best_heads(head_scores)
            labels = self._best_labels(label_scores[places, heads], heads == places)
            tags = tag_scores.argmax(1)
            self._write(doc, heads, labels, tags)
        doc.user_data["certainty"] = Certainty(
            np.exp(head_scores),
            np.exp(label_scores[places, heads, labels]),
            np.exp(tag_scores[places, tags]),
            np.exp(person_scores[:, 1]),
            (heads != first_heads) | (labels != first_labels),
        )

    def _best_labels(self, scores: Any, is_root: Any) -> Any:
        root = self._inputs.labels.index("ROOT")
        scores[:, root] = np.where(is_root, np.inf, -np.inf)
        return scores.argmax(1)

    def _write(self, doc: "Doc", heads: Any, labels: Any, tags: Any) -> None:
        add, names = doc.vocab.strings.add, self._inputs
        columns = (
            (heads - np.arange(len(doc))).astype(np.uint64),  # spaCy stores the distance
            np.array([add(names.labels[index]) for index in labels], np.uint64),
            np.array([add(names.tags[index]) for index in tags], np.uint64),
        )
        values: Any = np.stack(columns, 1)
        doc.from_array(["HEAD", "DEP", "TAG"], values)
