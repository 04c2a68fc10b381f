"""Finding rows that are the same, or nearly so. Of twins, the held-out one stays."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from discosplit.dataset.decisions import Comparison, Verdicts, column
from discosplit.dataset.schemas import SPLITS
from discosplit.dataset.selection import repeated
from discosplit.hashing import Hashes, Mask, hash_text, mix

# MinHash over a text's words and pairs of words. Longer shingles miss an edit in a short sentence.
SIMILARITY = 0.7  # Jaccard's
_PERMUTATIONS, _BANDS, _BAND_SIZE = 128, 16, 5
_SKETCHES = [f"sketch{number}" for number in range(4)]  # two bits of each permutation
MINHASH_KEYS = [*(f"band{number}" for number in range(_BANDS)), *_SKETCHES]
_NEIGHBOURS = 8  # that a row is compared with in its bucket, besides the first
_ROWS_AT_ONCE = 5000
_NOT_A_LETTER = re.compile(r"[\W_]+")
Columns = dict[str, npt.NDArray[Any]]
Places = npt.NDArray[np.intp]


def _preference(keys: pa.Table) -> Hashes:
    """Lowest for the row that stays. It does not depend on the order of the inputs."""
    held_out = (len(SPLITS) - 1 - column(keys, "split")).astype(np.uint64)
    return held_out << np.uint64(62) | column(keys, "tie") >> np.uint64(2)


def _buckets(entries: pa.Table) -> tuple[Places, Hashes]:
    """The places of the entries that share their hash, each bucket's best first, and the hashes."""
    hashes = column(entries, "hash")
    shared = repeated(hashes)
    order = shared[np.lexsort([column(entries, "preference")[shared], hashes[shared]])]
    return order, hashes[order]


class ExactTwins(Comparison):
    name = "duplicate"

    def entries(self, keys: pa.Table) -> Mapping[str, npt.NDArray[Any]]:
        rows = np.arange(len(keys))
        return {"hash": column(keys, "content"), "row": rows, "preference": _preference(keys)}

    def judge(self, entries: pa.Table) -> Verdicts:
        order, hashes = _buckets(entries)
        verdicts = np.zeros(len(entries), np.int32)
        verdicts[order[1:]] = hashes[1:] == hashes[:-1]
        return verdicts


class NearTwins(Comparison):
    """Rows that share a band meet, and their sketches then show whether they are alike."""

    name = "near_duplicate"
    entries_a_row = _BANDS

    def entries(self, keys: pa.Table) -> Mapping[str, npt.NDArray[Any]]:
        return _banded(keys, column(keys, "config"))

    def judge(self, entries: pa.Table) -> Verdicts:
        order, hashes = _buckets(entries)
        first, own = np.searchsorted(hashes, hashes), np.arange(len(order))
        others = (first, *(own - step for step in range(1, _NEIGHBOURS + 1)))
        return _alike(entries, order, ((one, (first <= one) & (one < own)) for one in others))


class Leaks(Comparison):
    """Drops a train row that repeats, or nearly repeats, a held-out row of any config."""

    name = "repeats_held_out_row"
    entries_a_row = _BANDS + 1

    def entries(self, keys: pa.Table) -> Mapping[str, npt.NDArray[Any]]:
        banded = _banded(keys, 0)
        # Rows whose other sides are the same meet too, with equal sketches.
        same = {name: values[: len(keys)] for name, values in banded.items()}
        same |= dict.fromkeys(_SKETCHES, np.zeros(len(keys), np.uint64))
        same["hash"] = column(keys, "other")
        return {name: np.concatenate([banded[name], same[name]]) for name in banded}

    def judge(self, entries: pa.Table) -> Verdicts:
        order, hashes = _buckets(entries)
        is_train = column(entries, "preference")[order] >> np.uint64(62) == len(SPLITS) - 1
        first = np.searchsorted(hashes, hashes)  # the held-out rows lead their bucket
        held_out = np.bincount(first[~is_train], minlength=len(order))[first]
        partners = ((first + n, is_train & (n < held_out)) for n in range(2 * _NEIGHBOURS))
        return _alike(entries, order, partners)


def _banded(keys: pa.Table, salts: int | npt.NDArray[Any]) -> Columns:
    carried: Columns = {name: column(keys, name) for name in _SKETCHES}
    carried |= {"row": np.arange(len(keys), dtype=np.int32), "preference": _preference(keys)}
    bands = [mix(column(keys, f"band{number}"), salts) for number in range(_BANDS)]
    return {"hash": np.concatenate(bands)} | {n: np.tile(v, _BANDS) for n, v in carried.items()}


def _alike(entries: pa.Table, order: Places, partners: Iterable[tuple[Places, Mask]]) -> Verdicts:
    """Each of `partners` gives every place in `order` another place, and says where that counts."""
    sketches = np.stack([column(entries, name)[order] for name in _SKETCHES], axis=1)
    is_twin = np.zeros(len(order), bool)
    for other, counts in partners:
        asked = np.flatnonzero(counts & ~is_twin)
        is_twin[asked] = _similarity(sketches[asked], sketches[other[asked]]) >= SIMILARITY
    verdicts = np.zeros(len(entries), np.int32)
    verdicts[order] = is_twin
    return verdicts


def _similarity(ones: Hashes, others: Hashes) -> npt.NDArray[np.float64]:
    """Two bits also agree by chance, a quarter of the time."""
    bits = ones ^ others
    unequal = np.bitwise_count((bits | bits >> np.uint64(1)) & np.uint64(0x5555555555555555))
    return 1 - unequal.sum(axis=1) / _PERMUTATIONS / 0.75


def minhash_keys(texts: pa.Array) -> Columns:
    parts = [
        _minhash_keys(texts[at : at + _ROWS_AT_ONCE]) for at in range(0, len(texts), _ROWS_AT_ONCE)
    ]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _minhash_keys(texts: pa.Array) -> Columns:
    from rensa import RMinHash

    digests = RMinHash.digest_matrix_from_flat_token_hashes(*_shingles(texts), _PERMUTATIONS, 0)
    values = np.fromiter(chain.from_iterable(digests.to_rows()), np.uint64)
    values = values.reshape(len(texts), _PERMUTATIONS)
    keys = {}
    for number in range(_BANDS):
        band = np.full(len(texts), number, np.uint64)
        for place in range(number * _BAND_SIZE, (number + 1) * _BAND_SIZE):
            band = mix(band, values[:, place])
        keys[f"band{number}"] = band
    bits = (values[..., None].astype(np.uint8) >> np.arange(2, dtype=np.uint8)) & 1
    sketches = np.packbits(bits.reshape(len(texts), -1), axis=1).view(np.uint64)
    return keys | {name: sketches[:, number].copy() for number, name in enumerate(_SKETCHES)}


def _shingles(texts: pa.Array) -> tuple[Hashes, Hashes]:
    """Their hashes end to end, and where each text's start. Case and punctuation do not count."""
    words = pc.utf8_split_whitespace(pc.replace_substring(texts, "-", " "))
    encoded = words.flatten().dictionary_encode()
    bare = [_NOT_A_LETTER.sub("", word).casefold() for word in encoded.dictionary.to_pylist()]
    hashes = np.array([hash_text(word) if word else 0 for word in bare], np.uint64)
    hashes, owners = hashes[encoded.indices.to_numpy()], words.value_parent_indices().to_numpy()
    hashes, owners = hashes[hashes > 0], owners[hashes > 0]
    is_last = np.diff(owners, append=-1) != 0
    pairs = mix(hashes, np.roll(hashes, -1) * ~is_last)
    offsets = 2 * np.searchsorted(owners, np.arange(len(texts) + 1))
    return np.stack([hashes, pairs], axis=1).ravel(), offsets.astype(np.uint64)
