"""DiscoFuse to `multi_ref` and `sample`."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Literal

import numpy as np
import pyarrow.compute as pc

from discosplit.beam_pipelines.job import Job
from discosplit.beam_pipelines.workspace import Record, Unit, UnitWriter, Workspace
from discosplit.dataset.shards import label_paths
from discosplit.errors import InputError
from discosplit.fusion import batches, discofuse
from discosplit.fusion.rules import load_rules
from discosplit.fusion.sampling import sample_pairs
from discosplit.io import archives
from discosplit.io.files import InputFile, split_of
from discosplit.io.layout import open_parquet
from discosplit.io.tables import Batch

logger = logging.getLogger(__name__)

SAMPLE_SIZE = 5_000_000
_BATCHES_PLANNED_TOGETHER = 4


@dataclass(kw_only=True)
class AugmentJob(Job):
    name = "augment_discofuse"
    columns = discofuse.COLUMNS
    unit_bytes = 32 << 20

    rules: str = "paper"
    sample_size: int | Literal["all"] = SAMPLE_SIZE
    unbalanced: bool = False

    def __post_init__(self) -> None:
        if self.sample_size != "all" and self.sample_size < 0:
            raise InputError("The sample size cannot be negative.")
        self.rule_set = load_rules(self.rules)
        self.rule_hash = self.rule_set.hash

    @property
    def source(self) -> str:
        return "discofuse"

    def find_files(self, inputs: Sequence[str]) -> list[InputFile]:
        return discofuse.find_files(inputs, self.unbalanced)

    def plan_file(self, work: Workspace, key: str, file: InputFile) -> list[Unit]:
        if not archives.is_archive(file.path):
            return super().plan_file(work, key, file)
        logger.info("Unpacking %s", file.name)
        choose = partial(discofuse.choose_members, unbalanced=self.unbalanced)
        members = archives.unpack(file.path, choose, work.path("unpacked", key))
        if not members:
            raise InputError(f"{file.path}: this archive holds no table.")
        units = []
        for index, (name, path) in enumerate(sorted(members.items())):
            shown = f"{file.path}/{name}"
            units += self.plan_table(work, f"{key}-{index:05d}", path, shown, split_of(name))
        return units

    def clean(self, batch: Batch) -> None:
        discofuse.clean(batch)

    def process(self, unit: Unit, out: UnitWriter) -> None:
        hashes, sizes = [np.empty(0, np.uint64)], [np.empty(0, np.int32)]
        cleaned = (batch.rows for batch in self.batches(unit, out))
        while group := list(islice(cleaned, _BATCHES_PLANNED_TOGETHER)):
            for rows, row_hashes in batches.multi_ref_of_each(group, self.rule_set, out.statistics):
                out.write("multi_ref", unit.split, rows)
                out.keep(len(rows))
                hashes.append(row_hashes)
                sizes.append(pc.list_value_length(rows["references"]).to_numpy())
        if unit.split == "train":
            out.work.save(
                unit, "examples", hashes=np.concatenate(hashes), sizes=np.concatenate(sizes)
            )

    def select(self, units: list[Unit], work: Workspace) -> None:
        train = [unit for unit in units if unit.split == "train"]
        hashes, sizes = [], []
        for unit in train:
            examples = work.load(unit, "examples")
            hashes.append(examples["hashes"])
            sizes.append(examples["sizes"])
        count = sum(int(s.sum()) for s in sizes) if self.sample_size == "all" else self.sample_size
        for unit, mask in zip(train, sample_pairs(hashes, sizes, count, self.seed), strict=True):
            work.save(unit, "chosen", bits=np.packbits(mask))

    def write(self, unit: Unit, first: Record, out: UnitWriter) -> None:
        if unit.split != "train" or not first["shards"]:
            return
        chosen = np.unpackbits(out.work.load(unit, "chosen")["bits"]).view(bool)
        shard = open_parquet(first["shards"][0]["path"], read_dictionary=label_paths("multi_ref"))
        for group in range(shard.num_row_groups):
            rows = shard.read_row_group(group, batches.SAMPLED_COLUMNS, use_threads=False)
            pairs = pc.sum(pc.list_value_length(rows["references"])).as_py()
            out.write("sample", "train", batches.sample(rows, np.flatnonzero(chosen[:pairs])))
            chosen = chosen[pairs:]
