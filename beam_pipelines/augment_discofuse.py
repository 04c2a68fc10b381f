"""DiscoFuse to `multi_ref` and `sample`."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import pyarrow as pa

from discosplit.beam_pipelines.engine.output import Output
from discosplit.beam_pipelines.engine.pipeline import Decided, Pipeline
from discosplit.beam_pipelines.engine.sources import Tables
from discosplit.beam_pipelines.options import AugmentOptions
from discosplit.errors import InputError
from discosplit.fusion import discofuse, sampling
from discosplit.fusion.batches import multi_ref_of_each
from discosplit.fusion.rules import RuleSet, load_rules
from discosplit.io.tables import Batch

UNIT_BYTES = 32 << 20
_BATCHES_PLANNED_TOGETHER = 4


def pipeline(options: AugmentOptions) -> Pipeline:
    size = None if options.sample_size == "all" else options.sample_size
    if size is not None and size < 0:
        raise InputError("The sample size cannot be negative.")
    rule_set = load_rules(options.rules)
    return Pipeline(
        options=options,
        rule_hash=rule_set.hash,
        fetch=Tables(
            discofuse.COLUMNS,
            UNIT_BYTES,
            find_files=partial(discofuse.find_files, unbalanced=options.unbalanced),
            unpack=partial(discofuse.tables_in, unbalanced=options.unbalanced),
            clean=discofuse.clean,
            origin_of="discofuse",
        ),
        process=partial(_add_references, rule_set),
        decide=[sampling.NumberCopies(), sampling.Sample(size, options.seed)],
        select=_write_sample,
    )


def _add_references(rule_set: RuleSet, batches: Iterator[Batch], out: Output) -> None:
    keys = []
    while together := [batch.rows for batch in islice(batches, _BATCHES_PLANNED_TOGETHER)]:
        for rows, hashes in multi_ref_of_each(together, rule_set, out.tally.statistics):
            out.write("multi_ref", rows)
            out.tally.keep(len(rows))
            keys.append(sampling.example_keys(rows, hashes))
    if keys and out.unit.part.split == "train":
        out.propose(pa.concat_tables(keys))


def _write_sample(decided: Decided, out: Output) -> None:
    for rows in sampling.sampled_rows(decided.folder / decided.pieces[0].path, decided.keys):
        out.write("sample", rows)
