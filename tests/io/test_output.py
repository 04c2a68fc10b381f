"""Where `--output` and its like write. Every file and pipe here is the test's own."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import refuse, succeed, write_lines

from discosplit.io.output import write_output

SENTENCE = "The pump failed, so the cellar flooded."
SPLIT = "The pump failed. As a result, the cellar flooded.\n"


@pytest.fixture(params=["split", "predict"])
def command(request):
    if request.param == "split":
        return ["split", SENTENCE, "-o"]
    return ["predict", "--data", write_lines("rows.tsv", ["complex", SENTENCE]), "-o"]


def test_a_named_pipe_is_written_through(command):
    os.mkfifo("pipe")
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(Path("pipe").read_text)
        succeed(*command, "pipe")
        assert received.result(10) == SPLIT
    assert Path("pipe").is_fifo()


def test_a_device_is_written_through():
    controller, terminal = os.openpty()
    write_output(os.ttyname(terminal), [b"shown"])
    assert os.read(controller, 100) == b"shown" and Path(os.ttyname(terminal)).is_char_device()
    os.close(controller), os.close(terminal)


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_stays_a_link(command, link):
    link(write_lines("real.txt", ["old"]), "link.txt")
    succeed(*command, "link.txt")
    assert Path("real.txt").read_text() == SPLIT and Path("link.txt").samefile("real.txt")


def test_a_private_file_stays_private(command):
    write_lines("private.txt", ["old"]).chmod(0o600)
    succeed(*command, "private.txt")
    assert stat.S_IMODE(os.stat("private.txt").st_mode) == 0o600
    assert Path("private.txt").read_text() == SPLIT


def test_a_read_only_file_is_refused(command):
    write_lines("kept.txt", ["old"]).chmod(0o444)
    assert "kept.txt is read-only" in refuse(*command, "kept.txt")
    assert Path("kept.txt").read_text() == "old\n"


def test_a_failed_write_leaves_the_old_file():
    def blocks():
        yield b"half"
        raise OSError("disk full")

    write_lines("kept.txt", ["old"])
    with pytest.raises(OSError, match="disk full"):
        write_output("kept.txt", blocks())
    assert os.listdir() == ["kept.txt"] and Path("kept.txt").read_text() == "old\n"


def test_a_report_keeps_its_link(demo):
    os.symlink("page.html", "link.html")
    succeed("inspect", demo("augment_discofuse"), "--html", "link.html")
    assert Path("link.html").is_symlink() and "<html" in Path("page.html").read_text()


@pytest.mark.slow
def test_a_shells_process_substitution():
    line = '"$0" -m discosplit split "$1" -o >(cat)'
    assert (
        subprocess.check_output(["bash", "-c", line, sys.executable, SENTENCE], text=True) == SPLIT
    )
