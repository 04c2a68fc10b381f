import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import datasets
import pytest
from support import (
    DEMO,
    FUSION_DEMO,
    HEADER,
    ROOT,
    fusion_lines,
    launch,
    manifest,
    refuse,
    rows,
    run,
    succeed,
    write_lines,
)

from discosplit.present import hub_limits

pytestmark = pytest.mark.slow

REPO = "someone/fusion"


@pytest.fixture
def built():
    write_lines("in/train.tsv", [HEADER, *fusion_lines(20), "broken"])
    shutil.copy(FUSION_DEMO / "test.tsv", "in")
    shutil.copy(ROOT / "rules/fusion/curated.yaml", "my rules.yaml")
    succeed(
        "augment-discofuse",
        "-i",
        Path("in").resolve(),
        "--rules",
        Path("my rules.yaml").resolve(),
        "-o",
        "out",
        "-q",
        "--license",
        "CC-BY-SA-3.0",
    )


def test_what_the_hub_receives_loads_and_holds_nothing_local(built, hub, tmp_path):
    succeed("publish", "out", REPO)
    assert hub.private[REPO] and not any(name.startswith("rejects") for name in hub.repos[REPO])
    for name, content in hub.repos[REPO].items():
        assert (
            str(tmp_path).encode() not in content and os.environ["HF_TOKEN"].encode() not in content
        )
        Path("received", name).parent.mkdir(parents=True, exist_ok=True)
        Path("received", name).write_bytes(content)
    succeed("verify", "received")
    loaded = datasets.load_dataset("received", "multi_ref", cache_dir="hf")
    assert loaded["test"].to_list() == rows("out", "multi_ref", "test")
    card = Path("received/README.md").read_text()
    assert "license: cc-by-sa-3.0" in card
    assert "--input in --seed 0 --encoding utf-8 --rules 'my rules.yaml'" in card


def test_a_rerun_commits_nothing_and_stale_shards_go(built, hub):
    succeed("publish", "out", REPO)
    succeed("publish", "out", REPO)
    assert hub.commits == 1
    hub.repos[REPO]["NOTES.md"] = b"theirs"
    succeed("augment-discofuse", "-i", "in/test.tsv", "-o", "out", "--overwrite")
    succeed("publish", "out", REPO, "--public")
    assert sorted(hub.repos[REPO]) == [
        "NOTES.md",
        "README.md",
        "manifest.json",
        "multi_ref/test-00000-of-00001.parquet",
    ]
    assert hub.commits == 2 and not hub.private[REPO]
    assert "already public" in refuse("publish", "out", REPO)


@pytest.mark.parametrize(
    ("failing", "message"),
    [
        (("create", 401), "hf auth login"),
        (("/blobs/", 403), "write access"),
        (("commit", 429), "rate limit"),
    ],
)
def test_a_refusal_is_explained_and_leaves_nothing_half_done(
    built, hub, failing, message, monkeypatch
):
    monkeypatch.setattr("huggingface_hub.utils._http.time.sleep", lambda seconds: None)
    hub.failing = failing
    assert message in refuse("publish", "out", REPO, code=1)
    assert not hub.repos.get(REPO)


def test_someone_elses_files_are_not_overwritten(built, hub):
    hub.repos[REPO], hub.private[REPO] = {"README.md": b"theirs", "data.csv": b"1"}, True
    assert "holds something else" in refuse("publish", "out", REPO)


def test_a_dry_run_needs_no_token(built, hub, monkeypatch):
    monkeypatch.delenv("HF_TOKEN")
    assert "sample/train-00000" in succeed("publish", "out", REPO, "--dry-run").stdout
    assert "No Hugging Face token" in refuse("publish", "out", REPO) and not hub.repos


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("license: cc-by-sa-3.0", "license: CC BY", "none of the Hub's ids"),
        ("- en\n", "- English\n", "ISO 639"),
    ],
)
def test_a_dry_run_refuses_a_card_that_the_hub_would(built, old, new, cause):
    card = Path("out/README.md")
    card.write_text(card.read_text().replace(old, new))
    assert cause in refuse("publish", "out", REPO, "--dry-run")


def test_a_dry_run_refuses_a_crowded_folder():
    sizes = {f"triples/train-{n}.parquet": 1 for n in range(10_001)}
    assert "triples/ holds 10,001 files" in hub_limits.faults(sizes, b"")[0]
    assert not hub_limits.faults(dict(list(sizes.items())[1:]), b"")


def test_a_licence_is_claimed_only_where_it_is_known(built):
    succeed("augment-discofuse", "-i", "in", "-o", "own")
    card = Path("own/README.md").read_text()
    assert "license:" not in card and "Derived from" not in card and "The text is tokenised" in card
    assert "states no licence" in succeed("publish", "own", REPO, "--dry-run").stderr
    assert "licence" not in succeed("publish", "out", REPO, "--dry-run").stderr
    shutil.copytree(FUSION_DEMO, "discofuse_v1/sports")
    succeed("augment-discofuse", "-i", "discofuse_v1", "-o", "known")
    assert "license: cc-by-sa-3.0" in Path("known/README.md").read_text()
    succeed("extract-splits", "-i", DEMO / "extract_splits", "-o", "splits")
    card = Path("splits/README.md").read_text()
    assert "WikiSplit" not in card and "ordinary spelling" in card
    assert "Hub's ids" in refuse("build-trees", "--license", "mine")


def test_load_dataset_returns_what_is_on_disk(built):
    for folder, rules in (("out", "paper"), ("out", "curated"), ("other/out", "paper")):
        succeed(
            "augment-discofuse",
            "-o",
            folder,
            "--rules",
            rules,
            "--overwrite",
            "--seed",
            len(folder),
            "--sample-size",
            9,
        )
        assert datasets.load_dataset(folder, "sample", cache_dir="hf")["train"].to_list() == rows(
            folder, "sample"
        )


@pytest.mark.parametrize(
    ("info", "code"),
    [
        ("features: [{name: text, dtype: string}]", 1),
        ("splits: [{name: train, num_examples: 7}]", 1),
        ("splits: [{name: train, num_examples: 20}, {name: test, num_examples: 4}]", 0),
    ],
)
def test_stale_dataset_info_is_refused(built, info, code):
    card = Path("out/README.md")
    card.write_text(
        card.read_text().replace(
            "tags:", f"dataset_info:\n- config_name: multi_ref\n  {info}\ntags:"
        )
    )
    result = run("publish", "out", REPO, "--dry-run")
    assert result.exit_code == code and ("dataset_info" in result.stderr) == bool(code)


def test_an_empty_dataset_is_not_for_publishing():
    write_lines("s.txt", ["It rained."])
    assert "publish" not in succeed("build-trees", "-i", "s.txt", "-o", "out").stdout
    assert "empty" in refuse("publish", "out", REPO, "--dry-run")


def test_a_dataset_on_the_hub_is_an_input(built, hub):
    train, test = (
        (DEMO / f"synthesize_complex/{name}.tsv").read_bytes() for name in ("train", "test")
    )
    hub.repos["someone/pairs"], hub.private["someone/pairs"] = (
        {"train.tsv": train, "test.tsv": test},
        False,
    )
    assert (
        launch("synthesize-complex", "-i", "someone/pairs", "-o", "pairs", HF_HOME="hf").wait() == 0
    )
    assert len(rows("pairs", "triples", "test")) == 2 and manifest("pairs")["options"]["input"] == [
        "someone/pairs"
    ]
    absent = launch("synthesize-complex", "-i", "someone/absent", HF_HOME="hf")
    assert absent.wait() == 2 and "the Hub gave no such dataset" in absent.stderr.read()


def test_the_published_dataset_loads_by_its_id(built, hub):
    succeed("publish", "out", REPO)
    program = f"import datasets; print(len(datasets.load_dataset({REPO!r}, 'multi_ref')['test']))"
    loaded = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | {"HF_HOME": "hf"}
    )
    assert int(loaded) == len(rows("out", "multi_ref", "test"))


def test_verify_names_every_fault_and_publish_stops(built, hub):
    card = Path("out/README.md")
    card.write_text(card.read_text().replace("split: test", "split: validation"))
    assert "`configs` differ" in refuse("verify", "out", code=1)
    Path("out/sample/train-00000-of-00001.parquet").rename("out/sample/train-extra.parquet")
    Path("out/multi_ref/test-00000-of-00001.parquet").write_bytes(b"PAR1")
    message = refuse("publish", "out", REPO, code=1)
    assert (
        all(fault in message for fault in ("missing", "not in the manifest", "checksum"))
        and not hub.repos
    )


@pytest.mark.parametrize(
    "pipeline",
    ["augment_discofuse", "mine_ccnews", "extract_splits", "synthesize_complex", "build_trees"],
)
def test_the_cards_command_rebuilds_the_same_shards(pipeline, demo):
    command = re.search("^beam run (.*)", (demo(pipeline) / "README.md").read_text(), re.MULTILINE)
    succeed(*shlex.split(command[1]), "-o", "again", "-q")
    assert manifest("again")["shards"] == manifest(demo(pipeline))["shards"]
