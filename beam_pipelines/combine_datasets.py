"""Datasets and tables to one dataset, without duplicates, test rows or unfaithful rows."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from discosplit.beam_pipelines.engine.datasets import EXCLUDED, Datasets, label_of
from discosplit.beam_pipelines.engine.output import Output
from discosplit.beam_pipelines.engine.pipeline import Decided, Pipeline
from discosplit.beam_pipelines.engine.rows import write_chosen
from discosplit.beam_pipelines.engine.work import read_arrow
from discosplit.beam_pipelines.options import CombiningOptions
from discosplit.combining import choosing, sifting
from discosplit.combining.exclusion import Excluded
from discosplit.combining.twins import ExactTwins, Leaks, NearTwins
from discosplit.dataset.decisions import Decision, column
from discosplit.dataset.emptiness import drops
from discosplit.dataset.manifest import SOURCE_LEDGER, Manifest
from discosplit.dataset.schemas import SPLITS
from discosplit.dataset.selection import parse_shares
from discosplit.dataset.tally import INPUT
from discosplit.errors import require_extra
from discosplit.fusion import sampling


def pipeline(options: CombiningOptions) -> Pipeline:
    if options.faithful:
        require_extra("train", "torch", "transformers")
    sieve = sifting.Sieve(
        filters=choosing.parse_filters(options.where),
        faithful=options.faithful,
        excludes=bool(options.exclude),
        balance=options.balance and options.balance.lower(),
        shares=parse_shares(options.split_shares) if options.split_shares else None,
        seed=options.seed,
    )
    decisions: list[tuple[Decision, object]] = [
        (Excluded(), options.exclude),
        (ExactTwins(), True),
        (NearTwins(), options.near_duplicates),
        (Leaks(), True),
        (choosing.Quotas(options.max_rows, options.seed), options.max_rows or options.balance),
        (sampling.Sample.of(options.sample_size, options.seed), True),
    ]
    return Pipeline(
        options=options,
        rule_hash="",
        libraries=["rensa", *["transformers"] * options.faithful],
        fetch=Datasets(options),
        process=partial(_sift, sieve),
        decide=[decision for decision, is_wanted in decisions if is_wanted],
        select=_write_the_rest,
        refusal=_why_empty,
    )


def _sift(sieve: sifting.Sieve, read: Iterator[sifting.Rows], out: Output) -> None:
    keys, tables = [], []
    for rows in read:
        if rows.split == EXCLUDED:
            keys.append(sampling.with_references(sieve.excluding_keys(rows), rows.table))
        elif len(table := sieve.sifted(rows, out.tally)):
            keys.append(sampling.with_references(sieve.keys(rows._replace(table=table)), table))
            tables.append(table.drop_columns(list(choosing.ADDED_COLUMNS)))
    if keys:
        out.propose(pa.concat_tables(keys), pa.concat_tables(tables) if tables else None)
    if out.unit.part.split != EXCLUDED:
        out.tally.ledgers[SOURCE_LEDGER + label_of(out.unit.part)[2]] += out.tally.ledgers[INPUT]


def _write_the_rest(decided: Decided, out: Output) -> None:
    if decided.unit.part.split == EXCLUDED:
        return
    _, config, source = label_of(decided.unit.part)
    rows, before = read_arrow(decided.proposals), out.tally.ledgers[INPUT].copy()
    shown = {
        row: reason for row, reason in decided.dropped.items() if reason != choosing.Quotas.name
    }
    sifting.reject(rows.take(np.array(list(shown), int)), config, list(shown.values()), out.tally)
    out.tally.drop(choosing.Quotas.name, len(decided.dropped) - len(shown))
    out.tally.keep(len(decided.keys))
    out.tally.ledgers[SOURCE_LEDGER + source] += out.tally.ledgers[INPUT] - before
    for number, split in enumerate(SPLITS):
        if len(keys := decided.keys.filter(column(decided.keys, "split") == number)):
            write_chosen(config, rows.take(keys["row"]), keys, split, out)


def _why_empty(manifest: Manifest) -> str:
    if manifest.shards:
        return ""
    values = list(manifest.statistics.get(sifting.UNMATCHED, ()))[:10]
    hint = f"\nThe rows that --where left out have {', '.join(values)}." * bool(values)
    return f"No row is left of {manifest.counts.read:,}. Dropped: {drops(manifest)}.{hint}"
