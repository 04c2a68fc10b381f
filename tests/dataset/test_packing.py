from discosplit.dataset import packing
from discosplit.dataset.manifest import Shard


def planned(megabytes):
    pieces = [
        Shard(config="trees", split="train", path=str(n), rows=1, bytes=size << 20, sha256="")
        for n, size in enumerate(megabytes)
    ]
    shards = packing.plan_shards(pieces)
    assert [piece for members in shards.values() for piece in members] == pieces
    return [[piece.bytes >> 20 for piece in members] for members in shards.values()]


def test_small_pieces_are_packed_in_order_and_large_ones_pass():
    assert planned([1, 2, 9, 20, 3, 1]) == [[1, 2], [9], [20], [3, 1]]
    assert list(map(sum, planned([7] * 80))) == [252, 252, 56]


def test_no_folder_gets_crowded():
    assert len(planned([9] * 12_000)) < 500
