import hashlib
import os
import random
import shutil
import tarfile
import zipfile
from pathlib import Path

import datasets
import pyarrow.csv as pv
import pyarrow.parquet as pq
import pytest
from support import (
    FUSION_DEMO,
    HEADER,
    SHARED,
    fusion_lines,
    manifest,
    needs_real_data,
    refuse,
    rejects,
    rows,
    succeed,
    write_lines,
)

from discosplit.beam_pipelines import augment_discofuse
from discosplit.beam_pipelines.engine import deciding
from discosplit.fusion import discofuse
from discosplit.fusion.example import DISCOURSE_TYPES
from discosplit.io import archives

pytestmark = pytest.mark.slow


def build(*arguments, output="out"):
    succeed("augment-discofuse", "-o", output, "-q", *arguments)
    return rows(output, "multi_ref")


def test_the_demo_covers_every_type_and_loads_with_datasets(tmp_path):
    result = succeed("augment-discofuse", "--runner", "DirectRunner")
    assert "bundled demo" in result.stderr and "Variants by connective" in result.stdout
    loaded = datasets.load_dataset("out/augment_discofuse", "multi_ref", cache_dir=tmp_path / "hf")
    assert list(loaded) == ["train", "validation", "test"]
    assert set(loaded["train"]["discourse_type"]) == set(DISCOURSE_TYPES)
    sample = datasets.load_dataset("out/augment_discofuse", "sample", cache_dir=tmp_path / "hf")
    assert list(sample["train"]["target"]) == [
        t for refs in loaded["train"]["references"] for t in refs
    ]


def test_the_sample_is_exact_and_independent_of_order_units_and_workers(monkeypatch):
    lines = [*fusion_lines(400), *fusion_lines(30)]
    write_lines("a/train.tsv", [HEADER, *lines])
    examples = build("-i", "a", "--sample-size", 500, output="one")
    assert [row["sentence1"] for row in examples] == [line.split("\t")[2] for line in lines]
    write_lines("b/train.tsv", [HEADER, *random.Random(0).sample(lines, len(lines))])
    monkeypatch.setattr(augment_discofuse, "UNIT_BYTES", 9000)
    monkeypatch.setattr(deciding, "GROUP_KEYS", 70)
    monkeypatch.setattr(deciding, "PARTITION_ENTRIES", 100)
    build("-i", "b", "--sample-size", 500, "--workers", 2, output="many")
    build("-i", "a", "--sample-size", 500, "--seed", 1, "--workers", 1, output="reseeded")
    one, many, reseeded = (
        sorted(map(str, rows(name, "sample"))) for name in ("one", "many", "reseeded")
    )
    assert len(one) == 500 and one == many != reseeded
    assert [shard["path"] for shard in manifest("many")["shards"]] == [
        "multi_ref/train-00000-of-00001.parquet",
        "sample/train-00000-of-00001.parquet",
    ]


def test_malformed_rows_are_set_aside_with_their_lines(monkeypatch):
    lines = [HEADER, *fusion_lines(200)]
    lines[50] = "only\ttwo"
    lines[120] = lines[120].replace("SINGLE_", "TRIPLE_")
    lines[190] = lines[190][:-3] + "maybe"
    write_lines("train.tsv", lines)
    monkeypatch.setattr(augment_discofuse, "UNIT_BYTES", 5000)
    result = succeed("augment-discofuse", "-i", "train.tsv", "-o", "out", "-q", "--workers", 1)
    expected = {51: "wrong_column_count", 121: "unknown_discourse_type", 191: "invalid_flag"}
    assert {reject["line"]: reject["reason"] for reject in rejects("out")} == expected
    assert manifest("out")["counts"] == {
        "read": 200,
        "kept": 197,
        "rejected": dict.fromkeys(expected.values(), 1),
    }
    assert "wrong_column_count" in result.stderr


@pytest.fixture
def official():
    folder = Path("discofuse_v1/wikipedia")
    folder.mkdir(parents=True)
    for split in ("train", "dev", "test"):
        shutil.copy(FUSION_DEMO / f"{split}.tsv", folder / f"{split}_balanced.tsv")
        write_lines(folder / f"{split}.tsv", [HEADER, *fusion_lines(30)])
    return folder


@pytest.mark.parametrize("form", ["folder", "zip", "gztar"])
def test_the_official_layout(official, form, demo):
    source = (
        "discofuse_v1" if form == "folder" else shutil.make_archive("v1", form, ".", "discofuse_v1")
    )
    assert build("-i", source) == rows(demo("augment_discofuse"), "multi_ref")
    assert len(build("-i", source, "--unbalanced", "--overwrite")) == 90


def test_one_run_builds_one_domain(official):
    shutil.copytree(official, official.with_name("sports"))
    assert "one domain" in refuse("augment-discofuse", "-i", "discofuse_v1")
    sport = ["augment-discofuse", "-i", "google-research-datasets/discofuse:discofuse-sport"]
    for other in ("google-research-datasets/discofuse:discofuse-wikipedia", "discofuse:wikipedia"):
        assert "one domain" in refuse(*sport, "-i", other)


def test_a_hub_splits_name_counts_as_a_files_does(monkeypatch):
    names = {"train_sft": "train", "validation_matched": "dev", "test_sft": "test"}
    files = {split: str(FUSION_DEMO / f"{name}.tsv") for split, name in names.items()}
    loaded = datasets.load_dataset("csv", data_files=files, sep="\t", quoting=3, cache_dir="hf")
    monkeypatch.setattr(datasets, "load_dataset", lambda *_: loaded)
    succeed("augment-discofuse", "-i", "someone/fusions", "-o", "out", "-q")
    sizes = [len(rows("out", "multi_ref", split)) for split in ("train", "validation", "test")]
    assert sizes == [20, 4, 4]


def test_the_hubs_parquet_gives_the_same_rows(demo):
    table = pv.read_csv(FUSION_DEMO / "train.tsv", parse_options=pv.ParseOptions(delimiter="\t"))
    pq.write_table(table.select(table.column_names[::-1]), "train-00000-of-00001.parquet", 7)
    assert build("-i", "*.parquet") == rows(demo("augment_discofuse"), "multi_ref", "train")


def test_download_resumes_is_checksummed_and_happens_once(
    official, empty_cache, mirror, monkeypatch
):
    (official / "padding.bin").write_bytes(random.Random(0).randbytes(400_000))
    body = Path(shutil.make_archive("v1", "zip", ".", "discofuse_v1")).read_bytes()
    mirror.files["/discofuse_v1_wikipedia.zip"] = body
    mirror.mishaps["/discofuse_v1_wikipedia.zip"] = [503, "page", "cut"]
    assert "checksum" in refuse("augment-discofuse", "-i", "discofuse:wikipedia", code=1)
    assert mirror.log[-1][1] > 0
    release = discofuse.Release(len(body), hashlib.sha256(body).hexdigest())
    monkeypatch.setitem(discofuse.RELEASES, "wikipedia", release)
    assert len(build("-i", "discofuse:wikipedia")) == 28
    mirror.files.clear()
    assert len(build("-i", "discofuse:wikipedia", "--overwrite")) == 28


def test_no_archive_member_escapes_and_size_is_limited(monkeypatch):
    Path("deep/er").mkdir(parents=True)
    with tarfile.open("deep/er/a.tar.gz", "w:gz") as archive:
        archive.add(FUSION_DEMO / "train.tsv", "../../../../train.tsv")
    assert len(build("-i", "deep/er/a.tar.gz", output="deep/er/out")) == 20
    assert not list(Path().rglob("train.tsv"))
    with zipfile.ZipFile("big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("train.tsv", "x" * 5000)
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    assert "over the limit" in refuse("augment-discofuse", "-i", "big.zip")


@pytest.mark.parametrize(
    ("lines", "flags", "cause"),
    [
        (None, [], "no such file"),
        (
            [HEADER.replace("incoherent_second", "other"), "x"],
            [],
            "missing column incoherent_second",
        ),
        ([HEADER], [], "no usable row"),
        ([HEADER, "a\tb"], [], "line 2: wrong_column_count"),
        (
            [HEADER, *fusion_lines(1)],
            ["--sample-sise", "3"],
            "No such option: --sample-sise. Did you mean '--sample-size'?",
        ),
        ([HEADER, *fusion_lines(1)], ["more.tsv"], "Each input needs an --input"),
        ([HEADER, *fusion_lines(1)], ["--runner", "DrectRunner"], "Did you mean 'DirectRunner'"),
        ([HEADER, *fusion_lines(1)], ["--rules", "curatd"], "Did you mean 'curated'"),
    ],
)
def test_unusable_input_stops_before_any_output(lines, flags, cause):
    if lines:
        write_lines("train.tsv", lines)
    assert cause in refuse("augment-discofuse", "-i", "train.tsv", "-o", "out", *flags)
    assert not Path("out").exists()


def test_output_is_never_destroyed_unasked():
    build()
    Path("out/notes.txt").write_text("mine")
    assert "--overwrite" in refuse("augment-discofuse", "-o", "out")
    build("--overwrite", "--sample-size", 0)
    assert sorted(os.listdir("out")) == ["README.md", "manifest.json", "multi_ref", "notes.txt"]
    for name in ("thesis.tex", "manifest.json"):
        write_lines(f"theirs/{name}", ['{"format_version": 1}'])
        assert "never overwritten" in refuse("augment-discofuse", "-o", "theirs", "--overwrite")
    assert sorted(os.listdir("theirs")) == ["manifest.json", "thesis.tex"]


@needs_real_data
def test_most_real_rows_get_a_curated_variant():
    names = ("mixed", "pairs", "genuine")
    examples = build(*(f"--input={SHARED}/discofuse/{name}.tsv" for name in names))
    assert sum(len(row["references"]) == 1 for row in examples) <= 0.22 * len(examples) > 300


@needs_real_data
def test_real_rows_meet_the_constraints_of_tables_19_and_20():
    examples = build(
        "--rules=paper",
        *(f"--input={SHARED}/discofuse/{name}.tsv" for name in ("mixed", "pairs", "genuine")),
    )
    assert len(examples) == 1671
    statistics = manifest("out")["statistics"]
    assert (
        0.9
        < statistics["variant_connectives"]["yet"]
        / statistics["variant_connectives"]["nevertheless"]
        < 1.15
    )
    assert "SINGLE_CONN_START" not in statistics["variant_types"]
    for row in examples:
        if row["discourse_type"] == "SINGLE_VP_COORD":
            assert set(row["reference_discourse_types"]) == {"SINGLE_VP_COORD"}
        if "COORD" in row["discourse_type"] and row["connective"].strip(", ") == "and":
            assert row["references"] == [row["target"]]
