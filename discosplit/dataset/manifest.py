"""A dataset's manifest: how it was built, what was counted, and its shards."""

from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict

from discosplit.dataset.schemas import FORMAT_VERSION


def _inside_the_folder(name: str) -> str:
    if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
        raise ValueError("it lists a file outside the folder")
    return name


def _ours(versions: dict[str, str]) -> dict[str, str]:
    if "discosplit" not in versions:
        raise ValueError("another program wrote it")
    return versions


FileName = Annotated[str, AfterValidator(_inside_the_folder)]


class Counts(BaseModel):
    read: int = 0
    kept: int = 0
    rejected: dict[str, int] = {}

    @property
    def is_balanced(self) -> bool:
        return self.read == self.kept + sum(self.rejected.values())


class Shard(BaseModel):
    config: str
    split: str
    path: FileName
    rows: int
    bytes: int
    sha256: str


class Description(BaseModel):
    """Everything that decides the rows. It holds no path, since manifests get published."""

    model_config = ConfigDict(extra="allow")

    format_version: int = FORMAT_VERSION
    pipeline: str
    source: str  # the corpus that the input is known to be, or `other`
    license: str | None = None
    options: dict[str, Any]
    inputs: list[dict[str, Any]]
    rule_hash: str
    versions: Annotated[dict[str, str], AfterValidator(_ours)]


class Manifest(Description):
    run: str
    counted: str  # what `counts` count
    counts: Counts
    derived_counts: dict[str, Counts]
    statistics: dict[str, dict[str, int]]
    shards: list[Shard]
    rejects: list[FileName]
