import spacy
from pages import ARTICLES

from discosplit.cutter.parse import model
from discosplit.text.sentences import split_sentences


def test_the_look_up_gives_the_rulers_own_parts_of_speech():
    sentences = [*split_sentences(" ".join(ARTICLES)), "There is a  gap, and it has none."] * 2
    ruler = spacy.load(model.ensure_model()).get_pipe("attribute_ruler")
    for doc in model.parse(sentences):
        ours = [token.pos_ for token in doc]
        assert ours == [token.pos_ for token in ruler(doc)] and all(ours)
