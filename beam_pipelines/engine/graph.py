"""The Beam graph. It is one straight line, since Beam's Dask runner drops branches silently.

Each step plans its tasks, spreads them over the workers, and waits for all. Beam carries only
descriptions of tasks: rows and keys move through the work folder.
"""

import operator
import pickle
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import apache_beam as beam

from discosplit.beam_pipelines.engine import plan, tasks
from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.tasks import Job, Ticket
from discosplit.beam_pipelines.runners.pool import Pool
from discosplit.io.storage import Location


def build_dataset(
    tickets: beam.PCollection, pipeline: Pipeline, output: Location
) -> beam.PCollection:
    """Ends in the dataset's folder, or in nothing if a cap needs another round of input."""
    job = Job.of(pipeline, output)
    for step in plan.graph_steps(pipeline):
        tickets = tickets | step >> _Step(job, step)
    return tickets | "Gather" >> _Gather() | "Commit" >> beam.FlatMap(tasks.commit, job)


class _Gather(beam.PTransform):
    def expand(self, tickets: beam.PCollection) -> beam.PCollection:
        return (
            tickets
            | "Key" >> beam.Map(lambda ticket: (ticket, None))
            | "Group" >> beam.GroupByKey()
            | "Ticket" >> beam.Map(lambda group: group[0])
        )


class _Step(beam.PTransform):
    def __init__(self, job: Job, step: str) -> None:
        super().__init__()
        self._job, self._step = job, step

    def expand(self, tickets: beam.PCollection) -> beam.PCollection:
        return (
            tickets
            | "Gather" >> _Gather()
            | "Plan" >> beam.FlatMap(_plan, self._job, self._step)
            | "Spread" >> beam.GroupByKey()
            | "Run" >> beam.FlatMap(_run, self._job)
        )


def _plan(ticket: Ticket, job: Job, step: str) -> Iterator[tuple[int, tuple[Ticket, bytes]]]:
    """A step with nothing to do still passes the ticket on."""
    lanes = [pickle.dumps(lane) for lane in tasks.lanes(ticket, job, step)] or [b""]
    return ((number, (ticket, lane)) for number, lane in enumerate(lanes))


def _run(group: tuple[int, Iterable[tuple[Ticket, bytes]]], job: Job) -> Iterator[Ticket]:
    call: Callable[..., Any] = Pool.active.call if Pool.active else operator.call
    for ticket, lane in group[1]:
        if lane:
            call(tasks.execute, ticket, job, lane)
        yield ticket
