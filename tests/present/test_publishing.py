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
    FUSION_DEMO,
    HEADER,
    ROOT,
    fusion_lines,
    manifest,
    refuse,
    rows,
    succeed,
    write_lines,
)

from discosplit.present import hub_limits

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
    assert "license: cc-by-sa-3.0" in card and "--input in --seed 0 --rules 'my rules.yaml'" in card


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
