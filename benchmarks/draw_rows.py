"""Draws rows for blind labelling, evenly from some datasets, and counts the labels.

    python benchmarks/draw_rows.py KIND SHEET.txt DATASET... [--size 200] [--seed 0]

KIND is `variants` or `fusions` for fusion datasets, and `triples` or `trees` for splitting ones.
The sheet shows only text, and no rule or confidence. Its labeller writes SHEET.tsv, with each
item's number and label. Once that exists, the same command prints the counts.
"""

import argparse
import json
import random
from collections import Counter
from itertools import chain, zip_longest
from pathlib import Path

from discosplit.dataset.folder import Dataset

CONFIGS = {"variants": "multi_ref", "fusions": "multi_ref", "triples": "triples", "trees": "trees"}
COLUMNS = {
    "fusions": ("sentence1", "sentence2", "target"),
    "triples": ("complex", "simple", "relation"),
    "trees": ("complex", "tree"),
}


def items_of(kind: str, row: dict) -> list[str]:
    if kind == "variants":
        return [f"GOLD: {row['target']}\nVARIANT: {one}" for one in row["references"][1:]]
    lines = [f"{name.upper()}: {row[name]}" for name in COLUMNS[kind] if row[name]]
    others = row["references"][1:] if kind == "triples" else ()
    return ["\n".join([*lines, *(f"REFERENCE: {one}" for one in others)])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=CONFIGS)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("datasets", type=Path, nargs="+")
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    draw, pools = random.Random(args.seed), []
    for folder in args.datasets:
        rows = [items_of(args.kind, row) for row in Dataset.open(folder).rows(CONFIGS[args.kind])]
        pool = [(folder.name, item) for items in rows for item in items]
        pools.append(draw.sample(pool, len(pool)))
        print(json.dumps({"dataset": folder.name, "rows": len(rows), "no_item": rows.count([])}))
    items = list(filter(None, chain(*zip_longest(*pools))))[: args.size]
    draw.shuffle(items)
    if not (labels := args.sheet.with_suffix(".tsv")).exists():
        shown = (f"{number}\n{item}\n\n" for number, (_, item) in enumerate(items, 1))
        args.sheet.write_text("".join(shown), "utf-8")
        return
    given = [line.split("\t")[1] for line in labels.read_text("utf-8").splitlines()]
    by_dataset = Counter(f"{item[0]} {label}" for item, label in zip(items, given, strict=True))
    print(json.dumps(Counter(given) | Counter(dict(sorted(by_dataset.items())))))


if __name__ == "__main__":
    main()
