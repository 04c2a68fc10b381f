import pytest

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
