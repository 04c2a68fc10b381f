"""The record beside a trained model. It is here so that publishing a model needs no torch."""

from pathlib import Path, PurePosixPath
from typing import Any

from discosplit.errors import InputError
from discosplit.io.storage import Location

RECORD = "discosplit.json"
UNFINISHED = "unfinished.json"
ADAPTER = "adapter_config.json"  # peft's
FORMAT_VERSION = 1


def read_record(folder: Path) -> dict[str, Any]:
    if not (folder / RECORD).is_file():
        raise InputError(f"{folder}: not a finished discosplit model, since it has no {RECORD}.")
    try:
        record: dict[str, Any] = Location.of(folder / RECORD).read_json()
        if record["format_version"] > FORMAT_VERSION:
            raise InputError(f"{folder}: this model needs a newer discosplit.")
        names = map(PurePosixPath, record["files"])
        if any(name.is_absolute() or ".." in name.parts for name in names):
            raise ValueError("it lists a file outside the folder")
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder / RECORD}: damaged ({error!r}).") from error
    return record


def is_adapter(record: dict[str, Any]) -> bool:
    return any(name.endswith(ADAPTER) for name in record["files"])
