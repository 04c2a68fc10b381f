"""Downloading months of CC-NEWS a few files at a time."""

import logging
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from discosplit.beam_pipelines.job import units_of
from discosplit.beam_pipelines.steps import FIRST
from discosplit.beam_pipelines.workspace import Unit, Workspace
from discosplit.errors import InputError
from discosplit.hashing import fingerprint, hash_text
from discosplit.io import storage
from discosplit.news import ccnews, warc

logger = logging.getLogger(__name__)

_PARALLEL_DOWNLOADS = 2  # more requests than this invite a 403


def seeded_order(months: Sequence[str], seed: int, limit: int | None) -> list[str]:
    paths = {path for month in months for path in ccnews.list_month(month)}
    if not paths:
        raise InputError(f"CC-NEWS lists no file for {', '.join(months)}.")
    return sorted(paths, key=lambda path: hash_text(seed, path))[:limit]


def announce(paths: Sequence[str], wave_size: int) -> None:
    """Asking for every size would be hundreds of requests, so the first wave stands for all."""
    sizes = [ccnews.file_size(path) for path in paths[:wave_size]]
    total = sum(sizes) * len(paths) // len(sizes)
    logger.info(
        "Up to %s files, about %s bytes (%.1f GB), in waves of %d until the caps are met.",
        *(f"{len(paths):,}", f"{total:,}", total / 1e9, wave_size),
    )


def waves(
    paths: Sequence[str], wave_size: int, part_bytes: int, work: Workspace
) -> Iterator[list[Unit]]:
    """Each wave's units, downloaded when the wave is asked for."""
    for at in range(0, len(paths), wave_size):
        plan = partial(_units, part_bytes=part_bytes, work=work)
        with ThreadPoolExecutor(_PARALLEL_DOWNLOADS) as threads:
            files = list(threads.map(plan, range(at, at + wave_size), paths[at : at + wave_size]))
        yield [unit for units in files for unit in units]


def discard(wave: list[Unit], work: Workspace) -> None:
    for path in {unit.file for unit in wave}:
        shutil.rmtree(_folder(path, work), ignore_errors=True)
    storage.delete_folder(work.path("inputs"))


def _folder(path: str, work: Workspace) -> Path:
    if storage.is_remote(work.output):
        return storage.cache_folder("ccnews") / fingerprint([work.run, path])
    return Path(work.path("downloads", fingerprint(path)))


def _units(number: int, path: str, part_bytes: int, work: Workspace) -> list[Unit]:
    key = f"month{number:06d}"
    saved = work.path("side", f"{key}.ranges.json")
    if storage.is_file(saved):  # a resumed run does not fetch a finished file again
        units = units_of(
            key, path, "", [warc.WarcRange(*span) for span in storage.read_json(saved)]
        )
        if all(storage.is_file(work.record_path(unit, FIRST)) for unit in units):
            return units
    ranges = warc.cut(work.shared(str(ccnews.fetch(path, _folder(path, work))), key), part_bytes)
    storage.write_json(saved, [(part.path, part.start, part.end) for part in ranges])
    return units_of(key, path, "", ranges)
