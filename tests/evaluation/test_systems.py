"""Several systems in one table or page."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from support import read_jsonl, refuse, succeed, write_jsonl, write_lines

MARKUP = "<img src=x onerror=document.title=1> </script>"
ODD_NAME = "=a_b|<i>&.txt"


@pytest.fixture
def command():
    """`good.txt` is always right, and the other system in the first 10 of 40 rows."""
    data = [
        {
            "sentence1": f"Boat {n} left.",
            "sentence2": f"The {MARKUP * (n == 0)} net tore.",
            "target": f"Boat {n} left{', but the' if n % 2 else '. Therefore, the'} {MARKUP * (n == 0)} net tore.",
        }
        for n in range(40)
    ]
    golds = [row["target"] for row in data]
    write_lines("good.txt", golds)
    write_lines(
        ODD_NAME, golds[:10] + [f"Boat {n} left while the net tore." for n in range(10, 40)]
    )
    return ["evaluate", "fusion", "--data", write_jsonl("d.jsonl", data), "--preset", "text"]


BOTH = ["--predictions", "good.txt", "--predictions", ODD_NAME]


@pytest.mark.parametrize("flag", ["--predictions", "--compare"])
def test_every_system_is_scored(flag, command):
    shutil.copy("good.txt", "same.txt")
    given = ["--predictions", "good.txt", flag, ODD_NAME, flag, "same.txt"]
    result = succeed(*command, *given, "--json", "--per-example", "each.jsonl")
    systems = json.loads(result.stdout)["systems"]
    assert {name: one["exact"] for name, one in systems.items()} == {
        "good.txt": 100,
        ODD_NAME: 25,
        "same.txt": 100,
    }
    low, high = systems[ODD_NAME]["intervals"]["exact"]
    assert 10 <= low <= 15 and 35 <= high <= 42.5  # the binomial's 2.5% and 97.5%
    assert systems[ODD_NAME]["comparison"]["exact"]["p_value"] == pytest.approx(2 / 2**30)
    assert systems["same.txt"]["comparison"]["corpus_sari"]["p_value"] == 1
    assert len(read_jsonl("each.jsonl")) == 120


@pytest.mark.parametrize(
    ("form", "name", "cell"),
    [
        ("text", ODD_NAME, "25.00† ("),
        ("markdown", "a_b&#124;&#60;i&#62;&#38;", "25.00† ("),
        ("latex", r"=a\_b\textbar{}\textless{}i\textgreater{}\&.txt", r"25.00$^\dagger$ ("),
    ],
)
def test_a_table_has_the_baseline_and_keeps_names_as_text(form, name, cell, command):
    table = succeed(*command, *BOTH, "--table", form).stdout
    assert name in table and cell in table and "copy the input" in table and "tokens:" in table


def test_a_spreadsheet_gets_numbers_and_no_formula(command):
    table = succeed(*command, *BOTH, "--table", "csv", "--metrics", "exact").stdout
    rows = list(csv.DictReader(table.splitlines()))
    assert [(row["system"], float(row["exact"])) for row in rows] == [
        ("good.txt", 100),
        (f"'{ODD_NAME}", 25),
        ("copy the input", 0),
    ]
    assert "Did you mean 'exact'" in refuse(*command, *BOTH, "--metrics", "exakt")


@pytest.mark.slow
def test_the_page_in_a_browser(command, browser):
    assert "not a web page" in refuse(*command, *BOTH, "--html", "good.txt")
    succeed(*command, *BOTH, "--html", "page.html")
    page, requests = browser
    page.goto(Path("page.html").resolve().as_uri())
    visible = page.locator("article:visible")
    assert visible.count() == 40 and MARKUP in visible.first.inner_text()
    assert not page.locator("img, i").count() and len(requests) == 1
    page.select_option("#outcome", "wrong-1")
    page.select_option("#type", "PAIR_CONN")
    assert visible.count() == 15
    assert "while" in visible.first.locator(".wrong mark").first.inner_text()
    page.select_option("#relation", "comparison")
    assert visible.count() == 0
