"""Packing the pieces that workers wrote into a few large shards, in input order."""

from collections.abc import Iterable, Iterator, Sequence

from discosplit.dataset.manifest import Shard
from discosplit.dataset.schemas import SCHEMAS, SPLITS
from discosplit.dataset.shards import ShardWriter
from discosplit.io.layout import open_parquet
from discosplit.io.storage import Location

SHARD_BYTES = 256 << 20
PASSING_BYTES = 8 << 20  # a piece of this size is not worth writing a second time
MOST_PASSING = 1000  # in one config and split: the Hub takes 10,000 files a folder


def plan_shards(pieces: Sequence[Shard]) -> dict[str, list[Shard]]:
    """The pieces of each shard, by its name in the dataset."""
    shards = {}
    for config in SCHEMAS:
        for split in SPLITS:
            own = [piece for piece in pieces if (piece.config, piece.split) == (config, split)]
            bins = list(_bins(own, PASSING_BYTES))
            if len(bins) > MOST_PASSING:
                bins = list(_bins(own, SHARD_BYTES))
            for index, members in enumerate(bins):
                shards[f"{config}/{split}-{index:05d}-of-{len(bins):05d}.parquet"] = members
    return shards


def _bins(pieces: Iterable[Shard], passing_bytes: int) -> Iterator[list[Shard]]:
    members: list[Shard] = []
    size = 0
    for piece in pieces:
        passes = piece.bytes >= passing_bytes
        if members and (passes or size + piece.bytes > SHARD_BYTES):
            yield members
            members, size = [], 0
        if passes:
            yield [piece]
        else:
            members.append(piece)
            size += piece.bytes
    if members:
        yield members


def pack(pieces: Sequence[Shard], folder: Location, name: str) -> Shard:
    with ShardWriter(folder, name, pieces[0].config, pieces[0].split) as writer:
        for piece in pieces:
            file = open_parquet(folder / piece.path)
            for group in range(file.num_row_groups):
                writer.write(file.read_row_group(group, use_threads=False))
    return writer.describe()
