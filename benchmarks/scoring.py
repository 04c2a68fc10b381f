"""Time `evaluate fusion` on five systems, and on one.

    python benchmarks/scoring.py TEST.tsv SCRATCH_DIR

TEST.tsv is a raw DiscoFuse file. Each system gives a reference, with a word lost in some rows.
"""

import argparse
import json
import random
import sys
from pathlib import Path

from measure import measure

from discosplit.evaluation.examples import fusion_examples

SYSTEMS = 5


def output_of(references: list[str], error_rate: float, draw: random.Random) -> str:
    words = draw.choice(references).split()
    if draw.random() < error_rate:
        del words[draw.randrange(len(words))]
    return " ".join(words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("scratch", type=Path)
    args = parser.parse_args()
    args.scratch.mkdir(parents=True, exist_ok=True)
    references = [row["references"] for row in fusion_examples(args.data, "test").rows]
    draw, flags = random.Random(0), ["evaluate", "fusion", "--data", args.data]
    for number in range(SYSTEMS):
        lines = (output_of(own, 0.3 + number / 10, draw) for own in references)
        (file := args.scratch / f"{number}.txt").write_text("\n".join(lines) + "\n", "utf-8")
        flags += ["--predictions", file]
    result = measure([sys.executable, "-m", "discosplit", *flags])
    sizes = {"examples": len(references), "references": sum(map(len, references))}
    print(json.dumps(sizes | result._asdict()), flush=True)
    one = measure([sys.executable, "-m", "discosplit", *flags[:6]])
    print(json.dumps(one._asdict() | {"five_over_one": result.seconds / one.seconds}))


if __name__ == "__main__":
    main()
