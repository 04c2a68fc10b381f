"""Adverbial sentence pairs to synthetic `triples`."""

from functools import partial

from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.rows import EachRow, count_overlap
from discosplit.beam_pipelines.engine.sources import Tables
from discosplit.beam_pipelines.options import SynthesisOptions
from discosplit.builders.synthesis import synthesized_rows
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.selection import Overlap
from discosplit.io.columns import Columns

COLUMNS = Columns(("sentence1", "sentence2"), ("source",))


def pipeline(options: SynthesisOptions) -> Pipeline:
    lexicon = load_lexicon(options.rules, options.spacy_model)
    fuse = partial(synthesized_rows, lexicon=lexicon, seed=options.seed, per_pair=options.per_pair)
    return Pipeline(
        options=options,
        rule_hash=lexicon.hash,
        counted="pairs",
        spacy_model=lexicon.model,
        fetch=Tables(options, COLUMNS, dividing_columns=COLUMNS.required),
        process=EachRow("triples", fuse),
        decide=[Overlap()],
        select=count_overlap,
    )
