"""Complex sentences to `trees`."""

from functools import partial

from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.rows import EachRow, count_overlap
from discosplit.beam_pipelines.engine.sources import Tables
from discosplit.beam_pipelines.options import TreeOptions
from discosplit.builders.trees import tree_rows
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.selection import Overlap
from discosplit.io.columns import Columns

COLUMNS = Columns(("complex",), ("source",), header_optional=True)


def pipeline(options: TreeOptions) -> Pipeline:
    lexicon = load_lexicon(options.rules, options.spacy_model)
    parse = partial(tree_rows, lexicon=lexicon, parser=options.parser, only_sure=options.only_sure)
    return Pipeline(
        options=options,
        rule_hash=lexicon.hash,
        spacy_model="" if options.parser == "naive" else lexicon.model,
        fetch=Tables(options, COLUMNS, dividing_columns=COLUMNS.required),
        process=EachRow("trees", parse),
        decide=[Overlap()],
        select=count_overlap,
    )
