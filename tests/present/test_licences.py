import pytest

from discosplit import InputError
from discosplit.dataset.manifest import Origin
from discosplit.present import licences


@pytest.mark.parametrize(
    ("stated", "claimed"),
    [
        (["cc-by-sa-3.0", "cc-by-sa-4.0"], "cc-by-sa-4.0"),
        (["cc0-1.0", "mit"], "mit"),
        (["cc-by-4.0", "cc-by-nc-4.0"], "cc-by-nc-4.0"),
        (["cc-by-sa-4.0", "cc-by-nc-4.0"], "other"),
        (["mit", ""], "other"),
        (["", ""], None),
    ],
)
def test_a_mix_takes_the_strictest_licence_that_all_allow(stated, claimed):
    origins = [Origin(name="a", fingerprint="0", licenses=[licence]) for licence in stated]
    assert licences.combined(None, origins) == claimed


@pytest.mark.parametrize(
    ("given", "nearest"),
    [
        ("apache-2", "apache-2.0"),
        ("cc-by", "cc-by-4.0"),
        ("CC0", "cc0-1.0"),
        ("gpl-3", "gpl-3.0"),
        ("apach-2.0", "apache-2.0"),
    ],
)
def test_an_id_that_the_hub_lacks_is_refused_with_the_nearest(given, nearest):
    with pytest.raises(InputError, match=f"Did you mean '{nearest}'"):
        licences.chosen(given, "other")
    assert licences.chosen(nearest.upper(), "other") == nearest


def test_a_share_alike_corpus_cannot_be_given_a_freer_licence():
    with pytest.raises(InputError, match=r"is under cc-by-sa-4\.0"):
        licences.chosen("mit", "wikisplit")
    assert licences.chosen("cc-by-sa-4.0", "discofuse") == "cc-by-sa-4.0"
