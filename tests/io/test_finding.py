import os
import shutil
import struct
import zipfile
from pathlib import Path

import datasets
import pytest
from support import FUSION_DEMO, manifest, refuse, rows, succeed, write_lines

from discosplit import InputError
from discosplit.io.files import TABLE_SUFFIXES
from discosplit.io.finding import find_inputs
from discosplit.io.storage import Location

TREES = ["build-trees", "--parser", "naive", "-q"]


def sentence(number):
    return f"Ferry {number} stayed in port because the wind was strong."


def write_table(path, *numbers):
    write_lines(path, ["complex", *map(sentence, numbers)])


@pytest.mark.parametrize(
    ("path", "given", "split"),
    [
        ("Dev_balanced.tsv", ".", "validation"),
        ("2024.test.tsv", ".", "test"),
        ("latest.tsv", ".", ""),
        ("test/data.tsv", ".", "test"),
        ("test/data.tsv", "test", "test"),
        ("test/data.tsv", "test/data.tsv", "test"),
        ("test/data.tsv", "*/*.tsv", "test"),
        ("in/Test_Set/2024/part-00000.parquet", "in", "test"),
        ("in/split=validation/0.parquet", "in", "validation"),
        ("dev/train.tsv", "dev", "train"),
        ("dev/corpus/data.tsv", "dev/corpus", ""),
        ("test_of_mine/data.tsv", ".", ""),
    ],
)
def test_a_path_gives_its_split(path, given, split):
    write_table(path, 1)
    assert [file.split for file in find_inputs([Location(given)], TABLE_SUFFIXES)] == [split]


@pytest.mark.parametrize("path", ["train_test.tsv", "test/train.tsv"])
def test_a_path_that_states_two_splits(path):
    write_table(path, 1)
    with pytest.raises(InputError, match="both test and train"):
        find_inputs([Location(".")], TABLE_SUFFIXES)


def test_every_file_is_read_or_named():
    write_table("in/licensed_dev.tsv", 1)
    write_lines("in/manifesto.txt", [sentence(2)])
    unread = ["notes.md", "more.zip", "~$train.csv", "README.txt", ".git/config"]
    for name in unread:
        write_lines(f"in/{name}", ["Not a table."])
    write_lines("in/settings.json", ['{"colour": "blue"}'])
    Path("in/empty.tsv").touch()
    os.mkfifo("in/pipe.tsv")
    message = succeed(*TREES, "-i", "in", "-o", "out").stderr
    assert all(
        name.partition("/")[0] in message
        for name in [*unread, "settings.json", "empty.tsv", "pipe.tsv"]
    )
    assert [len(rows("out", "trees", split)) for split in ("train", "validation")] == [1, 1]


@pytest.mark.slow
def test_an_earlier_output_is_no_input():
    write_table("rows.tsv", 1, 2)
    for _ in range(2):
        succeed(*TREES, "-i", ".", "--overwrite")
        assert len(rows("out/build_trees", "trees")) == 2


@pytest.mark.slow
def test_links_give_each_file_once():
    write_table("in/v1/rows.tsv", 1)
    write_table("elsewhere/rows.tsv", 2)
    links = {
        "latest": "v1",
        "v1/loop": "..",
        "v1/alias.tsv": "rows.tsv",
        "a": "../elsewhere",
        "b": "../elsewhere",
    }
    for name, target in links.items():
        Path("in", name).symlink_to(target)
    succeed(*TREES, "-i", "in", "-o", "out")
    assert sorted(row["complex"] for row in rows("out", "trees")) == [sentence(1), sentence(2)]


@pytest.mark.slow
def test_a_folder_that_datasets_saved():
    splits = {
        name: datasets.Dataset.from_dict({"complex": [sentence(name)]})
        for name in ("train", "test")
    }
    datasets.DatasetDict(splits).save_to_disk("saved")
    datasets.load_from_disk("saved").map(lambda row: row)
    assert ".json" not in succeed(*TREES, "-i", "saved", "-o", "out").stderr
    for name in splits:
        assert [row["complex"] for row in rows("out", "trees", name)] == [sentence(name)]


@pytest.mark.slow
def test_a_zip_is_read_or_its_obstacle_is_named():
    with zipfile.ZipFile("rows.zip", "w") as archive:
        archive.writestr("test/rows.txt", sentence(1))
        archive.writestr("photo.png", "no table")
    assert "photo.png" in succeed(*TREES, "-i", "rows.zip", "-o", "out").stderr
    assert len(rows("out", "trees", "test")) == 1
    whole = Path("rows.zip").read_bytes()
    for offset, value, cause in ((8, 1, "password"), (10, 9, "Deflate64")):
        at = whole.index(b"PK\x01\x02") + offset
        Path("bad.zip").write_bytes(whole[:at] + struct.pack("<H", value) + whole[at + 2 :])
        assert cause in refuse(*TREES, "-i", "bad.zip")


@pytest.mark.slow
def test_a_word_that_holds_sport_is_no_domain():
    Path("in/wikipedia").mkdir(parents=True)
    for name in ("wikipedia/train.tsv", "transport.tsv"):
        shutil.copy(FUSION_DEMO / "train.tsv", f"in/{name}")
    succeed("augment-discofuse", "-i", "in", "-o", "out")
    assert manifest("out")["counts"]["kept"] == 40
