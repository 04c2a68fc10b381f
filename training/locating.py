"""From what a user calls a model, a folder or a Hub id, to its files. It needs no torch."""

from pathlib import Path
from typing import Any, NamedTuple

from discosplit.dataset.trained import RECORD, UNFINISHED, read_record
from discosplit.errors import InputError


class Located(NamedTuple):
    source: str  # what transformers loads
    record: dict[str, Any] | None  # None if discosplit did not train it


def locate(model: str) -> Located:
    folder = Path(model) if Path(model).exists() else _download(model)
    if folder is None:
        return Located(model, None)
    return Located(str(folder), read_record(folder) if (folder / RECORD).is_file() else None)


def locate_finished(model: str) -> Located:
    """A piece of one of our models is refused, since it would be prompted as a stranger."""
    found, folder = locate(model), Path(model)
    if found.record or not folder.exists():
        return found
    is_piece = (folder / UNFINISHED).is_file() or (folder.resolve().parent / RECORD).is_file()
    is_checkpoint = (folder / "trainer_state.json").is_file()
    if is_piece or is_checkpoint or not (folder / "config.json").is_file():
        raise InputError(f"{model}: not a finished discosplit model, since it has no {RECORD}.")
    return found


def stage_source(source: str, stage: str) -> str:
    """A pipeline has a model for each stage. Any other model serves them all."""
    return str(Path(source, stage)) if Path(source, stage).is_dir() else source


def _download(repo_id: str) -> Path | None:
    import huggingface_hub as hub

    try:
        record = read_record(Path(hub.hf_hub_download(repo_id, RECORD)).parent)
        return Path(hub.snapshot_download(repo_id, allow_patterns=[RECORD, *record["files"]]))
    except hub.errors.EntryNotFoundError:  # also offline, where transformers' cache may serve
        return None
    except (hub.errors.HFValidationError, hub.errors.HfHubHTTPError) as error:
        raise InputError(
            f"{repo_id}: no such folder, and no model that the Hub will give you.\n"
            "Check the spelling. For a private model, run `hf auth login`."
        ) from error
