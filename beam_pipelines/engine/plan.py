"""A whole run as sequential code, and finding the place that it has come to."""

from discosplit.beam_pipelines.engine import deciding, finishing
from discosplit.beam_pipelines.engine.finishing import Built
from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.reading import FETCH, PROCESS, Reading
from discosplit.beam_pipelines.engine.run import Run
from discosplit.beam_pipelines.engine.stage import Stage, Stages, numbered


def graph_steps(pipeline: Pipeline) -> list[str]:
    decisions = [step for decision in pipeline.decide for step in deciding.graph_steps(decision)]
    return [FETCH, PROCESS, *decisions, *[deciding.SELECT] * bool(decisions), finishing.PACK]


def _stages(run: Run) -> Stages[Built]:
    reading, enough = Reading(run), run.pipeline.enough
    while True:
        units = yield from reading.read_enough()
        groups, available = yield from deciding.decide(run, units, f"decide-{reading.rounds}")
        short = [config for config in enough if available.get(config, 0) < enough[config]]
        if not (short and reading.unread_files):
            break
        for config in short:  # far more rows were dropped than is usual
            reading.ask_for_more(config, enough[config] / max(available.get(config, 0), 1))
    selected = yield Stage(deciding.SELECT, "select", deciding.select, numbered(groups))
    results = [(unit.record, unit.lines_before) for unit in units] + [
        (r, 0) for r in (*selected, *reading.fetched)
    ]
    return (yield from finishing.pack(run, results, reading.unread_files))


def next_stage(run: Run) -> Stage | Built:
    """The first stage that has unfinished tasks, with only those. Earlier ones are replayed."""
    stages = _stages(run)
    stage = next(stages)
    try:
        while True:
            if stage.tasks and not run.work.knows(stage.name):
                unfinished = stage.without(run.work.finished(stage.name))
                if unfinished.tasks:
                    return unfinished
            stage = stages.send(
                run.work.records(stage.name, list(stage.tasks)) if stage.tasks else []
            )
    except StopIteration as end:
        return end.value
