"""How many real DiscoFuse targets get a generated row of their own type.

    python benchmarks/targets.py TARGETS.tsv SCRATCH

TARGETS.tsv has DiscoFuse's two coherent sentences and `discourse_type`. The rules were written on
its even rows, counting from 0, so the odd ones are the test.
"""

import argparse
import csv
import json
import subprocess
import sys
from pathlib import Path

from discosplit.dataset.folder import Dataset
from discosplit.fusion.example import ANAPHORA
from discosplit.text.sentences import words_of


def key(text: str, kind: str) -> tuple[str, str]:
    return "".join(words_of(text)), kind.removesuffix(ANAPHORA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", type=Path)
    parser.add_argument("scratch", type=Path)
    args = parser.parse_args()
    with args.targets.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    texts = [
        f"{r['coherent_first_sentence']} {r['coherent_second_sentence']}".strip() for r in rows
    ]
    args.scratch.mkdir(parents=True, exist_ok=True)
    articles, output = args.scratch / "targets.jsonl", args.scratch / "generated"
    articles.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    flags = ["-i", articles, "-o", output, "--per-sentence", 8, "--overwrite", "-q"]
    command = [sys.executable, "-m", "discosplit", "generate-discofuse", *map(str, flags)]
    subprocess.run(command, check=True)
    generated = Dataset.open(output).rows("multi_ref")
    made = {key(row["target"], row["discourse_type"]) for row in generated}
    found = [
        key(text, row["discourse_type"]) in made for text, row in zip(texts, rows, strict=True)
    ]
    halves = {"even": found[0::2], "odd": found[1::2]}
    print(json.dumps({name: round(sum(half) / len(half), 3) for name, half in halves.items()}))


if __name__ == "__main__":
    main()
