import subprocess
import sys
from pathlib import Path

import pytest
from support import FIXTURES, refuse, succeed, write_jsonl

from discosplit import InputError, split_text

C, S = (
    "The pump failed, so the cellar flooded.",
    "The pump failed. As a result, the cellar flooded.",
)
DOCUMENT = f"""---
title: {C}
---
# {C}

Nobody was home.  {C}

```
{C}
```

    {C}

- {C}
> {C}

| Note |
|---|
| {C} |
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_prose_changes(line_end):
    document = DOCUMENT.replace("\n", line_end)
    Path("in.md").write_bytes(document.encode())
    succeed("split", "-i", "in.md", "-o", "out.md")
    assert Path("out.md").read_bytes().decode() == document.replace(f"home.  {C}", f"home.  {S}")


@pytest.mark.parametrize(
    ("text", "split"),
    [
        (
            "The [old pump](https://a.example/x,y) failed, so the *cellar* flooded.",
            "The [old pump](https://a.example/x,y) failed. As a result, the *cellar* flooded.",
        ),
        (f"{C}[^1]", f"{S}[^1]"),
        (f"{C}[^1][^second] {C}", f"{S}[^1][^second] {S}"),
        ("The pump[^1] failed, but we stayed.", "The pump[^1] failed. However, we stayed."),
        (
            "The script calls `run(a, and b)`, but the server stayed up.",
            "The script calls `run(a, and b)`. However, the server stayed up.",
        ),
        ("[The pump failed, so the cellar flooded](x).", None),
        (
            "The old pump in the\ncellar failed, so the\nfloor flooded.\n",
            "The old pump in the\ncellar failed. As a result, the\nfloor flooded.\n",
        ),
        (
            "It was n't a well - known pump , but it worked .",
            "It was n't a well - known pump . However , it worked .",
        ),
        (f"- A list.\n{C}\n{C}", f"- A list.\n{S}\n{S}"),
        ("The pump failed.It was old.", "The pump failed. It was old."),
        ("", None),
    ],
)
def test_markup_and_spacing_survive(text, split):
    assert split_text(text) == (split or text)


def test_repeat_and_min_words():
    text = "The pump failed, so the cellar flooded, but the house stayed dry."
    assert split_text(text).count(".") == 2 and split_text(text, repeat=True).count(".") == 3
    assert split_text(text, min_words=13) == text != split_text(text, min_words=12)


def test_explain_names_the_rule_or_the_obstacle():
    result = succeed(
        "split", "--explain", f"{C} He said that it rained and that we left. It ended."
    )
    assert result.stdout.startswith(S)
    assert all(note in result.stderr for note in ("rule marked-clauses", "no two statements"))
    assert (
        "reported"
        in succeed("split", "--explain", "He denied the pump failed and the cellar flooded.").stderr
    )


def test_explain_shows_each_sentence_once_as_it_was_written():
    code, stressed = "The `pump` failed, so the cellar flooded, but we stayed.", f"*{C[:-1]}*."
    lines = succeed("split", "--explain", "--repeat", f"{code} {stressed}").stderr.splitlines()
    assert lines[::2] == [code, stressed]
    assert ", then rule" in lines[1] and "through markup" in lines[3]


@pytest.mark.slow
def test_a_pipe_needs_no_torch():
    program = "import sys; sys.modules['torch'] = None; from discosplit.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "split", "-i", "-"],
        input=f"{C}\n",
        text=True,
        capture_output=True,
    )
    assert (done.stdout, done.returncode) == (f"{S}\n", 0)


def test_predict_writes_a_line_a_row():
    write_jsonl(
        "rows.jsonl", [{"complex": text} for text in (C, "# It rained.", C.replace(", ", ",\n"))]
    )
    succeed("predict", "--data", "rows.jsonl", "-o", "p.txt")
    assert Path("p.txt").read_text().splitlines() == [S, "# It rained.", S]
    assert "needs a --model" in refuse(
        "predict", "--data", "rows.jsonl", "-o", "p.txt", "--beams", 2
    )


@pytest.mark.slow
def test_a_model_gets_the_same_handling_of_documents():
    sentence = "Although the trail is steep, children climb it every weekend."
    Path("in.md").write_text(f"# {sentence}\n\n{sentence}\n")
    shown = succeed("split", "--model", FIXTURES / "1.1.0/pipeline-model", "-i", "in.md").stdout
    assert (
        shown == f"# {sentence}\n\nThe trail is steep. However, children climb it every weekend.\n"
    )


def test_unusable_input_names_its_cause():
    Path("in.txt").write_bytes("The café closed, but we stayed.".encode("cp1252"))
    assert "--encoding" in refuse("split", "-i", "in.txt")
    assert (
        succeed("split", "-i", "in.txt", "--encoding", "cp1252").stdout
        == "The café closed. However, we stayed."
    )
    assert "--input" in refuse("split") and "no such file" in refuse("split", "-i", "absent.txt")
    assert "--input" in refuse("split", "in.txt") and "a folder" in refuse("split", "-i", ".")
    assert "en_core_web_sm" in refuse("split", C, "--spacy-model", "big")
    with pytest.raises(InputError, match="one str"):
        split_text([C])


@pytest.mark.slow
def test_a_dataset_of_the_other_kind_is_named_as_such(demo):
    fusion, splitting = demo("augment_discofuse"), demo("synthesize_complex")
    assert "needs a --model" in refuse("predict", "--data", fusion, "-o", "out.txt")
    Path("out.txt").write_text("It rained.\n")
    for task, data, held in (("split", fusion, "fusion"), ("fusion", splitting, "splitting")):
        message = refuse("evaluate", task, "--data", data, "--predictions", "out.txt")
        assert f"holds {held} rows" in message
