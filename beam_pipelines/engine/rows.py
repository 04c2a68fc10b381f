"""Ready-made `process` and `select` stages, for rows that are handled as Python values."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.beam_pipelines.engine.output import Output
from discosplit.beam_pipelines.engine.pipeline import Decided
from discosplit.beam_pipelines.engine.work import read_arrow
from discosplit.dataset.schemas import SCHEMAS, SPLITS
from discosplit.dataset.selection import CONFIGS, Caps, Overlap, Proposal, key_table, overlap_keys
from discosplit.dataset.tally import Tally
from discosplit.fusion import batches, sampling
from discosplit.hashing import hash_rows
from discosplit.io.tables import Batch

Row = dict[str, Any]
_CHUNK_ROWS = 1000
_PROPOSAL = pa.schema({"_config": pa.string(), "_line": pa.int64(), "_text": pa.string()})


@dataclass(frozen=True)
class EachRow:
    """A `process` whose rows are final. `convert` gets rows with their `line` and `source`."""

    config: str
    convert: Callable[[list[Row], Tally], list[Row]]

    def __call__(self, read: Iterator[Batch], out: Output) -> None:
        file_name = out.unit.part.file_name
        keys = []
        for batch in read:
            numbered = batch.rows.append_column("line", pa.array(batch.lines))
            for at in range(0, len(numbered), _CHUNK_ROWS):
                rows = numbered.slice(at, _CHUNK_ROWS).to_pylist()
                rows = [row | {"source": row.get("source") or file_name} for row in rows]
                made = pa.Table.from_pylist(self.convert(rows, out.tally), SCHEMAS[self.config])
                out.write(self.config, made, batch.split)
                keys.append(
                    overlap_keys(hash_rows([made["complex"].combine_chunks()]), batch.split)
                )
        if keys:
            out.propose(pa.concat_tables(keys))


def count_overlap(decided: Decided, out: Output) -> None:
    """A `select` that follows `Overlap`."""
    shared = decided.keys.filter(decided.keys[Overlap.name])
    for number, rows in enumerate(np.bincount(shared["split"].to_numpy())):
        if rows:
            out.tally.statistics[Overlap.name][SPLITS[number]] += int(rows)


def propose(proposals: Iterable[Proposal], shares: Sequence[float], out: Output) -> None:
    proposals = list(proposals)
    configs = dict.fromkeys(proposal.config for proposal in proposals)
    schema = pa.unify_schemas([_PROPOSAL, *(SCHEMAS[config] for config in configs)])
    rows = [p.row | {"_config": p.config, "_line": p.line, "_text": p.text} for p in proposals]
    keys, table = (
        key_table(proposals, shares, out.unit.part.split),
        pa.Table.from_pylist(rows, schema),
    )
    out.propose(sampling.with_references(keys, table), table)


@dataclass(frozen=True)
class KeepTheChosen:
    """A `select` for what `propose` stored."""

    ledgers: Mapping[str, str]  # by config

    def __call__(self, decided: Decided, out: Output) -> None:
        proposals = read_arrow(decided.proposals)
        about = proposals.select(_PROPOSAL.names).to_pylist() if decided.dropped else []
        for row, reason in sorted(decided.dropped.items()):
            config, line, text = about[row].values()
            if reason == Caps.name:
                out.tally.drop(reason, 1, self.ledgers[config])
            else:
                out.tally.reject(line, reason, text, self.ledgers[config])
        for config, ledger in self.ledgers.items():
            own = decided.keys.filter(pc.equal(decided.keys["config"], CONFIGS.index(config)))
            for number, split in enumerate(SPLITS):
                keys = own.filter(pc.equal(own["split"], number))
                if len(keys):
                    out.tally.keep(len(keys), ledger)
                    write_chosen(config, proposals.take(keys["row"]), keys, split, out)


def write_chosen(config: str, rows: pa.Table, keys: pa.Table, split: str, out: Output) -> None:
    """For fusion, also what `Sample` drew from them."""
    out.write(config, rows, split)
    if config == "multi_ref":
        batches.count_labels(rows, out.tally.statistics)
        out.write("sample", sampling.sample_of(rows, keys), split)
