import pytest
from support import SHARED, needs_real_data, read_jsonl

from discosplit.text.detokenise import detokenise, is_ambiguous


@pytest.mark.parametrize(
    ("tokenised", "right"),
    [
        ("She called it “ a long day ” and left .", "She called it “a long day” and left."),
        (
            "The mill - a brick hall - was well - known .",
            "The mill - a brick hall - was well-known.",
        ),
        (
            "She didn &apos;t call it &quot; well @-@ made &quot; at Reed &amp; Sons .",
            'She didn\'t call it "well-made" at Reed & Sons.',
        ),
        ("It &apos;s the boys &apos; turn", "It's the boys' turn"),
        ("Oslo was - 3 degrees at noon .", "Oslo was -3 degrees at noon."),
        ("It fell to - 12 ( - 4 by day ) .", "It fell to -12 (-4 by day)."),
        (
            "The under - 21 side won 3 - 1 in the mid - 1990s .",
            "The under-21 side won 3-1 in the mid-1990s.",
        ),
        ('He said " the 12 " pipe burst " and left .', 'He said "the 12" pipe burst" and left.'),
        ("The 7 '' single '' Harbour '' sold well .", 'The 7" single "Harbour" sold well.'),
        ("She is 5 ' 10 \" tall .", "She is 5'10\" tall."),
        ('They sang " Route 66 " twice .', 'They sang "Route 66" twice.'),
        ("It read -LSB- twice -RSB- -LRB- in ink -RRB- .", "It read [twice] (in ink)."),
        (
            "He said `` she wrote ` it 's late , ' '' and left .",
            "He said \"she wrote 'it's late,'\" and left.",
        ),
    ],
)
def test_tokenised_text_is_written_out(tokenised, right):
    assert detokenise(tokenised) == right and not is_ambiguous(tokenised)


@pytest.mark.parametrize(
    "tokenised",
    [
        "The side scored - 3 points .",
        "The day was hot - 30 degrees in the shade .",
        "It lay between 5 ° C - 10 ° C .",
        'It came as a 7 " and a 12 " single .',
        'The 12 " mix of " Route 66 " sold well .',
    ],
)
def test_what_tokenising_made_ambiguous_is_known(tokenised):
    assert is_ambiguous(tokenised)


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
