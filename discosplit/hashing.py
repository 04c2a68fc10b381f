"""Stable hashes: row ids, seeded draws and fingerprints."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc
import xxhash

Hashes = npt.NDArray[np.uint64]
Mask = npt.NDArray[np.bool_]
_SEPARATOR = "\x1f"
_ID_LENGTH = 16


def hash_text(*parts: object) -> int:
    return xxhash.xxh3_64_intdigest(_SEPARATOR.join(map(str, parts)).encode())


def row_id(*parts: str) -> str:
    return f"{hash_text(*parts):016x}"


def hash_rows(columns: Iterable[pa.Array]) -> Hashes:
    """`hash_text` of each row of some string columns."""
    rows = pc.binary_join_element_wise(*columns, _SEPARATOR).cast(pa.binary())
    digests = map(xxhash.xxh3_64_intdigest, rows.to_numpy(zero_copy_only=False))
    return np.fromiter(digests, np.uint64, len(rows))


def ids_of(hashes: Hashes) -> pa.Array:
    """The hashes as `row_id` writes them."""
    digits = hashes.astype(">u8").tobytes().hex().encode()
    offsets = np.arange(len(hashes) + 1, dtype=np.int32) * _ID_LENGTH
    return pa.StringArray.from_buffers(len(hashes), pa.py_buffer(offsets), pa.py_buffer(digits))


def mix(hashes: Hashes, salt: int | npt.NDArray[Any]) -> Hashes:
    """New hashes, independent for each salt (SplitMix64's finaliser)."""
    salts = np.atleast_1d(np.asarray(salt, np.uint64))
    mixed = hashes + (salts + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    return mixed ^ (mixed >> np.uint64(31))


def fingerprint(value: Any) -> str:
    """A hash of anything that JSON can hold."""
    return xxhash.xxh3_64_hexdigest(json.dumps(value, sort_keys=True).encode())
