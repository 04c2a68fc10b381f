"""DiscoFuse: which files to read, where to get them, and what a valid row is."""

import logging
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from tqdm import tqdm

from discosplit.errors import DiscosplitError, InputError, unknown_name
from discosplit.fusion.example import (
    COLUMN_ALIASES,
    DISCOURSE_TYPES,
    EXAMPLE_COLUMNS,
    FLAGS,
    FUSED,
    UNFUSED,
    Example,
    canonical_connective,
)
from discosplit.fusion.inferring import adds_pronoun, completed, has_connective
from discosplit.io import hub
from discosplit.io.cache import cache_folder
from discosplit.io.columns import Columns
from discosplit.io.files import TABLE_SUFFIXES
from discosplit.io.finding import InputFile, find_inputs
from discosplit.io.storage import Location
from discosplit.io.tables import Batch

logger = logging.getLogger(__name__)

COLUMNS = Columns(
    (*FUSED, *UNFUSED),
    ("discourse_type", "connective_string", *FLAGS, "target"),
    COLUMN_ALIASES,
    stand_ins=dict.fromkeys(FUSED, ("target",)),
)
_WITH_CONNECTIVE = pa.array(filter(has_connective, DISCOURSE_TYPES))
_FLAG_WORDS = {"true": "1", "yes": "1", "false": "0", "no": "0", "": "0"}
_PLACEHOLDERS = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "none")


class Release(NamedTuple):
    size: int
    sha256: str


BASE_URL = "https://storage.googleapis.com/gresearch/discofuse"
HUB_ID = "google-research-datasets/discofuse"
_OFFICIAL = re.compile(
    r"/discofuse_v1(_(wikipedia|sports)\.(zip|tar\.gz)|/(wikipedia|sports)/(train|dev|test)(_balanced)?\.tsv)$"
)
RELEASES = {
    "wikipedia": Release(
        1_717_422_334, "e8a5ec52cdd9820ce9b410b47c3a57a49a300470c976202cd7caab613658ebfe"
    ),
    "sports": Release(
        4_326_637_746, "a390083c7923e11efeeea04a9a79074149e5ef9be614466f50aec28f1a5eec41"
    ),
}


def find_files(inputs: Sequence[Location], unbalanced: bool) -> list[InputFile]:
    """The tables and archives to read, downloading `discofuse:DOMAIN` if need be."""
    # Their files' paths do not show the domain, and a refusal should come before a download.
    remote = [
        one.url for one in inputs if one.url.startswith("discofuse:") or hub.dataset_id(one.url)
    ]
    _require_one_domain(remote)
    paths = [
        Location.of(fetch(given.url.partition(":")[2]))
        if given.url.startswith("discofuse:")
        else given
        for given in inputs
    ]
    files = find_inputs(paths, TABLE_SUFFIXES)
    _require_one_domain([*remote, *(file.path for file in files)])
    chosen = choose_version([file.path for file in files if not file.named], unbalanced)
    return [file for file in files if file.named or file.path in chosen]


def choose_members(names: list[str], unbalanced: bool) -> list[str]:
    _require_one_domain(names)
    return choose_version(names, unbalanced)


def origin(inputs: Sequence[str], files: Sequence[InputFile]) -> str:
    """DiscoFuse only where the input shows that it is: a user's own rows may have its columns."""
    from_hub = all(hub.dataset_id(given) == HUB_ID for given in inputs)
    return (
        "discofuse" if from_hub or all(_OFFICIAL.search(file.path) for file in files) else "other"
    )


def choose_version(paths: list[str], unbalanced: bool) -> list[str]:
    """The balanced files are a subset of the others, so a run takes one version or the other."""
    balanced = [path for path in paths if re.search(r"[_-]balanced", PurePath(path).name.lower())]
    others = [path for path in paths if path not in balanced]
    if unbalanced and balanced and not others:
        raise InputError("--unbalanced was given, but the input holds only *_balanced files.")
    if unbalanced or not balanced:
        return others
    if others:
        names = ", ".join(PurePath(path).name for path in others)
        logger.warning("Reading the *_balanced files. Left out (see --unbalanced): %s", names)
    return balanced


def _require_one_domain(paths: Sequence[str]) -> None:
    ends = (" ".join(PurePath(path).parts[-2:]).lower() for path in paths)
    domains = {
        found[-1]
        for end in ends
        if (found := re.findall("(?<![a-z])(wikipedia|sport)s?(?![a-z])", end))
    }
    if len(domains) > 1:
        raise InputError(
            "The input holds both Wikipedia and Sports, but one run builds one domain.\n"
            "Give --input one domain's folder or files."
        )


def fetch(domain: str) -> Path:
    from discosplit.io.download import download

    if domain not in RELEASES:
        raise InputError(unknown_name("DiscoFuse domain", domain, RELEASES))
    release, name = RELEASES[domain], f"discofuse_v1_{domain}.zip"
    url = f"{os.environ.get('DISCOSPLIT_DISCOFUSE_URL', BASE_URL)}/{name}"

    def check(path: Path) -> None:
        if Location.of(path).sha256() != release.sha256:
            raise DiscosplitError(f"{url}: wrong checksum, so it was discarded. Try again.")

    quiet = not logger.isEnabledFor(logging.INFO) or None  # None hides the bar from a log
    with tqdm(
        desc=name, total=release.size, unit="B", unit_scale=True, delay=1, disable=quiet
    ) as bar:
        target = cache_folder("discofuse") / name
        if not target.exists():
            logger.info("Downloading %s, %.1f GB.", name, release.size / 1e9)
        return download(url, target, b"PK", check, lambda total: bar.update(total - bar.n))


def clean(batch: Batch) -> None:
    """Bring labels and flags to one spelling, and set aside the rows that cannot be used."""
    kinds = _respelled(batch.rows["discourse_type"], _discourse_type)
    flags = [_respelled(batch.rows[name], _flag) for name in FLAGS]
    if kinds.null_count:
        batch.reject(kinds.is_null(), "unknown_discourse_type")
        return clean(batch)
    if any(flag.null_count for flag in flags):
        batch.reject(pc.or_(*(flag.is_null() for flag in flags)), "invalid_flag")
        return clean(batch)
    for name, values in zip(("discourse_type", *FLAGS), (kinds, *flags), strict=True):
        batch.set_column(name, values)
    batch.set_column("connective_string", _respelled(batch.rows["connective_string"], _connective))
    # R and pandas write a placeholder for the second sentence that a SINGLE row lacks.
    second = batch.rows[FUSED[1]]
    absent = pc.and_(pc.starts_with(kinds, "SINGLE"), pc.not_equal(second, ""))
    if pc.any(absent).as_py():
        absent = pc.and_(absent, pc.is_in(second, pa.array(_PLACEHOLDERS)))
        batch.set_column(FUSED[1], pc.if_else(absent, "", second))
    if pc.any(untargeted := pc.equal(batch.rows[FUSED[0]], "")).as_py():
        batch.set_column(
            FUSED[0], pc.if_else(untargeted, batch.rows["target"], batch.rows[FUSED[0]])
        )
    batch.reject_empty((FUSED[0], *UNFUSED))
    _complete(batch)
    batch.reject(pc.equal(batch.rows["discourse_type"], ""), "type_not_found")


def _complete(batch: Batch) -> None:
    """Python sees only the rows that lack a label, or hold a pair in one cell."""
    kinds, rows = batch.rows["discourse_type"], batch.rows
    unlabelled = pc.and_(pc.is_in(kinds, _WITH_CONNECTIVE), pc.equal(rows["connective_string"], ""))
    undivided = pc.and_not(pc.equal(rows[FUSED[1]], ""), pc.starts_with(kinds, "SINGLE"))
    lacking = pc.or_(pc.or_(unlabelled, undivided), pc.equal(kinds, ""))
    if not pc.any(lacking).as_py():
        return
    cells = []
    for row in rows.filter(lacking).to_pylist():
        example = completed(Example._make(row[name] for name in EXAMPLE_COLUMNS))
        has_pronoun = not row["discourse_type"] and adds_pronoun(example)
        cells.append((*example, "1" if has_pronoun else row[FLAGS[0]]))
    for name, values in zip((*EXAMPLE_COLUMNS, FLAGS[0]), zip(*cells, strict=True), strict=True):
        batch.set_column(name, pc.replace_with_mask(rows[name], lacking, pa.array(values)))


def _respelled(column: pa.Array, respell: Callable[[str], str | None]) -> pa.Array:
    encoded = column.dictionary_encode()
    spellings = pa.array(map(respell, encoded.dictionary.to_pylist()), pa.string())
    return spellings.take(encoded.indices)


def _discourse_type(text: str) -> str | None:
    name = re.sub(r"[\s-]+", "_", text.upper())
    return name if name in ("", *DISCOURSE_TYPES) else None


def _connective(text: str) -> str:
    return "" if text in _PLACEHOLDERS else canonical_connective(text)


def _flag(text: str) -> str | None:
    try:
        value = float(_FLAG_WORDS.get(text.lower(), text.replace(",", ".")))
    except ValueError:
        return None
    return str(int(value)) if value in (0, 1) else None
