"""`split --input` on files as people save them."""

import codecs
import gzip
from pathlib import Path

import pytest
from support import refuse, succeed, write_lines

from discosplit import split_text

SENTENCE = "The pump failed, so the café flooded."
SPLIT = "The pump failed. As a result, the café flooded."
LICENCE = """\
            Terms of Use

   1. Definitions.

      The mill was built in 1820, but the
      owners closed it a century later.

      value = run(job)  # The job ran, and the log was kept.

\tThe road was icy, but the bus left on time. Ask the help_desk at https://bus.example/?a=1 for more.
"""


def test_every_input_is_read():
    Path("a.txt").write_text(SENTENCE)
    write_lines("b.md", ["# Notes", "", SENTENCE])
    assert succeed("split", "-i", "a.txt", "-i", "b.md").stdout == f"{SPLIT}\n# Notes\n\n{SPLIT}\n"
    assert "is an input" in refuse("split", "-i", "a.txt", "-i", "b.md", "-o", "b.md")


@pytest.mark.parametrize("command", ["predict -o p.txt", "evaluate split --predictions p.txt"])
def test_a_second_data_file_is_not_dropped(command):
    assert "takes one file" in refuse(*command.split(), "--data", "a.tsv", "--data", "b.tsv")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("rows.jsonl.gz", gzip.compress(b'{"text": "It rained, so we left."}\n', mtime=0)),
        ("rows.CSV", b'id,text\n1,"It rained, so we left."\n'),
        ("rows.txt", b'id,sentence\n1,"It rained, so we left."\n2,We stayed.\n'),
        ("rows", b'["It rained, so we left.", "We stayed."]'),
        ("rows.txt", b'{"text": "It rained, so we left."}\n'),
    ],
)
def test_a_table_is_refused_with_the_command_that_reads_it(name, data):
    Path(name).write_bytes(data)
    assert "discosplit predict --data" in refuse("split", "-i", name)


def test_indented_prose_is_split_in_plain_text_and_is_code_in_markdown():
    expected = LICENCE.replace("1820, but the", "1820. However, the").replace(
        "icy, but", "icy. However,"
    )
    for name, result in (("LICENSE", expected), ("terms.txt", expected)):
        Path(name).write_text(LICENCE)
        assert succeed("split", "-i", name).stdout == result
    assert split_text(LICENCE) == expected
    code = f"Run this:\n\n    {SENTENCE}\n"
    Path("notes.md").write_text(code)
    assert succeed("split", "-i", "notes.md").stdout == code
    assert split_text(f"# Notes\n\n{code}") == f"# Notes\n\n{code}"


@pytest.mark.parametrize(
    ("mark", "encoding", "flags"),
    [
        (codecs.BOM_UTF8, "utf-8", []),
        (codecs.BOM_UTF16_LE, "utf-16-le", []),
        (codecs.BOM_UTF16_BE, "utf-16-be", []),
        (b"", "cp1252", ["--encoding", "cp1252"]),
    ],
)
def test_the_output_file_is_saved_as_the_input_was(mark, encoding, flags):
    Path("in.txt").write_bytes(mark + f"{SENTENCE}\r\n".encode(encoding))
    succeed("split", "-i", "in.txt", "-o", "out.txt", *flags)
    assert Path("out.txt").read_bytes() == mark + f"{SPLIT}\r\n".encode(encoding)
