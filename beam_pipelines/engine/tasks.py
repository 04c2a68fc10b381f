"""What the graph's steps do in whichever process they are sent to. Beam is not imported here."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import NamedTuple

from discosplit.beam_pipelines.engine.finishing import Built, commit_dataset
from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.plan import next_stage
from discosplit.beam_pipelines.engine.run import Run
from discosplit.beam_pipelines.engine.stage import Stage
from discosplit.dataset.folder import MANIFEST
from discosplit.errors import DiscosplitError, InputError
from discosplit.io.storage import Location
from discosplit.version import VERSION

FAILURE, STATUS = "failure.json", "status.json"
Ticket = str  # the run's name and the launch's id. It is empty if the run has nothing left to do.


def ticket_of(run: Run | None) -> Ticket:
    return f"{run.name}/{run.launch.id}" if run else ""


class Job(NamedTuple):
    """Pickled once, since Beam would unpickle rules again for every step and thread."""

    version: str
    pickled: bytes

    @classmethod
    def of(cls, pipeline: Pipeline, output: Location) -> "Job":
        return cls(VERSION, pickle.dumps((pipeline, output)))

    def load(self) -> tuple[Pipeline, Location]:
        if self.version != VERSION:
            raise DiscosplitError(
                f"A worker runs discosplit {VERSION}, not {self.version}. Restart the workers."
            )
        return pickle.loads(self.pickled)


@lru_cache(maxsize=2)
def _open(ticket: Ticket, job: Job) -> Run | None:
    """None once the run is committed, which a runner's retry may find."""
    try:
        return Run.open(*job.load(), ticket.partition("/")[0]) if ticket else None
    except FileNotFoundError:
        output = job.load()[1]
        if (output / MANIFEST).is_file():
            return None
        raise DiscosplitError(
            f"A worker cannot see {output}. Use a bucket, or a path that all mount."
        ) from None


@contextmanager
def _reported(run: Run) -> Iterator[None]:
    """Runners mangle exceptions, so the launcher reads an expected one from the work folder."""
    try:
        yield
    except DiscosplitError as error:
        with suppress(OSError, DiscosplitError):
            failure = {"message": str(error), "is_input": isinstance(error, InputError)}
            (run.work / FAILURE).write_json(failure)
        raise


def reported_failure(run: Run) -> DiscosplitError | None:
    if not (run.work / FAILURE).is_file():
        return None
    failure = (run.work / FAILURE).read_json()
    return (InputError if failure["is_input"] else DiscosplitError)(failure["message"])


def lanes(ticket: Ticket, job: Job, step: str) -> list[Stage]:
    run = _open(ticket, job)
    if not run or run.is_committed:
        return []
    with _reported(run):
        stage = next_stage(run)
    if isinstance(stage, Built) or stage.step != step:
        return []
    (run.work / STATUS).write_json({"step": step, "stage": stage.name, "left": list(stage.tasks)})
    return list(stage.lanes(run.launch.workers))


def execute(ticket: Ticket, job: Job, lane: bytes) -> None:
    if run := _open(ticket, job):
        with _reported(run):
            pickle.loads(lane).execute(run)


def commit(ticket: Ticket, job: Job) -> Iterator[str]:
    run = _open(ticket, job)
    if run and not run.is_committed:
        with _reported(run):
            built = next_stage(run)
            if not isinstance(built, Built):
                return
            commit_dataset(run, built)
    yield job.load()[1].url
