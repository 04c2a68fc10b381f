"""Any text to `multi_ref` and `sample`: the target is real text, and the input undoes one join."""

from collections.abc import Iterator
from functools import partial

from discosplit.beam_pipelines.engine import news, rows
from discosplit.beam_pipelines.engine.output import Output
from discosplit.beam_pipelines.engine.pipeline import Pipeline
from discosplit.beam_pipelines.options import FusionGenerationOptions
from discosplit.builders import generate_fusion, mining
from discosplit.builders.articles import Screen
from discosplit.builders.unfusing import RULES
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.selection import BalancedCap, Duplicates, SplitsApart, parse_shares
from discosplit.fusion.rules import RuleSet, load_rules
from discosplit.fusion.sampling import Sample
from discosplit.hashing import fingerprint

_ROWS_READ_A_ROW_KEPT = 4  # so that a cap finds enough of the rare connectives
_LARGEST_SHARE = 1 / 6  # of one connective, or of one type that has none


def pipeline(options: FusionGenerationOptions) -> Pipeline:
    lexicon, rule_set = load_lexicon(RULES, options.spacy_model), load_rules(options.rules)
    return Pipeline(
        options=options,
        rule_hash=fingerprint([rule_set.hash, lexicon.hash]),
        counted="pages",
        spacy_model=lexicon.model,
        libraries=news.LIBRARIES,
        fetch=news.news_source(options),
        process=partial(_generate, options, lexicon, rule_set, parse_shares(options.split_shares)),
        decide=[
            Duplicates(),
            SplitsApart(),
            BalancedCap(options.max_rows, options.seed, _LARGEST_SHARE),
            Sample.of(options.sample_size, options.seed),
        ],
        select=rows.KeepTheChosen(generate_fusion.LEDGERS),
        enough={"multi_ref": options.max_rows * _ROWS_READ_A_ROW_KEPT},
    )


def _generate(
    options: FusionGenerationOptions,
    lexicon: Lexicon,
    rule_set: RuleSet,
    shares: tuple[float, ...],
    documents: Iterator[mining.Document],
    out: Output,
) -> None:
    screen = Screen(lexicon, lexicon.hash, options.extractor, False, True, wanted="all")
    articles = mining.find_candidates(documents, screen, out.tally)
    proposals = generate_fusion.fusion_candidates(
        articles, lexicon, rule_set, options.per_sentence, out.tally
    )
    rows.propose(proposals, shares, out)
