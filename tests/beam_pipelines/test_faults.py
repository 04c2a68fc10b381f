import errno
import os
import signal
import sys
from pathlib import Path

import psutil
import pytest
import support
from support import HEADER, fusion_lines, manifest, refuse, rows, succeed, wait_until, write_lines

from discosplit.beam_pipelines import augment_discofuse
from discosplit.beam_pipelines.engine import tasks
from discosplit.io.storage import Location

pytestmark = pytest.mark.slow

UNIT_BYTES = 8_000
COMMAND = ["augment-discofuse", "-i", "in put/train.tsv", "-o", "o[u]t dir", "--sample-size", "900"]
OUTPUT = Path(COMMAND[4])
LAUNCHER = f"""
import os, signal, time
from discosplit import cli
from discosplit.beam_pipelines import augment_discofuse
from discosplit.io.storage import Location

augment_discofuse.UNIT_BYTES = {UNIT_BYTES}
move = Location.move

def faulty_move(source, location):
    target = location.url
    if os.environ.get("KILL_AT", "nowhere") in target and not (os.environ.get("IN_COMMIT") and ".discosplit-work" in target):
        os.kill(os.getpid(), signal.SIGKILL)
    if os.environ.get("STALL") and "process-1/000000-000005" in target:
        open("stalled", "w").close()
        time.sleep(120)
    move(source, location)

Location.move = faulty_move
if __name__ == "__main__":
    cli.main()
"""


@pytest.fixture(autouse=True)
def source(monkeypatch):
    write_lines(COMMAND[2], [HEADER, *fusion_lines(400), "broken"])
    Path("launch.py").write_text(LAUNCHER)
    monkeypatch.setattr(augment_discofuse, "UNIT_BYTES", UNIT_BYTES)


def launch(*flags, **settings):
    return support.launch(*COMMAND, "-q", *flags, program=["launch.py"], **settings)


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
        ("process-1/000000-000004", "", ["000000-000004"]),
        ("verdicts-0", "", []),
        ("group-000000.sample", "", []),
        ("packed/multi_ref", "", []),
        ("commit.json", "", []),
        ("sample/train-00000", "1", []),
        ("manifest.json", "1", []),
    ],
)
def test_after_kill_9_the_same_command_resumes(point, in_commit, first_redone, monkeypatch):
    succeed(*COMMAND, "--workers", 1, "--seed", 9)
    assert (
        launch("--workers", "1", "--overwrite", KILL_AT=point, IN_COMMIT=in_commit).wait()
        == -signal.SIGKILL
    )
    redone, execute = [], tasks.Stage.execute
    with monkeypatch.context() as patch:
        patch.setattr(
            tasks.Stage,
            "execute",
            lambda stage, run: (
                redone.extend(stage.tasks if stage.step == "Process" else []),
                execute(stage, run),
            ),
        )
        succeed(*COMMAND, "--workers", 1, "--overwrite")
    assert redone[:1] == first_redone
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
    message = succeed(*COMMAND, *flags).stderr
    named = {"input": "--input.", "rules": "--rules.", "option": "--seed (it had 0)."}[change]
    assert "Resuming" not in message and f"differs in {named}" in message
    succeed(*COMMAND, *flags, "-o", "clean")
    assert rows(OUTPUT, "sample") == rows("clean", "sample")


def test_work_outlasts_another_command_and_a_move_of_the_folders():
    launch("--workers", "1", KILL_AT="verdicts-0").wait()
    launch("--workers", "1", "--seed", "5", KILL_AT="process-1/000000-000001").wait()
    Path("in put").rename("elsewhere")
    OUTPUT.rename("moved")
    Path("mine.yaml").write_text("extends: curated")
    again = [
        "-i",
        "elsewhere/train.tsv",
        "--sample-size",
        900,
        "--rules",
        "mine.yaml",
        "-o",
        "moved",
    ]
    assert "Resuming" in succeed("augment-discofuse", *again).stderr
    assert len(rows("moved", "sample")) == 900 and not Path("moved/.discosplit-work").exists()


def test_a_retried_step_counts_once(monkeypatch):
    execute, commit = tasks.execute, tasks.commit
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "execute", lambda *arguments: [execute(*arguments) for _ in range(2)])
        patch.setattr(
            tasks, "commit", lambda *arguments: [*commit(*arguments), *commit(*arguments)]
        )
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


@pytest.mark.parametrize("full_at", ["000000-000004.multi_ref", "README.md", "commit.json"])
def test_a_full_disk_leaves_the_old_dataset_whole(full_at, monkeypatch):
    succeed(*COMMAND, "--workers", 1, "--seed", 9)
    old, open_write = manifest(OUTPUT), Location._open_new
    with monkeypatch.context() as patch:
        patch.setattr(
            Location,
            "_open_new",
            lambda file: open_write(Location("/dev/full") if full_at in file.url else file),
        )
        assert "No space left" in refuse(*COMMAND, "--workers", 1, "--overwrite", code=1)
    succeed("verify", OUTPUT)
    assert manifest(OUTPUT) == old
    succeed(*COMMAND, "--workers", 1, "--overwrite")
    assert_whole()


def test_a_failure_while_swapping_restores_the_old_dataset(monkeypatch):
    succeed(*COMMAND, "--workers", 1, "--seed", 9)
    old, rename = manifest(OUTPUT), Location.move

    def failing(source, target):
        if "group-000000.sample" in source.url and "/sample/train" in target.url:
            raise OSError(errno.EIO, "Input/output error")
        rename(source, target)

    monkeypatch.setattr(Location, "move", failing)
    refuse(*COMMAND, "--workers", 1, "--overwrite", code=1)
    succeed("verify", OUTPUT)
    assert manifest(OUTPUT) == old


def test_an_interpreter_whose_path_has_a_space():
    Path("my env").symlink_to(sys.prefix)
    python = Path("my env", Path(sys.executable).relative_to(sys.prefix)).absolute()
    assert launch("--workers", "2", python=python).wait() == 0
    assert_whole()
