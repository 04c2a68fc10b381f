import pytest

from discosplit.cutter.cut import cut
from discosplit.cutter.parse import model
from discosplit.cutter.rules.loading import load_lexicon

LEXICON = load_lexicon()


def shown(pieces, source):
    return "".join(one if isinstance(one, str) else f"[{source[slice(*one)]}]" for one in pieces)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "The road was icy, but the bus left on time.",
            "[The road was icy]. However, [the bus left on time].",
        ),
        (
            "The prize went to Anna Reyes, who runs a bakery in Leeds.",
            "[The prize went to Anna Reyes]. [Reyes] [runs a bakery in Leeds].",
        ),
        (
            "The ferry stayed in port because the river rose overnight.",
            "[the river rose overnight]. As a result, [The ferry stayed in port].",
        ),
        (
            "She played for ten seasons, scoring ninety goals.",
            "[She played for ten seasons]. [She] scored [ninety goals].",
        ),
    ],
)
def test_a_cut_is_copied_spans_and_inserted_words(source, expected):
    [made] = cut(model.parse([source])[0], LEXICON, 0).taken
    assert " ".join(shown(pieces, source) for pieces in made.pieces()) == expected


def test_the_pieces_of_every_example_spell_its_split():
    docs = model.parse(example.text for _, _, example in LEXICON.examples)
    cuts = [(doc.text, made) for doc in docs for made in cut(doc, LEXICON, 0, None).taken]
    assert len(cuts) > 40
    for source, made in cuts:
        spelled = [
            "".join(one if isinstance(one, str) else source[slice(*one)] for one in pieces).lower()
            for pieces in made.pieces()
        ]
        assert spelled == [made.split.first.lower(), made.split.second.lower()]
