"""Running a job from start to end: claim the output, plan, run Beam, show progress."""

import logging
import os
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from tqdm import tqdm

from discosplit.beam_pipelines import runners, shipping
from discosplit.beam_pipelines.job import Job
from discosplit.beam_pipelines.pool import Pool
from discosplit.beam_pipelines.steps import Run
from discosplit.beam_pipelines.workspace import Unit, Workspace
from discosplit.dataset import output as folders
from discosplit.dataset.folder import Dataset
from discosplit.errors import DiscosplitError
from discosplit.hashing import fingerprint
from discosplit.io import storage
from discosplit.io.tables import REMEDIES

logger = logging.getLogger(__name__)


def start(
    job: Job, output: str, overwrite: bool, bucket_options: Mapping[str, Any], remote_workers: bool
) -> Run | None:
    """Claim the output for a job. None if an interrupted run of it has now been completed."""
    description = job.describe()
    # Units hold paths, so a run whose files have moved starts afresh.
    name = fingerprint([description, output, [file.path for file in job.files]])
    if folders.claim(output, name, overwrite):
        return None
    return Run(job, Workspace(output, name, bucket_options, remote_workers), description)


def absolute(output: str) -> str:
    return (
        output.rstrip("/")
        if storage.is_remote(output)
        else os.path.abspath(os.path.expanduser(output))
    )


def build(
    job: Job,
    output: str,
    runner: str = "DirectRunner",
    workers: int | None = None,
    overwrite: bool = False,
    beam_flags: Sequence[str] = (),
) -> Dataset:
    output = absolute(output)
    local = runners.short_name(runner) in runners.LOCAL_RUNNERS
    with ExitStack() as stack:
        stack.enter_context(runners.quiet_beam())
        bucket_options = {}
        if beam_flags or not local:
            options = runners.parse_options(runner, beam_flags)
            bucket_options = runners.bucket_options(options)
            workers = workers or options.get_all_options(drop_default=True).get(
                "direct_num_workers"
            )
            runners.make_runner(runner, options, 1)
        storage.configure(bucket_options)
        workers = workers or job.default_workers()
        if local and workers > 1:
            stack.enter_context(Pool(workers, type(job).__module__, job.warm_up))
        stack.enter_context(folders.locked(output))
        if run := start(job, output, overwrite, bucket_options, not local):
            _run_waves(run, lambda: _pipeline(run, runner, beam_flags, workers))
    dataset = Dataset.open(output)
    if run and dataset.manifest["run"] != run.work.run:
        raise DiscosplitError(f"The runner stopped without finishing {output}.")
    return dataset


def first_wave(run: Run, waves: Iterator[list[Unit]]) -> list[Unit]:
    """Plan, and only then give up the units of an earlier run with other settings."""
    fresh = not run.work.finished_steps()
    try:
        units = next(waves)
    except DiscosplitError:
        if fresh:
            storage.delete_folder(run.work.path())
        raise
    folders.clear_work(run.work.output, keep=run.work.run)
    if run.work.remote_workers:
        run.job.ship(run.work)
    if not fresh:
        logger.info("Resuming: %d steps are already done.", run.work.finished_steps())
    return units


def _run_waves(run: Run, pipeline: Callable[[], Any]) -> None:
    waves = run.job.plan(run.work)
    units = first_wave(run, waves)
    from discosplit.beam_pipelines import graph

    def execute(build_graph: Callable[[Any, Run, list[Unit]], Any], units: list[Unit]) -> None:
        with pipeline() as root:
            build_graph(root, run, units)

    with _progress(run, lambda: 2 * len(units)):
        wave = units if run.job.has_waves else []
        while wave:
            execute(graph.first_pass, wave)
            wave = next(waves, [])
            units = [*units, *wave]
        execute(graph.whole_run, units)


@contextmanager
def _pipeline(run: Run, runner: str, flags: Sequence[str], workers: int) -> Iterator[Any]:
    import apache_beam as beam

    options = runners.parse_options(runner, flags)
    on_dask = runners.short_name(runner) == "dask"
    with tempfile.TemporaryDirectory() as scratch:
        try:
            if run.work.remote_workers:
                (shipping.ship_to_dask if on_dask else shipping.ship_as_extra_package)(
                    options, Path(scratch)
                )
            pipeline = beam.Pipeline(runners.make_runner(runner, options, workers), options)
            yield pipeline
            result = pipeline.run()
            with result.client if on_dask else nullcontext():
                result.wait_until_finish()
        except Exception as error:
            if Pool.active and Pool.active.failure:
                raise Pool.active.failure from None
            raise _unwrapped(error, run) from None


def _unwrapped(error: BaseException, run: Run) -> BaseException:
    """Beam wraps a step's error. Find ours, or else report the runner's last line."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, DiscosplitError | OSError):
            return cause
        cause = cause.__cause__ or cause.__context__
    if not run.work.remote_workers:
        return error
    last_line = str(error).strip().rpartition("\n")[2]
    return DiscosplitError(f"The runner failed: {last_line}\nRun the same command to resume.")


@contextmanager
def _progress(run: Run, total: Callable[[], int]) -> Iterator[None]:
    """Counts the finished units' records, since Beam's counters arrive only after the run."""
    if not logger.isEnabledFor(logging.INFO):
        yield
        return
    stop = threading.Event()
    with tqdm(desc=run.job.name, total=total(), unit="step") as bar:

        def watch() -> None:
            while not stop.wait(5 if storage.is_remote(run.work.output) else 0.3):
                bar.total = total()
                bar.update(max(run.work.finished_steps() - bar.n, 0))

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
            bar.n = bar.total = total()
        except BaseException:
            bar.leave = False
            raise
        finally:
            stop.set()
            watcher.join()


def warn_of_malformed_rows(dataset: Dataset) -> None:
    rejected = dataset.manifest["counts"]["rejected"]
    for reason in sorted(rejected.keys() & REMEDIES.keys()):
        logger.warning(
            "%s row(s) were set aside as %s: %s. See %s",
            *(
                f"{rejected[reason]:,}",
                reason,
                REMEDIES[reason],
                storage.join(dataset.path, "rejects"),
            ),
        )
    if not dataset.row_counts:
        logger.warning("No row was kept, so the dataset is empty.")
