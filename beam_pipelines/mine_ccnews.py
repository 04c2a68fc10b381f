"""News pages to `triples` (D-CC-News-S) and `trees` (D-CC-News-C)."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version
from itertools import islice
from typing import Any

import numpy as np

from discosplit.beam_pipelines import news_waves
from discosplit.beam_pipelines.job import cores, units_of
from discosplit.beam_pipelines.splitting_job import SplittingJob, write_rows
from discosplit.beam_pipelines.workspace import INPUT, Record, Unit, UnitWriter, Workspace
from discosplit.dataset.schemas import SPLITS
from discosplit.errors import DiscosplitError, InputError
from discosplit.hashing import hash_text
from discosplit.io import storage
from discosplit.io.files import TABLE_SUFFIXES, InputFile
from discosplit.io.layout import Columns
from discosplit.news import mining, sandbox, warc
from discosplit.news.articles import Candidates, Screen

logger = logging.getLogger(__name__)

EXTRACTION_SECONDS = 20.0
_PAGES_A_SCREEN = 32
_ARTICLES_A_PARSE = 100
_ROUTINE = {
    "no_candidate",
    "not_english",
    "not_html",
    "http_error",
    "no_text",
    "not_used_as_connective",
}


@dataclass(kw_only=True)
class MiningJob(SplittingJob):
    name = "mine_ccnews"
    columns = Columns(("text",), ("url",), aliases={"maintext": "text"})
    counted = "pages"
    suffixes = (".warc", *TABLE_SUFFIXES)
    unit_bytes = 2 << 20

    month: Sequence[str] = ()
    max_files: int | None = None
    wave_size: int = 4
    only: str | None = None
    max_pairs: int = 1_000_000
    max_sentences: int = 800_000
    extractor: str = "news-please"
    split_shares: str = "90/5/5"
    allow_damaged: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.month and self.input:
            raise InputError("Give either --month or --input, not both.")
        numbers = re.fullmatch(r"[/,]".join([r"(\d+(?:\.\d+)?)"] * 3), self.split_shares)
        self._shares = [float(share) for share in numbers.groups()] if numbers else []
        if not any(self._shares):
            raise InputError(
                f"--split-shares {self.split_shares}: write three numbers, like 90/5/5."
            )
        caps = {"triples": self.max_pairs, "trees": self.max_sentences}
        self._caps = {c: cap for c, cap in caps.items() if self.only in (None, mining.LEDGERS[c])}

    @property
    def is_demo(self) -> bool:
        return not (self.input or self.month)

    @property
    def source(self) -> str:
        return "news"

    @property
    def has_waves(self) -> bool:
        return bool(self.month)

    def default_workers(self) -> int:
        return cores() if self.month else super().default_workers()

    def find_files(self, inputs: Sequence[str]) -> list[InputFile]:
        files = [] if self.month else warc.without_sidecars(super().find_files(inputs))
        chosen = sorted(files, key=lambda file: hash_text(self.seed, file.name))[: self.max_files]
        return sorted(chosen, key=lambda file: file.name)

    @cached_property
    def _month_files(self) -> list[str]:
        return news_waves.seeded_order(self.month, self.seed, self.max_files) if self.month else []

    def describe(self) -> dict[str, Any]:
        description = super().describe()
        description["inputs"] += [{"name": path} for path in self._month_files]
        return description

    def versions(self) -> dict[str, str]:
        return super().versions() | {
            name: version(name) for name in ("news-please", "newspaper4k", "resiliparse")
        }

    def split_of(self, file: InputFile) -> str:
        return ""  # a row's article decides

    def plan(self, work: Workspace) -> Iterator[list[Unit]]:
        if not self.month:
            yield from super().plan(work)
            return
        news_waves.announce(self._month_files, self.wave_size)
        done: list[Unit] = []
        met: tuple[str, ...] = ()
        for wave in news_waves.waves(self._month_files, self.wave_size, 16 * self.unit_bytes, work):
            yield [replace(unit, skip=met) for unit in wave]
            news_waves.discard(wave, work)
            done += wave
            fates = self._decide(done, work)[0]
            met = tuple(c for c, cap in self._caps.items() if mining.count_kept(fates[c]) >= cap)
            if len(met) == len(self._caps):
                return

    def plan_file(self, work: Workspace, key: str, file: InputFile) -> list[Unit]:
        if not warc.is_warc(file.path):
            return super().plan_file(work, key, file)
        # A small file still fills the cores, and a large one makes few shards.
        part_bytes = max(self.unit_bytes // 2, storage.size(file.path) // 32)
        return units_of(key, file.path, "", warc.cut(work.shared(file.path, key), part_bytes))

    def process(self, unit: Unit, out: UnitWriter) -> None:
        wanted = [config in self._caps and config not in unit.skip for config in mining.LEDGERS]
        screen = Screen(self.lexicon, self.rule_hash, self.extractor, *wanted)
        read = self._pages if isinstance(unit.part, warc.WarcRange) else self._articles
        articles = _with_candidates(read(unit, screen, out), out)
        found: defaultdict[str, list[mining.Mined]] = defaultdict(list)
        while batch := list(islice(articles, _ARTICLES_A_PARSE)):
            for mined in mining.mine(batch, self.lexicon, self.seed):
                out.read(1, mining.LEDGERS[mined.config])
                if isinstance(mined.row, str):
                    _reject(out, mined.line, mined.row, mined.text, mining.LEDGERS[mined.config])
                else:
                    found[mined.config].append(mined)
        out.work.save(
            unit,
            "keys",
            **{c: np.array([m.keys for m in found[c]], mining.KEYS) for c in self._caps},
        )
        storage.write_json(_rows_path(unit, out.work), found)

    def _pages(
        self, unit: Unit, screen: Screen, out: UnitWriter
    ) -> Iterator[tuple[int, str, Candidates | str]]:
        pages = _until_damaged(unit, out)
        while batch := list(islice(pages, _PAGES_A_SCREEN)):
            for page, passes in zip(batch, screen.passes([p.body for p in batch]), strict=True):
                out.lines += 1
                out.read()
                source = page.url.encode(errors="replace").decode() or unit.file_name
                found = page.fault or (_candidates(page, screen) if passes else "no_candidate")
                yield out.lines, source, found

    def _articles(
        self, unit: Unit, screen: Screen, out: UnitWriter
    ) -> Iterator[tuple[int, str, Candidates | str]]:
        for lines, rows in self.chunks(unit, out):
            for line, row in zip(lines, rows, strict=True):
                yield line, row["url"] or unit.file_name, screen.article(row["text"])

    def _decide(
        self, units: list[Unit], work: Workspace
    ) -> tuple[dict[str, mining.Fates], dict[str, Any]]:
        """All rows' fates, and where each unit's rows end."""
        parts = {c: [work.load(unit, "keys")[c] for unit in units] for c in self._caps}
        ends = {c: np.cumsum(list(map(len, arrays))) for c, arrays in parts.items()}
        keys = {c: np.concatenate(parts.pop(c)) for c in self._caps}
        return mining.decide(keys, self._shares, self._caps, self.seed), ends

    def select(self, units: list[Unit], work: Workspace) -> None:
        fates, ends = self._decide(units, work)
        by_unit = {c: np.split(fates[c], ends[c][:-1]) for c in self._caps}
        for index, unit in enumerate(units):
            work.save(unit, "fates", **{c: by_unit[c][index] for c in self._caps})

    def write(self, unit: Unit, first: Record, out: UnitWriter) -> None:
        fates, found = out.work.load(unit, "fates"), storage.read_json(_rows_path(unit, out.work))
        for config in self._caps:
            by_split: list[list[dict[str, Any]]] = [[] for _ in SPLITS]
            for (line, _, text, row, _), fate in zip(
                found[config], fates[config].tolist(), strict=True
            ):
                if fate in mining.DROPPED:
                    _reject(out, line, mining.DROPPED[fate], text, mining.LEDGERS[config])
                else:
                    by_split[fate].append(row)
            for split, rows in zip(SPLITS, by_split, strict=True):
                out.keep(len(rows), mining.LEDGERS[config])
                write_rows(out, config, split, rows)

    def check(self, manifest: dict[str, Any]) -> None:
        if damaged := list(manifest["statistics"].get("damaged_files", {})):
            message = "\n  ".join(["Only the whole records of these files were used:", *damaged])
            if not self.allow_damaged:
                raise DiscosplitError(
                    f"{message}\nThe dataset is written. --allow-damaged accepts this."
                )
            logger.warning(message)


def _until_damaged(unit: Unit, out: UnitWriter) -> Iterator[warc.Page]:
    try:
        yield from unit.part.pages()
    except warc.Damaged as damage:
        out.statistics["damaged_files"][f"{unit.file_name}: {damage}"] += 1
        yield warc.Page("", fault="damaged_record")


def _candidates(page: warc.Page, screen: Screen) -> Candidates | str:
    try:
        return sandbox.call(screen, EXTRACTION_SECONDS, page.body, page.content_type)
    except sandbox.Failed as failure:
        return f"extraction_{failure}"


def _rows_path(unit: Unit, work: Workspace) -> str:
    return work.path("side", f"{unit.key}.rows.json")


def _with_candidates(
    results: Iterator[tuple[int, str, Candidates | str]], out: UnitWriter
) -> Iterator[mining.Article]:
    for line, source, result in results:
        if isinstance(result, str):
            _reject(out, line, result, source, INPUT)
        else:
            out.keep()
            yield mining.Article(line, source, result)


def _reject(out: UnitWriter, line: int, reason: str, text: str, ledger: str) -> None:
    """Most of a crawl is dropped for routine reasons. That is counted, but not worth storing."""
    if reason in _ROUTINE or reason == "over_cap":
        out.drop(reason, 1, ledger)
    else:
        out.reject(line, reason, text, ledger)
