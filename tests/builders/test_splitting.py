import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import SHARED, manifest, needs_real_data, refuse, rejects, rows, succeed, write_lines

from discosplit.builders import synthesis
from discosplit.builders.trees import analyse
from discosplit.cutter.parse import model
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.cutter.tree import RELATIONS, Tree
from discosplit.text.detokenise import detokenise

LEXICON = load_lexicon()
ASYNC, SYNC, CAUSE, CONTRAST, CONJUNCTION, INSTANCE, ALTERNATIVE = RELATIONS


def fused(first, second, lexicon=LEXICON):
    result = synthesis.synthesize([(first, second)], ["test"], lexicon, seed=0, count=99)[0]
    return result if isinstance(result, str) else {row["complex"]: row for row in result}


@pytest.mark.slow
def test_the_trees_of_the_demo():
    succeed("build-trees", "--all", "-o", "out", "-q")
    trees = {
        row["connective"] + " " + row["relation"]: Tree.parse(row["tree"])[1:]
        for row in rows("out", "trees")
    }
    assert trees == {
        f"because {CAUSE}": ("The river rose overnight", "The ferry stayed in port"),
        f"although {CONTRAST}": ("The trail is steep", "Children climb it every weekend"),
        f"and then {ASYNC}": ("The crew mended the nets", "The boats left the harbour"),
        f"after {ASYNC}": ("The tannery closed", "Otters returned to the river"),
        f"so {CAUSE}": ("The pump failed", "The cellar flooded"),
        f"while {SYNC}": ("The bakers worked", "The town was sleeping"),
        f"while {CONTRAST}": ("The north is wet", "The south is dry"),
        f"since {ASYNC}": ("The theatre company moved away", "The hall has been empty"),
        f"since {CAUSE}": ("The tickets are free", "The queue is always long"),
        f"for example {INSTANCE}": (
            "Some owls are active by day",
            "The snowy owl will feed in full sunlight",
        ),
        f"but instead {ALTERNATIVE}": (
            "The council did not close the pool",
            "It shortened the hours",
        ),
        f"moreover {CONJUNCTION}": ("The flat is close to the station", "The rent is low"),
    }
    assert [(r["line"], r["reason"]) for r in rejects("out")] == [
        (13, "not_used_as_connective"),
        (14, "not_used_as_connective"),
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "The match was cancelled because of the rain.",
        "Nobody but the keeper saw the ball.",
        "She saved her wages so she could buy a boat.",
        "If the tide is low, then the path is dry.",
        "They released the album When It Rains in March.",
        "We left before noon.",
        "It rained, but <ARG2> we left.",
    ],
)
def test_words_that_are_no_connective_here(sentence):
    assert isinstance(analyse([sentence], LEXICON)[0], str)


@pytest.mark.parametrize(
    ("sentence", "arguments"),
    [
        ("It rained. We left because we were wet.", ("We were wet", "We left")),
        ('"The plan failed because nobody paid," she said.', ("Nobody paid", "The plan failed")),
        (
            "The plan failed because nobody paid, officials said.",
            ("Nobody paid", "The plan failed"),
        ),
        (
            "She resigned three days after the report was published.",
            ("The report was published", "She resigned"),
        ),
        (
            "We waited for two hours before the bus arrived.",
            ("We waited for two hours", "The bus arrived"),
        ),
        (
            "The dog slept soundly after the guests left.",
            ("The guests left", "The dog slept soundly"),
        ),
        (
            "The crew rested after they mended the nets, and the port closed at noon.",
            ("They mended the nets", "The crew rested"),
        ),
        (
            "The port was closed, and after the storm passed, the crew mended the nets.",
            ("The storm passed", "The crew mended the nets"),
        ),
    ],
)
def test_what_belongs_to_neither_argument(sentence, arguments):
    assert analyse([sentence], LEXICON, min_confidence=0)[0].tree[1:] == arguments


@pytest.mark.parametrize(
    "span",
    ["two and a half years", "twenty-four hours", "one or two days", "at least two days", "long"],
)
def test_a_time_span_leaves_the_host_whole(span):
    sentence = f"He was freed in June 2010 {span} after he was jailed."
    assert analyse([sentence], LEXICON)[0].tree.arg2 == "He was freed in June 2010"


@pytest.mark.parametrize(
    "sentence",
    [
        "She left the port not because the boat was old.",
        "The crew looked as though they had seen a ghost.",
        "The nets were torn, and so far nobody has mended them.",
        "It is clear, however, that the port will stay closed.",
        "When it comes to fishing, the north coast is best.",
        "The law sets limits on when the boats can sail.",
    ],
)
def test_idioms_and_asides_join_no_clauses(sentence):
    assert analyse([sentence], LEXICON) == ["not_used_as_connective"]


def test_a_lower_case_twin_does_not_unmake_a_name():
    made = fused("Turkey closed the border.", "Consequently, the price of turkey rose.")
    assert made and all("Turkey closed" in text for text in made)


def test_a_definite_noun_stays_after_its_introduction():
    made = fused("The firm bought a small plane.", "Later, the plane crashed near Rome.")
    assert not any(
        text.startswith("The plane")
        for row in made.values()
        for text in (row["complex"], *row["references"])
    )


@pytest.mark.slow
def test_the_naive_parser_needs_no_model(monkeypatch):
    monkeypatch.setattr(model, "find_model", lambda name: pytest.fail("looked for the model"))
    write_lines("s.txt", ["We left, before noon."])
    succeed("build-trees", "-i", "s.txt", "--parser", "naive", "-o", "out")
    [row] = rows("out", "trees")
    assert (row["tree"], row["parser"]) == (
        f"<DR> {ASYNC} <ARG1> We left <ARG2> Noon <EOS>",
        "naive",
    )


@pytest.mark.slow
@needs_real_data
def test_the_parser_on_gum():
    scorer = [
        sys.executable,
        SHARED.parent / "tools/score_trees.py",
        SHARED / "discourse/gum_dev.jsonl",
    ]
    subprocess.run([*scorer, "--sentences", "gum.jsonl"], check=True)
    succeed("build-trees", "--all", "-i", "gum.jsonl", "-o", "out", "-q")
    scores = json.loads(subprocess.check_output([*scorer, "out"]))
    assert scores["precision"] >= 0.9 and scores["recall"] >= 0.8


def test_every_form_keeps_the_direction_of_time():
    made = fused("The crew mended the nets.", "Afterwards, Iceland closed the port.")
    assert made.keys() >= {
        "The crew mended the nets, and then Iceland closed the port.",
        "The crew mended the nets before Iceland closed the port.",
        "After the crew mended the nets, Iceland closed the port.",
        "Iceland closed the port after the crew mended the nets.",
    }
    [(tree, references)] = {(row["tree"], tuple(row["references"])) for row in made.values()}
    assert (
        tree == f"<DR> {ASYNC} <ARG1> The crew mended the nets <ARG2> Iceland closed the port <EOS>"
    )
    assert references[0] == "The crew mended the nets. Afterwards, Iceland closed the port."
    assert "Iceland closed the port. Before this, the crew mended the nets." in references
    backward = fused("Iceland closed the port.", "Before that, the crew mended the nets.")
    assert backward["Iceland closed the port after the crew mended the nets."]["tree"] == tree


def test_a_pronoun_never_moves_before_what_it_refers_to():
    made = fused("The keeper hurt a wrist.", "Therefore, she left the field.")
    assert "Because the keeper hurt a wrist, she left the field." in made
    assert not any(text.startswith("She") for text in made)


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ("The firm moved to Paris.", "The firm moved to Paris, but sales fell."),
        ("The firm moved to the U.S.", "The firm moved to the U.S., but sales fell."),
        ('Critics praised the "new look."', 'Critics praised the "new look," but sales fell.'),
        ("I cut the price.", "Although I cut the price, sales fell."),
        ("New Zealand cut the price.", "Although New Zealand cut the price, sales fell."),
    ],
)
def test_punctuation_and_capitals(first, expected):
    assert expected in fused(first, "However, sales fell.")


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("The app works now.", "Earlier versions crashed every day.", "not_used_as_connective"),
        ("The shop is shut.", "Next week it will open again.", "no_adverbial"),
        ("The shop is shut.", "Instead of waiting, we left.", "no_adverbial"),
        ("The search goes on.", "Thus far nothing has turned up.", "no_adverbial"),
        ("The storm passed.", "As a result of it, roofs were lost.", "no_adverbial"),
        ("Is the shop shut?", "However, we went there.", "not_a_statement"),
        ('"We will win.', 'However, it will be hard," she said.', "inside_quotation"),
        ("A view of the old harbour.", "Meanwhile, boats wait outside.", "not_a_full_sentence"),
    ],
)
def test_pairs_that_are_refused(first, second, reason):
    assert fused(first, second) == reason


@pytest.mark.parametrize("name", ["paper", "curated"])
def test_only_clause_joiners_synthesize(name):
    lexicon = load_lexicon(name)
    for adverbial, sense in lexicon.adverbials.items():
        made = fused("The wind dropped.", f"{adverbial.capitalize()}, the boats sailed.", lexicon)
        if adverbial == "so":  # before a comma it only opens a turn
            assert made == "not_used_as_connective"
            continue
        for text, row in made.items():
            assert row["connective"] not in [*sense.doubtful, *sense.prepositions]
            assert row["connective"] not in sense.conjuncts or f"; {row['connective']}, " in text
    assert (
        ("however" in lexicon.adverbials)
        == ("because" in lexicon.connectives)
        == (name == "curated")
    )


@pytest.mark.slow
def test_the_seed_draws_the_form(demo):
    succeed("synthesize-complex", "--seed", 1, "-o", "one")
    succeed("synthesize-complex", "--per-pair", 3, "-o", "three")
    first, reseeded, three = (
        [r["complex"] for r in rows(d, "triples")]
        for d in (demo("synthesize_complex"), "one", "three")
    )
    assert first != reseeded and len(first) == len(reseeded) == 16
    assert set(first) < set(three) and len(set(three)) == len(three)
    assert all(
        manifest("one")["statistics"]["triples_relations"][relation] for relation in RELATIONS
    )


def test_a_lexicon_file_extends_and_is_validated():
    Path("mine.yaml").write_text(
        "extends: curated\nsenses:\n  - {id: afterwards, adverbials: [subsequently]}\n"
    )
    succeed("rules", "check", "mine.yaml")
    assert "It rained, and then it snowed." in fused(
        "It rained.", "Subsequently, it snowed.", load_lexicon("mine.yaml")
    )
    Path("mine.yaml").write_text(
        "extends: paper\nsenses:\n  - {id: therefore, synthesize: [however]}\n  - {id: x, relation: CONTINGENCY:CAUSE, inverse: y}\n"
    )
    message = refuse("rules", "check", "mine.yaml")
    assert all(
        fault in message
        for fault in ("sense therefore: synthesize", "sense x: direction", "unknown sense 'y'")
    )


def test_detokenise():
    text = "'' Low Tide '' was n't the boys ' hit ( 1998 -- 99 ) , at $ 5 ; it 's a 3 - minute ' ballad ' ."
    assert (
        detokenise(text)
        == "\"Low Tide\" wasn't the boys' hit (1998–99), at $5; it's a 3-minute 'ballad'."
    )


@pytest.mark.slow
def test_wikisplit_records_its_evidence(demo):
    kept = rows(demo("extract_splits"), "triples", "train")
    assert [(r["evidence"], r["agree"], r["relation"]) for r in kept] == [
        ("both", True, CONTRAST),
        ("adverbial", None, ASYNC),
        ("both", True, CAUSE),
        ("connective", None, CAUSE),
        ("both", True, ASYNC),
    ]
    assert (
        kept[2]["complex"]
        == 'The song "Low Tide" didn\'t chart, so the label dropped the four-piece band.'
    )
    succeed("extract-splits", "--keep-all", "-o", "all")
    assert [r["complex"][:11] for r in rows("all", "triples") if not r["tree"]] == ["The village"]


@pytest.mark.slow
def test_muss():
    write_lines("muss/valid.complex", ["It rained, but we left.", "", "It is big.", "One is here."])
    write_lines("muss/valid.simple", ["It rained. However, we left.", "", "It is large.", ""])
    succeed("extract-splits", "-i", "muss", "--format", "muss", "-o", "out")
    assert [row["adverbial"] for row in rows("out", "triples", "validation")] == ["however"]
    assert {r["line"]: r["reason"] for r in rejects("out")} == {3: "not_a_split", 4: "empty_text"}
    write_lines("muss/valid.simple", ["Too few."])
    assert "not aligned" in refuse("extract-splits", "-i", "muss", "-o", "other")
