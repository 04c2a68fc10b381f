import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SHARED, needs_real_data, succeed

from discosplit import split_text
from discosplit.builders.trees import analyse
from discosplit.cutter.judge import FOR_DATA
from discosplit.cutter.rules.loading import load_lexicon

LEXICON = load_lexicon()


@pytest.mark.parametrize(
    ("sentence", "split"),
    [
        (
            "The firm has shut two plants and laid off 300 workers.",
            "The firm has shut two plants. It has laid off 300 workers.",
        ),
        (
            "They were singing songs and dancing in the street.",
            "They were singing songs. They were dancing in the street.",
        ),
        (
            "The students were tired but kept working.",
            "The students were tired. However, they kept working.",
        ),
        (
            "The nurse took his temperature and left the room.",
            "The nurse took his temperature. The nurse left the room.",
        ),
        (
            "My sister, who lives in Leeds, is a doctor.",
            "My sister lives in Leeds. She is a doctor.",
        ),
        (
            "Before the war began, the family lived in Vienna.",
            "The family lived in Vienna. Afterwards, the war began.",
        ),
        (
            "Although it was raining, the match went ahead.",
            "It was raining. However, the match went ahead.",
        ),
        (
            "The farmers, many of whom came from Kent, want a new road.",
            "Many of the farmers came from Kent. They want a new road.",
        ),
        (
            "The town, a popular resort, attracts many visitors.",
            "The town is a popular resort. It attracts many visitors.",
        ),
        (
            'Critics praised the "new look," but sales fell.',
            'Critics praised the "new look." However, sales fell.',
        ),
        (
            "The firm moved to the U.S., but sales fell.",
            "The firm moved to the U.S. However, sales fell.",
        ),
        (
            "She has denied the debts, and at first expressed ignorance over the bills.",
            "She has denied the debts. At first, she expressed ignorance over the bills.",
        ),
        (
            "In response, Varga on Friday again denied the claim and threatened to sue the paper.",
            "In response, Varga on Friday again denied the claim. Varga threatened to sue the paper.",
        ),
        (
            "Two days later Norvik, a Danish shipping firm, bought the yard.",
            "Two days later Norvik bought the yard. Norvik is a Danish shipping firm.",
        ),
        (
            "But Liberal Democrat peer Lord Ashcombe, the reviewer of the laws, said it was possible.",
            "But Liberal Democrat peer Lord Ashcombe said it was possible. Lord Ashcombe is the reviewer of the laws.",
        ),
        (
            "Tom Reyes (2 May 1901 – 9 June 1970) was a Spanish painter and taught in Madrid.",
            "Tom Reyes (2 May 1901 – 9 June 1970) was a Spanish painter. Reyes taught in Madrid.",
        ),
        (
            "After the war he finished his studies and moved to Leeds.",
            "After the war he finished his studies. He moved to Leeds.",
        ),
        (
            "Sanders rejected the offer, saying it came too late.",
            "Sanders rejected the offer. Sanders said it came too late.",
        ),
        (
            "The roof leaks, but the walls are sound, the surveyor said.",
            "The roof leaks, the surveyor said. However, the walls are sound, the surveyor said.",
        ),
        (
            "Pending a new survey, the trust will close the footbridge and reroute the path.",
            "Pending a new survey, the trust will close the footbridge. Pending a new survey, it will reroute the path.",
        ),
        (
            "The Tenant pays the rent and insures the contents.",
            "The Tenant pays the rent. The Tenant insures the contents.",
        ),
        (
            "Portsmouth has a long history as a naval port and grew quickly after 1800.",
            "Portsmouth has a long history as a naval port. It grew quickly after 1800.",
        ),
        (
            "Tom Reyes rose from his bed and opened the window.",
            "Tom Reyes rose from his bed. He opened the window.",
        ),
        (
            "Piet van Houten was born in Delft and studied law in Leiden.",
            "Piet van Houten was born in Delft. Van Houten studied law in Leiden.",
        ),
        (
            "The job ended, and setup.cfg was updated.",
            "The job ended. setup.cfg was updated.",
        ),
        (
            "She will stand for the council, defending the seat.",
            "She will stand for the council. She will defend the seat.",
        ),
        (
            "The pair rented a mill near Ashby and ran it for ten years.",
            "The pair rented a mill near Ashby. They ran it for ten years.",
        ),
        (
            "Okafor, who worked as a driver, was released from prison on Monday.",
            "Okafor worked as a driver. Okafor was released from prison on Monday.",
        ),
        (
            "Anna Reyes was born in Leeds and began her career in York.",
            "Anna Reyes was born in Leeds. She began her career in York.",
        ),
        (
            "She has played in many cities, including Leeds and York.",
            "She has played in many cities. These include Leeds and York.",
        ),
        (
            "The US has closed two bases and sent the troops home.",
            "The US has closed two bases. It has sent the troops home.",
        ),
        (
            "Some mills use steam while others use water.",
            "Some mills use steam. By contrast, others use water.",
        ),
    ],
)
def test_the_second_sentence_gets_what_it_needs(sentence, split):
    assert split_text(sentence, min_confidence=0) == split


@pytest.mark.parametrize(
    "sentence",
    [
        "Either the train is late or the clock is wrong.",
        "The talks between Spain and France failed.",
        "The port is a large employer, and so long as the ships keep coming, the shops will thrive.",
        "They will understand why so many farmers and so many bakers think the tax poses a threat.",
        "After she joined the firm, Reyes taught her to sail.",
        "Even as the roof was leaking and the floor was wet, the shop stayed open.",
        "The same day the mill closed, its owner left town.",
        "Reed was the one senator who voted against the bill.",
        "It was a storm so fierce and so long that the harbour closed.",
        "These are faults of the old system, where one clerk signed every form.",
        "The paper published, and then withdrew, a cartoon of the mayor.",
        "The only fault was a crack found by the surveyor.",
        "The fans cheered, banged drums and set off flares.",
        "Few voters read the plan and changed their minds.",
        "Did the pump fail, and did the cellar flood?",
        "He denied that he took the money and hid it in the barn.",
        "A member may vote where the member has paid; the member is present; and the member is over 16.",
        "Stand by the door so you can hear the bell and see the road.",
        "We hope to buy a second van, making deliveries faster.",
        "Polls can show a trend but suffer from small samples.",
        "He didn't scold the boys, but asked them to go home.",
        "Born in Cork, her parents moved to Leeds in 1950.",
        "That's a sign of rot, since the beam is soft.",
        "The lid should be firm, but not so tight that it cracks.",
        "The fee shall cover all costs, including but not limited to postage and printing.",
        "The index was devised by Amadi et al. (2015), who tested it in two clinics.",
        "The ward returns from a drill and are told to wait outside.",
        "According to the clerk, the roof leaked and the floor was wet.",
        "She wrote « the roof leaks, but the walls are sound » on the form.",
        "She wrote „the roof leaks, but the walls are sound“ on the form.",
        '"We tried. The pump failed, so the cellar flooded. It was bad."',
    ],
)
def test_it_abstains(sentence):
    assert split_text(sentence) == sentence


@pytest.mark.parametrize(
    ("sentence", "arguments"),
    [
        (
            "The farmer wanted the field but sold it before the harvest.",
            ("The farmer wanted the field", "The farmer sold it before the harvest"),
        ),
        ("The bus left. The flood came after the dam broke. Nobody drowned.", None),
        (
            "The bus left. The road closed after the dam broke. Nobody drowned.",
            ("The dam broke", "The road closed"),
        ),
        ("The coach, who quit because the team lost, left town.", None),
        ("The judge says after reading the file, she will rule on the case.", None),
        ("The owner denied that the mill closed because he raised the rent.", None),
        (
            "The clerk keeps lists showing which farmers ordered seed but have not paid for it.",
            None,
        ),
        (
            "But after the mill closed, the town lost its school.",
            ("The mill closed", "The town lost its school"),
        ),
        (
            "The plan is at an early stage and therefore does not need a vote.",
            ("The plan is at an early stage", "The plan does not need a vote"),
        ),
        (
            "The rain fell for a week, and then came the flood.",
            ("The rain fell for a week", "There came the flood"),
        ),
        ("I cannot help but think that the roof will leak.", None),
        ("When the light is red, drivers must stop.", None),
        ("The alarm rings when smoke reaches the sensor.", None),
    ],
)
def test_a_tree_has_two_arguments_that_stand_alone(sentence, arguments):
    [found] = analyse([sentence], LEXICON)
    assert (None if isinstance(found, str) else found.tree[1:]) == arguments


@given(
    st.lists(
        st.sampled_from(
            [
                "The",
                "she",
                "mill",
                "and",
                "but",
                ",",
                ".",
                ";",
                "(",
                ")",
                '"',
                "who",
                "which",
                "because",
                "after",
                "when",
                "is",
                "was",
                "built",
                "left",
                "leaving",
                "by",
                ",",
                "said",
                "not",
                "1990",
                "born",
                "including",
            ]
        ),
        max_size=14,
    )
)
def test_no_run_of_words_breaks_it(words):
    text = " ".join(words) + "."
    assert split_text(text, repeat=True).strip() and len(analyse([text], LEXICON)) == 1


@pytest.mark.slow
@needs_real_data
def test_peoples_splits():
    data = SHARED / "splits/hsplit.jsonl"
    scorer = [sys.executable, SHARED.parent / "tools/score_splits.py", data, "p.txt"]
    # SARI rewards a doubtful split over none, so the judge's caution costs some of it.
    for flags, least in (([], 45.5), (["--min-confidence", 0], 48)):
        succeed("predict", "--data", data, "-o", "p.txt", *flags)
        assert json.loads(subprocess.check_output(scorer))["sari"] >= least


@pytest.mark.parametrize(
    "sentence",
    [
        "They will need to be strong enough to climb the wall and carry the ladder.",
        "Each time the board proposed a plan, the members rejected it.",
        "The guests were taken in and fed by the farmers.",
        "The firm forecast growth of 3% this year, slipping to 2% next year.",
        "The senator won praise for one tactic — pressing the witness, quoting the report and waiting.",
        "The court summoned the head of the agency itself, which denied the charge.",
        "Two walkers were killed in the storm and six injured on the ridge.",
        "The rescue was only possible because the wind had dropped.",
        "The council kept a firm line when it came to parking.",
        "On Monday, several Senate Democrats met the nominee and later shared their views.",
    ],
)
def test_a_cut_whose_reach_is_in_doubt_is_not_made(sentence):
    assert split_text(sentence) == sentence


def test_only_all_takes_a_tree_whose_argument_is_no_sentence():
    sentence = "The dent was made by dropping the tray when clearing the table."
    assert analyse([sentence], LEXICON) == ["not_used_as_connective"]
    [found] = analyse([sentence], LEXICON, min_confidence=0)
    assert (found.tree[2], found.confidence) == ("Clearing the table", 0)


def test_mining_takes_only_trees_that_are_sure():
    doubtful = "She thanked the guests who stayed because the road was closed."
    sure = "The road was icy, but the bus left on time."
    found = analyse([doubtful, sure], LEXICON, min_confidence=FOR_DATA)
    assert found[0] == "not_used_as_connective" and found[1].connective == "but"
