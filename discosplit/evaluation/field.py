"""What the field reports with EASSE: corpus SARI and BLEU, FKGL, and plain statistics."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from discosplit.evaluation import bleu, sari
from discosplit.evaluation.ngrams import Chunk, Table, share
from discosplit.evaluation.tokens import Tokeniser
from discosplit.text.sentences import sentence_spans

_VOWELS = re.compile("[aeiouy]+")
_SILENT = re.compile(
    r"(?:[^laeiouy]e|[aeiouy]le|[^tdaeiouy]ed|[^cgsxzhlaeiouy]es|[aeiouy]les)$|[^aeiouy]e(?:ly|ment)"
)
_TWO_VOWELS = re.compile(r"[^cgstx]i[aou]|[^gq]ua|[aeiouy]ing$|iet|ism$")
_MAY_END = re.compile(r"[.?!]\S* ")


def fkgl(statistics: Table) -> Table:
    """From the sentences, the tokens and the syllables."""
    sentences, tokens, syllables = np.moveaxis(statistics, -1, 0)
    return np.maximum(0, 0.39 * share(tokens, sentences) + 11.8 * share(syllables, tokens) - 15.59)


CORPUS_METRICS = {"corpus_sari": sari.corpus_sari, "corpus_bleu": bleu.bleu, "fkgl": fkgl}


def syllables(word: str) -> int:
    """By its spelling. A number or a mark has none."""
    groups = len(_VOWELS.findall(word))
    return groups and max(groups + len(_TWO_VOWELS.findall(word)) - len(_SILENT.findall(word)), 1)


def kind_for(preset: str) -> str:
    return "text" if preset == "text" else "13a"


class Field:
    """Measures chunk after chunk. The first output is the source."""

    def __init__(self, outputs: Sequence[Sequence[str]], preset: str) -> None:
        self.kind = kind_for(preset)
        self.tokenise = Tokeniser(self.kind)
        self._examples = zip(*outputs, strict=True)
        self._sizes = np.zeros((0, 2), np.int64)  # each token's syllables and characters

    def measure(self, chunk: Chunk) -> dict[str, Table]:
        orders = list(chunk.grams())
        words, lengths = orders[0], chunk.divided(np.diff(chunk.tokens.offsets))[0]
        kept = words.by_example @ np.minimum(words.counts, words.counts[:, :1])
        longer = np.maximum(lengths, lengths[:, :1])
        texts = list(islice(self._examples, len(lengths)))
        spoken, characters = self._sizes_of(chunk)
        if self.kind == "text":
            texts = [tuple(map(str.lower, own)) for own in texts]
        else:
            characters = np.array([list(map(len, own)) for own in texts])
        sentences = np.array(list(map(_sentence_counts, texts)))
        for_sari = [table for grams in orders for table in sari.corpus_statistics(chunk, grams)]
        return {
            "corpus_sari": np.stack(for_sari, axis=-1),
            "corpus_bleu": bleu.corpus_statistics(
                chunk, list(map(bleu.matches_in_any_reference, orders))
            ),
            "fkgl": np.stack([sentences, lengths, spoken], -1).astype(np.float32),
            "compression_ratio": share(characters, characters[:, :1]),
            "sentence_splits": share(sentences, sentences[:, :1]),
            "share_split": 1.0 * (sentences > sentences[:, :1]),
            "share_copied": 1.0 * chunk.copies(),
            "share_added": share(lengths - kept, longer),
            "share_deleted": share(lengths[:, :1] - kept, longer),
        }

    def _sizes_of(self, chunk: Chunk) -> list[Table]:
        """Each text's syllables, and its characters if one space followed every token."""
        new = islice(self.tokenise.numbers, len(self._sizes), None)
        sizes = np.array([(syllables(token), len(token) + 1) for token in new], np.int64)
        self._sizes = np.concatenate([self._sizes, sizes.reshape(-1, 2)])
        return [chunk.divided(chunk.summed(own[chunk.tokens.ids]))[0] for own in self._sizes.T]


def _sentence_counts(texts: Sequence[str]) -> list[int]:
    counts = {
        text: len(sentence_spans(text)) if _MAY_END.search(text) else 1 for text in set(texts)
    }
    return [counts[text] for text in texts]
