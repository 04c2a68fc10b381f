import random
from itertools import pairwise

import pytest
from pages import page, story, warc

from discosplit.corpus import ccnews
from discosplit.corpus import warc as warc_reader


@pytest.mark.parametrize("takes_ranges", [True, False])
@pytest.mark.parametrize("step", [700, 9_000, 200_000])
def test_pieces_hold_each_page_once(mirror, takes_ranges, step, monkeypatch):
    monkeypatch.setattr(warc_reader, "SEARCH_BYTES", 2000)
    bodies = [page(story(n), random.Random(n).randbytes(n * 700).hex()) for n in range(9)]
    [path] = mirror.add_month([warc(bodies)])
    mirror.takes_ranges = takes_ranges
    edges = [*range(0, len(mirror.files[path]) + step, step), None]
    pieces = [ccnews.download_piece(mirror.url + path, *span) for span in pairwise(edges)]
    found = [
        one.body for piece in pieces if piece.start < piece.end for one in warc_reader.pages(*piece)
    ]
    assert found == bodies
