import io
import random

import pytest

from discosplit import DiscosplitError
from discosplit.io import download
from discosplit.io.ahead import ahead

BODY = b"PK" + random.Random(0).randbytes(300_000)


def fetch(mirror, *mishaps):
    mirror.files["/f"], mirror.mishaps["/f"] = BODY, list(mishaps)
    file = io.BytesIO()
    download.Transfer(f"{mirror.url}/f", file, b"PK").extend()
    return file.getvalue()


@pytest.mark.parametrize("takes_ranges", [True, False])
@pytest.mark.parametrize("states_length", [True, False])
def test_a_cut_connection_is_retried(mirror, takes_ranges, states_length):
    mirror.takes_ranges, mirror.states_length = takes_ranges, states_length
    assert fetch(mirror, "page", "cut", "cut") == BODY


def test_a_busy_server_gets_many_visible_retries(mirror, monkeypatch):
    said = []
    monkeypatch.setattr(
        download.logger, "warning", lambda text, *values: said.append(text % values)
    )
    assert fetch(mirror, *[503] * 60) == BODY
    assert "HTTP 503 at attempt 1." in said[0] and 5 < len(said) < 60


def test_a_refusal_stops_at_once(mirror):
    with pytest.raises(DiscosplitError, match="403"):
        fetch(mirror, 403)
    assert len(mirror.log) == 1


@pytest.mark.parametrize("held", [1, 3])
def test_fetching_runs_ahead_only_so_far(held):
    from support import wait_until

    fetched = []
    for item in ahead(lambda item: fetched.append(item) or item, list(range(8)), held):
        wait_until(lambda item=item: len(fetched) >= min(item + held, 8))
        assert len(fetched) <= item + held
    assert fetched == list(range(8))
