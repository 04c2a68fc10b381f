"""What released versions stored. Add to the fixtures with each release, and never regenerate them."""

import json
import shutil
from pathlib import Path

import datasets
import pyarrow.parquet as pq
import pytest
from support import FIXTURES, manifest, rows, rows_without_confidence, succeed, write_lines

from discosplit import split_text
from discosplit.beam_pipelines.engine.run import DEMO
from discosplit.dataset.folder import Dataset

V1_0, V1_1, V1_2 = FIXTURES / "format-1", FIXTURES / "1.1.0", FIXTURES / "1.2.0"
PIPELINES = [
    "augment_discofuse",
    "mine_ccnews",
    "extract_splits",
    "synthesize_complex",
    "build_trees",
]
DATASETS = [V1_0 / "fusion", V1_0 / "splitting", *(V1_1 / name for name in PIPELINES)]
DATASETS += [V1_2 / name for name in ("generate_splits", "generate_discofuse", "combine_datasets")]


@pytest.mark.slow
def test_the_paper_fusion_rules_keep_their_rows():
    released, built = V1_1 / "augment_discofuse", "out"
    succeed("augment-discofuse", "--rules", "paper", "-o", built, "-q")
    assert Dataset.open(built).row_counts == Dataset.open(released).row_counts != {}
    for config in Dataset.open(released).row_counts:
        assert rows_without_confidence(built, config) == rows(released, config)
    for key in ("counts", "derived_counts", "statistics"):
        assert manifest(built)[key] == manifest(released)[key]


@pytest.mark.slow
@pytest.mark.parametrize("pipeline", ["mine_ccnews", "extract_splits", "synthesize_complex"])
def test_the_paper_splitting_rules_keep_their_rows(pipeline):
    """In the released columns. The mining demo has grown, so the released articles are read."""
    given = []
    if pipeline == "mine_ccnews":
        articles = (DEMO / pipeline / "articles.jsonl").read_text().splitlines()[:5]
        given = ["--input", write_lines("articles.jsonl", articles)]
    succeed(pipeline, *given, "--rules", "paper", "-o", "out", "-q", "--workers", 1)
    shards = sorted((V1_1 / "paper" / pipeline).rglob("*.parquet"))
    assert shards
    for shard in shards:
        released = pq.read_table(shard)
        built = pq.read_table(Path("out") / shard.relative_to(V1_1 / "paper" / pipeline))
        columns = [name for name in released.column_names if name not in ("id", "source")]
        old, new = released.select(columns).to_pylist(), built.select(columns).to_pylist()
        is_judged = "trees" in shard.parts  # the judge leaves out those that it doubts
        assert new == [row for row in old if row in new or not is_judged] != []


@pytest.mark.slow
def test_all_trees_are_the_released_ones_and_the_default_takes_some_of_them(demo):
    succeed("build-trees", "--all", "-o", "out", "-q")
    released, sure = (
        rows(V1_1 / "build_trees", "trees"),
        rows_without_confidence(demo("build_trees"), "trees"),
    )
    assert rows_without_confidence("out", "trees") == released
    assert 0 < len(sure) < len(released) and all(row in released for row in sure)
    assert [manifest(one)["options"]["only_sure"] for one in ("out", demo("build_trees"))] == [
        False,
        True,
    ]


@pytest.mark.parametrize("folder", DATASETS, ids=lambda folder: folder.name)
def test_released_datasets_still_open(folder):
    succeed("verify", folder)
    shown = json.loads(succeed("inspect", folder, "--html", "page.html", "--json").stdout)
    assert shown.items() >= json.loads((folder / "manifest.json").read_text()).items()
    for config in shown["rows"]:
        loaded = datasets.load_dataset(str(folder), config, cache_dir="hf")
        assert loaded["train"].to_list() == rows(folder, config, "train")


@pytest.mark.parametrize(
    ("folder", "config", "task"),
    [
        (V1_0 / "fusion", "multi_ref", "fusion"),
        (V1_0 / "splitting", "triples", "split"),
        (V1_1 / "augment_discofuse", "multi_ref", "fusion"),
        (V1_2 / "generate_discofuse", "multi_ref", "fusion"),
        (V1_2 / "combine_datasets", "triples", "split"),
    ],
)
def test_released_datasets_are_still_scored_against(folder, config, task):
    write_lines("p.txt", [row["references"][-1] for row in rows(folder, config, "train")])
    data = ["--data", folder, "--split", "train"]
    report = succeed("evaluate", task, *data, "--predictions", "p.txt", "--json")
    assert json.loads(report.stdout)["mr_exact"] == 100
    assert ("references:stored" in report.stdout) == (task == "fusion")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["aux-bert", "lasertagger"])
def test_released_fusion_models_still_open(name):
    """Each has learned the released fusion dataset by heart."""
    succeed("verify", V1_0 / name)
    data = ["--data", V1_0 / "fusion", "--split", "train"]
    succeed("predict", "--model", V1_0 / name, *data, "-o", "p.txt")
    golds = [row["target"] for row in rows(V1_0 / "fusion", "multi_ref")]
    assert Path("p.txt").read_text().splitlines() == golds


@pytest.mark.slow
def test_the_released_splitting_model_still_opens():
    succeed("verify", V1_1 / "pipeline-model")
    sentence = "Although the trail is steep, children climb it every weekend."
    split = succeed("split", "--model", V1_1 / "pipeline-model", sentence).stdout
    assert split == "The trail is steep. However, children climb it every weekend.\n"


@pytest.mark.slow
def test_the_released_adapter_still_opens():
    """It names its base `tiny/base`, which a folder of that name stands in for."""
    shutil.copytree(V1_2 / "tiny", "tiny")
    succeed("verify", V1_2 / "adapter")
    split = succeed("split", "--model", V1_2 / "adapter", "The pump failed, so the cellar flooded.")
    assert split.stdout == "The pump failed. As a result, the cellar flooded.\n"


@pytest.mark.parametrize(
    "path",
    [V1_0 / "fusion.yaml", V1_0 / "splitting.yaml", V1_2 / "cuts.yaml", V1_2 / "drops.yaml"],
    ids=lambda path: path.name,
)
def test_released_rule_files_still_open(path):
    assert path.name in succeed("rules", "check", path).stdout


def test_released_cuts_guards_and_pair_fusions_still_apply():
    rules = V1_2 / "cuts.yaml"
    split = split_text("The tide was low, but the ferry sailed at noon.", rules=rules)
    assert split == "The tide was low. But the ferry sailed at noon."
    write_lines(
        "pair.tsv", ["sentence1\tsentence2", "The mill closed.\tTherefore, the weavers left."]
    )
    succeed("synthesize-complex", "--rules", rules, "-i", "pair.tsv", "-o", "out", "-q")
    assert rows("out", "triples")[0]["complex"] == "The mill closed – therefore, the weavers left."
