"""A run of a pipeline: starting it, and finding it again on a worker."""

import logging
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.work import Work
from discosplit.cutter.parse import model
from discosplit.dataset.manifest import Description
from discosplit.dataset.output import require_free
from discosplit.hashing import fingerprint
from discosplit.io.ahead import in_threads
from discosplit.io.cache import cache_root
from discosplit.io.commit import WORK, resume_commit
from discosplit.io.finding import InputFile
from discosplit.io.storage import Location
from discosplit.present import licences

MODELS = "models"
logger = logging.getLogger(__name__)

DEMO = Path(__file__).parent.parent / "demo"
_LAUNCH = "launch.json"


class PlannedFile(BaseModel):
    name: str  # as the user knows it
    urls: list[str]  # where workers read it and its companions
    size: int
    named: bool = True
    split: str = ""
    label: str = ""


class Launch(BaseModel):
    """What each start of a run tells the workers."""

    id: str
    description: Description
    files: list[PlannedFile]
    workers: int
    remote_workers: bool


@dataclass(frozen=True)
class Run:
    pipeline: Pipeline
    output: Location
    name: str
    launch: Launch
    work: Work

    @classmethod
    def open(cls, pipeline: Pipeline, output: Location, name: str) -> "Run":
        work = Work(output / WORK / name)
        return cls(
            pipeline, output, name, Launch.model_validate_json((work / _LAUNCH).read_bytes()), work
        )

    @property
    def is_committed(self) -> bool:
        return not (self.work / _LAUNCH).is_file()

    def input_file(self, index: int) -> InputFile:
        planned = self.launch.files[index]
        location, *companions = map(self.output.at, planned.urls)
        return InputFile(location, planned.named, planned.split, tuple(companions), planned.label)


def find_files(pipeline: Pipeline, output: Location) -> list[InputFile]:
    options = pipeline.options
    inputs = [str(DEMO / (options.demo or options.name))] if options.is_demo else options.input
    return pipeline.fetch.find([output.at(given) for given in inputs])


def start(
    pipeline: Pipeline,
    files: list[InputFile],
    output: Location,
    overwrite: bool,
    workers: int,
    remote_workers: bool,
) -> Run | None:
    """Claim the output. None if the same run had come so far that this completed it."""
    description = _describe(pipeline, files)
    name = fingerprint(_identity(description))
    if resume_commit(output) == name:
        return None
    require_free(output, overwrite)
    work = Work(output / WORK / name)
    if (work / _LAUNCH).is_file():
        logger.info("Resuming the unfinished run in %s.", output)
    else:
        _warn_of_other_runs(output, description)
    listed = work.once("listing", list[tuple[str, int]], pipeline.fetch.listing)
    if listed:
        total = sum(size for _, size in listed)
        logger.info(
            f"Up to {len(listed):,} files, about {total:,} bytes ({total / 1e9:.1f} GB), "
            "until the caps are met."
        )
    description.inputs += [{"name": path} for path, _ in listed]
    planned = in_threads(lambda found: _planned(*found, work, remote_workers), enumerate(files))
    planned += [PlannedFile(name=path, urls=[path], size=size) for path, size in listed]
    if remote_workers and pipeline.spacy_model:
        model.ship_models(work / MODELS, pipeline.spacy_model)
    launch = Launch(
        id=uuid.uuid4().hex,
        description=description,
        files=planned,
        workers=workers,
        remote_workers=remote_workers,
    )
    (work / _LAUNCH).write_bytes(launch.model_dump_json().encode())
    return Run(pipeline, output, name, launch, work)


def _describe(pipeline: Pipeline, files: list[InputFile]) -> Description:
    def described(found: tuple[Location, str]) -> dict[str, Any]:
        file, split = found
        return {
            "name": file.name,
            "bytes": file.size(),
            "checksum": file.content_key(),
            "split": split,
        }

    options = pipeline.options
    source = "demo" if options.is_demo else pipeline.fetch.origin(files)
    origins = pipeline.fetch.origins(files)
    rule_hashes = sorted({origin.rule_hash for origin in origins}) or [pipeline.rule_hash]
    return Description(
        pipeline=options.name,
        source=source,
        sources=origins,
        license=licences.combined(options.license, origins)
        if origins
        else licences.chosen(options.license, source),
        options=options.recorded(),
        inputs=in_threads(
            described, [(one, f.split) for f in files for one in (f.location, *f.companions)]
        ),
        rule_hash=rule_hashes[0] if len(rule_hashes) == 1 else fingerprint(rule_hashes),
        versions=pipeline.versions(),
    )


def _identity(description: Description) -> dict[str, Any]:
    """What decides the rows, under the names that a user knows. Files count by their content."""
    options = {f"--{name.replace('_', '-')}": value for name, value in description.options.items()}
    return {
        "the pipeline": description.pipeline,
        **options,
        "--input": [file for file in description.inputs if "checksum" in file],
        "--rules": description.rule_hash,
        **{f"the version of {name}": value for name, value in description.versions.items()},
    }


def _other_runs(output: Location) -> Iterator[Description | None]:
    for run in {
        name.partition("/")[0] for name in (output / WORK).list_files() if "/records/" in name
    }:
        try:
            yield Launch.model_validate_json(
                (output / WORK / run / _LAUNCH).read_bytes()
            ).description
        except (FileNotFoundError, ValidationError):
            yield None


def _warn_of_other_runs(output: Location, description: Description) -> None:
    ours = _identity(description)
    for other in _other_runs(output):
        theirs = _identity(other) if other else ours | {"the version of discosplit": ""}
        differences = [
            f"{name} (it had {theirs[name]})"
            if name in theirs and name not in ("--input", "--rules")
            else name
            for name in ours
            if ours[name] != theirs.get(name)
        ]
        logger.warning(
            "%s holds an unfinished run that differs in %s. So this run starts afresh, and "
            "discards that work when it succeeds. Until then, the earlier command still resumes.",
            *(output, ", ".join(differences)),
        )


def _planned(index: int, file: InputFile, work: Work, remote_workers: bool) -> PlannedFile:
    """A file that other machines cannot see is copied to the work folder."""
    locations = [file.location, *file.companions]
    sizes = [location.size() for location in locations]
    private = file.path.startswith((str(DEMO), str(cache_root()))) or "/huggingface/" in file.path
    if remote_workers and not file.location.is_remote and (work.folder.is_remote or private):
        copies = [work / f"inputs/{index}/{n}/{one.name}" for n, one in enumerate(locations)]
        for location, copy, size in zip(locations, copies, sizes, strict=True):
            if not copy.is_file() or copy.size() != size:
                location.copy(copy)
        locations = copies
    return PlannedFile(
        name=file.path,
        urls=[location.url for location in locations],
        size=sum(sizes),
        named=file.named,
        split=file.split,
        label=file.label,
    )
