from collections import Counter

import pytest
from support import manifest, rows, succeed, write_jsonl

from discosplit.fusion.labels import connective_labels

pytestmark = pytest.mark.slow

# The target, its type and connective, and the two inputs.
CASES = [
    ("The road was icy, but the bus left on time.", "SINGLE_S_COORD", ", but", "The road was icy.", "The bus left on time."),
    ("The dam holds a large lake and powers two mills.", "SINGLE_VP_COORD", "and", "The dam holds a large lake.", "The dam powers two mills."),
    ("The ferry stayed in port because the river rose.", "SINGLE_CONN_INNER", "because", "The ferry stayed in port.", "The river rose."),
    ("Although the trail is steep, children climb it every weekend.", "SINGLE_CONN_START", "although", "The trail is steep.", "Children climb it every weekend."),
    ("The bridge, which was built in 1931, carries two railway lines.", "SINGLE_RELATIVE", "", "The bridge carries two railway lines.", "The bridge was built in 1931."),
    ("Tom Reyes, a former goalkeeper, coaches the team.", "SINGLE_APPOSITION", "", "Tom Reyes coaches the team.", "Reyes is a former goalkeeper."),
    ("Fearing a flood, the council closed the bridge.", "SINGLE_CATAPHORA", "", "The council feared a flood.", "The council closed the bridge."),
    ("The harvest was poor. However, prices fell in the autumn.", "PAIR_CONN", "however ,", "The harvest was poor.", "Prices fell in the autumn."),
    ("The lake froze in January. Skaters came from the city.", "PAIR_NONE", "", "The lake froze in January.", "Skaters came from the city."),
    ("Anna Reed retired in the spring. She now writes novels.", "PAIR_ANAPHORA", "", "Anna Reed retired in the spring.", "Reed now writes novels."),
    ("The miners stopped work in June. However, they returned in July.", "PAIR_CONN_ANAPHORA", "however ,", "The miners stopped work in June.", "The miners returned in July."),
]  # fmt: skip
TWO_CANDIDATES = "Anna Reed met Clara Holt in May. She now keeps bees."
TWO_JOINS = "Anna Reyes, who runs the bakery, closed the shop because the oven broke."
TOKENISED = "The pump did n't start , but the cellar stayed dry ."


def generate(texts, folder, *flags):
    write_jsonl(folder / "a.jsonl", [{"text": text} for text in texts])
    given = ["-i", folder / "a.jsonl", "-o", folder / "out", "--overwrite", "--workers", 1, "-q"]
    succeed("generate-discofuse", *given, *flags)
    return rows(folder / "out", "multi_ref")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    texts = [*(case[0] for case in CASES), TWO_CANDIDATES, TOKENISED, CASES[0][0]]
    found = generate(texts, tmp_path_factory.mktemp("generated"))
    assert len({row["target"] for row in found}) == len(found)
    return {row["target"]: row for row in found}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[1])
def test_a_row_undoes_one_join_under_discofuses_labels(case, made):
    row = made[case[0]]
    assert (row["discourse_type"], row["connective"], row["sentence1"], row["sentence2"]) == case[
        1:
    ]
    assert row["has_coref_type_pronoun"] == case[1].endswith("ANAPHORA")


def test_a_pronoun_with_two_candidates_stays(made):
    assert made[TWO_CANDIDATES]["sentence2"] == "She now keeps bees."


def test_rows_keep_their_spelling_and_get_variants(made):
    assert made[TOKENISED]["sentence1"] == "The pump did n't start ."
    assert "The road was icy. However, the bus left on time." in made[CASES[0][0]]["references"]


def test_per_sentence_allows_a_row_for_each_join(tmp_path):
    assert len(generate([TWO_JOINS], tmp_path)) == 1
    kinds = {row["discourse_type"] for row in generate([TWO_JOINS], tmp_path, "--per-sentence", 8)}
    assert kinds == {"SINGLE_RELATIVE", "SINGLE_CONN_INNER"}


def test_a_cap_keeps_the_rare_connective_and_an_article_stays_in_one_split(tmp_path):
    common = [f"The crew mended {n} nets, but the boats stayed in port." for n in range(20, 60)]
    for n in range(4):
        common[n] += f" The school closed because {20 + n} of the children were ill."
    generate(common, tmp_path, "--split-shares", "50/0/50")
    train, test = (
        {word for row in rows("out", "multi_ref", split) for word in row["target"].split() if word.isdigit()}
        for split in ("train", "test")
    )  # fmt: skip
    assert train and test and not train & test
    kinds = Counter(row["connective"] for row in generate(common, tmp_path, "--max-rows", 6))
    assert 2 <= kinds["because"] == kinds[", but"]


def test_the_demo_fills_all_splits_and_the_sample(demo):
    folder = demo("generate_discofuse")
    assert all(rows(folder, "multi_ref", split) for split in ("train", "validation", "test"))
    train = rows(folder, "multi_ref", "train")
    assert len(rows(folder, "sample")) == sum(len(row["references"]) for row in train)
    assert {row["connective"] for row in train} <= {"", *connective_labels()}
    assert manifest(folder)["derived_counts"]["examples"]["kept"] == len(rows(folder, "multi_ref"))
