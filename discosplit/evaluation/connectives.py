"""Whether a fusion brings in the right connective, or one of the right relation."""

import numpy as np

from discosplit.evaluation.ngrams import Chunk, Table
from discosplit.evaluation.tokens import Tokeniser
from discosplit.text.words import word_file


class Connectives:
    """A text brings in the markers that it has more often than the source, its first output."""

    def __init__(self, tokenise: Tokeniser) -> None:
        relations: dict[str, list[str]] = word_file("relations.yaml")["classes"]
        markers = list(dict.fromkeys(marker for own in relations.values() for marker in own))
        self._ids = [[n for word in m.split() for n in tokenise.of_word(word)] for m in markers]
        self._and = markers.index("and")
        # Not floats: after each product of those, BLAS's threads spin and take a core.
        self._marks = np.array([[m in own for own in relations.values()] for m in markers])

    def _counts(self, chunk: Chunk) -> Table:
        ids, text = chunk.tokens.ids, chunk.text_of_token
        counts = np.zeros((len(chunk.role), len(self._ids)), np.int32)
        near = np.flatnonzero(np.isin(ids, [marker[0] for marker in self._ids]))
        firsts = ids[near]
        for number, marker in enumerate(self._ids):
            starts = near[firsts == marker[0]]
            for step, token in enumerate(marker[1:], 1):
                starts = starts[starts + step < chunk.tokens.offsets[text[starts] + 1]]
                starts = starts[ids[starts + step] == token]
            np.add.at(counts[:, number], text[starts], 1)
        return counts

    def measure(self, chunk: Chunk) -> dict[str, Table]:
        counts = self._counts(chunk)
        added = counts > counts[np.arange(len(counts)) - chunk.role]
        added[:, self._and] &= added.sum(1) == 1  # in "and so", the other word tells
        made, of_references = chunk.divided(added)
        gold = of_references[chunk.golds][:, None]
        allowed = (chunk.best(of_references) @ self._marks @ self._marks.T)[:, None]
        is_related = made.any(-1) & (allowed | ~made).all(-1)
        applies = np.where(gold.any(-1), 1.0, np.nan)
        return {
            "conn_acc": (made == gold).all(-1) * applies,
            "rel_acc": (is_related | chunk.best(chunk.equalities())) * applies,
        }
