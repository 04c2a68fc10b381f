import csv
import json
from collections import Counter
from pathlib import Path

import pytest
from support import FIXTURES, HEADER, fusion_lines, refuse, rows, succeed, write_lines

from discosplit.evaluation import drawing

MARKUP = "=1+1 <img src=x onerror=document.title=1> </script> ``` \x1b[2J"


@pytest.fixture
def hostile():
    row = [
        f"{MARKUP} '' rained , but we left .",
        "",
        f"{MARKUP} '' rained .",
        "We left .",
        "SINGLE_S_COORD",
        ", but",
        "0",
        "0",
    ]
    write_lines("test.tsv", [HEADER, "\t".join(row)])
    succeed("augment-discofuse", "-i", "test.tsv", "--rules", "paper", "-o", "out", "-q")


def read_sheet(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save_sheet(path, table):
    with open(path, "w", encoding="utf-16", newline="") as file:
        writer = csv.DictWriter(file, table[0], delimiter=";")
        writer.writeheader()
        writer.writerows(table)


@pytest.mark.slow
@pytest.mark.parametrize(
    "pipeline", ["augment_discofuse", "mine_ccnews", "extract_splits", "build_trees"]
)
def test_every_kind_of_dataset_can_be_inspected(pipeline, demo):
    report = json.loads(succeed("inspect", demo(pipeline), "--json", "--html", "page.html").stdout)
    assert f"{report['counts']['read']} read" in succeed("inspect", demo(pipeline)).stdout
    assert "<mark>" in Path("page.html").read_text()


@pytest.mark.slow
def test_the_page_in_a_browser(hostile, demo, browser):
    succeed("inspect", "out", "--html", "hostile.html")
    succeed("inspect", demo("augment_discofuse"), "--html", "demo.html")
    page, requests = browser
    page.goto(Path("hostile.html").resolve().as_uri())
    assert "<img src=x" in page.inner_text("dd") and not page.locator("img").count()
    page.goto(Path("demo.html").resolve().as_uri())
    visible = page.locator("article:visible")
    page.select_option("#group", "relative-to-apposition")
    assert visible.count() == 2
    page.fill("#search", "KAYAK")
    assert visible.count() == 1 and visible.locator("mark").inner_text().strip() == "which is"
    assert len(requests) == 2


@pytest.mark.slow
def test_text_stays_text_in_the_card_terminal_and_sheet(hostile):
    assert "````json" in Path("out/README.md").read_text()
    assert "\x1b" not in succeed("inspect", "out").stdout
    succeed("review-sheet", "out", "-o", "sheet.csv")
    assert read_sheet("sheet.csv")[0]["target"].startswith("'=1+1")
    write_lines("p.txt", [rows("out", "multi_ref")[0]["references"][1]])
    scores = json.loads(
        succeed(
            "evaluate", "fusion", "--data", "sheet.csv", "--predictions", "p.txt", "--json"
        ).stdout
    )
    assert (scores["exact"], scores["mr_exact"]) == (0, 100)


@pytest.mark.slow
def test_the_draw_is_seeded_and_even():
    write_lines("train.tsv", [HEADER, *fusion_lines(400)])
    succeed("augment-discofuse", "-i", "train.tsv", "-o", "out", "-q")
    for name, seed in (("a.csv", 0), ("b.csv", 0), ("c.csv", 1)):
        succeed("review-sheet", "out", "-o", name, "--size", 39, "--seed", seed)
    assert read_sheet("a.csv") == read_sheet("b.csv") != read_sheet("c.csv")
    assert set(Counter(row["connective"] for row in read_sheet("a.csv")).values()) == {3}
    assert "--overwrite" in refuse("review-sheet", "out", "-o", "a.csv")


def test_a_corrected_sheet_is_valid_data(demo):
    succeed("review-sheet", demo("synthesize_complex"), "-o", "sheet.csv")
    table = read_sheet("sheet.csv")
    table[0]["simple"] = "It rained a lot. However, we left the town."
    save_sheet("sheet.csv", table)
    for task, column, metric in (("split", "simple", "d_acc"), ("tree", "tree", "tree_exact")):
        write_lines("p.txt", [row[column] for row in table])
        assert (
            json.loads(
                succeed(
                    "evaluate", task, "--data", "sheet.csv", "--predictions", "p.txt", "--json"
                ).stdout
            )[metric]
            == 1
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("build", "task"),
    [(["augment-discofuse", "--rules", "curated"], "fusion"), (["synthesize-complex"], "split")],
)
def test_a_sheet_keeps_its_references_and_a_wrong_order_is_noticed(build, task):
    succeed(*build, "-o", "out", "-q")
    succeed("review-sheet", "out", "-o", "sheet.csv", "--split", "train")
    examples = rows("out", "multi_ref" if task == "fusion" else "triples", "train")
    last = {row["id"]: row["references"][-1] for row in examples}
    command = ["evaluate", task, "--data", "sheet.csv", "--predictions", "p.txt", "--json"]
    write_lines("p.txt", [last[row["id"]] for row in read_sheet("sheet.csv")])
    result = succeed(*command)
    assert (json.loads(result.stdout)["mr_exact"], result.stderr) == (100, "")
    write_lines("p.txt", last.values())
    assert "in the data's order?" in succeed(*command).stderr


def test_blind_rating_of_variants_is_tallied_by_majority(demo):
    dataset = demo("augment_discofuse")
    succeed(
        "review-sheet",
        dataset,
        "-o",
        "ab.csv",
        "--rate",
        "--by",
        "rule",
        "--split",
        "train",
        "--size",
        20,
    )
    golds, table = {row["target"] for row in rows(dataset, "multi_ref")}, read_sheet("ab.csv")
    gold_sides = ["A" if row["A"] in golds else "b" for row in table]
    assert set(gold_sides) == {"A", "b"}
    ratings = [gold_sides, gold_sides[:10] + ["Both good"] * 10, ["both bad"] * 15 + ["good"] * 5]
    for rater, answers in enumerate(ratings):
        save_sheet(
            f"{rater}.csv",
            [row | {"rating": answer} for row, answer in zip(table, answers, strict=True)][::-1],
        )
    result = json.loads(
        succeed("tally", "0.csv", "1.csv", "2.csv", "--key", "ab.key.json", "--json").stdout
    )
    assert result["first"] == "gold"
    assert result["shares"]["items"] == {
        "first better": 0.5,
        "no majority": 0.25,
        "both good": 0.25,
        "second better": 0,
        "both bad": 0,
    }
    save_sheet("ab.csv", [table[0] | {"rating": "maybe"}])
    assert "'maybe' is not one of" in refuse("tally", "ab.csv")


def test_two_systems_are_tallied_as_table_6(demo):
    write_lines("one.txt", ["first system"] * 2)
    write_lines("two.txt", ["second system"] * 2)
    succeed(
        "review-sheet",
        demo("synthesize_complex"),
        "-o",
        "ab.csv",
        "--predictions",
        "one.txt",
        "--compare",
        "two.txt",
    )
    table = read_sheet("ab.csv")
    sides = ["A" if row["A"] == "second system" else "B" for row in table]
    save_sheet(
        "ab.csv",
        [
            table[0] | {"grammar": "equal", "meaning": sides[0]},
            table[1] | {"grammar": sides[1], "meaning": "="},
        ],
    )
    shares = json.loads(succeed("tally", "ab.csv", "--json").stdout)["shares"]
    assert [question["second better"] for question in shares.values()] == [0.5, 0.5, 1]


@pytest.mark.slow
def test_a_sheet_holds_only_its_own_rows_in_memory(monkeypatch):
    write_lines("train.tsv", [HEADER, *fusion_lines(2000)])
    succeed("augment-discofuse", "-i", "train.tsv", "-o", "out", "-q")
    loaded, rows_at = [], drawing._rows_at
    monkeypatch.setattr(
        drawing, "_rows_at", lambda *given: loaded.extend(given[-1]) or rows_at(*given)
    )
    succeed("review-sheet", "out", "-o", "sheet.csv", "--size", 90)
    assert len(loaded) == 90


@pytest.mark.slow
@pytest.mark.parametrize("pipeline", ["generate_discofuse", "combine_datasets"])
def test_a_combined_dataset_gives_a_sheet(pipeline):
    succeed("combine-datasets", "-i", FIXTURES / "1.2.0" / pipeline, "-o", "out", "-q")
    succeed("review-sheet", "out", "-o", "sheet.csv", "--split", "train", "--size", 3)
    assert len(read_sheet("sheet.csv")) == 3
