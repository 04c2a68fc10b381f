"""The pipelines as PTransforms, for use in your own Beam program."""

import os
from collections.abc import Sequence
from typing import Any

import apache_beam as beam

from discosplit.beam_pipelines import driver, graph, runners
from discosplit.beam_pipelines.augment_discofuse import SAMPLE_SIZE, AugmentJob
from discosplit.beam_pipelines.job import Job
from discosplit.io import storage

Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


class _BuildDataset(beam.PTransform):
    """Applies to a pipeline, and yields one element: the folder of the finished dataset."""

    def __init__(self, job: Job, output: str | os.PathLike[str], overwrite: bool) -> None:
        super().__init__()
        self._job, self._output, self._overwrite = job, os.fspath(output), overwrite

    def expand(self, begin: Any) -> beam.PCollection:
        output = driver.absolute(self._output)
        bucket_options = runners.bucket_options(begin.pipeline.options)
        storage.configure(bucket_options)
        run = driver.start(self._job, output, self._overwrite, bucket_options, remote_workers=True)
        if run is None:
            return begin | beam.Create([output])
        return graph.whole_run(begin, run, driver.first_wave(run, self._job.plan(run.work)))


class AugmentDiscoFuse(_BuildDataset):
    """`beam run augment_discofuse` as a root transform. `sample_size=None` keeps every pair."""

    def __init__(
        self,
        input: Paths,
        output: str | os.PathLike[str],
        *,
        rules: str | os.PathLike[str] = "paper",
        sample_size: int | None = SAMPLE_SIZE,
        seed: int = 0,
        unbalanced: bool = False,
        overwrite: bool = False,
    ) -> None:
        job = AugmentJob(
            input=[
                os.fspath(p) for p in ([input] if isinstance(input, str | os.PathLike) else input)
            ],
            rules=os.fspath(rules),
            sample_size="all" if sample_size is None else sample_size,
            seed=seed,
            unbalanced=unbalanced,
        )
        super().__init__(job, output, overwrite)
