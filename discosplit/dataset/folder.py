"""A finished dataset folder: reading it, and checking it against its manifest."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import numpy as np
import pyarrow as pa

from discosplit.dataset import trained
from discosplit.dataset.schemas import FORMAT_VERSION, SCHEMAS, SPLITS
from discosplit.dataset.shards import Shard
from discosplit.errors import InputError, unknown_name
from discosplit.hashing import fingerprint
from discosplit.io import storage
from discosplit.io.files import SPLIT_WORDS
from discosplit.io.layout import open_parquet

MANIFEST = "manifest.json"
CARD = "README.md"


def is_dataset(path: str) -> bool:
    """Whether a path is meant as a dataset folder rather than a single file."""
    if storage.is_remote(path):
        return storage.is_file(storage.join(path, MANIFEST))
    return os.path.isdir(path)


@dataclass(frozen=True)
class Dataset:
    path: str
    manifest: dict[str, Any]

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Dataset":
        path = os.fspath(path)
        file = storage.join(path, MANIFEST)
        if not storage.is_file(file):
            for name, state in ((trained.RECORD, "a"), (trained.UNFINISHED, "an unfinished")):
                if storage.is_file(storage.join(path, name)):
                    raise InputError(f"{path}: this is {state} model, not a dataset.")
            parent = os.path.dirname(path.rstrip("/")) or "."
            if storage.is_file(storage.join(parent, MANIFEST)):
                raise InputError(f"{path}: give the dataset's own folder, {parent}.")
            raise InputError(
                f"{path}: not a finished discosplit dataset, since it has no {MANIFEST}.\n"
                "If a run was interrupted, repeat its command to finish it."
            )
        try:
            manifest = storage.read_json(file)
            version = int(manifest["format_version"])
            if version > FORMAT_VERSION:
                raise InputError(f"{path}: format version {version} needs a newer discosplit.")
            dataset = cls(path, manifest)
            names = [PurePosixPath(name) for name in dataset.files]
            if "discosplit" not in manifest["versions"]:
                raise ValueError("another program wrote it")
            if any(name.is_absolute() or ".." in name.parts for name in names):
                raise ValueError("it lists a file outside the folder")
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{file}: not a discosplit manifest ({error!r}).") from error
        return dataset

    @property
    def files(self) -> list[str]:
        """Every file that belongs to the dataset, the manifest last."""
        shards = [shard["path"] for shard in self.manifest["shards"]]
        return [*shards, *self.manifest["rejects"], CARD, MANIFEST]

    @property
    def fingerprint(self) -> str:
        return fingerprint([(shard["path"], shard["sha256"]) for shard in self.manifest["shards"]])

    @property
    def row_counts(self) -> dict[str, dict[str, int]]:
        """Rows by config and split. Empty ones are absent."""
        counts: dict[str, Counter[str]] = {}
        for shard in self.manifest["shards"]:
            counts.setdefault(shard["config"], Counter())[shard["split"]] += shard["rows"]
        return {config: dict(splits) for config, splits in counts.items()}

    def shards(self, config: str, split: str | None = None) -> list[Shard]:
        available, split = self.row_counts, split and SPLIT_WORDS.get(split.lower(), split)
        if config not in available:
            raise InputError(f"{self.path}: {unknown_name('config', config, available)}")
        if split and split not in available[config]:
            unknown = unknown_name("split", split, available[config])
            raise InputError(f"{self.path}: {unknown} Choose with --split.")
        wanted = [split] if split else SPLITS
        return [
            s for s in self.manifest["shards"] if s["config"] == config and s["split"] in wanted
        ]

    def shard_paths(self, config: str, split: str | None = None) -> list[str]:
        return [storage.join(self.path, shard["path"]) for shard in self.shards(config, split)]

    def batches(
        self, config: str, split: str | None = None, columns: Sequence[str] | None = None
    ) -> Iterator[pa.RecordBatch]:
        for path in self.shard_paths(config, split):
            yield from open_parquet(path).iter_batches(10_000, columns=columns)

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
            rows += next(open_parquet(paths[index]).iter_batches(share)).to_pylist()
        return rows[:limit]

    def faults(self) -> list[str]:
        """Every way in which the folder differs from its manifest."""
        present = set(storage.list_files(self.path))
        listed = {shard["path"]: shard for shard in self.manifest["shards"]}
        faults = [f"{name}: missing" for name in [*listed, CARD] if name not in present]
        for name in sorted(present):
            if name in listed:
                faults += [f"{name}: {fault}" for fault in self._shard_faults(listed[name])]
            elif name.partition("/")[0] in SCHEMAS and name.endswith(".parquet"):
                faults.append(f"{name}: not in the manifest")
        counts = self.manifest["counts"]
        if counts["read"] != counts["kept"] + sum(counts["rejected"].values()):
            faults.append(f"{MANIFEST}: read is not kept + rejected")
        return faults

    def _shard_faults(self, shard: Shard) -> Iterator[str]:
        path = storage.join(self.path, shard["path"])
        if storage.sha256(path) != shard["sha256"]:
            yield "changed or damaged: its checksum differs from the manifest's"
        elif (rows := open_parquet(path).metadata.num_rows) != shard["rows"]:
            yield f"holds {rows:,} rows, but the manifest says {shard['rows']:,}"
