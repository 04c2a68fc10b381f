"""Draws variants for blind labelling, evenly from some fusion datasets, and counts the labels.

    python benchmarks/variants.py SHEET.txt DATASET... [--size 300] [--seed 0]

The sheet shows each variant beside its gold, and not its rule. Its labeller writes SHEET.tsv, with
each item's number and label. Once that exists, the same command prints the counts.
"""

import argparse
import json
import random
from collections import Counter
from itertools import chain, zip_longest
from pathlib import Path

from discosplit.dataset.folder import Dataset


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("datasets", type=Path, nargs="+")
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    draw, pools = random.Random(args.seed), []
    for folder in args.datasets:
        rows = list(Dataset.open(folder).rows("multi_ref"))
        pool = [(folder.name, row["target"], one) for row in rows for one in row["references"][1:]]
        pools.append(draw.sample(pool, len(pool)))
        alone = sum(len(row["references"]) == 1 for row in rows)
        print(json.dumps({"dataset": folder.name, "rows": len(rows), "without_a_variant": alone}))
    items = list(filter(None, chain(*zip_longest(*pools))))[: args.size]
    draw.shuffle(items)
    if not (labels := args.sheet.with_suffix(".tsv")).exists():
        shown = (f"{n}\nGOLD: {item[1]}\nVARIANT: {item[2]}\n\n" for n, item in enumerate(items, 1))
        args.sheet.write_text("".join(shown), "utf-8")
        return
    given = [line.split("\t")[1] for line in labels.read_text("utf-8").splitlines()]
    by_dataset = Counter(f"{item[0]} {label}" for item, label in zip(items, given, strict=True))
    print(json.dumps(Counter(given) | Counter(dict(sorted(by_dataset.items())))))


if __name__ == "__main__":
    main()
