"""Where a Markdown or plain document has running prose, and hiding the markup inside a sentence."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from discosplit.io.documents import FRONT_MATTER, markdown_parser
from discosplit.text.words import words

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_ENDS_SENTENCE = re.compile(r"""[.?!][\s"'”’)\]]*$""")
_BLOCK_MARK = re.compile(r"[\s>*+-]|\d+[.)]\s")
_CODE_LINE = re.compile(r'''^[ \t]*(?:>>>|\$ |#|//|/\*|""")''', re.MULTILINE)
_CODE_WORD = re.compile(r'''[={}#]|\w\((?!s\))|\w_\w|"""''')
_TARGET = r"(?:\((?:[^()\n]|\([^()\n]*\))*\)|\[[^\[\]\n]*\])"
_TITLE_WORDS = 5
NOTE = re.compile(r"\[\^\w+\]")
_MARKUP = re.compile(
    rf"(?P<name>(?<!`)(?P<ticks>`+)(?!`)(?:\S|\S[^`]{{0,500}}?\S)(?P=ticks)(?!`)|!\[[^\[\]]*\]{_TARGET}"
    r"|<[A-Za-z/!][^<>]{0,500}>|https?://[^\s<>]*[^\s<>.,;:?!)\"”])"
    rf"|(?P<note>{NOTE.pattern})"
    rf"|\[(?P<link>[^\[\]]{{1,500}})\]{_TARGET}"
    r"|(?<![\w*])(?P<stars>\*{1,3}|_{1,3}|~~)(?P<stressed>[^\s*_](?:[^*_]{0,500}[^\s*_])?)(?P=stars)(?![\w*])"
)


def passages(document: str, is_markdown: bool | None = None) -> Iterator[tuple[int, int]]:
    """Each paragraph's offsets, or each line's where the lines are whole sentences.

    In Markdown, an indented block is code. None leaves it to the text to show which it is.
    """
    front = FRONT_MATTER.match(document)
    lines = _LINE.findall(document, front.end() if front else 0)
    offsets = list(accumulate(map(len, lines), initial=front.end() if front else 0))
    for token in (
        markdown_parser().disable("inline").parse("".join(_unindented(lines, is_markdown)))
    ):
        if token.type != "paragraph_open" or not token.map:
            continue
        first, end = token.map
        ended = [bool(_ENDS_SENTENCE.search(line[-30:])) for line in lines[first:end]]
        if token.level:  # Markdown takes the plain lines after a list's item for a part of it
            plain = (
                n
                for n in range(first + 1, end)
                if ended[n - first - 1] and not _BLOCK_MARK.match(lines[n])
            )
            first = next(plain, end)
        first += end - first > 1 and _is_title(lines[first], lines[first + 1])
        if sum(ended) >= 0.8 * len(ended):
            yield from ((offsets[n], offsets[n + 1]) for n in range(first, end))
        elif first < end:
            yield offsets[first], offsets[end]


def _is_title(line: str, following: str) -> bool:
    """A short line that ends with no mark, before a line that starts like a sentence."""
    is_short = 2 * len(line) < len(following) or len(line.split()) < _TITLE_WORDS
    is_closed = line.rstrip()[-1:].isalnum() and line.split()[-1].lower() not in words("dangling")
    return is_short and is_closed and following.lstrip(" \t\"“'‘")[:1].isupper()


def _unindented(lines: list[str], is_markdown: bool | None) -> list[str]:
    """The lines, with the indentation taken off each block of a plain text that is prose."""
    blocks = [list(block) for _, block in groupby(lines, str.isspace)]
    texts = ["".join(block) for block in blocks]
    if is_markdown is None:
        indented = sum(len(text) for text in texts if text[0] in " \t" and _is_prose(text))
        has_markup = any(line.startswith(("#", "```", "~~~")) for line in lines)
        is_markdown = has_markup or 2 * indented < sum(map(len, texts))
    result = []
    for block, text in zip(blocks, texts, strict=True):
        result += (
            [line.lstrip(" \t") for line in block] if not is_markdown and _is_prose(text) else block
        )
    return result


def _is_prose(block: str) -> bool:
    """Prose may quote a name from code, but has far more ordinary words."""
    tokens = block.split()
    of_code = sum("://" not in word and bool(_CODE_WORD.search(word)) for word in tokens)
    return 7 * of_code < len(tokens) and not _CODE_LINE.search(block)


def blanked(text: str) -> str:
    """With markup overwritten by letters, so that no sentence seems to end inside it.

    A footnote after a sentence becomes spaces, which keeps that end in sight.
    """

    def blank(found: re.Match[str]) -> str:
        before = text[max(found.start() - 30, 0) : found.start()]
        follows_sentence = found["note"] and _ENDS_SENTENCE.search(NOTE.sub("", before))
        return (" " if follows_sentence else "X") * len(found[0])

    return _MARKUP.sub(blank, text)


class _Element(NamedTuple):
    written: str
    shown: str
    place: int  # among the sentence's occurrences of `shown`. A stand-in has -1, for all.


class Unmarked:
    """A sentence as its reader sees it, with a stand-in name for each piece of code or address."""

    def __init__(self, sentence: str) -> None:
        self._elements: list[_Element] = []
        self.text, end = "", 0
        for found in _MARKUP.finditer(sentence):
            self.text += sentence[end : found.start()]
            if found["note"]:
                shown = "".join(self.text.split()[-1:])
                written, self.text = shown + found[0], self.text.removesuffix(shown)
            else:
                shown, written = found["link"] or found["stressed"], found[0]
            place = len(_occurrences(shown, self.text)) if shown else -1
            shown = shown or f"Zed{len(self._elements)}x"
            self._elements.append(_Element(written, shown, place))
            self.text, end = self.text + shown, found.end()
        self.text += sentence[end:]

    def marked(self, output: str) -> str | None:
        """None if the output has lost an element's words, as a cut through a link does."""
        edits = []
        for written, shown, place in self._elements:
            found = _occurrences(shown, output)
            if len(found) < len(_occurrences(shown, self.text)):
                return None
            for one in found if place < 0 else found[place : place + 1]:
                cased = written if place < 0 else written.replace(shown, one[0][0] + shown[1:], 1)
                edits.append((*one.span(), cased))
        edits.sort(reverse=True)
        if any(later[0] < earlier[1] for later, earlier in pairwise(edits)):
            return None
        for start, end, written in edits:
            output = output[:start] + written + output[end:]
        return output


def _occurrences(words: str, text: str) -> list[re.Match[str]]:
    rest = r"\s+".join(map(re.escape, re.split(r"\s+", words[1:])))
    return list(re.finditer(rf"(?<!\w)(?i:{re.escape(words[:1])}){rest}(?!\w)", text))
