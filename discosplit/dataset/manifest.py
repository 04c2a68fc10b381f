"""A dataset's manifest: how it was built, what was counted, and its shards."""

from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict

from discosplit.dataset.schemas import FORMAT_VERSION

LICENCES = {"discofuse": "cc-by-sa-3.0", "wikisplit": "cc-by-sa-4.0"}  # by `source`
SOURCE_LEDGER = "rows of "  # and then the name of one of `sources`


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


class Origin(BaseModel):
    """One input of a combined dataset. If that was itself combined, it has several of each."""

    name: str
    fingerprint: str
    rule_hash: str = "none"
    corpora: list[str] = ["other"]
    licenses: list[str] = [""]  # an empty one is unknown

    @classmethod
    def of(cls, manifest: "Description", name: str, fingerprint: str) -> "Origin":
        corpora = {corpus for source in manifest.sources for corpus in source.corpora}
        licences = {licence for source in manifest.sources for licence in source.licenses}
        if manifest.license not in (None, "other") or not licences:
            licences = {manifest.license or LICENCES.get(manifest.source, "")}
        return cls(
            name=name,
            fingerprint=fingerprint,
            rule_hash=manifest.rule_hash,
            corpora=sorted(corpora) or [manifest.source],
            licenses=sorted(licences),
        )


class Description(BaseModel):
    """Everything that decides the rows. It holds no path, since manifests get published."""

    model_config = ConfigDict(extra="allow")

    format_version: int = FORMAT_VERSION
    pipeline: str
    source: str  # the corpus that the input is known to be, or `other`
    sources: list[Origin] = []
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
