"""The n-grams of many examples at once. Every system shares the work on the references."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import pyarrow as pa
from scipy.sparse import csc_array

from discosplit.evaluation.tokens import Tokeniser, Tokens, Words
from discosplit.hashing import mix

Numbers = npt.NDArray[np.int64]
Table = npt.NDArray[Any]  # with a column for each output
ORDERS = 4
_CHUNK_EXAMPLES = 500  # small enough for the sorts to stay in the processor's cache


class Grams(NamedTuple):
    """The distinct n-grams of one order, each example's apart."""

    counts: Table  # how often each output has each
    by_example: csc_array  # multiplied with a table of grams, it sums them for each example
    by_reference: csc_array  # the same for each reference, over the grams that it has
    in_references: csc_array  # how often each reference has each


@dataclass(frozen=True)
class Chunk:
    """Some examples. Each one's texts are its outputs and then its references."""

    words: Words
    tokens: Tokens
    outputs: int
    references: Numbers  # how many each example has

    def retokenised(self, tokenise: Tokeniser) -> "Chunk":
        return replace(self, tokens=tokenise(self.words))

    @cached_property
    def example_of_text(self) -> Numbers:
        return np.repeat(np.arange(len(self.references)), self.references + self.outputs)

    @cached_property
    def role(self) -> Numbers:
        """Each text's place in its example."""
        texts = self.example_of_text
        return np.arange(len(texts)) - np.searchsorted(texts, texts)

    @cached_property
    def example_of_reference(self) -> Numbers:
        return np.repeat(np.arange(len(self.references)), self.references)

    @cached_property
    def golds(self) -> Numbers:
        """Each example's first place among the references."""
        return np.cumsum(self.references) - self.references

    @cached_property
    def text_of_token(self) -> Numbers:
        return np.repeat(np.arange(len(self.role)), np.diff(self.tokens.offsets))

    def divided(self, values: npt.NDArray[Any]) -> tuple[Table, npt.NDArray[Any]]:
        """A value of each text, as a table of the outputs' and a list of the references'."""
        is_output = self.role < self.outputs
        shape = (-1, self.outputs, *values.shape[1:])
        return values[is_output].reshape(shape), values[~is_output]

    def summed(self, values: npt.NDArray[Any]) -> npt.NDArray[Any]:
        """A value of each token, for each text."""
        running = np.concatenate([np.zeros(1, values.dtype), np.cumsum(values)])
        return np.diff(running[self.tokens.offsets])

    def best(self, of_references: Table) -> Table:
        return np.maximum.reduceat(of_references, self.golds)

    @cached_property
    def _hashes(self) -> tuple[Table, Table]:
        ids, offsets = self.tokens
        places = np.arange(len(ids)) - offsets[self.text_of_token]
        return self.divided(self.summed(mix((ids << 32 | places).astype(np.uint64), 0)))

    def equalities(self) -> Table:
        """For each reference, whether each output has the same tokens."""
        outputs, references = self._hashes
        return outputs[self.example_of_reference] == references[:, None]

    def copies(self) -> Table:
        """For each example, whether each output has the tokens of the first."""
        return self._hashes[0] == self._hashes[0][:, :1]

    def grams(self) -> Iterator[Grams]:
        ids, offsets = self.tokens
        text, is_reference = self.text_of_token, self.role >= self.outputs
        room, owners = offsets[1:][text] - np.arange(len(text)), np.arange(len(self.references))
        column = np.where(is_reference, np.cumsum(is_reference) - 1, self.role)[text]
        padded, numbers = (
            np.concatenate([ids, np.zeros(ORDERS, np.int64)]),
            self.example_of_text[text],
        )
        in_reference = is_reference[text]
        for order in range(ORDERS):
            # Number the n-grams exactly, by extending the (n-1)-grams.
            extended = pa.array(numbers << 32 | padded[order : order + len(text)])
            encoded = extended.dictionary_encode()
            numbers = encoded.indices.to_numpy().astype(np.int64)
            owners = owners[encoded.dictionary.to_numpy() >> 32]  # each gram's example
            fits = room > order
            cells = (numbers * self.outputs + column)[fits & ~in_reference]
            yield self._counted(cells, (numbers << 32 | column)[fits & in_reference], owners)

    def _counted(self, cells: Numbers, keys: Numbers, example: Numbers) -> Grams:
        """From each gram's cell in the outputs' table, or its number and its reference's."""
        size, keys = len(example), np.sort(keys)
        table = np.bincount(cells, minlength=size * self.outputs).astype(np.float32)
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        counts, keys = np.diff(starts, append=len(keys)).astype(np.float32), keys[starts]
        reference, shape = keys & 0xFFFFFFFF, (len(self.example_of_reference), size)
        edges = np.concatenate([[0], np.cumsum(np.bincount(keys >> 32, minlength=size))])
        return Grams(
            table.reshape(size, self.outputs),
            csc_array(
                (np.ones(size, np.float32), example, np.arange(size + 1)),
                (len(self.references), size),
            ),
            csc_array((np.ones_like(counts), reference, edges), shape),
            csc_array((counts, reference, edges), shape),
        )


def chunks(
    outputs: Sequence[Sequence[str]], references: Sequence[Sequence[str]], tokenise: Tokeniser
) -> Iterator[Chunk]:
    """`outputs` has a list of texts for each system."""
    for at in range(0, len(references), _CHUNK_EXAMPLES):
        span = slice(at, at + _CHUNK_EXAMPLES)
        examples = zip(*(texts[span] for texts in outputs), references[span], strict=True)
        texts = [text for *own, listed in examples for text in (*own, *listed)]
        words, sizes = Words.of(texts), np.array(list(map(len, references[span])))
        yield Chunk(words, tokenise(words), len(outputs), sizes)


def share(part: Table, whole: Table, default: float = 0) -> npt.NDArray[np.float64]:
    part, whole = np.broadcast_arrays(part, whole)
    return np.divide(
        part, whole, out=np.full(part.shape, default, float), where=whole > 0, dtype=float
    )


def gathered(parts: Sequence[dict[str, Table]]) -> dict[str, Table]:
    """The chunks' tables, end to end."""
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
