"""News pages to `triples` (D-CC-News-S) and `trees` (D-CC-News-C)."""

from collections.abc import Iterator
from functools import partial

from discosplit.beam_pipelines.engine import news, rows
from discosplit.beam_pipelines.engine.output import Output
from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.options import MiningOptions
from discosplit.builders import mining
from discosplit.builders.articles import Screen
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.selection import Caps, Duplicates, SplitsApart, parse_shares


def pipeline(options: MiningOptions) -> Pipeline:
    lexicon = load_lexicon(options.rules, options.spacy_model)
    caps = {"triples": options.max_pairs, "trees": options.max_sentences}
    caps = {c: cap for c, cap in caps.items() if options.only in (None, mining.LEDGERS[c])}
    return Pipeline(
        options=options,
        rule_hash=lexicon.hash,
        counted="pages",
        spacy_model=lexicon.model,
        libraries=news.LIBRARIES,
        fetch=news.news_source(options),
        process=partial(_mine, options, lexicon, set(caps), parse_shares(options.split_shares)),
        decide=[Duplicates(), SplitsApart(), Caps(caps, options.seed)],
        select=rows.KeepTheChosen(mining.LEDGERS),
        enough=caps,
    )


def _mine(
    options: MiningOptions,
    lexicon: Lexicon,
    configs: set[str],
    shares: tuple[float, ...],
    documents: Iterator[mining.Document],
    out: Output,
) -> None:
    wanted = configs - set(out.unit.skip)
    screen = Screen(
        lexicon, lexicon.hash, options.extractor, "triples" in wanted, "trees" in wanted
    )
    articles = mining.find_candidates(documents, screen, out.tally)
    proposals = mining.parse_candidates(articles, lexicon, options.seed, out.tally)
    rows.propose(proposals, shares, out)
