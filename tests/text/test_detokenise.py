import pytest
from support import SHARED, needs_real_data, read_jsonl

from discosplit.text.detokenise import detokenise


@pytest.mark.parametrize(
    ("tokenised", "right"),
    [
        ("She called it “ a long day ” and left .", "She called it “a long day” and left."),
        (
            "The mill - a brick hall - was well - known .",
            "The mill - a brick hall - was well-known.",
        ),
        ("It read -LSB- twice -RSB- -LRB- in ink -RRB- .", "It read [twice] (in ink)."),
        (
            "He said `` she wrote ` it 's late , ' '' and left .",
            "He said \"she wrote 'it's late,'\" and left.",
        ),
    ],
)
def test_tokenised_text_is_written_out(tokenised, right):
    assert detokenise(tokenised) == right


@pytest.mark.parametrize(
    "text",
    [
        "It won two prizes - the most of any play.",
        "Wait . . . he said, and left.",
        "The ratio is 3 : 1 in Leeds.",
    ],
)
def test_other_text_is_left_alone(text):
    assert detokenise(text) == text


@needs_real_data
def test_the_known_faults():
    for case in read_jsonl(SHARED / "faults/detokenise.jsonl"):
        assert detokenise(case["tokenised"]) == case["right"]
