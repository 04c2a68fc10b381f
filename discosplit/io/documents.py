"""Plain text and Markdown files: telling them from tables, and reading one whole."""

import csv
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
from discosplit.io.tables import REMEDIES
from discosplit.io.unread import require_readable

MARKDOWN_SUFFIXES = (".md", ".markdown")
SUFFIXES = (".txt", ".text", *MARKDOWN_SUFFIXES)
MAX_MARKDOWN_BYTES = 64 << 20
FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n.*?\n(\1|\.\.\.)[ \t]*(\r?\n|\Z)", re.DOTALL)
_TABLE_HEADER = re.compile(r'(?:^|[\t,;|])"?(?:main)?text"?(?:[\t,;|]|$)', re.IGNORECASE)
_DATA_SUFFIXES = {*TABLE_SUFFIXES, ".warc", ".wet", ".zip", ".tar", ".tgz", ".xml"} - {".txt"}
_DATA_START = re.compile(
    r'\[?\s*\{\s*"[^"\n]*"\s*:|\[\s*"[^"]*"\s*[,\]]|WARC/\d|PAR1|PK\x03\x04|<\?xml'
)
_HEADER = re.compile(r'"?\w*"?([\t,;|])"?\w+"?(?:\1"?\w+"?)*\r?\n')


def is_document(file: Location, encoding: str) -> bool:
    """A .txt file is a table if it opens with a header that names `text`, or looks like one."""
    if suffix_of(file.name) != ".txt":
        return suffix_of(file.name) in SUFFIXES
    with open_text(file, encoding, errors="replace") as text:
        head = text.read(4096)
    if _is_data(head):
        return False
    lines = [line.strip() for line in head.split("\n") if line.strip()]
    headers = lines[:1] + [line for line in lines[1:30] if "\t" in line]
    return not any(map(_TABLE_HEADER.search, headers))


def _is_data(head: str) -> bool:
    """JSON or the like, or a header of names above rows with as many cells."""
    if not (header := _HEADER.match(head)):
        return bool(_DATA_START.match(head))
    lines = head[:4096].replace("\0", "").splitlines()[: -1 if len(head) >= 4096 else None]
    widths = [len(cells) for cells in csv.reader(lines, delimiter=header[1]) if cells]
    return len(widths) > 2 and len(set(widths)) == 1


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
    if suffix_of(place) in _DATA_SUFFIXES or _is_data(data[:4096].decode("utf-8-sig", "replace")):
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
        raise holds_nul(place, text.count("\n", 0, text.index("\0")) + 1)
    return Document(text, marked or encoding, mark or b"")


def holds_nul(place: str, line: int) -> InputError:
    return InputError(f"{place}, line {line}: a NUL character: {REMEDIES['nul_character']}.")


def markdown_parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])
