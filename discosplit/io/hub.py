"""A dataset on the Hugging Face Hub, as the Arrow files that `datasets` keeps of it."""

import logging
import os
import re

from discosplit.errors import InputError
from discosplit.io.files import TABLE_SUFFIXES, split_of, suffix_of
from discosplit.io.unread import why_unread

logger = logging.getLogger(__name__)

_ID = re.compile(
    r"(?:hf://datasets/)?(?P<id>(?P<owner>\w[\w.-]*)/\w[\w.-]*)(?::(?P<config>[\w.-]+))?"
)


def is_dataset_id(text: str) -> bool:
    """`owner/name` or `owner/name:config`, unless it is more likely a mistyped path."""
    found = _ID.fullmatch(text)
    if not found or text.startswith("hf://"):
        return bool(found)
    is_file_name = suffix_of(found["id"]) in (
        *TABLE_SUFFIXES,
        ".warc",
        ".zip",
        ".md",
    ) or why_unread(text)
    return not is_file_name and not os.path.exists(found["owner"])


def dataset_id(text: str) -> str:
    return found["id"] if (found := _ID.fullmatch(text)) and is_dataset_id(text) else ""


def download(text: str) -> list[tuple[str, str]]:
    """Each file with its split, which a name such as `test_sft` states as a file's name would."""
    import datasets

    found = _ID.fullmatch(text)
    assert found
    logger.info("%s is no local path, so it is loaded from the Hub.", text)
    try:
        splits = datasets.load_dataset(found["id"], found["config"])
    except Exception as error:  # its failures share no base class
        cause = " ".join(str(error).split())[:400]
        raise InputError(
            f"{text}: no such file or folder, and the Hub gave no such dataset: {cause}\n"
            "Write a config as OWNER/NAME:CONFIG."
        ) from error
    return [
        (file["filename"], split_of(name))
        for name, split in splits.items()
        for file in split.cache_files
    ]
