"""Finding input files, and what their names say."""

import bz2
import gzip
import lzma
import os
import re
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import PurePath
from typing import IO, Any

import pyarrow as pa
from w3lib.encoding import read_bom

from discosplit.errors import InputError
from discosplit.io import storage

TABLE_SUFFIXES = (".tsv", ".csv", ".txt", ".jsonl", ".ndjson", ".json", ".parquet")
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda file: BufferedReader(pa.CompressedInputStream(file, "zstd")),
}
SPLIT_WORDS = {
    **dict.fromkeys(["train", "training", "trainset"], "train"),
    **dict.fromkeys(["dev", "devset", "development", "tune", "val", "valid"], "validation"),
    "validation": "validation",
    **dict.fromkeys(["test", "testing", "testset"], "test"),
}
_NOT_DATA = re.compile(r"readme|licen[cs]e|manifest|dataset_info", re.IGNORECASE)


@dataclass(frozen=True)
class InputFile:
    path: str
    named: bool  # typed out by the user, not found in a folder or by a pattern

    @property
    def name(self) -> str:
        return PurePath(self.path).name

    def describe(self) -> dict[str, Any]:
        """What the manifest records: no folder, since manifests get published."""
        return {
            "name": self.name,
            "bytes": storage.size(self.path),
            "checksum": storage.content_key(self.path),
        }


def find_inputs(inputs: Iterable[str], suffixes: Collection[str]) -> list[InputFile]:
    """The files that some paths, folders and patterns stand for, each once, in order."""
    found: dict[str, InputFile] = {}
    for given in map(os.path.expanduser, inputs):
        named = storage.is_file(given)
        for path in [given] if named else _search(given, suffixes):
            absolute = path if storage.is_remote(path) else os.path.abspath(path)
            found.setdefault(absolute, InputFile(absolute, named))
    return list(found.values())


def _search(given: str, suffixes: Collection[str]) -> list[str]:
    paths = _data_files(given, suffixes)
    if not paths and os.path.isdir(given):
        raise InputError(f"{given}: this folder holds no file ending in {', '.join(suffixes)}.")
    for match in [] if paths else storage.match(given):
        paths += [match] if storage.is_file(match) else _data_files(match, suffixes)
    if not paths:
        raise InputError(f"{given}: no such file or folder. Pipes and devices cannot be read.")
    return paths


def _data_files(folder: str, suffixes: Collection[str]) -> list[str]:
    names = storage.list_files(folder)
    return [storage.join(folder, name) for name in names if is_data_file(name, suffixes)]


def is_data_file(relative_name: str, suffixes: Collection[str]) -> bool:
    path = PurePath(relative_name)
    hidden = any(part.startswith((".", "__MACOSX")) and part != ".." for part in path.parts)
    return suffix_of(relative_name) in suffixes and not hidden and not _NOT_DATA.match(path.name)


def is_compressed(path: str) -> bool:
    return PurePath(path).suffix.lower() in _DECOMPRESSORS


def suffix_of(path: str) -> str:
    """The suffix under any compression suffix: `.tsv` for `train.TSV.gz`."""
    name = PurePath(path).stem if is_compressed(path) else path
    return PurePath(name).suffix.lower()


@contextmanager
def open_decompressed(path: str) -> Iterator[IO[bytes]]:
    with storage.open_read(path) as file:
        if not is_compressed(path):
            yield file
            return
        try:
            yield _DECOMPRESSORS[PurePath(path).suffix.lower()](file)
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            if getattr(error, "errno", None):
                raise
            raise InputError(f"{path}: damaged or cut off ({error}). Fetch it again.") from error


def encoding_of(head: bytes) -> str:
    return read_bom(head)[0] or "utf-8"


def split_of(path: str) -> str:
    file = PurePath(path)
    # The Hub's converted files are named test/0000.parquet.
    name = file.parent.name if file.name.partition(".")[0].isdigit() else file.name
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    splits = {SPLIT_WORDS[word] for word in map(str.lower, words) if word in SPLIT_WORDS}
    if len(splits) > 1:
        raise InputError(f"{path}: its name says both {' and '.join(sorted(splits))}. Rename it.")
    return splits.pop() if splits else "train"
