"""Fetching and processing the input. Under caps that takes a few rounds, each sized by the last.

A round depends only on the input, the options and earlier rounds, so any runner reads the same.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from discosplit.beam_pipelines.engine.output import Output, keys_file
from discosplit.beam_pipelines.engine.run import MODELS, Run
from discosplit.beam_pipelines.engine.stage import Stage, Stages
from discosplit.beam_pipelines.engine.work import Record, Unit, read_arrow, write_arrow
from discosplit.cutter.parse import model
from discosplit.dataset import sketch
from discosplit.dataset.tally import Tally
from discosplit.errors import InputError
from discosplit.hashing import hash_text
from discosplit.io.ahead import in_threads
from discosplit.io.storage import Location

FETCH, PROCESS = "Fetch", "Process"
_FEWEST_BYTES_A_ROW = 100
_FEWEST_UNITS, _FEWEST_FILES = 4, 8
_MOST_GROWTH = 64
_MARGIN = 1.1  # for the rows that `decide` drops, and the error of the estimate


class Processed(NamedTuple):
    unit: Unit
    record: Record
    lines_before: int  # in its file


class Reading:
    def __init__(self, run: Run) -> None:
        self.run, self.rounds = run, 0
        self._targets = {config: rows * _MARGIN for config, rows in run.pipeline.enough.items()}
        self._found = dict.fromkeys(self._targets, 0)
        self._unfetched = sorted(range(len(run.launch.files)), key=self._draw)
        self._waiting: list[tuple[float, Unit]] = []  # each with how far into its file it lies
        self._done: list[tuple[Unit, Record]] = []
        self._bytes_read = 0
        self.fetched: list[Record] = []
        self._boldness = 1.0

    def _draw(self, file: int) -> float:
        name = self.run.launch.files[file].name.rpartition("/")[2]
        return hash_text("read", self.run.pipeline.options.seed, name) / 2**64

    @property
    def unread_files(self) -> int:
        """Wholly or in part."""
        return len(self._unfetched) + len({unit.file for _, unit in self._waiting})

    def _short(self) -> list[str]:
        return [config for config, target in self._targets.items() if self._found[config] < target]

    def ask_for_more(self, config: str, factor: float) -> None:
        self._targets[config] = self._found[config] * factor * _MARGIN + 1

    def read_enough(self) -> Stages[list[Processed]]:
        """All that has been processed, in input order."""
        while self.unread_files and (not self._targets or self._short()):
            self.rounds += 1
            budget = self._budget()
            yield from self._fetch(budget)
            yield from self._process(budget)
        if not self._done:
            notices = [
                text for record in self.fetched for text in record.statistics.get("notices", ())
            ]
            raise InputError("\n  ".join(["The input holds no usable table:", *notices]))
        lines: dict[tuple[int, str], int] = {}
        processed = []
        for unit, record in sorted(self._done, key=lambda done: done[0].key):
            before = lines.get((unit.file, unit.part.name), 0)
            lines[unit.file, unit.part.name] = before + record.lines
            processed.append(Processed(unit, record, before))
        return processed

    def _budget(self) -> float:
        """Bytes until the nearest cap, after which that kind of row is no longer made."""
        if not self._targets:
            return math.inf
        if not self._bytes_read:
            return min(self._targets.values()) * _FEWEST_BYTES_A_ROW
        growth = min(self._targets[c] / max(self._found[c], 0.01) - 1 for c in self._short())
        growth = growth * self._boldness * _MARGIN
        if growth < _MOST_GROWTH:
            self._boldness *= 2  # so that a yield which keeps falling costs few rounds
        return self._bytes_read * min(growth, _MOST_GROWTH)

    def _fetch(self, budget: float) -> Stages[None]:
        files: list[int] = []
        ready = sum(unit.part.size for _, unit in self._waiting)
        # With more than the budget at hand, a round can spread over many files.
        while self._unfetched and (ready < 4 * budget or 0 < len(files) < _FEWEST_FILES):
            files.append(self._unfetched.pop(0))
            ready += self.run.launch.files[files[-1]].size
        records = yield Stage(FETCH, f"fetch-{self.rounds}", _fetch, {f"{f:06d}": f for f in files})
        self.fetched += records
        for file, record in zip(files, records, strict=True):
            for number, part in enumerate(record.parts):
                depth = (number + self._draw(file)) / len(record.parts)
                self._waiting.append((depth, Unit(file, number, part)))
        self._waiting.sort(key=lambda waiting: (waiting[0], waiting[1].key))

    def _process(self, budget: float) -> Stages[None]:
        sizes = np.cumsum([unit.part.size for _, unit in self._waiting])
        count = max(int(np.searchsorted(sizes, budget)) + 1, _FEWEST_UNITS)
        skip = tuple(config for config in self._targets if config not in self._short())
        units = sorted(
            (replace(u, skip=skip) for _, u in self._waiting[:count]), key=lambda u: u.key
        )
        del self._waiting[:count]
        tasks = {unit.key: unit for unit in units}
        records = yield Stage(PROCESS, f"process-{self.rounds}", _process, tasks, _with_content)
        self._done += zip(units, records, strict=True)
        self._bytes_read += sum(unit.part.size for unit in units)
        if self._targets and self.unread_files:
            with_keys = [unit for unit, record in zip(units, records, strict=True) if record.keys]
            found = self.run.work.once(
                f"found-{self.rounds}", dict[str, int], lambda: self._survey(with_keys)
            )
            self._found = {config: found.get(config, 0) for config in self._targets}

    def _survey(self, units: list[Unit]) -> dict[str, int]:
        """Distinct rows so far, from this round's keys and a sketch of the earlier ones."""
        work = self.run.work
        known = (
            read_arrow(work / f"sketches/{self.rounds - 1}.arrow")
            if self.rounds > 1
            else sketch.EMPTY
        )
        for at in range(0, len(units), 64):
            keys = in_threads(lambda unit: read_arrow(work / keys_file(unit)), units[at : at + 64])
            known = sketch.updated(known, pa.concat_tables(keys))
        write_arrow(work / f"sketches/{self.rounds}.arrow", [known])
        return sketch.distinct_rows(known)


def _copies(run: Run, file: int) -> Location:
    return run.work / f"copies/{file}"


def _fetch(run: Run, file: int) -> Record:
    name, tally = run.launch.files[file].name, Tally()
    parts = run.pipeline.fetch.fetch(run.input_file(file), name, _copies(run, file), tally)
    return Record(
        parts=parts, statistics={key: dict(counts) for key, counts in tally.statistics.items()}
    )


def _location(run: Run, unit: Unit) -> Location:
    if unit.part.copy:
        return _copies(run, unit.file) / unit.part.copy
    return run.input_file(unit.file).location


def store_rejects(run: Run, out: Output, lines_before: int = 0) -> None:
    if out.tally.rejects:
        places = run.pipeline.fetch.places(
            _location(run, out.unit), out.unit.part, out.tally.rejects
        )
        out.store_rejects((file, lines_before + line) for file, line in places)


def _with_content(run: Run, units: list[Unit]) -> Iterator[tuple[Unit, Any]]:
    if run.launch.remote_workers and run.pipeline.spacy_model:
        model.receive_models(run.work / MODELS, run.pipeline.spacy_model)
    return zip(
        units,
        run.pipeline.fetch.download([(_location(run, u), u.part) for u in units]),
        strict=True,
    )


def _process(run: Run, task: tuple[Unit, Any]) -> Record:
    unit, content = task
    with Output(run.work, unit.key) as out:
        out.unit = unit
        run.pipeline.process(run.pipeline.fetch.read(content, unit.part, out.tally), out)
        store_rejects(run, out)
    return out.record()
