"""A stage: tasks that may run side by side, and that all end before the next stage begins."""

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from discosplit.beam_pipelines.engine.run import Run
from discosplit.beam_pipelines.engine.work import Record

T = TypeVar("T")
_LONGEST_LANE = 16


@dataclass(frozen=True)
class Stage:
    step: str  # of the Beam graph
    name: str  # unique in the run
    perform: Callable[[Run, Any], Record]
    tasks: Mapping[str, Any]  # what `perform` takes, by key
    # Sees all of one worker's tasks first, and so can download for the next during the current one.
    prepare: Callable[[Run, list[Any]], Iterator[Any]] | None = None

    def without(self, finished: set[str]) -> "Stage":
        return replace(self, tasks={k: task for k, task in self.tasks.items() if k not in finished})

    def lanes(self, workers: int) -> Iterator["Stage"]:
        """What each worker is handed at a time. Lanes shorten, so that all workers end together."""
        keys, at = list(self.tasks), 0
        while at < len(keys):
            length = min(max((len(keys) - at) // (3 * workers), 1), _LONGEST_LANE)
            yield replace(self, tasks={key: self.tasks[key] for key in keys[at : at + length]})
            at += length

    def execute(self, run: Run) -> None:
        files = {key: run.work.record_file(self.name, key) for key in self.tasks}
        keys = [key for key, file in files.items() if not file.is_file()]  # a runner may retry
        tasks = [self.tasks[key] for key in keys]
        for key, task in zip(
            keys, self.prepare(run, tasks) if self.prepare else tasks, strict=True
        ):
            record = self.perform(run, task)
            files[key].write_bytes(record.model_dump_json(exclude_defaults=True).encode())


# Sequential code that yields each stage, and is sent its records once it is finished.
Stages = Generator[Stage, list[Record], T]


def numbered(tasks: list[Any]) -> dict[str, Any]:
    return {f"{number:06d}": task for number, task in enumerate(tasks)}
