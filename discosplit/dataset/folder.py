"""A finished dataset folder: reading it, and checking it against its manifest."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from pydantic import ValidationError

from discosplit.dataset import trained
from discosplit.dataset.manifest import Manifest, Shard
from discosplit.dataset.schemas import FORMAT_VERSION, SCHEMAS, SPLITS
from discosplit.errors import InputError, unknown_name
from discosplit.hashing import fingerprint
from discosplit.io.files import SPLIT_WORDS
from discosplit.io.layout import STREAMING, open_parquet
from discosplit.io.storage import Location, Place

MANIFEST = "manifest.json"
CARD = "README.md"
_KINDS = {"multi_ref": "fusion", "sample": "fusion", "triples": "splitting", "trees": "splitting"}


def is_dataset(place: Place) -> bool:
    """Whether a path is meant as a dataset folder rather than a single file."""
    path = Location.of(place)
    return (path / MANIFEST).is_file() if path.is_remote else os.path.isdir(path.url)


def _why_no_dataset(path: Location) -> str:
    for name, state in ((trained.RECORD, "a"), (trained.UNFINISHED, "an unfinished")):
        if (path / name).is_file():
            return f"this is {state} model, not a dataset."
    is_bucket = path.is_remote and not path.parent.is_remote
    if not is_bucket and (path.parent / MANIFEST).is_file():
        return f"give the dataset's own folder, {path.parent}."
    return (
        f"not a finished discosplit dataset, since it has no {MANIFEST}.\n"
        "If a run was interrupted, repeat its command to finish it."
    )


@dataclass(frozen=True)
class Dataset:
    path: Location
    manifest: Manifest

    @classmethod
    def open(cls, place: Place) -> "Dataset":
        path = Location.of(place)
        if not (path / MANIFEST).is_file():
            raise InputError(f"{path}: {_why_no_dataset(path)}")
        try:
            stored = (path / MANIFEST).read_json()
            if (version := int(stored["format_version"])) > FORMAT_VERSION:
                raise InputError(f"{path}: format version {version} needs a newer discosplit.")
            return cls(path, Manifest.model_validate(stored))
        except ValidationError as error:
            first = error.errors()[0]
            cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        except (ValueError, KeyError, TypeError) as error:
            cause = repr(error)
        raise InputError(f"{path / MANIFEST}: not a discosplit manifest ({cause}).")

    @property
    def files(self) -> list[str]:
        """Every file that belongs to the dataset, the manifest last."""
        shards = [shard.path for shard in self.manifest.shards]
        return [*shards, *self.manifest.rejects, CARD, MANIFEST]

    @property
    def fingerprint(self) -> str:
        return fingerprint([(shard.path, shard.sha256) for shard in self.manifest.shards])

    @property
    def row_counts(self) -> dict[str, dict[str, int]]:
        """Rows by config and split. Empty ones are absent."""
        counts: dict[str, Counter[str]] = {}
        for shard in self.manifest.shards:
            counts.setdefault(shard.config, Counter())[shard.split] += shard.rows
        return {config: dict(splits) for config, splits in counts.items()}

    def require_kind_of(self, config: str) -> None:
        """Refuses fusion rows where `config` is one of splitting, and the reverse."""
        wanted = _KINDS.get(config)
        for held in {_KINDS.get(name) for name in self.row_counts} - {wanted}:
            if wanted and held:
                raise InputError(f"{self.path} holds {held} rows, but this needs {wanted} rows.")

    def shards(self, config: str, split: str | None = None) -> list[Shard]:
        available, split = self.row_counts, split and SPLIT_WORDS.get(split.lower(), split)
        if config not in available:
            self.require_kind_of(config)
            raise InputError(f"{self.path}: {unknown_name('config', config, available)}")
        if split and split not in available[config]:
            unknown = unknown_name("split", split, available[config])
            raise InputError(f"{self.path}: {unknown} Choose with --split.")
        wanted = [split] if split else SPLITS
        return [s for s in self.manifest.shards if s.config == config and s.split in wanted]

    def shard_paths(self, config: str, split: str | None = None) -> list[Location]:
        return [self.path / shard.path for shard in self.shards(config, split)]

    def batches(
        self, config: str, split: str | None = None, columns: Sequence[str] | None = None
    ) -> Iterator[pa.RecordBatch]:
        for path in self.shard_paths(config, split):
            yield from open_parquet(path, **STREAMING).iter_batches(10_000, columns=columns)

    def rows(self, config: str, split: str | None = None) -> Iterator[dict[str, Any]]:
        for batch in self.batches(config, split):
            yield from batch.to_pylist()

    def spread(self, config: str, limit: int) -> list[dict[str, Any]]:
        """Up to `limit` rows from the tops of shards across the dataset, without reading it all."""
        paths = self.shard_paths(config)
        picks = np.unique(np.linspace(0, len(paths) - 1, 8, dtype=int))
        rows: list[dict[str, Any]] = []
        for done, index in enumerate(picks):
            share = max((limit - len(rows)) // (len(picks) - done), 1)
            rows += next(
                open_parquet(paths[index], **STREAMING).iter_batches(share, [0])
            ).to_pylist()
        return rows[:limit]

    def faults(self) -> list[str]:
        """Every way in which the folder differs from its manifest."""
        present = set(self.path.list_files())
        listed = {shard.path: shard for shard in self.manifest.shards}
        faults = [f"{name}: missing" for name in [*listed, CARD] if name not in present]
        for name in sorted(present):
            if name in listed:
                faults += [f"{name}: {fault}" for fault in self._shard_faults(listed[name])]
            elif name.partition("/")[0] in SCHEMAS and name.endswith(".parquet"):
                faults.append(f"{name}: not in the manifest")
        if not self.manifest.counts.is_balanced:
            faults.append(f"{MANIFEST}: read is not kept + rejected")
        return faults

    def _shard_faults(self, shard: Shard) -> Iterator[str]:
        path = self.path / shard.path
        if path.sha256() != shard.sha256:
            yield "changed or damaged: its checksum differs from the manifest's"
        elif (rows := open_parquet(path).metadata.num_rows) != shard.rows:
            yield f"holds {rows:,} rows, but the manifest says {shard.rows:,}"
