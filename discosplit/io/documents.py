"""Plain text and Markdown files as articles."""

import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext

from markdown_it import MarkdownIt
from markdown_it.token import Token
from w3lib.encoding import read_bom

from discosplit.errors import InputError
from discosplit.io.converting import not_decodable, open_text
from discosplit.io.files import open_decompressed, suffix_of
from discosplit.io.storage import Location

MARKDOWN_SUFFIXES = (".md", ".markdown")
SUFFIXES = (".txt", ".text", *MARKDOWN_SUFFIXES)
MAX_MARKDOWN_BYTES = 64 << 20
BREAK = "¶"  # stands where something other than prose did
FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n.*?\n(\1|\.\.\.)[ \t]*(\r?\n|\Z)", re.DOTALL)
_ARTICLE_CHARACTERS = 20_000  # a book is cut into such articles, so that it fills all splits
_TABLE_HEADER = re.compile(r'(?:^|[\t,;|])"?(?:main)?text"?(?:[\t,;|]|$)', re.IGNORECASE)


def is_document(file: Location, encoding: str) -> bool:
    """A .txt file is a table if it opens with a header that names `text`."""
    if suffix_of(file.name) != ".txt":
        return suffix_of(file.name) in SUFFIXES
    with open_text(file, encoding, errors="replace") as text:
        lines = [line.strip() for line in text.read(4096).split("\n") if line.strip()]
    headers = lines[:1] + [line for line in lines[1:30] if "\t" in line]
    return not any(_TABLE_HEADER.search(line) or line.startswith('{"') for line in headers)


def read_document(place: str, encoding: str) -> str:
    """With its own line ends. `-` is standard input."""
    file = Location.of(place)
    if place != "-" and not file.is_file():
        cause = "this is a folder. Name one file" if os.path.isdir(place) else "no such file"
        raise InputError(f"{place}: {cause}.")
    with nullcontext(sys.stdin.buffer) if place == "-" else open_decompressed(file) as stream:
        data = stream.read(MAX_MARKDOWN_BYTES + 1)
    if len(data) > MAX_MARKDOWN_BYTES:
        raise InputError(
            f"{place}: over the limit of {MAX_MARKDOWN_BYTES >> 20} MiB for a document."
        )
    marked, mark = read_bom(data)
    try:
        text = data[len(mark or b"") :].decode(marked or encoding)
    except UnicodeError:
        raise not_decodable(place, marked or encoding) from None
    if "\0" in text:
        raise not_decodable(place, marked or encoding)
    return text


def write_articles(files: Sequence[Location], encoding: str, target: Location) -> None:
    """JSON Lines with each file's name as `url`."""
    with target.create() as table:
        for file in files:
            for text in _articles(file, encoding):
                table.write(json.dumps({"text": text, "url": file.name}).encode() + b"\n")


def _articles(file: Location, encoding: str) -> Iterator[str]:
    with open_text(file, encoding) as text:
        if suffix_of(file.name) not in MARKDOWN_SUFFIXES:
            yield from _chunks(iter(lambda: text.readline(10 * _ARTICLE_CHARACTERS), ""))
            return
        source = text.read(MAX_MARKDOWN_BYTES + 1)
    if len(source) > MAX_MARKDOWN_BYTES:
        raise InputError(f"{file}: over the limit of {MAX_MARKDOWN_BYTES >> 20} MiB for Markdown.")
    yield from _chunks(f"{paragraph}\n\n" for paragraph in _paragraphs(source))


def _chunks(lines: Iterator[str]) -> Iterator[str]:
    """Each ends at a paragraph's end if one comes in time, and else at a sentence's."""
    chunk: list[str] = []
    size, is_first, is_cut_short = 0, True, False
    for line in lines:
        chunk.append(line)
        size += len(line)
        ends_paragraph = not line.strip() or line.endswith("\n\n")
        ends_sentence = line.endswith("\n") and line.rstrip().endswith((".", '."', ".”"))
        if size > _ARTICLE_CHARACTERS * (1 if ends_paragraph else 2 if ends_sentence else 8):
            # An ellipsis marks the halves of a sentence that a cut went through.
            opening, is_cut_short = "… " * is_cut_short, not (ends_paragraph or ends_sentence)
            yield opening + "".join(chunk) + " …" * is_cut_short
            chunk, size, is_first = [], 0, False
    if is_first or "".join(chunk).strip():
        yield "… " * is_cut_short + "".join(chunk)


def markdown_parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def _paragraphs(source: str) -> Iterator[str]:
    tokens = markdown_parser().parse(FRONT_MATTER.sub("", source))
    for place, token in enumerate(tokens):
        if token.level == 0 and token.nesting >= 0:
            yield (
                _as_shown(tokens[place + 1].children or [])
                if token.type == "paragraph_open"
                else BREAK
            )


def _as_shown(inline: Sequence[Token]) -> str:
    pieces = []
    for token in inline:
        if token.type in ("softbreak", "hardbreak"):
            pieces.append(" ")
        elif token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif token.type in ("image", "html_inline", "s_open"):  # its sentence is not plain prose
            pieces.append(f" {BREAK} ")
    return re.sub(r"\[\^\w+\]", "", "".join(pieces))
