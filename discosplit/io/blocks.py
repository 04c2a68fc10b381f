"""A text table as blocks of UTF-8 that each hold whole records."""

import codecs
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
import numpy.typing as npt

from discosplit.io.layout import MAX_LINE_BYTES, Layout
from discosplit.io.records import parse_lines

BLOCK_BYTES = 8 << 20


def read_blocks(
    layout: Layout, start: int = 0, end: int | None = None, block_bytes: int = BLOCK_BYTES
) -> Iterator[tuple[bytes, int]]:
    """The blocks below the header, each with the offset at which the next begins."""
    with layout.file.open() as file:
        if start:
            file.seek(start)
        else:
            skip_header(file, layout)
        unfinished = b""
        while data := file.read(
            block_bytes if end is None else min(block_bytes, end - file.tell())
        ):
            rest = b"" if data.endswith(b"\n") else rest_of_line(file) + b"\n"
            block = b"".join(filter(None, [unfinished, data, rest]))  # one alone is not copied
            may_end_in_cell = layout.quoted and len(rest) <= MAX_LINE_BYTES
            whole = _end_of_whole_records(block, layout) if may_end_in_cell else len(block)
            unfinished = block[whole:]
            if whole:
                yield block[:whole], file.tell() - len(unfinished)
        if unfinished:
            yield unfinished, file.tell()


def skip_header(file: Any, layout: Layout) -> None:
    if file.peek(3).startswith(codecs.BOM_UTF8):
        file.read(3)
    for _ in range(layout.header_lines):
        rest_of_line(file)


def rest_of_line(file: IO[bytes]) -> bytes:
    """Moves past the next newline. What it returns is cut just past the limit on a line."""
    kept = piece = file.readline(MAX_LINE_BYTES + 2)
    while piece and not piece.endswith(b"\n"):
        piece = file.readline(MAX_LINE_BYTES)
    return kept.removesuffix(b"\n")


def numbered_lines(block: bytes, first: int) -> Iterator[tuple[int, str]]:
    lines = block.decode("utf-8", "surrogateescape").split("\n")[:-1]
    return enumerate((line.rstrip("\r") for line in lines), first)


def regular_quotes(block: bytes, separator: str) -> npt.NDArray[np.intp] | None:
    """Where the quotes stand, if each opens a cell, closes one or is doubled."""
    data = np.frombuffer(block, np.uint8)
    quotes = np.flatnonzero(data == ord('"'))
    is_edge = np.zeros(256, bool)
    is_edge[list(f'"\r\n{separator}'.encode())] = True
    # A block ends in a newline, which also serves as what stands before its first byte.
    opened, closed = is_edge[data[quotes[::2] - 1]], is_edge[data[quotes[1::2] + 1]]
    return quotes if opened.all() and closed.all() else None


def _end_of_whole_records(block: bytes, layout: Layout) -> int:
    quotes = regular_quotes(block, layout.separator)
    if quotes is not None and len(quotes) % 2 == 0:
        return len(block)
    starts = np.flatnonzero(np.frombuffer(b"\n" + block, np.uint8) == ord("\n"))
    if quotes is not None:
        last_outside_quotes = int(starts[np.searchsorted(quotes, starts) % 2 == 0][-1])
        if len(block) - last_outside_quotes <= MAX_LINE_BYTES:
            return last_outside_quotes
    # Only the parser can place a stray quote, and it is sure once it has seen a record's limit.
    for item in parse_lines(layout, numbered_lines(block, 0)):
        if len(block) - starts[item.line] <= MAX_LINE_BYTES:
            return int(starts[item.line])
    return len(block)
