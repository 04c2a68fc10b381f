"""Verifying a dataset or model, and putting it on the Hub in one commit."""

import logging
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from discosplit.dataset import trained
from discosplit.dataset.folder import CARD, MANIFEST, Dataset
from discosplit.dataset.schemas import SCHEMAS
from discosplit.errors import DiscosplitError, InputError
from discosplit.io.layout import open_parquet
from discosplit.io.storage import Location
from discosplit.present import hub_limits
from discosplit.present.card import card_configs

logger = logging.getLogger(__name__)

# Files that an earlier upload may have left. Nothing else in a repository is ever deleted.
_OURS = {
    "dataset": re.compile(rf"({'|'.join(SCHEMAS)})/[^/]+\.parquet"),
    "model": re.compile(
        r"(c2t/|t2s/)?((adapter_)?model.*\.safetensors.*|tokenizer\.json|chat_template\.jinja"
        r"|(adapter_|generation_|tokenizer_)?config\.json)"
    ),
}


class Upload(NamedTuple):
    repo_type: str
    files: dict[str, Location]  # by name in the repository

    def sizes(self) -> dict[str, int]:
        return {name: file.size() for name, file in self.files.items()}


def verified(folder: str) -> Upload:
    """What would be uploaded. Raises if the folder differs from its own record."""
    is_model = Path(folder, trained.RECORD).is_file()
    upload, faults = _model(Path(folder)) if is_model else _dataset(Dataset.open(folder))
    if faults:
        raise DiscosplitError(
            "\n  ".join([f"{folder} is damaged:", *faults]) + "\nBuild it again with --overwrite."
        )
    return upload


def check(upload: Upload) -> None:
    content = upload.files[CARD].read_bytes() if CARD in upload.files else b""
    faults = hub_limits.faults(upload.sizes(), content)
    if faults:
        raise InputError("\n  ".join(["The Hub would refuse this:", *faults]))
    if upload.repo_type == "dataset" and not upload.files.keys() - {CARD, MANIFEST}:
        raise InputError("The dataset is empty, so there is nothing to publish.")
    for name, file in upload.files.items():
        if name.endswith(trained.ADAPTER):
            _warn_of_a_local_base(file)
    if "license" not in hub_limits.card_metadata(content):
        logger.warning(
            "The card states no licence. Check that you may share this text, and then build with "
            "--license, or add `license:` to the header of %s.",
            CARD,
        )


def _warn_of_a_local_base(adapter: Location) -> None:
    base = adapter.read_json()["base_model_name_or_path"]
    if Path(base).is_absolute():
        logger.warning(
            "This adapter needs the folder %s, which others lack. Publish that model, and train "
            "with its Hub id as --model.",
            base,
        )


def _dataset(dataset: Dataset) -> tuple[Upload, list[str]]:
    names = [*(shard.path for shard in dataset.manifest.shards), CARD, MANIFEST]
    faults = dataset.faults()
    faults = faults or list(_card_faults(dataset))
    return Upload("dataset", {name: dataset.path / name for name in names}), faults


def _card_faults(dataset: Dataset) -> Iterator[str]:
    """`datasets` trusts the card, and fails to load where that is wrong."""
    try:
        metadata = hub_limits.card_metadata((dataset.path / CARD).read_bytes())
        listed = [
            {k: v for k, v in config.items() if k != "description"}
            for config in metadata["configs"]
        ]
        if listed != card_configs(dataset):
            yield f"{CARD}: its `configs` differ from the shards"
        infos = metadata.get("dataset_info", [])
        if not all(
            _is_current(info, dataset) for info in (infos if isinstance(infos, list) else [infos])
        ):
            yield f"{CARD}: its `dataset_info` does not describe the shards. Delete that section."
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        yield f"{CARD}: its YAML header is invalid, or lacks `configs` ({error})"


def _is_current(info: dict[str, Any], dataset: Dataset) -> bool:
    from datasets import Features

    config = info.get("config_name", next(iter(dataset.row_counts), ""))
    if config not in dataset.row_counts:
        return False
    rows = {split["name"]: split.get("num_examples") for split in info.get("splits", [])}
    stored = Features.from_arrow_schema(open_parquet(dataset.shard_paths(config)[0]).schema_arrow)
    has_columns = "features" not in info or Features._from_yaml_list(info["features"]) == stored
    return has_columns and rows in ({}, dataset.row_counts[config])


def _model(folder: Path) -> tuple[Upload, list[str]]:
    record = trained.read_record(folder)
    paths = {name: Location.of(folder / name) for name in record["files"]}
    faults = [
        f"{name}: missing or changed"
        for name, path in paths.items()
        if not path.is_file() or path.sha256() != record["files"][name]
    ]
    beside = {n: Location.of(folder / n) for n in (trained.RECORD, CARD) if (folder / n).is_file()}
    return Upload("model", paths | beside), faults


def publish(upload: Upload, repo_id: str, public: bool) -> str:
    """Returns the repository's URL. One commit holds it all, so a failure changes nothing."""
    import huggingface_hub as hub

    if not hub.get_token():
        raise InputError("No Hugging Face token was found. Run `hf auth login`, or set HF_TOKEN.")
    api = hub.HfApi()
    with _explained(repo_id), tempfile.TemporaryDirectory() as scratch:
        was_private = not public
        try:
            url = api.create_repo(repo_id, private=not public, repo_type=upload.repo_type)
        except hub.errors.HfHubHTTPError as error:
            # 403 comes with a token for this repository only.
            if error.response.status_code not in (403, 409):
                raise
            url = api.create_repo(
                repo_id, private=not public, exist_ok=True, repo_type=upload.repo_type
            )
            was_private = (
                api.repo_info(url.repo_id, revision="main", repo_type=upload.repo_type).private
                is not False
            )
        if not (public or was_private):
            raise InputError(f"{repo_id} is already public. Add --public to update it.")
        present = api.list_repo_files(url.repo_id, repo_type=upload.repo_type)
        stale = [
            n for n in present if n not in upload.files and _OURS[upload.repo_type].fullmatch(n)
        ]
        others = {*present} - {*stale, *upload.files, ".gitattributes"}
        if others and not {MANIFEST, trained.RECORD} & {*present}:
            raise InputError(
                f"{repo_id} holds something else ({min(others)}). Choose another name."
            )
        operations: list[Any] = [hub.CommitOperationDelete(name) for name in stale]
        operations += [
            _addition(api, url.repo_id, upload, name, Location(scratch)) for name in upload.files
        ]
        api.create_commit(
            url.repo_id,
            operations,
            commit_message="Upload with discosplit",
            repo_type=upload.repo_type,
        )
        if public and was_private:
            api.update_repo_settings(url.repo_id, private=False, repo_type=upload.repo_type)
    return str(url)


def _addition(api: Any, repo_id: str, upload: Upload, name: str, scratch: Location) -> Any:
    """A file in a bucket passes through this machine, and is gone before the next one comes."""
    from huggingface_hub import CommitOperationAdd

    source = upload.files[name]
    if not source.is_remote:
        return CommitOperationAdd(name, source.url)
    if not name.endswith(".parquet"):
        return CommitOperationAdd(name, source.read_bytes())
    source.copy(scratch / name)
    addition = CommitOperationAdd(name, (scratch / name).url)
    api.preupload_lfs_files(repo_id, [addition], repo_type=upload.repo_type)
    if not addition.path_or_fileobj:  # the client clears it once the file is uploaded
        (scratch / name).delete()
    return addition


@contextmanager
def _explained(repo_id: str) -> Iterator[None]:
    import huggingface_hub as hub

    try:
        yield
    except DiscosplitError:
        raise
    except Exception as error:
        # The client wraps a failed upload, and lets its HTTP library's errors out.
        cause: BaseException | None = error
        while cause and not isinstance(cause, hub.errors.HfHubHTTPError):
            cause = cause.__cause__
        status = (
            cause.response.status_code if isinstance(cause, hub.errors.HfHubHTTPError) else None
        )
        reasons = {
            401: "The Hub did not accept the token. Run `hf auth login` with a write token.",
            403: f"The Hub refused. Check your write access to {repo_id}, and your storage quota.",
            429: "The Hub's rate limit was reached. Wait, then run the same command.",
        }
        detail = " ".join(str(error).split())[:300]
        raise DiscosplitError(
            reasons.get(status or 0, f"Publishing failed: {detail}\nIt is safe to run again.")
        ) from error


def check_repo_id(repo_id: str) -> None:
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import validate_repo_id

    try:
        validate_repo_id(repo_id)
    except HFValidationError as error:
        raise InputError(str(error)) from error
