"""Plain text and Markdown files: telling them from tables, and reading one whole."""

import os
import re
import sys
from contextlib import nullcontext
from typing import NamedTuple

from markdown_it import MarkdownIt
from w3lib.encoding import read_bom

from discosplit.errors import InputError
from discosplit.io.converting import not_decodable, open_text
from discosplit.io.files import TABLE_SUFFIXES, open_decompressed, suffix_of
from discosplit.io.storage import Location
from discosplit.io.unread import require_readable

MARKDOWN_SUFFIXES = (".md", ".markdown")
SUFFIXES = (".txt", ".text", *MARKDOWN_SUFFIXES)
MAX_MARKDOWN_BYTES = 64 << 20
FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n.*?\n(\1|\.\.\.)[ \t]*(\r?\n|\Z)", re.DOTALL)
_TABLE_HEADER = re.compile(r'(?:^|[\t,;|])"?(?:main)?text"?(?:[\t,;|]|$)', re.IGNORECASE)
_DATA_SUFFIXES = {*TABLE_SUFFIXES, ".warc", ".wet", ".zip", ".tar", ".tgz", ".xml"} - {".txt"}
_DATA_START = re.compile(rb'\[?\s*\{\s*"[^"\n]*"\s*:|WARC/\d|PAR1|PK\x03\x04|<\?xml')


def is_document(file: Location, encoding: str) -> bool:
    """A .txt file is a table if it opens with a header that names `text`."""
    if suffix_of(file.name) != ".txt":
        return suffix_of(file.name) in SUFFIXES
    with open_text(file, encoding, errors="replace") as text:
        lines = [line.strip() for line in text.read(4096).split("\n") if line.strip()]
    headers = lines[:1] + [line for line in lines[1:30] if "\t" in line]
    return not any(_TABLE_HEADER.search(line) or line.startswith('{"') for line in headers)


class Document(NamedTuple):
    text: str  # with its own line ends
    encoding: str
    byte_order_mark: bytes

    def saved_alike(self, text: str) -> bytes:
        """Another text, as this one was saved."""
        try:
            return self.byte_order_mark + text.encode(self.encoding)
        except UnicodeError as error:
            raise InputError(
                f"The result has a letter that {self.encoding} lacks: {error}"
            ) from None


def read_document(place: str, encoding: str) -> Document:
    """`-` is standard input."""
    file = Location.of(place)
    if place != "-" and not file.is_file():
        cause = "no such file"
        if os.path.exists(place):
            cause = "this is a folder or a pipe. Name one file, or pipe the text to --input -"
        raise InputError(f"{place}: {cause}.")
    with nullcontext(sys.stdin.buffer) if place == "-" else open_decompressed(file) as stream:
        data = stream.read(MAX_MARKDOWN_BYTES + 1)
    require_readable(place, data)
    if suffix_of(place) in _DATA_SUFFIXES or _DATA_START.match(data):
        raise InputError(
            f"{place}: this holds data, not plain text or Markdown.\nFor a table of sentences, use "
            "`discosplit predict --data`, and for articles `discosplit generate-splits --input`."
        )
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
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"{place}, line {line}: a NUL character, which no text holds. The file is damaged, or "
            "it is UTF-16 without a byte order mark and needs --encoding utf-16-le."
        )
    return Document(text, marked or encoding, mark or b"")


def markdown_parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])
