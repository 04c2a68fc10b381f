import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    FUSION_DEMO,
    SHARED,
    needs_real_data,
    read_jsonl,
    refuse,
    rows,
    succeed,
    write_jsonl,
    write_lines,
)

from discosplit import InputError, score_fusion, score_splits, score_trees
from discosplit.evaluation import tokens
from discosplit.evaluation.samsa import Scene, samsa

TEXTS = st.lists(st.sampled_from(["a", "A", "b", "but", ",", "unfuse"]), max_size=7).map(" ".join)
EXAMPLES = st.lists(
    st.tuples(TEXTS, TEXTS, st.lists(TEXTS, min_size=1, max_size=4)), min_size=1, max_size=4
)
COMPLEX = "The crew mended the old nets and then the boats left the harbour."
SIMPLE = "The crew mended the old nets. Afterwards, the boats left the harbour."


def sari_by_sets(source, prediction, reference):
    def f1(chosen, wanted):
        return 2 * len(chosen & wanted) / (len(chosen) + len(wanted)) if chosen or wanted else 1

    total = 0
    for n in range(1, 5):
        words = (text.lower().split() for text in (source, prediction, reference))
        s, p, r = ({tuple(w[i : i + n]) for i in range(len(w) - n + 1)} for w in words)
        total += f1(s & p, s & r) + f1(p - s, r - s) + f1(s - p, s - r)
    return 100 * total / 12


@pytest.mark.slow
@given(EXAMPLES)
def test_vectorised_scores_equal_the_definitions(examples):
    sources, predictions, references = zip(*examples, strict=True)
    scores = score_fusion(sources, predictions, references, preset="lasertagger")
    assert list(scores.per_example["mr_sari"]) == pytest.approx(
        [max(sari_by_sets(s, p, r) for r in rs) for s, p, rs in examples]
    )
    assert list(scores.per_example["exact"]) == [
        100 * (p.lower() == rs[0].lower()) for _, p, rs in examples
    ]
    copied = score_fusion(sources, sources, references, preset="lasertagger").to_dict()
    assert all(
        copied[name] == pytest.approx(value) for name, value in scores.to_dict()["baseline"].items()
    )


@pytest.mark.slow
@given(EXAMPLES, st.sampled_from(["paper", "lasertagger"]), st.booleans())
def test_a_multi_reference_score_is_never_below_the_single_one(examples, preset, precision):
    columns = list(zip(*examples, strict=True))
    fusion = score_fusion(*columns, preset=preset, deletion_precision=precision).per_example
    assert (fusion["mr_sari"] >= fusion["sari"]).all() and (
        fusion["mr_exact"] >= fusion["exact"]
    ).all()


@needs_real_data
@pytest.mark.parametrize("preset", ["paper", "lasertagger"])
def test_sari_matches_the_published_scorer(preset):
    cases = read_jsonl(SHARED / "metrics/sari.jsonl")
    columns = [[case[name] for case in cases] for name in ("source", "prediction", "references")]
    f1, precision = (
        score_fusion(*columns, preset=preset, deletion_precision=p).per_example
        for p in (False, True)
    )
    for name, found in (
        ("sari", f1["sari"]),
        ("mr_sari", f1["mr_sari"]),
        ("sari_deletion_precision", precision["sari"]),
    ):
        assert list(found) == pytest.approx([case[preset][name] for case in cases], abs=0.001)


@needs_real_data
def test_table_4_of_the_splitting_paper():
    cases = read_jsonl(SHARED / "examples/splitting.jsonl")
    scores = score_splits(
        *([case[name] for case in cases] for name in ("complex", "prediction", "simple")),
        preset="paper",
    )
    for name in ("bleu", "s_bleu", "d_acc"):
        assert list(scores.per_example[name]) == pytest.approx(
            [case[name] for case in cases], abs=0.01
        )


@pytest.mark.parametrize(
    ("prediction", "expected"),
    [
        (SIMPLE, (1, 1, 1)),
        (SIMPLE.replace("Afterwards", "Later"), (0, 1, 1)),
        (SIMPLE.replace("Afterwards", "Earlier"), (0, 1, 0)),
        (SIMPLE.replace("Afterwards", "However"), (0, 0, 0)),
        ("The boats left the harbour. Afterwards, the crew mended the old nets.", (1, 1, 0)),
        ("The boats left the harbour. Before this, the crew mended the old nets.", (0, 1, 1)),
        (SIMPLE.lower(), (1, 1, 1)),
        (COMPLEX, (0, 0, 0)),
        ("", (0, 0, 0)),
    ],
)
def test_discourse_accuracies(prediction, expected):
    scores = score_splits([COMPLEX], [prediction], [SIMPLE], with_samsa=False)
    assert (scores["conn_acc"], scores["rel_acc"], scores["d_acc"]) == expected


def test_samsa():
    scenes = [
        Scene(text="Ana got home", relation="got", participants=["Ana", "home"]),
        Scene(text="rang Bo", relation="rang", participants=["Ana", ""]),
    ]
    assert samsa(scenes, ["Ana rang Bo.", "Ana got home."]) == 100 * (1 + 0.875) * 2 / 4
    assert samsa(scenes, ["Ana got home and rang Bo."]) == 100 * (1 + 0.875) / 4
    assert samsa(scenes, ["One.", "Two.", "Three."]) == 0
    parsed = score_splits([COMPLEX], [SIMPLE], [SIMPLE]).to_dict()
    assert (parsed["samsa_dep"], parsed["baseline"]["samsa_dep"]) == (100, 50)


def test_trees():
    gold = "<DR> CONTINGENCY:CAUSE <ARG1> It rained <ARG2> We left <EOS>"
    predictions = [gold.lower(), gold.replace("We left", "We ran"), "It rained."]
    scores = score_trees(["c"] * 3, predictions, [gold] * 3).per_example
    assert [list(scores[name]) for name in ("rel_acc", "arg_f1", "tree_exact")] == [
        [1, 1, 0],
        [1, 0.75, 0],
        [1, 0, 0],
    ]


@pytest.mark.slow
def test_significance_tests():
    sources, references = ["a . b ."] * 12, ["a , but b ."] * 12
    good, bad = (
        score_fusion(sources, p, references, preset="lasertagger")
        for p in (references, references[:2] + sources[2:])
    )
    compared = good.compare(bad)
    assert compared["exact"] == {
        "other": pytest.approx(100 / 6),
        "test": "mcnemar",
        "p_value": 2 / 2**10,
    }
    assert compared["sari"]["test"] == "wilcoxon" and compared["sari"]["p_value"] < 0.01
    assert good.compare(good)["sari"]["p_value"] == 1


@pytest.mark.slow
def test_a_raw_file_scores_as_its_dataset_does(demo):
    examples = rows(demo("augment_discofuse"), "multi_ref", "test")
    write_lines("p.txt", [*(row["references"][-1] for row in examples[:3]), ""])
    flags = ["--predictions", "p.txt", "--json", "--per-example", "each.jsonl"]
    of_folder, of_file = (
        json.loads(succeed("evaluate", "fusion", "--data", data, *flags).stdout)
        for data in (demo("augment_discofuse"), FUSION_DEMO / "test.tsv")
    )
    signature = of_folder["signature"].replace("references:stored", "references:curated")
    assert of_folder | {"signature": signature} == of_file
    golds = sum(len(row["references"]) == 1 for row in examples[:3])
    assert golds < 3 and (of_file["exact"], of_file["mr_exact"]) == (25 * golds, 75)
    assert of_file["baseline"]["exact"] == 0
    assert of_file["breakdown"]["total"]["semantic"]["mr_exact"] == 100
    assert of_file["breakdown"]["cluster"]["comparison"]["examples"] == 2
    assert [row["mr_exact"] for row in read_jsonl("each.jsonl")] == [100, 100, 100, 0]


@pytest.mark.slow
def test_the_command_reports_count_and_spacing_problems():
    command = ["evaluate", "fusion", "--data", FUSION_DEMO / "test.tsv", "--predictions", "p.txt"]
    write_lines("p.txt", ["It rained."] * 5)
    assert "5 predictions, but the data has 4" in refuse(*command)
    write_lines("p.txt", ["0\tIt rained."] * 4)
    assert "several columns" in refuse(*command)
    assert "not a file of scores" in refuse(*command, "--per-example", "p.txt")
    write_lines("p.txt", ["It rained."] * 4 + [""])
    assert "tokenised" in succeed(*command, "--preset", "lasertagger").stderr
    result = succeed(*command, "--compare", "p.txt")
    assert "mcnemar" in result.stdout and not result.stderr


def test_splits_from_a_spreadsheet_with_given_scenes():
    Path("gold.csv").write_text(f'Complex;Simple\n{COMPLEX};"{SIMPLE}"\n', "utf-16")
    write_lines("p.txt", [SIMPLE])
    write_jsonl(
        "scenes.jsonl",
        [
            [
                {"text": "crew mended", "relation": "mended"},
                {"text": "boats left", "relation": "left"},
            ]
        ],
    )
    flags = ["--data", "gold.csv", "--predictions", "p.txt", "--scenes", "scenes.jsonl", "--json"]
    report = json.loads(succeed("evaluate", "split", *flags).stdout)
    assert (report["bleu"], report["d_acc"], report["samsa"]) == (100, 1, 75)
    assert list(report["breakdown"]["relation"]) == ["TEMPORAL:ASYNCHRONOUS"]


def test_offline_the_error_names_the_other_preset(monkeypatch):
    def offline(*_):
        raise OSError

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    tokens._wordpiece.cache_clear()
    with pytest.raises(InputError, match="--preset lasertagger"):
        score_fusion(["a"], ["a"], ["a"], preset="paper")


def test_threads_keep_the_order_of_the_examples(monkeypatch):
    sources = [f"It rained {n} days. We left." for n in range(9)]
    references = [text.replace(". W", ", so w") for text in sources]
    columns = sources, references[:3] + sources[3:], references
    whole = score_fusion(*columns, preset="text")
    monkeypatch.setattr("discosplit.evaluation.fusion._FEWEST_A_THREAD", 2)
    halved = score_fusion(*columns, preset="text")
    assert list(halved.per_example["exact"]) == [100] * 3 + [0] * 6
    assert halved.to_dict() == whole.to_dict()
