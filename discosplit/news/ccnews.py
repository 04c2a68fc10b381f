"""Listing and downloading the CC-NEWS crawl over HTTPS, with no AWS account."""

import gzip
import os
import re
import tempfile
import zlib
from pathlib import Path

from discosplit.errors import DiscosplitError, InputError
from discosplit.io.download import NotFound, download, remote_size

BASE_URL = "https://data.commoncrawl.org"
_FIRST_MONTH = "2016-08"
_GZIP_MAGIC = b"\x1f\x8b"


def _url(path: str) -> str:
    return f"{os.environ.get('DISCOSPLIT_CCNEWS_URL', BASE_URL)}/{path}"


def list_month(month: str) -> list[str]:
    """The paths of a month's WARC files. Never cached, since the current month still grows."""
    if not re.fullmatch(r"\d{4}-(0[1-9]|1[0-2])", month) or month < _FIRST_MONTH:
        raise InputError(f"--month {month}: write YYYY-MM, from {_FIRST_MONTH} on.")
    url = _url(f"crawl-data/CC-NEWS/{month.replace('-', '/')}/warc.paths.gz")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            listing = download(url, Path(scratch, "paths.gz"), _GZIP_MAGIC)
            return gzip.decompress(listing.read_bytes()).decode().split()
        except NotFound:
            raise InputError(f"--month {month}: CC-NEWS has no such month.") from None
        except (gzip.BadGzipFile, EOFError, zlib.error, UnicodeError) as error:
            raise DiscosplitError(f"{url}: not a valid listing. Try again later.") from error


def file_size(path: str) -> int:
    return remote_size(_url(path))


def fetch(path: str, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return download(_url(path), folder / "news.warc.gz", _GZIP_MAGIC)
