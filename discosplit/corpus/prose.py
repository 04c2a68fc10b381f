"""An article's sentences as its page shows them, and which of them are whole and clean."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import regex
from ftfy.badness import is_bad
from resiliparse.parse.html import HTMLTree

from discosplit.corpus.blocks import UNSURE, blocks_of
from discosplit.corpus.paragraphs import GAP_MARK, is_insert, paragraphs_of, unescaped
from discosplit.text.boundaries import is_title, last_word
from discosplit.text.detokenise import detokenise, is_ambiguous, is_tokenised
from discosplit.text.sentences import MAX_SENTENCE_CHARACTERS, ending_of, judged_spans, words_of
from discosplit.text.words import Vocabulary, phrases, words

_CHOSEN_SHARE = 0.4  # of a block's triples of words. An extractor may have dropped its links.
_LONGEST_NOTICE = 600
_START = regex.compile(r"""["“'‘(]{0,2}(?:[\p{Lu}\p{Lt}\p{Sc}\d]|\p{Ll}\p{Lu})""")
_DEBRIS = regex.compile(
    r"[|•►▶©®<>{}\\_*¶†‡\p{Cc}\p{Co}\p{Cs}]|https?:|www\.|&#?\w+;"
    r"|\((?:Photo|Image|Getty|AP\b|Reuters|CNN)"
    r"|\[(?:\d+|citation needed|edit)\]|\[[a-z]\]\B"  # footnotes
    r"|(?:\p{Ll}{2}|\b\d{4})[.,]\d{1,2} \p{Lu}"
    r"|\p{Ll}{2}[,;]\p{L}|\b\p{Ll}{4,}\p{Lu}\p{Ll}"  # a space was lost
    r"|\p{L}- (?!and |or |to )| [,.](?: (?!\.)|$)(?<!\. \. ?)"  # a word was cut, or lost
    r"| (?:READ|RELATED|MORE|WATCH|ALSO|Related|Read [Mm]ore|See also):|\bADVERTISEMENT"
)
_QUOTES = regex.compile(r"[\"“”]")


class Sentence(NamedTuple):
    text: str
    doubt: str = ""  # what its surroundings showed. `fault_of` adds what it shows itself.
    tokenised: str = ""  # as a tokenised article has it


_GAP = Sentence("", "not_adjacent")


def article_sentences(text: str, lexicon: Vocabulary | None = None) -> list[Sentence]:
    """All of them in order and in ordinary spelling, with an empty one for anything else."""
    found = list(_sentences(unescaped(text), lexicon))
    texts = [sentence.text for sentence in found if sentence.text]
    # In other text, a space before a stop shows that a word was lost.
    if 2 * sum(map(is_tokenised, texts)) <= len(texts):
        return found
    return [
        Sentence(detokenise(text), doubt or "unsure_spelling" * is_ambiguous(text), text)
        for text, doubt, _ in found
    ]


def page_sentences(
    tree: HTMLTree, extracted: str, lexicon: Vocabulary | None = None, near: Sequence[str] = ()
) -> list[Sentence]:
    """The same for a page. The extractor's text only chooses among the page's own blocks.

    With `near`, it may give only the sentences around those texts.
    """
    chosen = _Chosen(extracted)
    texts: list[str] = []
    for block in blocks_of(tree, near):
        if block.text and (is_insert(block.text) or (not block.is_link and block.text in chosen)):
            texts.append(block.text)
        elif texts and texts[-1] != GAP_MARK:
            texts.append(GAP_MARK)
    return list(_sentences("\n\n".join(texts), lexicon))


def _triples(tokens: list[str]) -> Iterator[tuple[str, str, str]]:
    return zip(tokens, tokens[1:], tokens[2:], strict=False)


class _Chosen:
    """The blocks that an extractor's text stands for."""

    def __init__(self, extracted: str) -> None:
        self._text, self._lines = extracted, set(map(str.strip, extracted.split("\n")))

    @cached_property
    def _triples(self) -> set[tuple[str, str, str]]:
        return set(_triples(self._text.split()))

    def __contains__(self, block: str) -> bool:
        if block in self._lines:
            return True
        tokens = block.split()
        found = sum(triple in self._triples for triple in _triples(tokens))
        return found > 0 and found >= _CHOSEN_SHARE * (len(tokens) - 2)


def _sentences(text: str, lexicon: Vocabulary | None) -> Iterator[Sentence]:
    for paragraph, starts_whole in paragraphs_of(text):
        if not paragraph:
            yield _GAP
            continue
        doubt = "page_furniture" if _is_notice(paragraph) else ""
        for start, end, is_sure in judged_spans(paragraph, lexicon):
            is_whole = is_sure and (starts_whole or start > 0)
            yield Sentence(paragraph[start:end], doubt or ("" if is_whole else "unsure_boundary"))


def _is_notice(paragraph: str) -> bool:
    """A paywall's or a newsletter's text, of which any one sentence may look like news."""
    if len(paragraph) > _LONGEST_NOTICE:
        return False
    tokens = words_of(paragraph)
    text = " ".join(tokens)
    return phrases("notices").occur_in(text) or (
        not words("reader").isdisjoint(tokens)
        and not _QUOTES.search(paragraph)
        and phrases("offers").occur_in(text)
    )


def fault_of(sentence: Sentence, lexicon: Vocabulary | None = None) -> str:
    """Why it is not a whole, clean sentence, or nothing if it is one."""
    text = sentence.text
    if len(text) > MAX_SENTENCE_CHARACTERS:
        return "sentence_too_long"
    if "\ufffd" in text:
        return "undecodable_text"
    if UNSURE in text:
        return "unsure_markup"
    if not text.isascii() and is_bad(text):
        return "wrongly_decoded_text"
    if sentence.doubt:
        return sentence.doubt
    tokens = text.split()
    is_finished = ending_of(text) in (".", "?", "!", "?!") and not text.endswith(". .")
    if not (is_finished and _START.match(text)) or is_title(last_word(text), lexicon):
        return "not_a_whole_sentence"
    if _DEBRIS.search(text):
        return "debris_in_text"
    bare = " ".join(words_of(text))
    lists = [phrases("boilerplate"), phrases("notices")]
    lists += [lexicon.words("boilerplate")] if lexicon else []
    in_title_case = sum(token.islower() for token in tokens) < len(tokens) / 4
    return "page_furniture" if in_title_case or any(p.occur_in(bare) for p in lists) else ""
