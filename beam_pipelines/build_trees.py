"""Complex sentences to `trees`."""

from functools import partial

from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.rows import EachRow
from discosplit.beam_pipelines.engine.sources import Tables
from discosplit.beam_pipelines.options import TreeOptions
from discosplit.io.layout import Columns
from discosplit.splitting.lexicon import load_lexicon
from discosplit.splitting.parser import tree_rows

COLUMNS = Columns(("complex",), ("source",), header_optional=True)


def pipeline(options: TreeOptions) -> Pipeline:
    lexicon = load_lexicon(options.rules)
    return Pipeline(
        options=options,
        rule_hash=lexicon.hash,
        parses=options.parser != "naive",
        fetch=Tables(COLUMNS),
        process=EachRow("trees", partial(tree_rows, lexicon=lexicon, parser=options.parser)),
    )
