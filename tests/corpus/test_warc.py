import io

import pytest
from pages import page, story, warc

from discosplit.corpus import warc as warc_reader


@pytest.mark.parametrize("compressed", [True, False])
def test_ranges_hold_each_page_once_and_every_cut_is_noticed(compressed):
    bodies = [page(story(number)) for number in range(9)]
    whole = warc(bodies, compressed)
    file = io.BytesIO(whole)
    parts = warc_reader.cut(file, len(whole), 1500)
    assert (
        len(parts) > 2
        and [found.body for part in parts for found in warc_reader.pages(file, *part)] == bodies
    )
    size = len(warc(bodies[:1], compressed))
    for end in range(size + 12, 2 * size - 25, 37):
        found = []
        with pytest.raises(warc_reader.Damaged):
            found.extend(warc_reader.pages(file, 0, end))
        assert [item.body for item in found] == bodies[:1]


def test_a_record_with_a_wrong_checksum_is_not_used():
    first, second = (warc([page(story(number))]) for number in range(2))
    data = first + second[:-8] + bytes(4) + second[-4:] + first
    found = []
    with pytest.raises(warc_reader.Damaged, match="compressed data is invalid"):
        found.extend(warc_reader.pages(io.BytesIO(data), 0, len(data)))
    assert [item.body for item in found] == [page(story(0))]


def test_a_record_of_the_wrong_length_prints_nothing(capfd):
    data = warc([page(story(1))] * 2, compressed=False).replace(b"</html>", b"</html> and more", 1)
    with pytest.raises(warc_reader.Damaged, match="wrong length"):
        list(warc_reader.pages(io.BytesIO(data), 0, len(data)))
    assert capfd.readouterr().err == ""
