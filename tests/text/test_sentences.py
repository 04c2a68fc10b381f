import pytest
from hypothesis import given
from hypothesis import strategies as st

from discosplit.text.sentences import judged_spans, sentence_spans, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. J. R. Okafor met the U.S. Senate at 9 a.m. Monday.", "It went well."],
        ["They moved to the U.S.", "However, they came back."],
        ['"Is it far?" she asked.', "Nobody knew."],
        ["The shop is on Elm St.", "It opens at noon."],
        ["It came No. 3 in Jan. 2020.", "Sales rose 2.5%."],
    ],
)
def test_sentences_are_cut_where_they_end(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_stop_that_may_be_an_abbreviations_is_unsure():
    assert not any(span.is_sure for span in judged_spans("They heard that Xyz. Okafor left."))


@given(st.text(" \n.?!\"'(aB1,"))
def test_only_space_lies_between_sentences(text):
    kept = "".join(text[start:end] for start, end in sentence_spans(text))
    assert "".join(kept.split()) == "".join(text.split())
