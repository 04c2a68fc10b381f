"""Patient, resumable downloads that never keep an error page as data."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import requests
import tenacity
from filelock import FileLock
from urllib3.exceptions import NameResolutionError

from discosplit.errors import DiscosplitError, InputError
from discosplit.version import VERSION

ATTEMPTS = 12  # in a row that bring no new byte
FIRST_WAIT_SECONDS = 1.0
_TIMEOUT_SECONDS = 60
# Common Crawl answers 503 when busy, and 403 when it wants fewer requests.
_TRANSIENT_STATUSES = {403, 408, 429, 500, 502, 503, 504}
_HEADERS = {"User-Agent": f"discosplit/{VERSION}", "Accept-Encoding": "identity"}

T = TypeVar("T")


class NotFound(InputError):
    pass


class _Transient(Exception):
    """A failure that a later attempt may not meet."""


def remote_size(url: str) -> int:
    def attempt() -> int:
        with _request("HEAD", url, {}) as response:
            return int(response.headers.get("Content-Length", 0))

    return _patiently(url, attempt)


def download(
    url: str,
    target: Path,
    magic: bytes,
    check: Callable[[Path], None] = lambda path: None,
    on_bytes: Callable[[int], object] = lambda total: None,
) -> Path:
    """Fetch `url` unless `target` exists. The file starts with `magic` and passes `check`."""
    partial = target.with_name(f"{target.name}.part")
    with FileLock(target.with_name(f"{target.name}.lock")):
        if not target.exists():
            while not _patiently(url, lambda: _continue(url, partial, magic, on_bytes)):
                pass
            try:
                check(partial)
            except DiscosplitError:
                partial.unlink()
                raise
            partial.replace(target)
    return target


def _patiently(url: str, attempt: Callable[[], T]) -> T:
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type((_Transient, requests.RequestException)),
        wait=tenacity.wait_exponential(FIRST_WAIT_SECONDS, max=120),
        stop=tenacity.stop_after_attempt(ATTEMPTS),
    )
    try:
        return retrying(attempt)
    except tenacity.RetryError as error:
        raise DiscosplitError(
            f"{url}: gave up after {ATTEMPTS} attempts ({error.last_attempt.exception()}).\n"
            "Run the same command later to continue."
        ) from error


def _request(method: str, url: str, headers: dict[str, str]) -> requests.Response:
    try:
        response = requests.request(
            method, url, headers=_HEADERS | headers, stream=True, timeout=_TIMEOUT_SECONDS
        )
    except requests.ConnectionError as error:
        if isinstance(getattr(error.args[0], "reason", None), NameResolutionError):
            raise DiscosplitError(f"{url}: host not found. Is this machine online?") from error
        raise
    status = response.status_code
    if response.ok or status == 416:
        return response
    response.close()
    if status in _TRANSIENT_STATUSES:
        raise _Transient(f"HTTP {status}")
    raise (NotFound if status == 404 else DiscosplitError)(f"{url}: HTTP {status}.")


def _continue(url: str, partial: Path, magic: bytes, on_bytes: Callable[[int], object]) -> bool:
    """Extend the partial file. False means that the connection dropped after some progress."""
    had = partial.stat().st_size if partial.exists() else 0
    with _request("GET", url, {"Range": f"bytes={had}-"} if had else {}) as response:
        span = response.headers.get("Content-Range", "")
        resumed = response.status_code == 206 and span.startswith(f"bytes {had}-")
        if response.status_code == 416 and span == f"bytes */{had}":
            return True
        if response.status_code != 200 and not resumed:
            partial.unlink(missing_ok=True)
            raise _Transient("the server did not continue where the download stopped")
        blocks = response.iter_content(1 << 16)
        first = next(blocks, b"")
        if "html" in response.headers.get("Content-Type", "") or not (
            resumed or first.startswith(magic)
        ):
            raise _Transient("the server sent an error page, not the file")
        with partial.open("ab" if resumed else "wb") as file:
            file.write(first)
            try:
                for block in blocks:
                    file.write(block)
                    on_bytes(file.tell())
            except requests.RequestException:
                if file.tell() <= had:
                    raise
                return False
            return not resumed or span.rpartition("/")[2] in ("*", str(file.tell()))
