"""Reading the HTML pages of a WARC file, or of a range of its records."""

import io
import logging
import math
import zlib
from collections.abc import Iterator
from contextlib import redirect_stderr
from dataclasses import dataclass
from itertools import pairwise
from typing import IO, Any, NamedTuple

from isal import igzip_lib
from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from discosplit.io import storage
from discosplit.io.files import InputFile, suffix_of

logger = logging.getLogger(__name__)

MAX_PAGE_BYTES = 8 << 20
_CRAWL_CUT_BYTES = 1 << 20  # before May 2019 the crawl cut pages here without saying so
_GZIP_MAGIC = b"\x1f\x8b\x08"
_SEARCH_BYTES = 2 << 20
_BLOCK_BYTES = 1 << 16


class Page(NamedTuple):
    url: str
    content_type: str = ""
    body: bytes = b""
    fault: str = ""


class Damaged(Exception):
    """The file is cut off or invalid from here on."""


def is_warc(path: str) -> bool:
    return suffix_of(path) == ".warc"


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


@dataclass(frozen=True)
class WarcRange:
    path: str
    start: int
    end: int

    def pages(self) -> Iterator[Page]:
        """Raises Damaged after the last whole record, if the range does not end cleanly."""
        with storage.open_read(self.path) as file:
            compressed = file.read(3) == _GZIP_MAGIC
            stream = _Stream(file, self.start, self.end, compressed)
            records, whole = WARCIterator(stream), 0
            try:
                for record in records:
                    page = _page(record) if record.rec_type == "response" else None
                    while record.raw_stream.read(1 << 20):
                        pass
                    if record.length is None or record.raw_stream.limit:  # warcio does not check
                        raise Damaged(stream.fault or "it is cut off inside a record")
                    whole = _end_of_record(records)
                    if page:
                        yield page
            except (ArchiveLoadFailed, AttributeError, ValueError, EOFError) as error:
                raise Damaged(stream.fault or "it holds an invalid record") from error
            if stream.fault or not whole:
                raise Damaged(stream.fault or "it holds no WARC record")
            if whole < stream.tell():  # warcio takes a cut inside the headers for the end
                raise Damaged("it is cut off inside a record")


def _end_of_record(records: WARCIterator) -> int:
    """warcio prints a warning for a record of the wrong length, and would carry on."""
    with redirect_stderr(io.StringIO()):
        records.read_to_end()
    if records.err_count:
        raise Damaged("a record has the wrong length")
    return int(records.offset)


def _page(record: Any) -> Page:
    url, http = record.rec_headers.get_header("WARC-Target-URI", ""), record.http_headers
    if not http or http.get_statuscode() != "200":
        return Page(url, fault="http_error")
    content_type = http.get_header("Content-Type", "text/html")
    if "html" not in content_type.lower():
        return Page(url, fault="not_html")
    with redirect_stderr(io.StringIO()):
        body = record.content_stream().read(MAX_PAGE_BYTES + 1)
    if len(body) > MAX_PAGE_BYTES:
        return Page(url, fault="page_too_large")
    if record.rec_headers.get_header("WARC-Truncated") or len(body) == _CRAWL_CUT_BYTES:
        return Page(url, fault="truncated_page")
    return Page(url, content_type, body)


class _Stream:
    """A range, decompressed. Damage ends it early, so that the records before it survive."""

    def __init__(self, file: IO[bytes], start: int, end: int, compressed: bool) -> None:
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


def cut(path: str, part_bytes: int) -> list[WarcRange]:
    """Ranges of like size that each start at a record."""
    size = storage.size(path)
    count = max(math.ceil(size / part_bytes), 1)
    with storage.open_read(path) as file:
        compressed = file.read(3) == _GZIP_MAGIC
        starts = {0} | {_record_start(file, size * n // count, compressed) for n in range(1, count)}
    return [WarcRange(path, *span) for span in pairwise([*sorted(starts), size])]


def _record_start(file: IO[bytes], offset: int, compressed: bool) -> int:
    """The first record near an offset, or 0 if there is none."""
    file.seek(offset)
    data = file.read(_SEARCH_BYTES)
    if not compressed:
        at = data.find(b"\r\n\r\nWARC/1.")
        return offset + at + 4 if at >= 0 else 0
    at = -1
    while (at := data.find(_GZIP_MAGIC, at + 1)) >= 0:
        try:
            if zlib.decompressobj(31).decompress(data[at : at + 1024], 7) == b"WARC/1.":
                return offset + at
        except zlib.error:
            continue
    return 0
