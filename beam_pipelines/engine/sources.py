"""The `fetch` stage: what every source does, and the source of tables."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from discosplit.beam_pipelines.options import Options
from discosplit.dataset.manifest import Origin
from discosplit.dataset.schemas import SPLITS
from discosplit.dataset.selection import parse_shares, split_numbers
from discosplit.dataset.tally import Tally
from discosplit.errors import InputError
from discosplit.hashing import hash_rows
from discosplit.io import archives, parts
from discosplit.io.columns import Columns
from discosplit.io.files import TABLE_SUFFIXES, split_of, suffix_of
from discosplit.io.finding import InputFile, data_files, find_inputs, left_out
from discosplit.io.layout import Layout, NoSuchTable, read_layout
from discosplit.io.parts import Part
from discosplit.io.records import Reject
from discosplit.io.storage import Location
from discosplit.io.tables import Batch, read_batches

_OFTEN_NO_TABLES = (".txt", ".json")


class Source(ABC):
    unit_bytes: int

    @abstractmethod
    def find(self, inputs: Sequence[Location]) -> list[InputFile]:
        """On the launcher: the files, whose checksums name the run."""

    def listing(self) -> list[tuple[str, int]]:
        """Files to download, each with its likely size. It is asked for once in a run."""
        return []

    def origin(self, files: Sequence[InputFile]) -> str:
        """The corpus that the input is known to be, whose licence the card then states."""
        return "other"

    def origins(self, files: Sequence[InputFile]) -> list[Origin]:
        """The datasets that the input consists of, if it does."""
        return []

    @abstractmethod
    def fetch(self, file: InputFile, name: str, folder: Location, tally: Tally) -> list[Part]:
        """On a worker: make the file readable in parts, by a copy in `folder` if need be."""

    def download(self, wanted: list[tuple[Location, Part]]) -> Iterator[Any]:
        """What `read` takes for each part that a worker was handed."""
        return (location for location, _ in wanted)

    @abstractmethod
    def read(self, file: Any, part: Part, tally: Tally) -> Iterator[Any]:
        """What `process` takes. It counts what it reads, and sets aside what is unusable."""

    def places(
        self, file: Location, part: Part, rejects: Sequence[Reject]
    ) -> list[tuple[str, int]]:
        """Each reject's file, as the user knows it, and its line within the part."""
        return [(part.name, reject.line) for reject in rejects]


def _find_tables(inputs: Sequence[Location]) -> list[InputFile]:
    return find_inputs(inputs, TABLE_SUFFIXES)


@dataclass(frozen=True)
class Tables(Source):
    """Gives batches of usable rows, each of one split."""

    options: Options
    columns: Columns
    unit_bytes: int = 512 << 10
    find_files: Callable[[Sequence[Location]], list[InputFile]] = _find_tables
    choose_members: Callable[[list[str]], list[str]] = list  # of an archive's tables
    # Makes one table of a file and its companions.
    join: Callable[[InputFile, str, Location], Location] | None = None
    clean: Callable[[Batch], None] | None = None  # by default, required cells must be filled
    origin_of: Callable[[Sequence[str], Sequence[InputFile]], str] | None = None
    dividing_columns: Sequence[str] = ()  # whose hash places a row under --split-shares

    def find(self, inputs: Sequence[Location]) -> list[InputFile]:
        if self.options.split_shares:
            parse_shares(self.options.split_shares)
        return self.find_files(inputs)

    def origin(self, files: Sequence[InputFile]) -> str:
        return self.origin_of(self.options.input, files) if self.origin_of else "other"

    def fetch(self, file: InputFile, name: str, folder: Location, tally: Tally) -> list[Part]:
        if file.companions and self.join:
            joined = self.join(file, self.options.encoding, folder)
            return self.cut(replace(file, location=joined), name, folder, tally, "utf-8")
        if not archives.is_archive(file.name):
            return self.cut(file, name, folder, tally, self.options.encoding)
        members, unread = archives.unpack(file.location, self._chosen_members, folder / "members")
        if not members:
            raise InputError(f"{name}: this archive holds no table.")
        if message := left_out(unread, list(members)):
            tally.notice(file.name, message)
        found = []
        for number, (member, copy) in enumerate(sorted(members.items())):
            table = InputFile(copy, False, split_of(member) or file.split)
            shown, encoding = f"{name}/{member}", self.options.encoding
            found += self.cut(table, shown, folder, tally, encoding, f"table-{number}")
        return found

    def _chosen_members(self, names: list[str]) -> list[str]:
        return self.choose_members(data_files(names, TABLE_SUFFIXES))

    def cut(
        self,
        file: InputFile,
        name: str,
        folder: Location,
        tally: Tally,
        encoding: str,
        subfolder: str = "table",
    ) -> list[Part]:
        notice = partial(tally.notice, name.rpartition("/")[2])
        try:
            layout = read_layout(
                file.location, self.columns, encoding, folder / subfolder, name, notice
            )
        except NoSuchTable:
            if file.named or suffix_of(file.name) not in _OFTEN_NO_TABLES:
                raise
            notice(f"left out, since it has no column {self.columns.required[0]}.")
            return []
        parts.require_usable_row(layout, self._clean)
        layout = parts.with_small_groups(layout, self.unit_bytes, folder / subfolder)
        copy = layout.file.relative_to(folder) if layout.file.url.startswith(folder.url) else ""
        return [replace(part, copy=copy) for part in parts.cut(layout, self.unit_bytes, file.split)]

    def _clean(self, batch: Batch) -> None:
        if self.clean:
            self.clean(batch)
        else:
            batch.reject_empty(self.columns.required)

    def read(self, file: Location, part: Part, tally: Tally) -> Iterator[Batch]:
        layout = Layout(file, self.columns, part.name, **(part.layout or {}))
        for batch in read_batches(layout, part.start, part.end):
            self._clean(batch)
            tally.read(len(batch.rows) + len(batch.rejects))
            for reject in sorted(batch.rejects):
                tally.reject(*reject)
            tally.lines = batch.last_line
            yield from (
                one for one in self._by_split(batch, part.split or "train") if len(one.rows)
            )

    def _by_split(self, batch: Batch, split: str) -> Iterator[Batch]:
        if not (self.options.split_shares and self.dividing_columns and split == "train"):
            yield replace(batch, split=split)
            return
        hashes = hash_rows(batch.rows[name] for name in self.dividing_columns)
        numbers = split_numbers(hashes, parse_shares(self.options.split_shares))
        for number, name in enumerate(SPLITS):
            yield Batch(
                batch.rows.filter(numbers == number), batch.lines[numbers == number], split=name
            )
