import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from support import HEADER, fusion_lines, manifest, refuse, rows, succeed, wait_until, write_lines

from discosplit.beam_pipelines import steps
from discosplit.beam_pipelines.augment_discofuse import AugmentJob
from discosplit.io import storage

UNIT_BYTES = 8_000
COMMAND = ["augment-discofuse", "-i", "in put/train.tsv", "-o", "o[u]t dir", "--sample-size", "900"]
OUTPUT = Path(COMMAND[4])
LAUNCHER = f"""
import os, signal, time
from discosplit import cli, storage
from discosplit.beam_pipelines.augment_discofuse import AugmentJob

AugmentJob.unit_bytes = {UNIT_BYTES}
rename, renames = storage.rename, []

def faulty_rename(source, target):
    renames.append(target)
    if os.environ.get("KILL_AT", "nowhere") in target and not (os.environ.get("IN_COMMIT") and ".discosplit-work" in target):
        os.kill(os.getpid(), signal.SIGKILL)
    if os.environ.get("STALL") and "00000-00005.first.json" in target:
        open("stalled", "w").close()
        time.sleep(120)
    rename(source, target)

storage.rename = faulty_rename
if __name__ == "__main__":
    cli.main()
"""


@pytest.fixture(autouse=True)
def source(monkeypatch):
    write_lines(COMMAND[2], [HEADER, *fusion_lines(400), "broken"])
    Path("launch.py").write_text(LAUNCHER)
    monkeypatch.setattr(AugmentJob, "unit_bytes", UNIT_BYTES)


def launch(*flags, python=sys.executable, **environment):
    return psutil.Popen(
        [python, "launch.py", *COMMAND, "-q", *flags],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
        start_new_session=True,
        # A shell's background job ignores Ctrl-C, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def assert_whole():
    succeed("verify", OUTPUT)
    succeed(*COMMAND, "-o", "clean", "--workers", 1, "--overwrite")
    assert manifest(OUTPUT)["shards"] == manifest("clean")["shards"]
    assert manifest(OUTPUT)["counts"] == {
        "read": 401,
        "kept": 400,
        "rejected": {"wrong_column_count": 1},
    }
    assert sorted(os.listdir(OUTPUT)) == [
        "README.md",
        "manifest.json",
        "multi_ref",
        "rejects",
        "sample",
    ]


@pytest.fixture
def stalled():
    process = launch("--workers", "2", STALL="1")
    wait_until(Path("stalled").exists)
    family = [process, *process.children(recursive=True)]
    yield process
    process.kill() if process.poll() is None else None
    wait_until(
        lambda: not any(p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in family), 20
    )


@pytest.mark.parametrize(
    ("point", "in_commit", "first_redone"),
    [
        ("00000-00004.first.json", "", ["00000-00004"]),
        ("00000-00003.second.sample", "", []),
        ("commit.json", "", []),
        ("sample/train-00002", "1", []),
        ("manifest.json", "1", []),
    ],
)
def test_after_kill_9_the_same_command_resumes(point, in_commit, first_redone, monkeypatch):
    succeed(*COMMAND, "--workers", 1, "--seed", 9)
    assert (
        launch("--workers", "1", "--overwrite", KILL_AT=point, IN_COMMIT=in_commit).wait()
        == -signal.SIGKILL
    )
    redone, process = [], AugmentJob.process
    with monkeypatch.context() as patch:
        patch.setattr(
            AugmentJob,
            "process",
            lambda job, unit, out: (redone.append(unit), process(job, unit, out)),
        )
        succeed(*COMMAND, "--workers", 1, "--overwrite")
    assert [unit.key for unit in redone[:1]] == first_redone
    assert_whole()


@pytest.mark.parametrize("change", ["input", "rules", "option"])
def test_stale_units_are_never_reused(change):
    Path("mine.yaml").write_text("extends: paper")
    launch("--workers", "1", "--rules", "mine.yaml", KILL_AT="commit.json").wait()
    if change == "input":  # with the same size and time stamp
        file, before = Path(COMMAND[2]), os.stat(COMMAND[2])
        file.write_text(file.read_text().replace("icy", "wet"))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    if change == "rules":
        Path("mine.yaml").write_text("extends: curated")
    flags = ["--workers", 1, "--rules", "mine.yaml", "--seed", int(change == "option")]
    assert "Resuming" not in succeed(*COMMAND, *flags).stderr
    succeed(*COMMAND, *flags, "-o", "clean")
    assert rows(OUTPUT, "sample") == rows("clean", "sample")


def test_a_retried_step_counts_once(monkeypatch):
    call = steps.call

    def twice(step, run, argument):
        call(step, run, argument)
        return call(step, run, argument * 2 if isinstance(argument, list) else argument)

    with monkeypatch.context() as patch:
        patch.setattr(steps, "call", twice)
        succeed(*COMMAND, "--workers", 1)
    assert_whole()


def test_a_killed_worker_ends_the_run_with_a_message(stalled):
    next(child for child in stalled.children() if "spawn_main" in " ".join(child.cmdline())).kill()
    assert stalled.wait(30) == 1
    message = stalled.stderr.read()
    assert "worker process was killed" in message and "Traceback" not in message


def test_ctrl_c_prints_one_line(stalled):
    os.killpg(stalled.pid, signal.SIGINT)
    assert stalled.wait(30) == 130
    assert stalled.stderr.read() == "Interrupted. Run the same command to resume.\n"


def test_a_local_run_opens_no_port_and_keeps_a_second_run_out(stalled):
    assert not [
        c for member in (stalled, *stalled.children(True)) for c in member.net_connections("inet")
    ]
    assert "another run is writing" in refuse(*COMMAND, "--overwrite", "--workers", 1)
    stalled.kill()
    stalled.wait()
    assert "Resuming" in succeed(*COMMAND, "--workers", 1).stderr
    assert_whole()


@pytest.mark.parametrize("full_at", ["00000-00004.first.multi_ref", "README.md", "commit.json"])
def test_a_full_disk_leaves_the_old_dataset_whole(full_at, monkeypatch):
    succeed(*COMMAND, "--workers", 1, "--seed", 9)
    old, open_write = manifest(OUTPUT), storage._open_write
    with monkeypatch.context() as patch:
        patch.setattr(
            storage,
            "_open_write",
            lambda path: open_write("/dev/full" if full_at in path else path),
        )
        assert "No space left" in refuse(*COMMAND, "--workers", 1, "--overwrite", code=1)
    succeed("verify", OUTPUT)
    assert manifest(OUTPUT) == old
    succeed(*COMMAND, "--workers", 1, "--overwrite")
    assert_whole()


def test_a_failure_while_swapping_restores_the_old_dataset(monkeypatch):
    succeed(*COMMAND, "--workers", 1, "--seed", 9)
    old, rename = manifest(OUTPUT), storage.rename

    def failing(source, target):
        if "second.sample" in source and "sample/train-00004" in target:
            raise OSError(errno.EIO, "Input/output error")
        rename(source, target)

    monkeypatch.setattr(storage, "rename", failing)
    refuse(*COMMAND, "--workers", 1, "--overwrite", code=1)
    succeed("verify", OUTPUT)
    assert manifest(OUTPUT) == old


def test_an_interpreter_whose_path_has_a_space():
    Path("my env").symlink_to(sys.prefix)
    python = Path("my env", Path(sys.executable).relative_to(sys.prefix)).absolute()
    assert launch("--workers", "2", python=python).wait() == 0
    assert_whole()
