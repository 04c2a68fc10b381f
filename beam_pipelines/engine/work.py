"""A run's work folder. A task is finished once its record exists, which makes retries safe."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import pyarrow as pa
from pydantic import BaseModel, TypeAdapter

from discosplit.dataset.manifest import Shard
from discosplit.io.ahead import in_threads
from discosplit.io.parts import Part
from discosplit.io.storage import Location

T = TypeVar("T")


@dataclass(frozen=True)
class Unit:
    """What one call of `process` works on. It is no output file."""

    file: int  # its place among the run's files
    number: int
    part: Part
    skip: tuple[str, ...] = ()  # configs that have enough rows already

    @property
    def key(self) -> str:
        return f"{self.file:06d}-{self.number:06d}"


class Record(BaseModel):
    """What a task leaves. Paths are within the work folder."""

    parts: list[Part] = []
    lines: int = 0
    keys: int = 0
    pieces: list[Shard] = []
    rejects: str | None = None
    reject_bytes: int = 0
    ledgers: dict[str, dict[str, int]] = {}
    statistics: dict[str, dict[str, int]] = {}


class Work:
    def __init__(self, folder: Location) -> None:
        self.folder = folder
        self._remembered: dict[str, Any] = {}

    def __truediv__(self, name: str) -> Location:
        return self.folder / name

    def record_file(self, stage: str, key: str) -> Location:
        return self / f"records/{stage}/{key}.json"

    def read_record(self, stage: str, key: str) -> Record:
        return Record.model_validate_json(self.record_file(stage, key).read_bytes())

    def finished(self, stage: str) -> set[str]:
        names = (self / f"records/{stage}").list_files()
        return {name.removesuffix(".json") for name in names if name.endswith(".json")}

    def records(self, stage: str, keys: Sequence[str]) -> list[Record]:
        """Of a finished stage. They are gathered into one file, so that each is read only once."""

        def gather() -> list[Record]:
            return in_threads(lambda key: self.read_record(stage, key), keys)

        return self.once(stage, list[Record], gather)

    def knows(self, name: str) -> bool:
        return name in self._remembered or (self / f"results/{name}.json").is_file()

    def once(self, name: str, kind: Any, compute: Callable[[], T]) -> T:
        """A result of type `kind` that is computed once in a run, however often that is resumed."""
        if name not in self._remembered:
            adapter, file = TypeAdapter(kind), self / f"results/{name}.json"
            if file.is_file():
                self._remembered[name] = adapter.validate_json(file.read_bytes())
            else:
                result = compute()
                file.write_bytes(adapter.dump_json(result, exclude_defaults=True))
                self._remembered[name] = result
        return self._remembered[name]


def write_arrow(file: Location, tables: Sequence[pa.Table], compression: str | None = None) -> None:
    """Each table can be read back alone, by its place."""
    options = pa.ipc.IpcWriteOptions(compression=compression, use_threads=False)
    with file.create() as sink, pa.ipc.new_file(sink, tables[0].schema, options=options) as writer:
        for table in tables:
            columns = [column.combine_chunks() for column in table.columns]
            writer.write_batch(pa.record_batch(columns, table.schema))


def read_arrow(file: Location, place: int | None = None) -> pa.Table:
    if place is None:
        return pa.ipc.open_file(file.read_bytes()).read_all()
    with file.open_arrow() as source:
        return pa.table(pa.ipc.open_file(source).get_batch(place))
