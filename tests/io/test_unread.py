"""Files that no command reads get a message that says what they are."""

import io
import os
import zipfile
from pathlib import Path

import pytest
from support import refuse, succeed, write_lines

SENTENCE = "The pump failed, so the cellar flooded."


def word_file():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", f"<w:t>{SENTENCE}</w:t>")
    return data.getvalue()


FILES = [
    ("Word", "docx", word_file()),
    ("PDF", "pdf", b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"),
    ("RTF", "rtf", b"{\\rtf1\\ansi " + SENTENCE.encode() + b"}"),
    ("HTML", "html", f"<!DOCTYPE html>\n<p>{SENTENCE}</p>".encode()),
]
COMMANDS = [
    "split -i",
    "predict -o p.txt --data",
    "generate-splits -i",
    "build-trees -i",
    "combine-datasets -i",
    "evaluate fusion --predictions p.txt --data",
    "evaluate split --data rows.tsv --predictions",
]


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("name", "suffix", "data"), FILES, ids=[file[0] for file in FILES])
def test_by_its_name_or_else_by_its_content(command, name, suffix, data):
    write_lines("rows.tsv", ["complex\tsimple", f"{SENTENCE}\t{SENTENCE}"])
    for path in (f"notes.{suffix.upper()}", "notes.txt"):
        Path(path).write_bytes(data)
        assert f"{path}: {name} files are not read: save it as text" in refuse(
            *command.split(), path
        )


@pytest.mark.slow
def test_a_folders_warning_gives_no_advice_that_fails():
    write_lines("in/notes.docx", ["x"])
    assert "Word files are not read" in refuse("build-trees", "-i", "in")
    write_lines("in/rows.txt", [SENTENCE])
    warning = succeed("build-trees", "-i", "in", "-o", "out", "-q").stderr
    assert "notes.docx. Word files are not read" in warning and "--input" not in warning


@pytest.mark.parametrize("command", ["split -i {}", "generate-splits -i in", "build-trees -i {}"])
def test_a_name_that_is_not_utf8_is_shown(command):
    path = write_lines(os.fsdecode(b"in/caf\xe9.txt"), [SENTENCE])
    assert "caf\\xe9.txt: this name is not UTF-8" in refuse(*command.format(path).split())
