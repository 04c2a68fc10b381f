"""Output as other systems write it, and the field's metrics."""

import json
import unicodedata
from pathlib import Path

import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SHARED, needs_real_data, read_jsonl, refuse, succeed, write_jsonl, write_lines

from discosplit import score_fusion, score_splits

COMPLEX = "The road was very icy, but the old bus left on time."
SIMPLE = "The road was very icy. However, the old bus left on time."
FUSION = {
    "sentence1": "The road was icy.",
    "sentence2": "The bus left on time.",
    "target": "The road was icy, but the bus left on time.",
}
TEXTS = st.lists(st.sampled_from(["a", "A", "b", "b,", "3.5", "x-y", "."]), max_size=9).map(
    " ".join
)


def evaluate(task, data, predictions, *flags):
    files = write_jsonl("d.jsonl", data), write_lines("p.txt", predictions)
    flags += ("--no-samsa",) * (task == "split")
    result = succeed(
        "evaluate", task, "--data", files[0], "--predictions", files[1], "--json", *flags
    )
    return json.loads(result.stdout), result.stderr


def test_ordinary_spelling_is_right_by_default():
    data = [
        {
            "sentence1": "She wo n't go .",
            "sentence2": "The `` 1990 - 91 '' plan -- a well - made one -- failed .",
            "target": "She wo n't go , but the `` 1990 - 91 '' plan -- a well - made one -- failed .",
        }
    ]
    ordinary = ["She won’t go, but the “1990–91” plan — a well-made one — failed."]
    scores, warnings = evaluate("fusion", data, ordinary)
    assert (scores["mr_exact"], scores["sari"], warnings) == (100, 100, "")
    for preset in ("paper", "lasertagger"):
        scores, warnings = evaluate("fusion", data, ordinary, "--preset", preset)
        assert scores["mr_exact"] == 0 and f"preset:{preset}|" in scores["signature"]
    assert "--preset text" in warnings  # LaserTagger's tokens depend on the spacing


@pytest.mark.parametrize(
    ("joined", "expected"),
    [(", but the", (100, 1, 1)), (". However, the", (100, 0, 1)), (", so the", (0, 0, 0))],
)
def test_a_file_without_labels_gets_variants_and_connective_scores(joined, expected):
    output = [f"The road was icy{joined} bus left on time."]
    scores, _ = evaluate("fusion", [FUSION], output)
    assert "preset:text|" in scores["signature"] and "references:curated|" in scores["signature"]
    assert (scores["mr_exact"], scores["conn_acc"], scores["rel_acc"]) == expected


@pytest.mark.parametrize(
    ("gold", "given", "rel_acc", "sense_acc"),
    [
        ("However,", "But", 1, 1),
        ("However,", "Yet", 1, 1),
        ("Afterwards,", "Then", 1, 1),
        ("Afterwards,", "Previously,", 1, 0),
        ("However,", "Therefore,", 0, 0),
    ],
)
def test_any_marker_of_the_relation_counts(gold, given, rel_acc, sense_acc):
    golds, outputs = ([SIMPLE.replace("However,", marker)] for marker in (gold, given))
    scores = score_splits([COMPLEX], outputs, golds, with_samsa=False)
    assert (scores["rel_acc"], scores["sense_acc"]) == (rel_acc, sense_acc)


def test_references_come_from_columns_and_files():
    second, third, fourth = (SIMPLE.replace("However", m) for m in ("Meanwhile", "Still", "Also"))
    data = [{"complex": COMPLEX, "simple": SIMPLE, "simple2": second, "simple3": third}] * 3
    more = ["--references", write_lines("more.txt", ["", "", fourth])]
    scores, _ = evaluate("split", data, [second, third, fourth], *more)
    assert (scores["mr_exact"], scores["rel_acc"], scores["conn_acc"]) == (100, 1, 0)
    assert scores["mr_bleu"] == pytest.approx(100) and scores["bleu"] < 90


@pytest.mark.parametrize("separator", ["<::::>", "<SEP>"])
def test_a_separator_is_understood(separator):
    output = SIMPLE.replace(". ", f". {separator} ")
    scores, _ = evaluate("split", [{"complex": COMPLEX, "simple": SIMPLE}], [output])
    assert (scores["s_bleu"], scores["mr_exact"]) == pytest.approx((100, 100))


CAFE = {
    "complex": "Dr. Reed and J. Cole left the café at noon, but the old bus was late.",
    "simple": "Dr. Reed and J. Cole left the café at noon. However, the old bus was late.",
}
CAFE |= {"sentence1": CAFE["complex"], "sentence2": "It rained.", "target": CAFE["simple"]}


@pytest.mark.slow
@pytest.mark.parametrize("task", ["fusion", "split"])
@pytest.mark.parametrize(
    ("preset", "respell"),
    [
        ("text", str.lower),
        ("text", str.upper),
        ("paper", lambda text: text.replace("noon. ", "noon.\x0b")),
        ("text", lambda text: text.replace(",", " ,").replace("noon.", "noon .").lower()),
        *((preset, lambda text: text.replace(" ", "\xa0")) for preset in ("text", "paper")),
        *(
            (preset, lambda text: unicodedata.normalize("NFD", text))
            for preset in ("text", "paper")
        ),
    ],
)
def test_spelling_moves_no_score(task, preset, respell):
    output = CAFE["simple"].replace("old ", "")
    plain, respelled = (
        evaluate(task, [CAFE] * 2, list(map(spell, [output, CAFE["simple"]])), "--preset", preset)[
            0
        ]
        for spell in (str, respell)
    )
    assert respelled == plain and (plain["mr_exact"], plain["share_split"] > 0) == (
        50,
        task == "split",
    )


def test_a_separator_does_not_detokenise_its_line():
    tokenised = "The road was n't icy . <SEP> However , the old bus left on time ."
    data = [{"complex": COMPLEX, "simple": tokenised.replace("<SEP> ", "")}]
    marked, unmarked = (
        evaluate("split", data, [line], "--preset", "paper")[0]
        for line in (tokenised, data[0]["simple"])
    )
    assert marked == unmarked and marked["corpus_bleu"] == pytest.approx(100)


@pytest.mark.parametrize("separator", ["<::::> ", ""])
def test_wikisplits_own_spelling_is_right_under_the_papers_preset(separator):
    gold = "The road was n't icy . <::::> However , the old bus left on time ."
    output = gold.replace("<::::> ", separator)
    scores, _ = evaluate(
        "split", [{"complex": COMPLEX, "simple": gold}], [output], "--preset", "paper"
    )
    assert scores["mr_exact"] == 100


@pytest.mark.parametrize(
    "encodings", [("cp1252", "cp1252"), ("cp1252", "utf-8"), ("utf-8", "cp1252")]
)
def test_an_encoding_serves_the_data_and_the_predictions(encodings):
    Path("d.tsv").write_text(
        f"complex\tsimple\n{CAFE['complex']}\t{CAFE['simple']}\n", encodings[0]
    )
    Path("p.txt").write_text(f"{CAFE['simple']}\n", encodings[1])
    command = "evaluate split --data d.tsv --predictions p.txt --no-samsa --json --encoding cp1252"
    assert json.loads(succeed(*command.split()).stdout)["mr_exact"] == 100


@pytest.mark.parametrize(
    "lines", ["{a}\r{b}\n{a} {b}\n", "{a}\r{b}\r\n{a} {b}", "{a} {b}\r{a} {b}\r"]
)
def test_lines_are_counted_by_their_line_feeds_if_they_have_any(lines):
    first, second = SIMPLE.split(" However")
    Path("p.txt").write_bytes(lines.format(a=first, b=f"However{second}").encode())
    write_jsonl("d.jsonl", [{"complex": COMPLEX, "simple": SIMPLE}] * 2)
    command = "evaluate split --data d.jsonl --predictions p.txt --no-samsa --json"
    assert json.loads(succeed(*command.split()).stdout)["mr_exact"] == 100


def test_json_lines_are_matched_by_id():
    data = [FUSION | {"id": "a"}, FUSION | {"id": "b", "target": "The bus left."}]
    outputs = [{"id": row["id"], "prediction": row["target"]} for row in data[::-1]]
    command = ["evaluate", "fusion", "--data", write_jsonl("d.jsonl", data), "--preset", "text"]
    command += ["--json", "--predictions", write_jsonl("p.jsonl", outputs)]
    assert json.loads(succeed(*command).stdout)["exact"] == 100
    write_jsonl("p.jsonl", outputs[:1])
    assert "missing, such as 'a'" in refuse(*command)


def test_the_signature_names_the_spacy_model():
    assert "en_core_web_sm-3." in score_splits([COMPLEX], [SIMPLE], [SIMPLE]).signature


def test_the_plain_statistics():
    scores = score_splits(
        [COMPLEX] * 2, [SIMPLE, COMPLEX], [SIMPLE] * 2, preset="paper", with_samsa=False
    )
    assert (scores["share_split"], scores["share_copied"], scores["sentence_splits"]) == (
        0.5,
        0.5,
        1.5,
    )
    assert scores["compression_ratio"] == pytest.approx((len(SIMPLE) / len(COMPLEX) + 1) / 2)
    hard = "Unfortunately, international organisations continually underestimate electricity."
    words, syllables = 8, 30  # its two marks count as words, as they do in EASSE
    fkgl = score_splits([hard], [hard], [hard], with_samsa=False)["fkgl"]
    assert fkgl == pytest.approx(0.39 * words + 11.8 * syllables / words - 15.59, abs=3)


@pytest.mark.slow
@settings(max_examples=20)
@given(st.lists(st.tuples(TEXTS, st.lists(TEXTS, min_size=2, max_size=2)), min_size=1, max_size=4))
def test_bleu_is_sacrebleus(examples):
    outputs, references = zip(*examples, strict=True)
    scores = score_splits(outputs, outputs, references, preset="paper", with_samsa=False)
    each = [[sacrebleu.corpus_bleu([o], [[r]]).score for r in own] for o, own in examples]
    assert list(scores.per_example["bleu"]) == pytest.approx([own[0] for own in each])
    assert list(scores.per_example["mr_bleu"]) == pytest.approx(list(map(max, each)))
    whole = sacrebleu.corpus_bleu(outputs, list(zip(*references, strict=True)), lowercase=True)
    assert scores["corpus_bleu"] == pytest.approx(whole.score)


@pytest.mark.slow
@needs_real_data
def test_easses_values_are_matched():
    data = read_jsonl(SHARED / "splits/hsplit.jsonl")
    sources, references = ([row[name] for row in data] for name in ("complex", "references"))
    for case in read_jsonl(SHARED / "metrics/easse.jsonl"):
        outputs = (SHARED / f"splits/hsplit_outputs/{case['system']}.txt").read_text().splitlines()
        scores = score_splits(sources, outputs, references, preset="paper", with_samsa=False)
        for name in ("corpus_sari", "corpus_bleu"):
            assert scores[name] == pytest.approx(case[name], abs=0.01)


@pytest.mark.slow
def test_meaning_falls_with_each_lost_fact_and_is_given_for_each_row():
    outputs = [COMPLEX, SIMPLE, "The road was very icy.", "Bees keep no calendar."]
    data = [{"complex": COMPLEX, "simple": SIMPLE}] * 4
    scores, _ = evaluate("split", data, outputs, "--meaning", "--per-example", "each.jsonl")
    each = [row["meaning"] for row in read_jsonl("each.jsonl")]
    assert each[0] == 100 and each[1] > 85 > each[2] > 10 > each[3]
    assert "nli-MiniLM2" in scores["signature"]


@pytest.mark.slow
def test_bertscore_takes_the_best_reference(tiny, monkeypatch):
    monkeypatch.setattr("discosplit.evaluation.meaning.BERT", str(tiny / "bert"))
    monkeypatch.setattr("discosplit.evaluation.meaning._LAYER", 2)
    outputs, references = [SIMPLE, "The road was icy.", ""], [[COMPLEX, SIMPLE]] * 3
    scores = score_fusion([COMPLEX] * 3, outputs, references, preset="text", bertscore=True)
    same, partial, empty = scores.per_example["bertscore"]
    assert same == pytest.approx(100, abs=0.01) and same > partial > empty == 0
