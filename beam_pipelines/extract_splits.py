"""WikiSplit or MUSS to organic `triples`."""

from functools import partial

from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.engine.rows import EachRow, count_overlap
from discosplit.beam_pipelines.engine.sources import Tables
from discosplit.beam_pipelines.options import ExtractionOptions
from discosplit.builders.extraction import extracted_rows
from discosplit.corpus import wikisplit
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.selection import Overlap


def pipeline(options: ExtractionOptions) -> Pipeline:
    lexicon = load_lexicon(options.rules, options.spacy_model)
    return Pipeline(
        options=options,
        rule_hash=lexicon.hash,
        counted="splits",
        spacy_model=lexicon.model,
        fetch=Tables(
            options,
            wikisplit.COLUMNS,
            find_files=partial(wikisplit.find_files, format=options.format),
            join=wikisplit.muss_as_table,
            clean=wikisplit.clean,
            dividing_columns=["complex"],
            origin_of=wikisplit.origin,
        ),
        process=EachRow(
            "triples", partial(extracted_rows, lexicon=lexicon, keep_all=options.keep_all)
        ),
        decide=[Overlap()],
        select=count_overlap,
    )
