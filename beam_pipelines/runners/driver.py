"""Running a pipeline as a command: claim the output, and start Beam jobs until it is done."""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from importlib import import_module

from discosplit.beam_pipelines.engine import tasks
from discosplit.beam_pipelines.engine.finishing import REFUSED
from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.run import Run, find_files, start
from discosplit.beam_pipelines.runners import progress
from discosplit.beam_pipelines.runners.choosing import Runner, quiet_beam
from discosplit.beam_pipelines.runners.pool import Pool
from discosplit.cutter.parse import model
from discosplit.dataset.folder import Dataset
from discosplit.dataset.output import locked
from discosplit.errors import DiscosplitError, InputError
from discosplit.io.ahead import in_threads
from discosplit.io.commit import WORK
from discosplit.io.files import is_compressed
from discosplit.io.finding import InputFile
from discosplit.io.storage import Location

logger = logging.getLogger(__name__)

_SMALL_INPUT_UNITS = 2


def build(
    pipeline: Pipeline,
    output: str,
    runner_name: str = "DirectRunner",
    workers: int | None = None,
    overwrite: bool = False,
    beam_flags: Sequence[str] = (),
) -> Dataset:
    with ExitStack() as stack:
        stack.enter_context(quiet_beam())
        runner = Runner(runner_name, beam_flags)
        folder = Location(output, runner.buckets()).absolute()
        runner.check(folder)
        if pipeline.options.is_demo:
            logger.info("No --input was given, so this runs on the bundled demo.")
        files = find_files(pipeline, folder)
        if runner.is_local:
            workers = workers or runner.direct_workers() or _default_workers(pipeline, files)
            if workers > 1:
                stack.enter_context(Pool(workers, partial(_warm_up, pipeline.spacy_model)))
        else:
            workers = stack.enter_context(runner.prepared_cluster())
        stack.enter_context(locked(folder))
        before = set((folder / WORK).list_files())
        try:
            with ThreadPoolExecutor(1) as meanwhile:  # checksumming leaves Python idle
                meanwhile.submit(import_module, "apache_beam")
                run = start(pipeline, files, folder, overwrite, workers, not runner.is_local)
            if run:
                _finish(run, runner)
        except InputError:
            _remove_unstarted_runs(folder, before)
            raise
    return Dataset.open(folder)


def _default_workers(pipeline: Pipeline, files: list[InputFile]) -> int:
    """The cores, unless the input is too small to repay starting workers."""
    sizes = in_threads(lambda f: f.location.size() * (4 if is_compressed(f.name) else 1), files)
    if files and sum(sizes) <= _SMALL_INPUT_UNITS * pipeline.fetch.unit_bytes:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _warm_up(spacy_model: str) -> None:
    if spacy_model and all(map(model.find_model, (spacy_model, model.ENCODER))):
        model.parse(["It rains."], spacy_model)


def _finish(run: Run, runner: Runner) -> None:
    (run.work / tasks.FAILURE).delete()
    (run.work / tasks.STATUS).delete()
    status = None
    with progress.shown(run):
        while True:
            try:
                runner.run_job(run)
            except Exception as error:
                raise _explained(error, run) from None
            if run.is_committed:
                return
            file = run.work / tasks.STATUS
            previous, status = status, file.read_json() if file.is_file() else None
            if status == previous:
                raise DiscosplitError(f"The runner stopped without finishing {run.output}.")


def _explained(error: BaseException, run: Run) -> BaseException:
    """Beam wraps a step's error. Find ours, or else report the runner's last line."""
    if Pool.active and Pool.active.failure:
        return Pool.active.failure
    if reported := tasks.reported_failure(run):  # without what Beam adds to its message
        return reported
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, DiscosplitError | OSError | KeyboardInterrupt):
            return cause
        cause = cause.__cause__ or cause.__context__
    if not run.launch.remote_workers:
        return error
    last_line = str(error).strip().rpartition("\n")[2]
    return DiscosplitError(f"The runner failed: {last_line}\nRun the same command to resume.")


def _remove_unstarted_runs(folder: Location, before: set[str]) -> None:
    """Unusable input leaves nothing behind, unless some of it had been processed."""
    names = set((folder / WORK).list_files())
    worth_keeping = before | {name for name in names if "/records/process" in name}
    for run in {name.partition("/")[0] for name in names if "/" in name}:
        is_refused = f"{run}/{REFUSED}" in names
        if is_refused or not any(name.startswith(f"{run}/") for name in worth_keeping):
            (folder / WORK / run).delete_folder()
