"""Any text to `triples`, whose C is a real sentence and whose S is the cutter's split."""

from collections.abc import Iterator
from functools import partial

from discosplit.beam_pipelines.engine import news, rows
from discosplit.beam_pipelines.engine.output import Output
from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.options import SplitGenerationOptions
from discosplit.builders import generate_splits, mining
from discosplit.builders.articles import Screen
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.selection import BalancedCap, Duplicates, SplitsApart, parse_shares

_ROWS_READ_A_ROW_KEPT = 4  # so that a cap finds enough of the rare constructions


def pipeline(options: SplitGenerationOptions) -> Pipeline:
    lexicon = load_lexicon(options.rules, options.spacy_model)
    return Pipeline(
        options=options,
        rule_hash=lexicon.hash,
        counted="pages",
        spacy_model=lexicon.model,
        libraries=news.LIBRARIES,
        fetch=news.news_source(options),
        process=partial(_generate, options, lexicon, parse_shares(options.split_shares)),
        decide=[Duplicates(), SplitsApart(), BalancedCap(options.max_rows, options.seed)],
        select=rows.KeepTheChosen(generate_splits.LEDGERS),
        enough={"triples": options.max_rows * _ROWS_READ_A_ROW_KEPT},
    )


def _generate(
    options: SplitGenerationOptions,
    lexicon: Lexicon,
    shares: tuple[float, ...],
    documents: Iterator[mining.Document],
    out: Output,
) -> None:
    screen = Screen(lexicon, lexicon.hash, options.extractor, False, True, wanted="joined")
    articles = mining.find_candidates(documents, screen, out.tally)
    proposals = generate_splits.split_candidates(articles, lexicon, options.per_sentence, out.tally)
    rows.propose(proposals, shares, out)
