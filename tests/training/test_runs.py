"""How a training run starts, is refused, is killed and resumes."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import transformers
from models import SMALL_FLAGS, predictions
from support import (
    free_port,
    refuse,
    succeed,
    wait_until,
    write_lines,
)

from discosplit.dataset.trained import read_record
from discosplit.io.storage import Location
from discosplit.training import output

pytestmark = pytest.mark.slow


def kill_at_a_checkpoint(*command):
    """From a fork, which need not import torch again."""
    process = multiprocessing.get_context("fork").Process(target=succeed, args=command)
    process.start()
    wait_until(Path("killed/checkpoints/model/checkpoint-20").exists, 120)
    process.kill()
    process.join()
    assert process.exitcode == -signal.SIGKILL


@pytest.mark.parametrize(
    ("model", "flags"), [("bart", []), ("chat", []), ("chat", ["--set=lora_rank=4"])]
)
def test_a_killed_run_resumes_to_the_same_weights(model, flags, tiny, demo):
    command = ["train", "--recipe", "e2e", "--data", demo("synthesize_complex"), *flags]
    command += ["--model", tiny / model, "--max-steps", 60, *SMALL_FLAGS]
    command += ["--set=eval_steps=10", "--set=patience=9"]
    kill_at_a_checkpoint(*command, "-o", "killed")
    assert "other settings (seed)" in refuse(*command, "-o", "killed", "--seed", 5)
    assert "Resuming" in succeed(*command, "-o", "killed").stderr
    succeed(*command, "-o", "whole")
    killed, whole = (
        [sha for name, sha in read_record(Path(run))["files"].items() if "safetensors" in name]
        for run in ("killed", "whole")
    )
    assert killed == whole != []


def test_two_processes_under_torchrun(tiny, demo):
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        f"--master-port={free_port()}",
    ]
    command = [
        "train",
        "--recipe",
        "aux-bert",
        "--data",
        demo("augment_discofuse"),
        "--model",
        tiny / "bert",
        "--epochs",
        2,
        "--accumulation=2",
        *SMALL_FLAGS,
        "-o",
        "m",
    ]
    subprocess.run(
        [*torchrun, "-m", "discosplit", *map(str, command)],
        check=True,
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"},
        timeout=300,
    )
    result = json.loads(Path("m/discosplit.json").read_text())["results"][""]
    assert (result["steps"], result["examples"]) == (10, 40)


def test_several_gpus_without_torchrun_lose_no_batch(tiny, demo, monkeypatch):
    command = ["train", "--recipe", "e2e", "--data", demo("synthesize_complex"), "--epochs", 1]
    command += ["--model", tiny / "bart", *SMALL_FLAGS]
    succeed(*command, "-o", "one")
    set_up = transformers.TrainingArguments.__post_init__

    def with_four_gpus(arguments):
        set_up(arguments)
        arguments._n_gpu = 4

    monkeypatch.setattr(transformers.TrainingArguments, "__post_init__", with_four_gpus)
    assert "torchrun" in succeed(*command, "-o", "four").stderr
    assert read_record(Path("four"))["files"] == read_record(Path("one"))["files"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--recipe", "e3e"], "Did you mean 'e2e'"),
        (["--recipe", "e2e"], "holds fusion rows, but this needs splitting rows"),
        (["--recipe", "bert", "--set", "beam=2"], "Did you mean 'beams'"),
        (["--recipe", "bert", "--epochs", 0], "greater than 0"),
        (["--recipe", "bert", "--t2s-checkpoint", "x"], "no stage t2s"),
    ],
)
def test_wrong_usage(flags, cause, demo):
    assert cause in refuse("train", "--data", demo("augment_discofuse"), "-o", "m", *flags)
    assert not Path("m").exists()


def test_a_dataset_without_a_train_split_is_refused():
    succeed("generate-splits", "-o", "held", "--split-shares", "0/0/1", "--workers", 1)
    message = refuse("train", "--data", "held", "-o", "m", "--recipe", "e2e")
    assert "needs a train split of `triples`" in message


def test_a_run_that_saved_nothing_is_no_obstacle_and_inputs_are_never_overwritten(tiny, demo):
    dataset = demo("augment_discofuse")
    command = ["train", "--recipe", "bert", "--data", dataset, "--max-steps", 1, "-o", "m"]
    command += [*SMALL_FLAGS, "--set=precision=fp32", "--model"]
    assert "Check the spelling" in refuse(*command, tiny)
    assert "float32" in succeed(*command, tiny / "bert").stderr
    assert "a finished model" in refuse(*command, tiny / "bert")
    assert "a model, not a dataset" in refuse("inspect", "m")
    assert "empty" in refuse("fuse", "--model", "m", " ", "The bus left.")
    write_lines("in.tsv", ["sentence1\tsentence2", "It rained .\tWe left ."])
    for path in ("./in.tsv", "m/config.json"):
        assert "is an input" in refuse("predict", "--model", "m", "--data", "in.tsv", "-o", path)
    assert len(predictions("m", "in.tsv")) == 1


def test_another_release_s_unfinished_run_is_refused(tiny, demo):
    with output.claimed(Path("m"), {"version": "0.9.0", "recipe": {}, "data": {}}, overwrite=False):
        kept = write_lines("m/checkpoints/model/checkpoint-1/trainer_state.json", ["{}"])
    command = ["train", "--recipe", "e2e", "--data", demo("synthesize_complex"), "-o", "m"]
    command += ["--model", tiny / "bart", "--max-steps", 1]
    message = refuse(*command)
    assert "discosplit 0.9.0 began it" in message and "--overwrite" in message and kept.exists()
    assert "Resuming" not in succeed(*command, "--overwrite").stderr


def test_a_live_run_and_its_checkpoints_are_safe_from_another(tiny, demo):
    command = ["train", "--recipe", "e2e", "--data", demo("synthesize_complex"), "-o", "m"]
    command += ["--overwrite", "--model"]
    with output.claimed(Path("m"), {}, overwrite=False):
        assert "another run" in refuse(*command, tiny / "bart")
    assert "would be deleted" in refuse(*command, "m/checkpoints/model/checkpoint-2")


@pytest.mark.parametrize("renames", range(1, 7))
def test_a_commit_that_was_cut_short_is_completed(renames, monkeypatch):
    for name in ("unfinished.json", "checkpoints/finished/a", "checkpoints/finished/b"):
        write_lines(f"m/{name}", [name])
    rename, done = Location.move, []

    def rename_and_die(source, target):
        rename(source, target)
        done.append(target)
        if len(done) == renames:
            raise KeyboardInterrupt

    monkeypatch.setattr(Location, "move", rename_and_die)
    with pytest.raises(KeyboardInterrupt):
        output.commit_model(Path("m"), {"format_version": 1}, {})
    output.commit_model(Path("m"), {"format_version": 1}, {})
    assert list(read_record(Path("m"))["files"]) == ["a", "b"]
    assert Location("m").list_files() == ["a", "b", "discosplit.json"]
