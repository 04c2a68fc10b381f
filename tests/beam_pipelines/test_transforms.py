import csv
import os
from pathlib import Path

import apache_beam as beam
import pytest
from apache_beam.testing.util import assert_that, equal_to
from support import DEMO, FUSION_DEMO, read_jsonl, rows, write_lines

from discosplit import InputError
from discosplit.beam_pipelines import (
    AugmentDiscoFuse,
    AugmentRows,
    BuildTrees,
    MineArticles,
    Synthesize,
)


def table(path):
    lines = path.read_text().splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def counters_of(transform, given, expected):
    root = beam.Pipeline("FnApiRunner")
    assert_that(root | beam.Create(given) | transform, equal_to(expected))
    counters = root.run().metrics().query()["counters"]
    return {
        c.key.metric.name: c.committed for c in counters if c.key.metric.namespace == "discosplit"
    }


@pytest.mark.slow
def test_augment_rows(demo):
    given = table(FUSION_DEMO / "train.tsv")
    # As `datasets` and pandas give them.
    given[0] |= {
        "has_coref_type_pronoun": 0.0,
        "coherent_second_sentence": given[0]["coherent_second_sentence"] or float("nan"),
    }
    expected = rows(demo("augment_discofuse"), "multi_ref", "train")
    counters = counters_of(AugmentRows(), [*given, given[0] | {"discourse_type": "NEW"}], expected)
    assert counters == {"read": 21, "kept": 20, "unknown_discourse_type": 1}


@pytest.mark.slow
def test_mine_articles(demo):
    given = [*read_jsonl(DEMO / "mine_ccnews/articles.jsonl"), {"text": None}]
    counters = counters_of(MineArticles(), given, rows(demo("mine_ccnews"), "triples"))
    assert counters["empty_text"] == 1 and counters["pairs_kept"] == len(
        rows(demo("mine_ccnews"), "triples")
    )


@pytest.mark.slow
def test_synthesize(demo):
    given = [row | {"source": "test.tsv"} for row in table(DEMO / "synthesize_complex/test.tsv")]
    assert (
        counters_of(Synthesize(), given, rows(demo("synthesize_complex"), "triples", "test"))[
            "kept"
        ]
        == 2
    )


@pytest.mark.slow
def test_build_trees(demo):
    expected = rows(demo("build_trees"), "trees")
    assert (
        counters_of(BuildTrees(), [*expected, {"complex": "It rained."}], expected)["no_connective"]
        == 1
    )


def test_a_row_without_its_column_is_named():
    with pytest.raises(Exception, match="A row has no complex"):
        counters_of(BuildTrees(), [{"sentence": "It rained."}], [])


@pytest.mark.slow
def test_augment_discofuse_builds_the_same_dataset_but_only_when_it_runs(demo):
    others = write_lines("out/.discosplit-work/another/records/process-1/0.json", ["{}"])
    before = sorted(Path().rglob("*"))
    root = beam.Pipeline("FnApiRunner")
    assert_that(root | AugmentDiscoFuse(FUSION_DEMO, "out"), equal_to([os.path.abspath("out")]))
    assert sorted(Path().rglob("*")) == before and others.exists()
    root.run()
    assert rows("out", "sample") == rows(demo("augment_discofuse"), "sample")


def test_rows_piped_into_augment_discofuse_get_a_pointer():
    with pytest.raises(InputError, match="AugmentRows"):
        _ = beam.Pipeline("FnApiRunner") | beam.Create([{}]) | AugmentDiscoFuse(FUSION_DEMO, "out")
