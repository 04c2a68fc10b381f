"""Divides the documents of each genre into a development part and a test part.

    python benchmarks/genres.py GENRES_FOLDER SCRATCH_DIR

It writes SCRATCH_DIR/dev/GENRE.jsonl and SCRATCH_DIR/test/GENRE.jsonl. Read only the first when you
write rules or train: the second is for the figures that the manual reports.
"""

import argparse
import gzip
import hashlib
import json
from pathlib import Path

SMALL_GENRES = ("legal", "web")  # a quarter of these would be too few rows to report on


def is_test(genre: str, url: str) -> bool:
    """Never change this: a document that was once read cannot become a test document."""
    quarter = int(hashlib.sha256(url.encode()).hexdigest(), 16) % 4
    return quarter < (2 if genre in SMALL_GENRES else 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("scratch", type=Path)
    args = parser.parse_args()
    for path in sorted(args.folder.glob("*.jsonl.gz")):
        genre = path.name.partition(".")[0]
        parts: dict[str, list[bytes]] = {"dev": [], "test": []}
        with gzip.open(path) as file:
            for line in file:
                parts["test" if is_test(genre, json.loads(line)["url"]) else "dev"].append(line)
        for part, lines in parts.items():
            (args.scratch / part).mkdir(parents=True, exist_ok=True)
            (args.scratch / part / f"{genre}.jsonl").write_bytes(b"".join(lines))
        print(f"{genre}: {len(parts['dev'])} dev and {len(parts['test'])} test documents")


if __name__ == "__main__":
    main()
