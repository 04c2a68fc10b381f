"""DiscoFuse to `multi_ref` and `sample`."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import pyarrow as pa

from discosplit.beam_pipelines.engine.output import Output
from discosplit.beam_pipelines.engine.pipeline import Decided, Pipeline
from discosplit.beam_pipelines.engine.rows import count_overlap
from discosplit.beam_pipelines.engine.sources import Tables
from discosplit.beam_pipelines.options import AugmentOptions
from discosplit.dataset.selection import Overlap, overlap_keys
from discosplit.fusion import discofuse, sampling
from discosplit.fusion.batches import multi_ref_of_each
from discosplit.fusion.example import UNFUSED
from discosplit.fusion.rules import RuleSet, load_rules
from discosplit.io.tables import Batch

UNIT_BYTES = 32 << 20
_BATCHES_PLANNED_TOGETHER = 4


def pipeline(options: AugmentOptions) -> Pipeline:
    sample = sampling.Sample.of(options.sample_size, options.seed)
    rule_set = load_rules(options.rules)
    return Pipeline(
        options=options,
        rule_hash=rule_set.hash,
        fetch=Tables(
            options,
            discofuse.COLUMNS,
            UNIT_BYTES,
            find_files=partial(discofuse.find_files, unbalanced=options.unbalanced),
            choose_members=partial(discofuse.choose_members, unbalanced=options.unbalanced),
            clean=discofuse.clean,
            origin_of=discofuse.origin,
            dividing_columns=UNFUSED,
        ),
        process=partial(_add_references, rule_set),
        decide=[Overlap(), sampling.NumberCopies(), sample],
        select=_write_sample,
    )


def _add_references(rule_set: RuleSet, batches: Iterator[Batch], out: Output) -> None:
    keys = []
    while together := list(islice(batches, _BATCHES_PLANNED_TOGETHER)):
        made = multi_ref_of_each([batch.rows for batch in together], rule_set, out.tally.statistics)
        for batch, (rows, hashes) in zip(together, made, strict=True):
            out.write("multi_ref", rows, batch.split)
            out.tally.keep(len(rows))
            keys.append(sampling.with_references(overlap_keys(hashes, batch.split), rows))
    if keys:
        out.propose(pa.concat_tables(keys))


def _write_sample(decided: Decided, out: Output) -> None:
    count_overlap(decided, out)
    for piece in decided.pieces:
        if piece.split == "train":
            for rows in sampling.sampled_rows(decided.folder / piece.path, decided.keys):
                out.write("sample", rows, "train")
