"""Finding input files. Every file under an input is read, or named in a warning."""

import logging
import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from discosplit.errors import InputError
from discosplit.io import hub
from discosplit.io.commit import WORK
from discosplit.io.files import split_of, suffix_of
from discosplit.io.storage import Location
from discosplit.io.unread import require_readable, why_unread

logger = logging.getLogger(__name__)

_NOT_DATA = re.compile(r"(readme|licen[cs]e|manifest|dataset_infos?)(\..*)?|~\$.*", re.IGNORECASE)
_SAVED_BESIDE_ARROW = re.compile(r"(dataset_info|dataset_dict|state)\.json")
_MOST_NAMED = 50


@dataclass(frozen=True)
class InputFile:
    location: Location
    named: bool = False  # typed out by the user, not found in a folder or by a pattern
    split: str = ""  # if its path states one
    companions: tuple[Location, ...] = ()  # files that are read together with it
    label: str = ""  # what its source noted of it

    @property
    def path(self) -> str:
        return self.location.url

    @property
    def name(self) -> str:
        return self.location.name


def find_inputs(inputs: Iterable[Location], suffixes: Collection[str]) -> list[InputFile]:
    """The files that some paths, folders, patterns and Hub ids stand for, each once, in order."""
    found: dict[Location, InputFile] = {}
    for given in inputs:
        for file in _files_of(given.at(os.path.expanduser(given.url)), suffixes):
            file.location.require_utf8_name()
            require_readable(file.path)
            found.setdefault(file.location, file)
    return [file for file in found.values() if not _links_to_another(file, found)]


def _links_to_another(file: InputFile, found: Collection[Location]) -> bool:
    if file.location.is_remote or not os.path.islink(file.path):
        return False
    folder, name = os.path.split(file.path)
    target = os.path.normpath(os.path.join(folder, os.readlink(file.path)))
    if is_twin := Location(target) in found:
        logger.warning("Left out %s, a link to %s, which is read.", name, target)
    return is_twin


def _single(file: Location, named: bool) -> InputFile:
    return InputFile(file.absolute(), named, split_of(file.name, os.path.dirname(file.url)))


def _files_of(given: Location, suffixes: Collection[str]) -> list[InputFile]:
    if hub.is_dataset_id(given.url):
        return [InputFile(Location(path), True, split) for path, split in hub.download(given.url)]
    if given.is_file():
        return [_single(given, named=True)]
    if files := _in_folder(given, suffixes):
        return files
    if os.path.isdir(given.url):
        causes = dict.fromkeys(filter(None, map(why_unread, given.list_files())))
        lack = f"{given}: this folder holds no file ending in {', '.join(suffixes)}."
        raise InputError(" ".join([lack, *causes]))
    for match in given.matches():
        if match.is_remote or match.is_file():
            files += [] if match.name.startswith("~$") else [_single(match, named=False)]
        else:
            files += _in_folder(match, suffixes)
    if not files:
        cause = " Pipes and devices cannot be read." if os.path.exists(given.url) else ""
        raise InputError(f"{given}: no such file or folder.{cause}")
    return files


def _in_folder(folder: Location, suffixes: Collection[str]) -> list[InputFile]:
    names = folder.list_files()
    outputs = tuple(_our_outputs(folder, names))
    usable = [
        name for name in names if not name.startswith(outputs) and _has_content(folder / name)
    ]
    if "manifest.json" in names and _is_ours(folder / "manifest.json"):
        usable = [name for name in usable if not name.startswith("rejects/")]
    chosen = data_files(usable, suffixes)
    unread = sorted(set(names) - set(chosen))
    shown = (
        next((output for output in outputs if name.startswith(output)), name) for name in unread
    )
    if message := left_out(list(shown), chosen):
        logger.warning("%s: %s", folder, message)
    return [
        InputFile((folder / name).absolute(), False, split_of(name, folder.url)) for name in chosen
    ]


def _our_outputs(folder: Location, names: Sequence[str]) -> Iterator[str]:
    """Folders below the input that hold a dataset of ours, finished or not."""
    for name in names:
        above, work, _ = name.partition(f"/{WORK}/")
        if work:
            yield f"{above}/"
        elif name.endswith("/manifest.json") and _is_ours(folder / name):
            yield name.removesuffix("manifest.json")


def _is_ours(manifest: Location) -> bool:
    try:
        return "discosplit" in manifest.read_json()["versions"]
    except (ValueError, KeyError, TypeError):
        return False


def _has_content(file: Location) -> bool:
    return file.is_remote or (os.path.isfile(file.url) and os.path.getsize(file.url) > 0)


def data_files(names: Sequence[str], suffixes: Collection[str]) -> list[str]:
    """Of a folder's or an archive's files."""
    return [
        name
        for name in names
        if suffix_of(name) in suffixes
        and not _hidden_part(name)
        and not _NOT_DATA.fullmatch(PurePosixPath(name).name)
        and not _SAVED_BESIDE_ARROW.fullmatch(PurePosixPath(name).name)
        # What `datasets` cached while it worked on a saved folder is no part of that dataset.
        and not re.fullmatch(r"cache-\w+\.arrow", PurePosixPath(name).name)
    ]


def _hidden_part(name: str) -> str:
    """The path as far as its first hidden file or folder, if it has one."""
    parts = PurePosixPath(name).parts
    hidden = (
        n for n, part in enumerate(parts) if part.startswith((".", "__MACOSX")) and part != ".."
    )
    return "/".join(parts[: next(hidden, -1) + 1])


def left_out(unread: Sequence[str], read: Sequence[str]) -> str:
    """A sentence that names the unread files, if there are any."""
    if any(name.endswith(".arrow") for name in read):
        unread = [
            name for name in unread if not _SAVED_BESIDE_ARROW.fullmatch(PurePosixPath(name).name)
        ]
    names = list(dict.fromkeys(_hidden_part(name) or name for name in unread))
    more = f", and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
    advice = dict.fromkeys(why_unread(name) for name in names)
    may_be_read = [name for name in names if not why_unread(name)]
    hint = "To read one" if len(may_be_read) == len(names) else "To read one of the others"
    remedies = [*filter(None, advice), *[f"{hint}, give it to --input."] * bool(may_be_read)]
    return " ".join([f"left out {', '.join(names[:_MOST_NAMED])}{more}.", *remedies]) * bool(names)
