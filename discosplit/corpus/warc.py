"""Reading the pages of a WARC or WET file, or of a range of its records."""

import io
import logging
import math
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import IO, Any, NamedTuple

from isal import igzip_lib
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed

from discosplit.corpus.bodies import Unreadable, decompressed
from discosplit.io.files import suffix_of
from discosplit.io.finding import InputFile

logger = logging.getLogger(__name__)

SUFFIXES = (".warc", ".wet")
PLAIN_TEXT = "text/plain"  # the type of a page of a WET file, which needs no extractor
MAX_PAGE_BYTES = 8 << 20
_CRAWL_CUT_BYTES = 1 << 20  # before May 2019 the crawl cut pages here without saying so
GZIP_MAGIC = b"\x1f\x8b\x08"
SEARCH_BYTES = 2 << 20
HEAD_BYTES = 1024  # enough to show that a gzip member holds a record
_BLOCK_BYTES = 1 << 16


class Page(NamedTuple):
    url: str
    content_type: str = ""
    body: bytes = b""
    fault: str = ""


class Damaged(Exception):
    """The file is cut off or invalid from here on."""


def is_warc(path: str) -> bool:
    return suffix_of(path) in SUFFIXES


def without_sidecars(files: list[InputFile]) -> list[InputFile]:
    """`X.meta.jsonl` beside `X.warc.gz` describes that file. It is read only if it was named."""
    stems = {_stem(file.path) for file in files if is_warc(file.path)}
    sidecars = {
        file
        for file in files
        if not (file.named or is_warc(file.path))
        and "." in _stem(file.name)
        and _stem(file.path).rpartition(".")[0] in stems
    }
    if sidecars:
        logger.warning(
            "Left out %d file(s) that accompany a WARC file, such as %s. Name one to read it.",
            *(len(sidecars), min(file.name for file in sidecars)),
        )
    return [file for file in files if file not in sidecars]


def _stem(path: str) -> str:
    return path[: path.lower().rfind(suffix_of(path))]


class _Records(WARCIterator):
    INC_RECORD = ""  # its warning on standard error. `err_count` tells us.


def pages(file: IO[bytes], start: int, end: int) -> Iterator[Page]:
    """Raises Damaged after the last whole record, if the range does not end cleanly."""
    stream = _Stream(file, start, end)
    records, whole = _Records(stream), 0
    try:
        for record in records:
            read = _READERS.get(record.rec_type)
            page = read(record) if read else None
            while record.raw_stream.read(1 << 20):
                pass
            if record.length is None or record.raw_stream.limit:  # warcio does not check
                raise Damaged(stream.fault or "it is cut off inside a record")
            records.read_to_end()
            if records.err_count:
                raise Damaged("a record has the wrong length")
            whole = records.offset
            if page:
                yield page
    except (ArchiveLoadFailed, AttributeError, ValueError, EOFError) as error:
        raise Damaged(stream.fault or "it holds an invalid record") from error
    if stream.fault or not whole:
        raise Damaged(stream.fault or "it holds no WARC record")
    if whole < stream.tell():  # warcio takes a cut inside the headers for the end
        raise Damaged("it is cut off inside a record")


def _page(record: Any) -> Page:
    url, http = record.rec_headers.get_header("WARC-Target-URI", ""), record.http_headers
    if not http or http.get_statuscode() != "200":
        return Page(url, fault="http_error")
    content_type = http.get_header("Content-Type", "text/html")
    if "html" not in content_type.lower():
        return Page(url, fault="not_html")
    stream = record.raw_stream
    if http.get_header("Transfer-Encoding", "").lower() == "chunked":
        stream = ChunkedDataReader(stream)
    body = stream.read(MAX_PAGE_BYTES + 1)
    if fault := _size_fault(record, body):
        return Page(url, fault=fault)
    try:
        body = decompressed(body, http.get_header("Content-Encoding", ""), MAX_PAGE_BYTES + 1)
    except Unreadable as error:
        return Page(url, fault=str(error))
    if len(body) > MAX_PAGE_BYTES:
        return Page(url, fault="page_too_large")
    return Page(url, content_type, body)


def _plain_text(record: Any) -> Page:
    url = record.rec_headers.get_header("WARC-Target-URI", "")
    if not record.rec_headers.get_header("Content-Type", PLAIN_TEXT).lower().startswith(PLAIN_TEXT):
        return Page(url, fault="not_plain_text")
    body = record.raw_stream.read(MAX_PAGE_BYTES + 1)
    fault = _size_fault(record, body)
    return Page(url, fault=fault) if fault else Page(url, PLAIN_TEXT, body)


_READERS = {"response": _page, "conversion": _plain_text}


def _size_fault(record: Any, body: bytes) -> str:
    if len(body) > MAX_PAGE_BYTES:
        return "page_too_large"
    is_cut = record.rec_headers.get_header("WARC-Truncated") or len(body) == _CRAWL_CUT_BYTES
    return "truncated_page" if is_cut else ""


class _Stream:
    """A range, decompressed. Damage ends it early, so that the records before it survive."""

    def __init__(self, file: IO[bytes], start: int, end: int) -> None:
        compressed = _is_gzip(file, start)
        file.seek(start)
        blocks = (file.read(min(_BLOCK_BYTES, end - at)) for at in range(start, end, _BLOCK_BYTES))
        self._blocks = _inflated(blocks) if compressed else blocks
        self._block = io.BytesIO()
        self._position, self.fault = 0, ""

    def read(self, size: int) -> bytes:
        data = self._block.read(size)
        try:
            while not data and (block := next(self._blocks, None)) is not None:
                self._block = io.BytesIO(block)
                data = self._block.read(size)
        except EOFError:
            self.fault = "it is cut off"
        except igzip_lib.IsalError:  # type: ignore[misc]  # its stub has it as an instance
            self.fault = "its compressed data is invalid"
        self._position += len(data)
        return data

    def tell(self) -> int:
        return self._position


def _inflated(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Member by member: ISA-L's own reader would lose the whole records just before a fault."""
    data = b""
    while data or (data := next(blocks, b"")):
        if not (data := data.lstrip(b"\0")):  # gzip allows padding
            continue
        member = igzip_lib.IgzipDecompressor(igzip_lib.DECOMP_GZIP)
        yield member.decompress(data, _BLOCK_BYTES)
        while not member.eof:
            data = next(blocks, b"") if member.needs_input else b""
            if member.needs_input and not data:
                raise EOFError
            yield member.decompress(data, _BLOCK_BYTES)
        data = member.unused_data


def _is_gzip(file: IO[bytes], record_start: int) -> bool:
    file.seek(record_start)
    return file.read(3) == GZIP_MAGIC


def cut(file: IO[bytes], size: int, part_bytes: int) -> list[tuple[int, int]]:
    """Ranges of like size that each start at a record."""
    count = max(math.ceil(size / part_bytes), 1)
    compressed = _is_gzip(file, 0)
    found = (record_start(file, size * n // count, compressed) for n in range(1, count))
    return list(pairwise([*sorted({0, *filter(None, found)}), size]))


def record_start(file: IO[bytes], offset: int, compressed: bool = True) -> int | None:
    """The first record within `SEARCH_BYTES` of an offset."""
    file.seek(offset)
    data = file.read(SEARCH_BYTES + HEAD_BYTES)
    if not compressed:
        at = data.find(b"\r\n\r\nWARC/1.")
        return offset + at + 4 if at >= 0 else None
    at = -1
    while 0 <= (at := data.find(GZIP_MAGIC, at + 1)) < SEARCH_BYTES:
        with suppress(zlib.error):
            if zlib.decompressobj(31).decompress(data[at : at + HEAD_BYTES], 7) == b"WARC/1.":
                return offset + at
    return None
