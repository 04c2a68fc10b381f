"""The sources of pages and articles: files, or months of CC-NEWS."""

import json
import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import IO

from discosplit.beam_pipelines.engine.sources import Source, Tables
from discosplit.beam_pipelines.options import NewsOptions
from discosplit.builders.mining import COLUMNS, Document
from discosplit.corpus import ccnews, warc
from discosplit.dataset.schemas import SPLITS
from discosplit.dataset.tally import Tally
from discosplit.errors import DiscosplitError, InputError
from discosplit.hashing import hash_text
from discosplit.io import chunks, documents
from discosplit.io.ahead import ahead, in_threads
from discosplit.io.download import NotFound, remote_size
from discosplit.io.files import TABLE_SUFFIXES, decompressed
from discosplit.io.finding import InputFile, find_inputs
from discosplit.io.parts import Part
from discosplit.io.records import Reject
from discosplit.io.storage import Location

logger = logging.getLogger(__name__)

LIBRARIES = ("news-please", "newspaper4k", "resiliparse")
_PARTS_A_WARC = 32
_DOCUMENTS_A_BUNDLE = 500
_FROM_DOCUMENTS = "documents"  # labels the parts of a bundle


def news_source(options: NewsOptions) -> Source:
    if options.month and options.input:
        raise InputError("Give either --month or --input, not both.")
    for month in options.month:
        ccnews.check_month(month)
    return Months(options, ccnews.base_url()) if options.month else NewsFiles(options)


@dataclass(frozen=True)
class NewsFiles(Source):
    """WARC and WET files, tables of articles, and documents."""

    options: NewsOptions
    unit_bytes: int = 1 << 20

    @property
    def _tables(self) -> Tables:
        return Tables(self.options, COLUMNS)

    def find(self, inputs: Sequence[Location]) -> list[InputFile]:
        suffixes = dict.fromkeys([".warc", ".wet", *documents.SUFFIXES, *TABLE_SUFFIXES])
        files = warc.without_sidecars(find_inputs(inputs, suffixes))
        if held_out := [file.name for file in files if file.split in SPLITS[1:]]:
            logger.info(
                "Held out, as their paths say: %d file(s), such as %s.", len(held_out), held_out[0]
            )
        drawn = sorted(files, key=lambda file: hash_text(self.options.seed, file.name))
        chosen = sorted(drawn[: self.options.max_files], key=lambda file: file.name)
        return self._bundled(chosen)

    def _bundled(self, files: list[InputFile]) -> list[InputFile]:
        """Many small documents of one split make one task. Its label lists their paths."""
        is_document = in_threads(
            lambda file: documents.is_document(file.location, self.options.encoding), files
        )
        bundles = [file for file, bundle in zip(files, is_document, strict=True) if not bundle]
        texts = [file for file, bundle in zip(files, is_document, strict=True) if bundle]
        for split in sorted({file.split for file in texts}):
            own = [file.location for file in texts if file.split == split]
            for at in range(0, len(own), _DOCUMENTS_A_BUNDLE):
                first, *others = bundle = own[at : at + _DOCUMENTS_A_BUNDLE]
                paths = json.dumps([location.url for location in bundle])
                bundles.append(InputFile(first, False, split, tuple(others), paths))
        return bundles

    def origin(self, files: Sequence[InputFile]) -> str:
        return "news" if all(file.name.startswith("CC-NEWS-") for file in files) else "other"

    def fetch(self, file: InputFile, name: str, folder: Location, tally: Tally) -> list[Part]:
        if file.label:
            table, locations = folder / "documents.jsonl", [file.location, *file.companions]
            by_path = dict(zip(json.loads(file.label), locations, strict=True))
            chunks.write_articles(by_path, self.options.encoding, table)
            parts = self._tables.cut(
                InputFile(table, True, file.split), name, folder, tally, "utf-8"
            )
            return [replace(part, label=_FROM_DOCUMENTS) for part in parts]
        if not warc.is_warc(file.name):
            return self._tables.fetch(file, name, folder, tally)
        # Only gzip is applied record by record, so any other compression has to be undone first.
        plain = (
            file.location
            if file.name.lower().endswith(".gz")
            else decompressed(file.location, folder, name)
        )
        size, copy = plain.size(), plain.name * (plain != file.location)
        with plain.open() as stream:
            spans = warc.cut(stream, size, max(self.unit_bytes, size // _PARTS_A_WARC))
        return [Part(name, file.split, start, end, end - start, copy) for start, end in spans]

    def read(self, file: Location, part: Part, tally: Tally) -> Iterator[Document]:
        if not part.layout:
            yield from _pages(file.open(), part.start, part.end or 0, part, tally)
            return
        for batch in self._tables.read(file, part, tally):
            for line, row in zip(batch.lines.tolist(), batch.rows.to_pylist(), strict=True):
                yield Document(line, row["url"] or part.file_name, row["text"])
        if part.label == _FROM_DOCUMENTS:
            tally.lines = 0  # `places` gives a reject's whole line, so no later part adds these

    def places(
        self, file: Location, part: Part, rejects: Sequence[Reject]
    ) -> list[tuple[str, int]]:
        if part.label == _FROM_DOCUMENTS:
            return chunks.places(file, part.start, rejects)
        return super().places(file, part, rejects)


@dataclass(frozen=True)
class Months(Source):
    """Each worker downloads the ranges of bytes that it is about to mine."""

    options: NewsOptions
    base_url: str
    unit_bytes: int = 64 << 20

    def find(self, inputs: Sequence[Location]) -> list[InputFile]:
        return []

    def origin(self, files: Sequence[InputFile]) -> str:
        return "news"

    def listing(self) -> list[tuple[str, int]]:
        months, seed = self.options.month, self.options.seed
        paths = {path for month in months for path in ccnews.list_month(self.base_url, month)}
        if not paths:
            raise InputError(f"CC-NEWS lists no file for {', '.join(months)}.")
        drawn = sorted(paths, key=lambda path: hash_text(seed, path))[: self.options.max_files]
        # Asking for every size would be hundreds of requests, so one file stands for all.
        size = next(filter(None, map(self._size, drawn[:3])), self.unit_bytes)
        return [(path, size) for path in drawn]

    def _size(self, path: str) -> int:
        try:
            return remote_size(f"{self.base_url}/{path}")
        except NotFound:
            return 0

    def fetch(self, file: InputFile, name: str, folder: Location, tally: Tally) -> list[Part]:
        size = self._size(name) or self.unit_bytes
        step = math.ceil(size / math.ceil(size / self.unit_bytes))
        starts = range(0, size, step)
        ends = [*starts[1:], None]
        return [Part(name, "", start, end, step) for start, end in zip(starts, ends, strict=True)]

    def download(self, wanted: list[tuple[Location, Part]]) -> Iterator[ccnews.Piece | None]:
        return ahead(self._piece, [part for _, part in wanted], self.options.wave_size)

    def _piece(self, part: Part) -> ccnews.Piece | None:
        try:
            return ccnews.download_piece(f"{self.base_url}/{part.name}", part.start, part.end)
        except NotFound as error:
            if self.options.allow_damaged:
                return None
            raise DiscosplitError(
                f"{error} The month's listing names this file.\n"
                "Run the same command with --allow-damaged to go on without it."
            ) from None

    def read(self, file: ccnews.Piece | None, part: Part, tally: Tally) -> Iterator[Document]:
        if file is None:
            tally.statistics["damaged_files"][f"{part.file_name}: it is missing (HTTP 404)"] += 1
        elif file.start < file.end or not part.start:
            yield from _pages(*file, part, tally)


def _pages(file: IO[bytes], start: int, end: int, part: Part, tally: Tally) -> Iterator[Document]:
    def document(page: warc.Page) -> Document:
        tally.lines += 1
        tally.read()
        return Document(
            tally.lines, page.url.encode(errors="replace").decode() or part.file_name, page
        )

    with file:
        try:
            yield from map(document, warc.pages(file, start, end))
        except warc.Damaged as damage:
            tally.statistics["damaged_files"][f"{part.file_name}: {damage}"] += 1
            yield document(warc.Page("", fault="damaged_record"))
