"""The `fetch` stage: what every source does, and the source of tables."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from discosplit.dataset.tally import Tally
from discosplit.io import parts
from discosplit.io.files import TABLE_SUFFIXES, InputFile, find_inputs, split_of
from discosplit.io.layout import Columns, Layout, read_layout
from discosplit.io.parts import Part
from discosplit.io.storage import Location
from discosplit.io.tables import Batch, read_batches


class Source(ABC):
    unit_bytes: int

    @abstractmethod
    def find(self, inputs: Sequence[Location]) -> list[InputFile]:
        """On the launcher: the files, whose checksums name the run."""

    def listing(self) -> list[tuple[str, int]]:
        """Files to download, each with its likely size. It is asked for once in a run."""
        return []

    def origin(self, files: Sequence[InputFile]) -> str:
        """Whose licence the card states."""
        return "other"

    def split_of(self, name: str) -> str:
        return split_of(name)

    @abstractmethod
    def fetch(self, file: InputFile, name: str, folder: Location) -> list[Part]:
        """On a worker: make the file readable in parts, by a copy in `folder` if need be."""

    def download(self, wanted: list[tuple[Location, Part]]) -> Iterator[Any]:
        """What `read` takes for each part that a worker was handed."""
        return (location for location, _ in wanted)

    @abstractmethod
    def read(self, file: Any, part: Part, tally: Tally) -> Iterator[Any]:
        """What `process` takes. It counts what it reads, and sets aside what is unusable."""


def _find_tables(inputs: Sequence[Location]) -> list[InputFile]:
    return find_inputs(inputs, TABLE_SUFFIXES)


def _the_file_itself(file: InputFile, folder: Location) -> dict[str, Location]:
    return {file.path: file.location}


@dataclass(frozen=True)
class Tables(Source):
    """Gives batches of usable rows."""

    columns: Columns
    unit_bytes: int = 512 << 10
    find_files: Callable[[Sequence[Location]], list[InputFile]] = _find_tables
    unpack: Callable[[InputFile, Location], dict[str, Location]] = _the_file_itself
    clean: Callable[[Batch], None] | None = None  # by default, required cells must be filled
    origin_of: Callable[[Sequence[InputFile]], str] | str = "other"

    def find(self, inputs: Sequence[Location]) -> list[InputFile]:
        return self.find_files(inputs)

    def origin(self, files: Sequence[InputFile]) -> str:
        return self.origin_of if isinstance(self.origin_of, str) else self.origin_of(files)

    def fetch(self, file: InputFile, name: str, folder: Location) -> list[Part]:
        found = []
        for number, (path, table) in enumerate(self.unpack(file, folder / "unpacked").items()):
            shown = name + path.removeprefix(file.path)
            layout = read_layout(table, self.columns)
            parts.require_usable_row(layout, self._clean, shown)
            layout = parts.seekable(layout, self.unit_bytes, folder / str(number))
            copy = "" if layout.file == file.location else layout.file.relative_to(folder)
            cut = parts.cut(layout, self.unit_bytes, shown, self.split_of(shown))
            found += [replace(part, copy=copy) for part in cut]
        return found

    def _clean(self, batch: Batch) -> None:
        if self.clean:
            self.clean(batch)
        else:
            batch.reject_empty(self.columns.required)

    def read(self, file: Location, part: Part, tally: Tally) -> Iterator[Batch]:
        layout = Layout(file, self.columns, **(part.layout or {}))
        for batch in read_batches(layout, part.start, part.end):
            self._clean(batch)
            tally.read(len(batch.rows) + len(batch.rejects))
            for reject in sorted(batch.rejects):
                tally.reject(*reject)
            tally.lines = batch.last_line
            if len(batch.rows):
                yield batch
