"""Documents as a table of articles, and the way back from an article to its file and line."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import IO, Any

from markdown_it.token import Token

from discosplit.errors import InputError
from discosplit.io import documents
from discosplit.io.converting import open_text
from discosplit.io.files import suffix_of
from discosplit.io.records import Reject
from discosplit.io.storage import Location

BREAK = "¶"  # stands where something other than prose did
_ARTICLE_CHARACTERS = 20_000  # a book is cut into such articles, so that it fills all splits
_INNER_SENTENCE_END = re.compile(r"(?<=[a-z]{4}[.?!] )(?=[A-Z])")  # so not after "Prof."
_GOOD_END = re.compile(r"(\n\n|[a-z]{4}[.?!] )\Z")
_WORD = re.compile(r"\w+")
Piece = tuple[int, str]  # a line's number, and all or part of its text


def write_articles(files: Mapping[str, Location], encoding: str, target: Location) -> None:
    """JSON Lines with each file's name as `url`. The keys of `files` are the paths to report."""
    with target.create() as table:
        for path, file in files.items():
            with open_text(file, encoding, path) as text:
                is_markdown = suffix_of(file.name) in documents.MARKDOWN_SUFFIXES
                for row in _articles(
                    _paragraphs(text, path) if is_markdown else _lines(text, path)
                ):
                    row |= {"url": file.name, "path": path}
                    table.write(json.dumps(row).encode() + b"\n")


def places(table: Location, start: int, rejects: Sequence[Reject]) -> list[tuple[str, int]]:
    """The file and line of each reject, whose own line counts the table's rows from `start`."""
    wanted = {reject.line for reject in rejects}
    with table.open() as file:
        file.seek(start)
        rows = zip(range(1, max(wanted) + 1), file, strict=False)
        articles = {number: _Article(json.loads(row)) for number, row in rows if number in wanted}
    return [articles[reject.line].place_of(reject.text) for reject in rejects]


class _Article:
    def __init__(self, row: dict[str, Any]) -> None:
        self._row = row

    @cached_property
    def _words(self) -> tuple[str, list[int], list[int]]:
        """Them all with a space around each; where each starts there, and where in the text."""
        found = list(_WORD.finditer(self._row["text"]))
        starts = list(accumulate((len(word[0]) + 1 for word in found), initial=0))
        return f" {' '.join(word[0] for word in found)} ", starts, [word.start() for word in found]

    def place_of(self, sentence: str) -> tuple[str, int]:
        """By its first words, since its spacing has changed. Else the article's first line."""
        joined, starts, offsets = self._words
        words = _WORD.findall(sentence)
        found = (joined.find(f" {' '.join(words[:count])} ") for count in (40, 8, 3))
        at = next((at for at in found if at >= 0 and words), None)
        offset = 0 if at is None else offsets[bisect_right(starts, at) - 1]
        index = max(bisect_right(self._row["offsets"], offset) - 1, 0)
        return self._row["path"], self._row["lines"][index] if self._row["lines"] else 1


def _articles(pieces: Iterable[Piece]) -> Iterator[dict[str, Any]]:
    """Each ends at a paragraph's end if one comes in time, and else at a sentence's."""
    chunk: list[Piece] = []
    size, is_first, opening = 0, True, ""
    for number, text in _within_length(pieces):
        chunk.append((number, text))
        size += len(text)
        is_good_end = not text.strip() or bool(_GOOD_END.search(text[-8:]))
        ends_sentence = text.endswith("\n") and text.rstrip().endswith((".", '."', ".”"))
        if size > _ARTICLE_CHARACTERS * (1 if is_good_end else 2 if ends_sentence else 6):
            # An ellipsis marks the halves of a sentence that a cut went through.
            is_cut_short = not (is_good_end or ends_sentence)
            yield _row(opening, chunk, " …" * is_cut_short)
            chunk, size, is_first, opening = [], 0, False, "… " * is_cut_short
    if is_first or any(text.strip() for _, text in chunk):
        yield _row(opening, chunk, "")


def _within_length(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for number, text in pieces:
        is_long = len(text) >= _ARTICLE_CHARACTERS
        yield from (
            (number, part) for part in (_INNER_SENTENCE_END.split(text) if is_long else [text])
        )


def _row(opening: str, chunk: Sequence[Piece], closing: str) -> dict[str, Any]:
    offsets = accumulate((len(text) for _, text in chunk), initial=len(opening))
    filled = [
        (at, number) for at, (number, text) in zip(offsets, chunk, strict=False) if text.strip()
    ]
    return {
        "text": opening + "".join(text for _, text in chunk) + closing,
        "offsets": [at for at, _ in filled],
        "lines": [number for _, number in filled],
    }


def _lines(text: IO[str], path: str) -> Iterator[Piece]:
    number = 1
    while line := text.readline(_ARTICLE_CHARACTERS):
        if "\0" in line:
            raise documents.holds_nul(path, number)
        yield number, line
        number += line.endswith("\n")


def _paragraphs(text: IO[str], path: str) -> Iterator[Piece]:
    limit = documents.MAX_MARKDOWN_BYTES
    if len(source := text.read(limit + 1)) > limit:
        raise InputError(f"{path}: over the limit of {limit >> 20} MiB for Markdown.")
    source = documents.FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), source)
    tokens = documents.markdown_parser().parse(source)
    for place, token in enumerate(tokens):
        if token.level == 0 and token.nesting >= 0 and token.map:
            is_prose = token.type == "paragraph_open"
            *lines, last = _as_shown(tokens[place + 1].children or []) if is_prose else [BREAK]
            ended = [*(f"{line} " for line in lines), f"{last}\n\n"]
            yield from enumerate(ended, token.map[0] + 1)


def _as_shown(inline: Sequence[Token]) -> list[str]:
    """A paragraph's lines."""
    pieces = []
    for token in inline:
        if token.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif token.type in ("image", "html_inline", "s_open"):  # its sentence is not plain prose
            pieces.append(f" {BREAK} ")
    return re.sub(r"\[\^\w+\]", "", "".join(pieces)).split("\n")
