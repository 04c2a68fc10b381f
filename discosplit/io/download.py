"""Patient, resumable downloads that never keep an error page as data."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

import requests
import tenacity
from filelock import FileLock
from urllib3.exceptions import NameResolutionError

from discosplit.errors import DiscosplitError, InputError
from discosplit.version import VERSION

logger = logging.getLogger(__name__)

# Attempts in a row that bring no new byte. A busy Common Crawl answers 503 for long spells.
ATTEMPTS_WHEN_BUSY = 400
ATTEMPTS = 30
WAIT_SECONDS = 1.0  # and ten times that after the first `ATTEMPTS`
_TIMEOUT_SECONDS = 60
_BUSY_STATUSES = {408, 429, 500, 502, 503, 504}
_HEADERS = {"User-Agent": f"discosplit/{VERSION}", "Accept-Encoding": "identity"}
_BLOCK_BYTES = 1 << 16
_CONFIRMATIONS = 2

T = TypeVar("T")


class NotFound(InputError):
    pass


class _Transient(Exception):
    """A failure that a later attempt may not meet."""


class _Busy(_Transient):
    pass


def remote_size(url: str) -> int:
    """0 if the server does not say."""

    def attempt() -> int:
        with _request("HEAD", url, {}) as response:
            if not response.ok or "html" in response.headers.get("Content-Type", ""):
                return 0
            return int(response.headers.get("Content-Length", 0))

    return _patiently(url, attempt)


@dataclass
class Transfer:
    """The bytes of a URL from `start` on, appended to a file that may hold some of them already."""

    url: str
    file: IO[bytes]
    magic: bytes  # how the whole file begins
    start: int = 0
    on_bytes: Callable[[int], object] = lambda total: None
    is_complete: bool = False
    _idle_answers: int = 0

    def extend(self, size: int | None = None) -> None:
        """Go on until the file holds at least `size` bytes, or else to the end."""
        self.file.seek(0, 2)
        while not self.is_complete and (size is None or self.file.tell() < size):
            _patiently(self.url, lambda: self._attempt(size))

    def _attempt(self, size: int | None) -> None:
        had = self.file.tell()
        offset = self.start + had
        headers = {"Range": f"bytes={offset}-"} if offset else {}
        with _request("GET", self.url, headers) as response:
            if response.status_code == 416:
                self.is_complete = True
                return
            try:
                for block in self._blocks(response, offset):
                    self.file.write(block)
                    self.on_bytes(self.file.tell())
                    if size is not None and self.file.tell() >= size:
                        return
            except requests.RequestException:
                if self.file.tell() == had:
                    raise
                return
            self._note_end(response, grew=self.file.tell() > had)

    def _blocks(self, response: requests.Response, offset: int) -> Iterator[bytes]:
        if "html" in response.headers.get("Content-Type", ""):
            raise _Transient("an error page, not the file")
        blocks = response.iter_content(_BLOCK_BYTES)
        if response.status_code == 206:
            if not response.headers.get("Content-Range", "").startswith(f"bytes {offset}-"):
                raise _Transient("other bytes than were asked for")
            yield from blocks
            return
        first = next(blocks, b"")
        if not first.startswith(self.magic):
            raise _Transient("an error page, not the file")
        yield first[offset:]  # a server without ranges starts from the top
        passed = len(first)
        for block in blocks:
            yield block[max(offset - passed, 0) :]
            passed += len(block)

    def _note_end(self, response: requests.Response, grew: bool) -> None:
        total = response.headers.get("Content-Range", "").rpartition("/")[2]
        if total.isdigit():
            self.is_complete = self.start + self.file.tell() >= int(total)
            if not (self.is_complete or grew):
                raise _Transient("an empty answer")
        elif "Content-Length" in response.headers or "Transfer-Encoding" in response.headers:
            self.is_complete = True
        else:  # a cut connection then looks like the end, so ask for more until none comes
            self._idle_answers = 0 if grew else self._idle_answers + 1
            self.is_complete = self._idle_answers >= _CONFIRMATIONS


def download(
    url: str,
    target: Path,
    magic: bytes,
    check: Callable[[Path], None],
    on_bytes: Callable[[int], object],
) -> Path:
    """Fetch `url` unless `target` exists. The file starts with `magic` and passes `check`."""
    partial = target.with_name(f"{target.name}.part")
    with FileLock(target.with_name(f"{target.name}.lock")):
        if not target.exists():
            with partial.open("ab") as file:
                Transfer(url, file, magic, on_bytes=on_bytes).extend()
            try:
                check(partial)
            except DiscosplitError:
                partial.unlink()
                raise
            partial.replace(target)
    return target


def _patiently(url: str, attempt: Callable[[], T]) -> T:
    def failure(state: tenacity.RetryCallState) -> BaseException | None:
        return state.outcome.exception() if state.outcome else None

    def is_hopeless(state: tenacity.RetryCallState) -> bool:
        limit = ATTEMPTS_WHEN_BUSY if isinstance(failure(state), _Busy) else ATTEMPTS
        return state.attempt_number >= limit

    def report(state: tenacity.RetryCallState) -> None:
        if state.attempt_number % 5 == 1:
            logger.warning(
                "%s: %s at attempt %d. Trying again.", url, failure(state), state.attempt_number
            )

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type((_Transient, requests.RequestException)),
        wait=lambda state: WAIT_SECONDS * (1 if state.attempt_number < ATTEMPTS else 10),
        stop=is_hopeless,
        before_sleep=report,
    )
    try:
        return retrying(attempt)
    except tenacity.RetryError as error:
        last = error.last_attempt
        raise DiscosplitError(
            f"{url}: gave up after {last.attempt_number} attempts ({last.exception()}).\n"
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
    if response.ok or status == 416 or (method == "HEAD" and status in (405, 501)):
        return response
    response.close()
    if status in _BUSY_STATUSES:
        raise _Busy(f"HTTP {status}")
    if status == 403:  # asking again only prolongs a block
        raise DiscosplitError(
            f"{url}: HTTP 403. The server refuses this machine, perhaps after too many requests.\n"
            "Wait, then run the same command with fewer workers to continue."
        )
    raise (NotFound if status == 404 else DiscosplitError)(f"{url}: HTTP {status}.")
