"""The Beam graph. It is one straight line, since Beam's Dask runner drops branches silently."""

from collections.abc import Callable
from typing import Any

import apache_beam as beam

from discosplit.beam_pipelines import steps
from discosplit.beam_pipelines.pool import Pool
from discosplit.beam_pipelines.steps import Run
from discosplit.beam_pipelines.workspace import Unit


def _call(argument: Any, step: Callable[[Run, Any], Any], run: Run) -> Any:
    if Pool.active:
        return Pool.active.call(steps.call, step, run, argument)
    return steps.call(step, run, argument)


def _gathered(units: beam.PCollection, label: str) -> beam.PCollection:
    return (
        units
        | f"{label}: key" >> beam.Map(lambda unit: (0, unit))
        | f"{label}: group" >> beam.GroupByKey()
        | f"{label}: list" >> beam.Map(lambda group: list(group[1]))
    )


def _spread(lists: beam.PCollection) -> beam.PCollection:
    """Reshuffle by position, which deals the units out evenly."""
    return (
        lists
        | "Spread: key" >> beam.FlatMap(lambda units: list(enumerate(units)))
        | "Spread: group" >> beam.GroupByKey()
        | "Spread: units" >> beam.FlatMap(lambda group: list(group[1]))
    )


def first_pass(begin: Any, run: Run, units: list[Unit]) -> beam.PCollection:
    return begin | "Plan" >> beam.Create(units) | "Process" >> beam.Map(_call, steps.process, run)


def whole_run(begin: Any, run: Run, units: list[Unit]) -> beam.PCollection:
    """Ends in one element: the finished dataset's folder."""
    processed = _gathered(first_pass(begin, run, units), "Combine")
    selected = processed | "Select" >> beam.Map(_call, steps.select, run)
    written = _spread(selected) | "Write" >> beam.Map(_call, steps.write, run)
    return _gathered(written, "Collect") | "Finish" >> beam.Map(_call, steps.finish, run)
