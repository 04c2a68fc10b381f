"""The formats that people often have their text in, and that no command reads."""

import re
from typing import NamedTuple

from discosplit.errors import InputError
from discosplit.io.files import suffix_of


class _Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    start: bytes  # a pattern for its first bytes, since a file may be misnamed
    remedy: str = "save it as text"


_FORMATS = (
    _Format("Word", (".docx", ".doc", ".docm"), rb"PK\x03\x04.*?word/document\.xml"),
    _Format("PDF", (".pdf",), rb"%PDF-\d"),
    _Format("RTF", (".rtf",), rb"\{\\rtf\d"),
    _Format(
        "HTML",
        (".html", ".htm", ".xhtml", ".mhtml"),
        rb"(?i:\s*(<(!--|\?xml)[^>]*>\s*)*<(!doctype )?html[\s>])",
    ),
    _Format(
        "OpenDocument text", (".odt",), rb"PK.{28}mimetypeapplication/vnd.oasis.opendocument.text"
    ),
    _Format("EPUB", (".epub",), rb"PK.{28}mimetypeapplication/epub"),
    _Format(".xls and .ods", (".xls", ".ods"), rb"(?!)", "save it as CSV or .xlsx"),
)


def why_unread(name: str, head: bytes = b"") -> str:
    """The cause and the remedy, or nothing if neither the name nor the first bytes show one."""
    head = head.removeprefix(b"\xef\xbb\xbf")
    for kind in _FORMATS:
        if suffix_of(name) in kind.suffixes or re.match(kind.start, head, re.DOTALL):
            return f"{kind.name} files are not read: {kind.remedy}."
    return ""


def require_readable(name: str, head: bytes = b"") -> None:
    if cause := why_unread(name, head):
        raise InputError(f"{name}: {cause}")
