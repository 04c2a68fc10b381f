"""Runs the `sh` and `python` blocks of the manual. `bash` blocks need a network or real data."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from support import DEMO, ROOT, read_jsonl, succeed, write_lines

from discosplit import cli
from discosplit.beam_pipelines import cli as beam_cli

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = {"discosplit": cli.main, "beam": beam_cli.main}


def blocks(page):
    return re.findall(
        r"^```(sh|python|yaml)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE
    )


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, demo):
    if page.name != "README.md":
        shutil.copytree(demo("augment_discofuse"), "out/augment_discofuse")
    for language, code in blocks(page):
        if language == "python":
            exec(code, {})
            continue
        if language == "yaml":
            Path("mine.yaml").write_text(code)
            code = "discosplit rules check mine.yaml"
        for line in code.splitlines():
            program, *arguments = shlex.split(line, comments=True)
            if program in COMMANDS:
                result = CliRunner().invoke(COMMANDS[program], arguments, catch_exceptions=False)
                assert result.exit_code == 0, f"{line}\n{result.output}"
            else:
                subprocess.run(line, shell=True, check=True)


@pytest.mark.slow
def test_the_path_from_articles_to_scores(tiny):
    for number, article in enumerate(read_jsonl(DEMO / "mine_ccnews/articles.jsonl")):
        write_lines(f"articles/{number}.txt", [article["text"]])
    code = re.search(r"```bash\n(.*?)```", (ROOT / "docs/combining.md").read_text(), re.DOTALL)[1]
    code = code.replace("google-t5/t5-small", shlex.quote(str(tiny / "bart")))
    lines = code.replace("--max-steps 200", "--max-steps 2").splitlines()
    table = [succeed(*shlex.split(line)[1:]).stdout for line in lines][-2]
    assert "model.txt" in table and "rules.txt" in table and "corpus_sari" in table


@pytest.mark.slow
def test_the_call_for_compute_metrics(tiny):
    from transformers import AutoTokenizer, EvalPrediction

    exec(blocks(ROOT / "docs/evaluation.md")[2][1], names := {})
    row = {"complex": "It rained, so we left.", "references": ["It rained. Thus, we left."]}
    tokenizer = AutoTokenizer.from_pretrained(tiny / "bart")
    output = EvalPrediction(np.array([[*tokenizer.encode(row["references"][0]), -100]]), None)
    assert names["metrics_for"]([row], tokenizer)(output)["sense_acc"] == 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.is_file(), file
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
        ]
