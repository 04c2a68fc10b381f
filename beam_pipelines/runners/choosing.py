"""The Beam runner that the user chose, with its options. Beam is imported only when needed."""

import argparse
import logging
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any

from discosplit.beam_pipelines.engine.run import Run
from discosplit.beam_pipelines.engine.tasks import ticket_of
from discosplit.beam_pipelines.options import PIPELINES
from discosplit.beam_pipelines.runners import shipping
from discosplit.errors import DiscosplitError, InputError, guess_at, require_extra, unknown_name
from discosplit.io.buckets import Buckets
from discosplit.io.storage import Location

logger = logging.getLogger(__name__)

_DASK = "apache_beam.runners.dask.dask_runner.DaskRunner"
_WITH_JOB_SERVER = {"flink", "spark", "portable", "prism"}  # which declares more options
ASSUMED_WORKERS = 64  # of a cluster that cannot be asked
# Beam deals tasks out in advance, to Dask's partitions. With spare ones, no worker idles while
# another has a queue.
_SLOTS_A_WORKER = 4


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


def buckets_of(options: Any) -> Buckets:
    from apache_beam.options.pipeline_options import AwsOptions, GoogleCloudOptions, S3Options

    aws, google = options.view_as(AwsOptions), options.view_as(GoogleCloudOptions)
    if aws.aws_credentials_secret_manager:
        raise InputError(
            "--aws_credentials_secret_manager is not supported. Give the keys as options or in "
            "the environment, or give the machines a role."
        )
    return Buckets(
        **aws.get_client_settings(options.view_as(S3Options)),
        gcs_anonymous=bool(google.no_auth),
        gcs_service_account=google.impersonate_service_account,
    )


class Runner:
    def __init__(self, name: str, flags: Sequence[str]) -> None:
        self._name, self._flags = name, list(flags)
        self._kind = name.rpartition(".")[2].lower().removesuffix("runner")
        self.is_local = self._kind in ("direct", "fnapi")

    @cached_property
    def options(self) -> Any:
        from apache_beam.options.pipeline_options import PipelineOptions

        if self._kind == "dask":
            require_extra("dask", "distributed")
            import apache_beam.runners.dask.dask_runner  # noqa: F401 (it declares --dask_ options)

            if not any(
                f.startswith(("--dask_partition_size", "--dask_npartitions")) for f in self._flags
            ):
                self._flags.append("--dask_partition_size=1")  # or one worker does everything
        self._refuse_unknown_flags(PipelineOptions.__subclasses__())
        return PipelineOptions(self._flags)

    def _refuse_unknown_flags(self, groups: list[Any]) -> None:
        """Beam itself only logs a flag that it does not know."""
        from apache_beam.options.pipeline_options import _BeamArgumentParser

        parser = _BeamArgumentParser(
            allow_abbrev=False, exit_on_error=False, conflict_handler="resolve"
        )
        for group in groups:
            group._add_argparse_args(parser)
        try:
            unknown = parser.parse_known_args(self._flags)[1]
        except argparse.ArgumentError as error:
            raise InputError(str(error)) from error
        ours = {f"--{f.name.replace('_', '-')}" for kind in PIPELINES for f in fields(kind)}
        ours |= {"--output", "--overwrite", "--workers", "--quiet"}
        names = [flag.partition("=")[0] for flag in unknown]
        meant = {name: guess_at(name, ours, cutoff=0.85) for name in names}
        if self._kind in _WITH_JOB_SERVER:
            names = [name for name in names if name.startswith("--") and meant[name]]
        if names and not names[0].startswith("-"):
            raise InputError(f"Unexpected argument: {unknown[0]}. Each input needs an --input.")
        if names:
            guess = "" if names[0] in ours else meant[names[0]]
            raise InputError(
                f"No such option: {names[0]}.{guess} --help lists ours; Beam's pass through."
            )

    def buckets(self) -> Buckets:
        return buckets_of(self.options) if self._flags else Buckets()

    def direct_workers(self) -> int | None:
        return (
            self.options.get_all_options(drop_default=True).get("direct_num_workers")
            if self._flags
            else None
        )

    def check(self, output: Location) -> None:
        if self._kind == "dataflow" and not output.is_remote:
            raise InputError(
                f"--output {output}: Dataflow's workers cannot see this machine. Give gs://BUCKET/PATH."
            )
        if not self.is_local:
            self.beam_runner()

    @contextmanager
    def prepared_cluster(self) -> Iterator[int]:
        """Gets this code to the workers, and gives their count."""
        with tempfile.TemporaryDirectory() as scratch:
            if self._kind == "dask":
                yield shipping.ship_to_dask(self.options, Path(scratch))
            else:
                shipping.ship_as_extra_package(self.options, Path(scratch))
                yield ASSUMED_WORKERS

    def beam_runner(self) -> Any:
        from apache_beam.options.pipeline_options import DirectOptions
        from apache_beam.runners import create_runner
        from apache_beam.runners.portability.fn_api_runner import FnApiRunner

        options = self.options
        if self.is_local:
            # The name DirectRunner would download Prism, and so pick another engine when online.
            direct = options.view_as(DirectOptions)
            direct.direct_running_mode = "in_memory"
            direct.direct_num_workers = 1  # the pool does the work
            return FnApiRunner()
        if self._kind == "dataflow":
            require_extra("gcp", "google.cloud.storage")
        try:
            return create_runner(_DASK if self._kind == "dask" else self._name)
        except (ValueError, ImportError, AttributeError) as error:
            known = [
                f"{name}Runner" for name in ("Direct", "Dask", "Portable", "Dataflow", "Flink")
            ]
            raise InputError(unknown_name("runner", self._name, known)) from error

    def run_job(self, run: Run) -> None:
        import apache_beam as beam

        from discosplit.beam_pipelines.engine.graph import build_dataset

        workers = run.launch.workers
        root = beam.Pipeline(self.beam_runner(), self.options)
        # Dask keeps as many partitions as the first step has elements.
        slots = workers * _SLOTS_A_WORKER if self._kind == "dask" else 1
        build_dataset(
            root | beam.Create([ticket_of(run)] * slots, reshuffle=False), run.pipeline, run.output
        )
        result = root.run()
        with result.client if self._kind == "dask" else nullcontext():
            self._announce(result)
            try:
                state = result.wait_until_finish()
            except KeyboardInterrupt:
                self._cancel(result)
                raise
        if state in ("FAILED", "CANCELLED"):
            raise DiscosplitError(f"The job ended as {state}. Run the same command to resume.")

    def _announce(self, result: Any) -> None:
        if self._kind == "dataflow":
            given = self.options.get_all_options()
            url = f"https://console.cloud.google.com/dataflow/jobs/{given['region']}/{result.job_id()}"
            logger.info("Dataflow job %s: %s?project=%s", result.job_id(), url, given["project"])
        elif self._kind == "dask":
            logger.info("Dask job %s on %s", result.futures[0].key, result.client.scheduler.address)
        elif job_id := getattr(result, "_job_id", None):
            logger.info("Job %s", job_id)

    def _cancel(self, result: Any) -> None:
        if self.is_local:
            return
        logger.warning("Cancelling the job.")
        try:
            result.cancel()
        except Exception as error:
            logger.warning("It may still be running, so cancel it by hand: %s", error)
