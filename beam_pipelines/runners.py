"""Choosing and configuring the Beam runner."""

import argparse
import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from discosplit.errors import InputError, require_extra, unknown_name

LOCAL_RUNNERS = {"direct", "fnapi"}
_DASK = "apache_beam.runners.dask.dask_runner.DaskRunner"
# Beam deals units out to its threads in advance. With spare threads, which only wait on the
# pool, no worker idles while another has a queue.
_THREADS_PER_WORKER = 4


def short_name(runner: str) -> str:
    return runner.rpartition(".")[2].lower().removesuffix("runner")


@contextmanager
def quiet_beam() -> Iterator[None]:
    """Beam logs on the root logger as it imports, and logs a traceback for each failed bundle."""
    root = logging.getLogger()
    level, handler = root.level, logging.NullHandler()
    root.addHandler(handler)
    root.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        root.setLevel(level)
        root.removeHandler(handler)


def parse_options(runner: str, flags: Sequence[str]) -> Any:
    """Beam's options. Beam itself only logs a flag that it does not know."""
    from apache_beam.options.pipeline_options import PipelineOptions, _BeamArgumentParser

    if short_name(runner) == "dask":
        require_extra("dask", "distributed")
        import apache_beam.runners.dask.dask_runner  # noqa: F401 (it declares the --dask_ options)

        if not any(
            flag.startswith(("--dask_partition_size", "--dask_npartitions")) for flag in flags
        ):
            flags = [*flags, "--dask_partition_size=1"]  # or one worker does everything
    parser = _BeamArgumentParser(
        allow_abbrev=False, exit_on_error=False, conflict_handler="resolve"
    )
    for group in PipelineOptions.__subclasses__():
        group._add_argparse_args(parser)
    try:
        unknown = parser.parse_known_args(flags)[1]
    except argparse.ArgumentError as error:
        raise InputError(str(error)) from error
    if unknown:
        raise InputError(f"No such option: {unknown[0]}. --help lists ours; Beam's pass through.")
    return PipelineOptions(list(flags))


def bucket_options(options: Any) -> dict[str, Any]:
    from apache_beam.options.pipeline_options import GoogleCloudOptions, S3Options

    found: dict[str, Any] = {}
    for group in (S3Options, GoogleCloudOptions):
        found |= options.view_as(group).get_all_options(drop_default=True, current_only=True)
    return found


def make_runner(runner: str, options: Any, workers: int) -> Any:
    from apache_beam.options.pipeline_options import DirectOptions
    from apache_beam.runners import create_runner
    from apache_beam.runners.portability.fn_api_runner import FnApiRunner

    if short_name(runner) in LOCAL_RUNNERS:
        # The name DirectRunner would download Prism, and so pick another engine when online.
        direct = options.view_as(DirectOptions)
        direct.direct_running_mode = "in_memory"
        direct.direct_num_workers = 1 if workers == 1 else workers * _THREADS_PER_WORKER
        return FnApiRunner()
    if short_name(runner) == "dataflow":
        require_extra("gcp", "google.cloud.storage")
    try:
        return create_runner(_DASK if short_name(runner) == "dask" else runner)
    except (ValueError, ImportError, AttributeError) as error:
        known = [f"{name}Runner" for name in ("Direct", "Dask", "Portable", "Dataflow", "Flink")]
        raise InputError(unknown_name("runner", runner, known)) from error
