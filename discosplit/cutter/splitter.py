"""Splitting sentences and documents, by rule or by any other splitter."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from discosplit.cutter.cut import cut
from discosplit.cutter.judge import FOR_TEXT
from discosplit.cutter.parse import model
from discosplit.cutter.propose.candidates import may_have_joins, parse_for_cuts
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.errors import InputError
from discosplit.text import markdown
from discosplit.text.detokenise import detokenise
from discosplit.text.sentences import MAX_SENTENCE_CHARACTERS, is_open, sentence_spans, words_of
from discosplit.text.spacing import spaced_like
from discosplit.text.words import words

MAX_DOCUMENT_CHARACTERS = 64 << 20
_BATCH_SENTENCES = 1000
_MOST_ROUNDS = 12
_FOOTNOTE = re.compile(rf" ?(?:{markdown.NOTE.pattern}|\[\d+\]|[¹²³⁰⁴-⁹])")
_BROKEN_WORD = re.compile(r"[^\W\d_][-\xad][ \t]*[\r\n]\s*\w")
_GLUED = re.compile(r"(?<=[a-z]{2}\.|\d\d\.|.\)\.)([A-Z][a-z]+)[ ,]")


class _Sentence(NamedTuple):
    text: str
    has_footnote: bool  # after its full stop

    @classmethod
    def at(cls, document: str, start: int, stop: int) -> "_Sentence":
        return cls(document[start:stop], bool(_FOOTNOTE.match(document, stop)))


class Outcome(NamedTuple):
    sentences: tuple[str, ...]  # none if it stays whole
    note: str  # the rule, or why none applied

    def followed_by(self, further: Sequence["Outcome"]) -> "Outcome":
        """With each sentence cut as its own outcome says."""
        pairs = zip(self.sentences, further, strict=True)
        return Outcome(
            tuple(piece for whole, cut in pairs for piece in cut.sentences or [whole]),
            ", then ".join([self.note, *(cut.note for cut in further if cut.sentences)]),
        )


Cutter = Callable[[Sequence[str]], list[Outcome]]


def by_rule(
    sentences: Sequence[str], lexicon: Lexicon, min_confidence: float = FOR_TEXT
) -> list[Outcome]:
    outcomes = [Outcome((), "it joins no two statements")] * len(sentences)
    candidates = [n for n, sentence in enumerate(sentences) if may_have_joins(sentence, lexicon)]
    docs = parse_for_cuts([sentences[n] for n in candidates], lexicon)
    for index, doc in zip(candidates, docs, strict=True):
        taken, refusals = cut(doc, lexicon, min_confidence)
        if taken:
            outcomes[index] = Outcome(taken[0].split[:2], f"rule {taken[0].rule.id}")
        elif refusals:
            outcomes[index] = Outcome((), "; ".join(map(str, refusals)))
    return outcomes


@dataclass(frozen=True)
class Splitter:
    cut: Cutter
    repeat: bool = False
    min_words: int = 0
    explain: Callable[[str, str], object] | None = None  # gets each sentence and its note

    def document(self, text: str, is_markdown: bool | None = None) -> str:
        """Markdown or plain text. All but the split sentences comes through unchanged."""
        if len(text) > MAX_DOCUMENT_CHARACTERS:
            raise InputError(
                f"The text is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters."
            )
        return self._rewritten(text, markdown.passages(text, is_markdown))

    def rows(self, texts: Sequence[str]) -> list[str]:
        """Texts of a sentence or a few each, as a table holds them."""
        lines = [" ".join(text.split()) for text in texts]
        text = "\n".join(lines)
        spans = (line.span() for line in re.finditer(".+", text))
        return self._rewritten(text, spans).split("\n")[: len(lines)]

    def _rewritten(self, text: str, passages: Iterable[tuple[int, int]]) -> str:
        pieces, end = [], 0
        spans = (span for passage in passages for span in self._sentences(text, *passage))
        while batch := list(islice(spans, _BATCH_SENTENCES)):
            splits = self._split([_Sentence.at(text, *span) for span in batch])
            for (start, stop), split in zip(batch, splits, strict=True):
                glued = _GLUED.match(text, start) if start == end else None
                is_run_on = glued is not None and glued[1].lower() in words("openers")
                pieces += [text[end:start] + " " * is_run_on, split]
                end = stop
        return "".join([*pieces, text[end:]])

    def _sentences(self, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Those outside a quotation that an earlier sentence opened."""
        passage, quoted = markdown.blanked(text[start:end]), ""
        for first, last in sentence_spans(passage):
            if quoted:
                self._note(text[start + first : start + last], "in_quotation")
            else:
                yield start + first, start + last
            quoted = f"{quoted} {passage[first:last]}"
            quoted = quoted if len(quoted) < MAX_SENTENCE_CHARACTERS and is_open(quoted) else ""

    def _split(self, sentences: list[_Sentence]) -> list[str]:
        reasons = [_reason_to_leave(one.text) for one in sentences]
        shown = [
            markdown.Unmarked("" if reason else one.text)
            for one, reason in zip(sentences, reasons, strict=True)
        ]
        outcomes = self._outcomes([detokenise(one.text) for one in shown], _MOST_ROUNDS)
        results = []
        for one, reason, unmarked, outcome in zip(sentences, reasons, shown, outcomes, strict=True):
            parts, note = " ".join(outcome.sentences), reason or outcome.note
            split = unmarked.marked(spaced_like(parts, unmarked.text)) if parts else None
            if parts and not split:
                note = "the cut would go through markup"
            elif split and one.has_footnote and words_of(split)[-2:] != words_of(one.text)[-2:]:
                split, note = None, "its footnote would move to another statement"
            self._note(one.text, note)
            results.append(split or one.text)
        return results

    def _outcomes(self, sentences: list[str], rounds: int) -> list[Outcome]:
        results = [Outcome((), f"it has under {self.min_words} words")] * len(sentences)
        chosen = [n for n, s in enumerate(sentences) if len(s.split()) >= max(self.min_words, 1)]
        for index, outcome in zip(chosen, self.cut([sentences[n] for n in chosen]), strict=True):
            results[index] = outcome
        again = [part for outcome in results for part in outcome.sentences]
        if not (self.repeat and again and rounds > 1):
            return results
        further = iter(self._outcomes(again, rounds - 1))
        return [one.followed_by([next(further) for _ in one.sentences]) for one in results]

    def _note(self, sentence: str, note: str) -> None:
        if self.explain:
            self.explain(" ".join(sentence.split()), note)


def _reason_to_leave(sentence: str) -> str:
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        return "sentence_too_long"
    # Nothing shows whether the hyphen belongs to the word.
    return "a word is broken at the end of a line" if _BROKEN_WORD.search(sentence) else ""


@cache
def _shipped(name: str, spacy_model: str) -> Lexicon:
    return load_lexicon(name, spacy_model)


def rule_cutter(
    rules: str | os.PathLike[str], spacy_model: str, min_confidence: float | None
) -> Cutter:
    min_confidence = FOR_TEXT if min_confidence is None else min_confidence
    if not 0 <= min_confidence <= 1:
        raise InputError(f"The least confidence must be from 0 to 1, not {min_confidence}.")
    load = _shipped if rules in ("curated", "paper") else load_lexicon
    return partial(
        by_rule, lexicon=load(os.fspath(rules), spacy_model), min_confidence=min_confidence
    )


def split_text(
    text: str,
    *,
    repeat: bool = False,
    min_words: int = 0,
    rules: str | os.PathLike[str] = "curated",
    spacy_model: str = model.NAME,
    min_confidence: float = FOR_TEXT,
) -> str:
    """Split each sentence of a plain or Markdown text by rule, where that keeps its meaning."""
    if not isinstance(text, str):
        raise InputError(f"split_text takes one str, not {type(text).__name__}.")
    return Splitter(rule_cutter(rules, spacy_model, min_confidence), repeat, min_words).document(
        text
    )
