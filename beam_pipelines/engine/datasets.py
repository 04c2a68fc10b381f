"""The source of `combine_datasets`: finished datasets, tables with their columns, and test sets."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa

from discosplit.beam_pipelines.engine.sources import Source, Tables
from discosplit.beam_pipelines.options import CombiningOptions
from discosplit.combining import choosing, exclusion, rows
from discosplit.combining.sifting import Rows
from discosplit.dataset.folder import MANIFEST, Dataset
from discosplit.dataset.manifest import Origin
from discosplit.dataset.tally import Tally
from discosplit.errors import InputError
from discosplit.hashing import fingerprint
from discosplit.io import parts
from discosplit.io.columns import Columns
from discosplit.io.converting import write_small_groups
from discosplit.io.files import TABLE_SUFFIXES
from discosplit.io.finding import InputFile, find_inputs
from discosplit.io.layout import Layout, open_parquet
from discosplit.io.parts import Part
from discosplit.io.storage import Location
from discosplit.io.tables import opened

EXCLUDED = "excluded"  # in place of a split
_SHARD, _TABLE = "shard", "table"
_ANY_COLUMN = Columns((), ("target", "sentence1", "sentence2", "complex", "simple", "tree"))


@dataclass(frozen=True)
class _File(InputFile):
    """Its `label` is its form, its config and its source's name, with a space between them."""

    origin: Origin | None = None


def label_of(part: Part) -> tuple[str, str, str]:
    form, config, source = part.label.split(" ", 2)
    return form, config, source


@dataclass(frozen=True)
class Datasets(Source):
    options: CombiningOptions
    unit_bytes: int = 16 << 20

    def find(self, inputs: Sequence[Location]) -> list[InputFile]:
        found = {
            files[0].origin.fingerprint: files for files in self._sources(inputs) if files[0].origin
        }
        sources = [found[key] for key in sorted(found)]  # so the inputs' order does not count
        names = Counter(files[0].origin.name for files in sources if files[0].origin)
        files = [_named(file, names) for files in sources for file in files]
        self._check(files)
        excluded = self._sources([inputs[0].at(given) for given in self.options.exclude], False)
        ordered = sorted((f for files in excluded for f in files), key=lambda file: file.path)
        return [*files, *(replace(file, split=EXCLUDED, origin=None) for file in ordered)]

    def _sources(self, inputs: Sequence[Location], are_rows: bool = True) -> Iterator[list[_File]]:
        for given in inputs:
            matches = [one for one in given.matches() if (one / MANIFEST).is_file()]
            if (given / MANIFEST).is_file() or matches:
                yield from map(_shards, matches or [given])
            else:
                yield self._tables(given, are_rows)

    def _tables(self, given: Location, are_rows: bool) -> list[_File]:
        found = find_inputs([given], TABLE_SUFFIXES)
        key = fingerprint([(file.location.content_key(), file.split) for file in found])
        origin = Origin(name=given.absolute().name, fingerprint=key)
        configs = [self._config(file) if are_rows else "-" for file in found]
        return [
            _File(file.location, True, file.split, label=f"{_TABLE} {config} ", origin=origin)
            for file, config in zip(found, configs, strict=True)
        ]

    def _config(self, file: InputFile) -> str:
        with opened(file.location, _ANY_COLUMN, self.options.encoding) as layout:
            if config := rows.config_of(layout.fields):
                return config
        raise InputError(
            f"{file.location}: its header must name complex and simple, complex and tree, or "
            "sentence1, sentence2 and target.\nDiscoFuse and WikiSplit have their own pipelines."
        )

    def _check(self, files: Sequence[InputFile]) -> None:
        names = {file.label.split(" ")[1]: file.label.split(" ", 2)[2] for file in files}
        if "multi_ref" in names and len(names) > 1:
            other = next(name for config, name in names.items() if config != "multi_ref")
            raise InputError(
                f"{names['multi_ref']} holds fusion rows and {other} holds splitting rows. "
                "One dataset holds one kind."
            )
        for one in choosing.parse_filters(self.options.where):
            choosing.require_column("--where", one.column, names)
        if self.options.balance:
            choosing.require_column("--balance", self.options.balance.lower(), names)

    def origins(self, files: Sequence[InputFile]) -> list[Origin]:
        origins = (file.origin for file in files if isinstance(file, _File) and file.origin)
        return list({origin.name: origin for origin in origins}.values())

    def origin(self, files: Sequence[InputFile]) -> str:
        corpora = {corpus for origin in self.origins(files) for corpus in origin.corpora}
        return corpora.pop() if len(corpora) == 1 else "other"

    def _table_source(self, config: str) -> Tables:
        options = replace(self.options, split_shares=None)
        clean = partial(rows.check_cells, config)
        return Tables(options, rows.columns_of(config), self.unit_bytes // 4, clean=clean)

    def fetch(self, file: InputFile, name: str, folder: Location, tally: Tally) -> list[Part]:
        form, config, _ = file.label.split(" ", 2)
        location, copy = file.location, ""
        if form == _TABLE and file.split != EXCLUDED:
            found = self._table_source(config).fetch(file, name, folder, tally)
            return [replace(part, label=file.label) for part in found]
        if form == _TABLE:
            location, copy = folder / "texts.parquet", "texts.parquet"
            texts = exclusion.text_batches(file.location, self.options.encoding)
            write_small_groups(texts, pa.schema({"text": pa.string()}), location)
        found = parts.cut(
            Layout(location, _ANY_COLUMN, name, "parquet"), self.unit_bytes, file.split
        )
        if not found:
            raise InputError(f"{name}: it holds no text.")
        return [replace(part, copy=copy, label=file.label) for part in found]

    def read(self, file: Location, part: Part, tally: Tally) -> Iterator[Rows]:
        form, config, source = label_of(part)
        if form == _TABLE and part.split != EXCLUDED:
            for batch in self._table_source(config).read(file, part, tally):
                table = rows.typed(batch, config, part.file_name)
                yield Rows(
                    table.append_column("line", pa.array(batch.lines)), config, batch.split, source
                )
            return
        stored = open_parquet(file, part.name)
        for group in range(part.start, part.end or 0):
            table = stored.read_row_group(group, use_threads=False)
            if part.split != EXCLUDED:
                lines = pa.array(np.arange(len(table)) + tally.lines + 1)
                table = rows.upgraded(table, config).append_column("line", lines)
                tally.read(len(table))
                tally.lines += len(table)
            yield Rows(table, config, part.split, source)


def _shards(folder: Location) -> list[_File]:
    dataset = Dataset.open(folder)
    manifest = dataset.manifest
    shards = [shard for shard in manifest.shards if shard.config in rows.SIDES]
    if not shards:
        raise InputError(f"{folder}: this dataset has no rows.")
    origin = Origin.of(manifest, folder.absolute().name, dataset.fingerprint)
    return [
        _File(
            (folder / s.path).absolute(),
            True,
            s.split,
            label=f"{_SHARD} {s.config} ",
            origin=origin,
        )
        for s in shards
    ]


def _named(file: _File, names: Counter[str]) -> _File:
    """Two sources with one name are told apart by their fingerprints."""
    assert file.origin
    name = file.origin.name
    name += f"-{file.origin.fingerprint[:6]}" * (names[name] > 1)
    return replace(
        file, label=file.label + name, origin=file.origin.model_copy(update={"name": name})
    )
