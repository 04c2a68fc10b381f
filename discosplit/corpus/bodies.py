"""From the bytes that a server sent to a page's characters."""

import zlib
from collections.abc import Callable
from contextlib import suppress

import brotli
import zstandard
from w3lib.encoding import html_to_unicode


class Unreadable(Exception):
    """Its message is the reason under which the page is counted."""


def decompressed(body: bytes, content_encoding: str, limit: int) -> bytes:
    """Stops at about `limit` bytes. Before May 2019, headers claim encodings that were undone."""
    for name in reversed(content_encoding.lower().replace(",", " ").split()):
        if name not in _CODECS:
            if name == "identity" or _is_markup(body):
                continue
            raise Unreadable("unknown_content_encoding")
        label, unpack = _CODECS[name]
        whole = None
        with suppress(zlib.error, brotli.error, zstandard.ZstdError):
            whole = unpack(body, limit)
        if whole is None and not _is_markup(body):
            raise Unreadable(f"undecodable_{label}_content_encoding")
        body = body if whole is None else whole
        if len(body) >= limit:
            break
    return body


def _is_markup(body: bytes) -> bool:
    head = body[:4096]
    return not head or (b"<" in head and min(head) >= ord("\t")) or head.startswith(b"\xff\xfe<")


def _inflate(body: bytes, limit: int) -> bytes | None:
    for window_bits in (47, -15):  # with a gzip or zlib header, or bare
        with suppress(zlib.error):
            stream = zlib.decompressobj(window_bits)
            data = stream.decompress(body, limit)
            if stream.eof or len(data) >= limit:
                return data
    return None


def _unbrotli(body: bytes, limit: int) -> bytes | None:
    stream = brotli.Decompressor()
    data: bytes = stream.process(body, output_buffer_limit=limit)
    return data if stream.is_finished() or len(data) >= limit else None


def _unzstd(body: bytes, limit: int) -> bytes | None:
    data = zstandard.ZstdDecompressor().stream_reader(body, read_across_frames=True).read(limit)
    if len(data) >= limit:
        return data
    # Only this reader notices a cut. It takes no limit, but the size is known by now.
    stream = zstandard.ZstdDecompressor().decompressobj()
    stream.decompress(body)
    return data if stream.eof else None


_CODECS: dict[str, tuple[str, Callable[[bytes, int], bytes | None]]] = {
    "gzip": ("gzip", _inflate),
    "x-gzip": ("gzip", _inflate),
    "deflate": ("deflate", _inflate),
    "br": ("brotli", _unbrotli),
    "zstd": ("zstd", _unzstd),
}


def decoded(body: bytes, content_type: str) -> str:
    """A byte that does not decode becomes U+FFFD."""
    return html_to_unicode(content_type, body)[1]
