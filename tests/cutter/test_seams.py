import pytest

from discosplit.cutter.cut import cut
from discosplit.cutter.parse import model, seams
from discosplit.cutter.rules.loading import load_lexicon

LEXICON = load_lexicon()


def test_a_sentence_with_no_cut_is_parsed_again_in_halves():
    first, second = "The mill stands in Ashby, Kent", "the current owner is Tom Reyes."
    [doc] = model.parse([f"{first} and {second}"])
    [seam] = seams.seams_in(doc)
    [sewn] = seams.sewn([seam], model.NAME)
    assert (seam.first.text, seam.second.text, sewn.text) == (first, second, doc.text)
    assert [str(one.split) for one in cut([sewn], LEXICON, None)[0].taken] == [
        f"{first}. T{second[1:]}"
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "It rained; " * 40 + "it stopped.",
        "He believes that art and the sciences are one.",
        "The strike began after Reed and the mayor had met.",
        "They sold the farm, tired of the work, they left.",
    ],
)
def test_a_phrase_that_may_lead_on_is_no_seam(sentence):
    assert not [seam for seam in seams.seams_in(model.parse([sentence])[0]) if len(seam.first) > 4]
