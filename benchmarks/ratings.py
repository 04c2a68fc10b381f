"""Pearson's correlation of each splitting metric with people's ratings of single outputs.

    python benchmarks/ratings.py RATINGS.csv HSPLIT.jsonl

The first has `complex`, `output` and the mean ratings. The second gives the references.
"""

import csv
import json
import sys

import numpy as np

from discosplit import score_splits
from discosplit.evaluation.result import of_each_example
from discosplit.text.sentences import words_of

RATINGS = ("meaning", "grammaticality", "structural_simplicity")


def main(ratings: str, hsplit: str) -> None:
    with open(ratings, encoding="utf-8") as table, open(hsplit, encoding="utf-8") as lines:
        rows, examples = list(csv.DictReader(table)), list(map(json.loads, lines))
    rows.sort(key=lambda row: row["complex"])  # so a batch shares its references
    known = {"".join(words_of(row["complex"])): row["references"] for row in examples}
    sources, outputs = ([row[name] for row in rows] for name in ("complex", "output"))
    references = [known["".join(words_of(source))] for source in sources]
    scores = score_splits(sources, outputs, references, preset="text", meaning=True, bertscore=True)
    for metric, values in of_each_example(scores).items():
        if not np.isnan(values).any():
            rated = {name: [float(row[name]) for row in rows] for name in RATINGS}
            found = {name: round(np.corrcoef(values, own)[0, 1], 3) for name, own in rated.items()}
            print(json.dumps({"metric": metric} | found))


if __name__ == "__main__":
    main(*sys.argv[1:])
