"""Listing and downloading the CC-NEWS crawl over HTTPS, with no AWS account."""

import gzip
import io
import os
import re
import tempfile
import zlib
from typing import IO, NamedTuple

from discosplit.corpus import warc
from discosplit.errors import DiscosplitError, InputError
from discosplit.io.download import NotFound, Transfer

_FIRST_MONTH = "2016-08"


class Piece(NamedTuple):
    """Whole records of a crawl file, between two offsets of a temporary file."""

    file: IO[bytes]
    start: int
    end: int


def base_url() -> str:
    return os.environ.get("DISCOSPLIT_CCNEWS_URL", "https://data.commoncrawl.org").rstrip("/")


def check_month(month: str) -> None:
    if not re.fullmatch(r"\d{4}-(0[1-9]|1[0-2])", month) or month < _FIRST_MONTH:
        raise InputError(f"--month {month}: write YYYY-MM, from {_FIRST_MONTH} on.")


def list_month(base: str, month: str) -> list[str]:
    """The paths of a month's WARC files. The current month still grows."""
    url = f"{base}/crawl-data/CC-NEWS/{month.replace('-', '/')}/warc.paths.gz"
    listing = io.BytesIO()
    try:
        Transfer(url, listing, warc.GZIP_MAGIC).extend()
        return gzip.decompress(listing.getvalue()).decode().split()
    except NotFound:
        raise InputError(f"--month {month}: CC-NEWS has no such month.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error, UnicodeError) as error:
        raise DiscosplitError(f"{url}: not a valid listing. Try again later.") from error


def download_piece(url: str, start: int, end: int | None) -> Piece:
    """The records that begin in a range of bytes. The file has no name, so no kill strands it."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the reader closes it)
    transfer = Transfer(url, file, warc.GZIP_MAGIC, start)
    if end is None:
        transfer.extend()
        last = file.tell()
    else:
        last = _next_record(transfer, end - start)
    return Piece(file, min(_next_record(transfer, 0), last) if start else 0, last)


def _next_record(transfer: Transfer, offset: int) -> int:
    """Downloads on until a record begins, or the file ends."""
    while True:
        transfer.extend(offset + warc.SEARCH_BYTES + warc.HEAD_BYTES)
        size = transfer.file.tell()
        if offset >= size:
            return size
        if (found := warc.record_start(transfer.file, offset)) is not None:
            return found
        offset += warc.SEARCH_BYTES
