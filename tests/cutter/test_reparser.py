from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from discosplit.cutter.parse import model, reparser
from discosplit.cutter.parse.decoding import best_heads

SENTENCES = [
    "The old mill houses looms and the barn stores grain.",
    "Slides were washed with saline and incubated with the second antibody.",
    "Ngozi Adeyemi left Portsmouth in May.",
]


def is_projective_tree(heads):
    def is_under(word, head):
        for _ in heads:
            if word == head:
                return True
            word = heads[word]
        return False

    roots = [word for word, head in enumerate(heads) if word == head]
    return len(roots) == 1 and all(
        is_under(word, roots[0]) and is_under(between, head)
        for word, head in enumerate(heads)
        for between in range(min(word, head), max(word, head) + 1)
    )


@given(st.integers(1, 4), st.integers(0, 10_000))
def test_decoding_finds_the_best_projective_tree(size, seed):
    scores, words = np.random.default_rng(seed).normal(size=(size, size)), range(size)
    trees = filter(is_projective_tree, product(words, repeat=size))
    assert tuple(best_heads(scores)) == max(trees, key=lambda heads: scores[words, heads].sum())


def test_it_corrects_what_spacy_misparses():
    def verbs(doc):
        return [token.text for token in doc if token.pos_ == "VERB"]

    assert "stores" in verbs(model.parse(SENTENCES)[0])
    assert "stores" not in verbs(model.spacy_parse(SENTENCES)[0])


def test_it_tells_a_person_from_a_place():
    [doc] = model.parse(SENTENCES[2:])
    _, surname, _, town, *_ = doc.user_data["certainty"].person
    assert surname > 0.9 and town < 0.1


def test_a_sentence_gets_the_same_answer_in_any_batch():
    [alone], (_, among, _) = model.parse(SENTENCES[1:2]), model.parse(SENTENCES)
    assert alone.to_json() == among.to_json()
    assert all(map(np.array_equal, alone.user_data["certainty"], among.user_data["certainty"]))


@pytest.mark.parametrize("text", ["", " ", "\u200b", "x" * 5000, "qzxjv " * reparser.MOST_TOKENS])
def test_odd_text_gets_one_tree(text):
    [doc] = model.parse([text])
    assert doc.text == text and sum(token.head == token for token in doc) == bool(text)


def test_a_sentence_over_the_limit_keeps_the_parse_of_spacy():
    text = "The pump failed and " * reparser.MOST_TOKENS
    assert model.parse([text])[0].to_json() == model.spacy_parse([text])[0].to_json()


def test_what_the_package_holds_of_its_models_is_under_five_megabytes():
    folder = reparser.NETWORK.parent.parent
    files = [*folder.rglob("*.onnx"), *folder.rglob("*.json")]
    assert len(files) == 3 and sum(file.stat().st_size for file in files) < 5_000_000
