"""The Beam graph. It is one straight line, since Beam's Dask runner drops branches silently.

Each step plans its tasks, spreads them over the workers, and waits for all. Beam carries only
descriptions of tasks: rows and keys move through the work folder.
"""

import pickle
from collections.abc import Iterable, Iterator
from functools import partial

import apache_beam as beam

from discosplit.beam_pipelines.engine import plan, tasks
from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.tasks import Job, Ticket
from discosplit.beam_pipelines.runners.pool import Pool
from discosplit.io.storage import Location

_Gathered = tuple[Ticket, Iterable[None]]
_Lanes = tuple[Ticket, list[bytes]]


def build_dataset(
    tickets: beam.PCollection, pipeline: Pipeline, output: Location
) -> beam.PCollection:
    """Ends in the dataset's folder, or in nothing if a cap needs another round of input."""
    job = Job.of(pipeline, output)
    done = tickets | "Key" >> beam.Map(_done)
    for step in plan.graph_steps(pipeline):
        done = done | step >> _Step(job, step)
    return done | "Gather" >> beam.GroupByKey() | "Commit" >> beam.FlatMap(_commit, job)


class _Step(beam.PTransform):
    def __init__(self, job: Job, step: str) -> None:
        super().__init__()
        self._job, self._step = job, step

    def expand(self, done: beam.PCollection) -> beam.PCollection:
        return (
            done
            | "Gather" >> beam.GroupByKey()
            | "Plan" >> beam.FlatMap(_plan, self._job, self._step)
            | "Spread" >> beam.GroupByKey()
            | "Run" >> beam.FlatMap(_run, self._job)
        )


def _done(ticket: Ticket) -> tuple[Ticket, None]:
    return ticket, None


def _plan(gathered: _Gathered, job: Job, step: str) -> Iterator[tuple[int, _Lanes]]:
    """A step with nothing to do still passes the ticket on."""
    ticket = gathered[0]
    lanes = [pickle.dumps(lane) for lane in tasks.lanes(ticket, job, step)]
    if Pool.active or not lanes:  # the pool deals lanes out as its workers come free
        yield 0, (ticket, lanes)
    else:
        yield from enumerate((ticket, [lane]) for lane in lanes)


def _run(group: tuple[int, Iterable[_Lanes]], job: Job) -> Iterator[tuple[Ticket, None]]:
    for ticket, lanes in group[1]:
        execute = partial(tasks.execute, ticket, job)
        if Pool.active:
            Pool.active.call_for_each(execute, lanes)
        else:
            for lane in lanes:
                execute(lane)
        yield _done(ticket)


def _commit(gathered: _Gathered, job: Job) -> Iterator[str]:
    return tasks.commit(gathered[0], job)
