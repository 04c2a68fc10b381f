"""Adverbial sentence pairs to synthetic `triples`."""

from functools import partial

from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.rows import EachRow
from discosplit.beam_pipelines.engine.sources import Tables
from discosplit.beam_pipelines.options import SynthesisOptions
from discosplit.io.layout import Columns
from discosplit.splitting.lexicon import load_lexicon
from discosplit.splitting.synthesis import synthesized_rows

COLUMNS = Columns(("sentence1", "sentence2"), ("source",))


def pipeline(options: SynthesisOptions) -> Pipeline:
    lexicon = load_lexicon(options.rules)
    fuse = partial(synthesized_rows, lexicon=lexicon, seed=options.seed, per_pair=options.per_pair)
    return Pipeline(
        options=options,
        rule_hash=lexicon.hash,
        counted="pairs",
        parses=True,
        fetch=Tables(COLUMNS),
        process=EachRow("triples", fuse),
    )
