"""Near-duplicates in `combine_datasets`: how well they are found, and how fast.

    python benchmarks/combine.py TRIPLES_DATASET SCRATCH [--rows 200000] [--datatrove PYTHON]

Twins with small edits are planted among real rows. For speed, real rows have their longer words
randomised. PYTHON is that of an environment with `datatrove[io,processing]` and spaCy.
"""

import argparse
import json
import random
import re
import shutil
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from measure import measure

from discosplit.dataset.folder import Dataset

WORKERS, FILES = 2, 8
LONG_WORD = re.compile(r"\b[a-z]{5,}\b")


def combined(source: Path, output: Path, *flags: object) -> list[object]:
    command = ["combine-datasets", "-i", source, "-o", output, "--overwrite", "-q", *flags]
    return [sys.executable, "-m", "discosplit", *command, "--workers", WORKERS]


def edited(text: str, vocabulary: list[str], draw: random.Random) -> str:
    """One word changed, added or left out, and in a long sentence perhaps two."""
    words = text.split()
    for _ in range(draw.randint(1, 1 + (len(words) > 25))):
        at, (removed, added) = draw.randrange(len(words)), draw.choice([(1, 1), (0, 1), (1, 0)])
        words[at : at + removed] = draw.choices(vocabulary, k=added)
    return " ".join(words)


def quality(texts: list[str], vocabulary: list[str], scratch: Path) -> dict[str, float]:
    """Any drop of a row that has no planted twin counts as an error, even of a real reprint."""
    draw = random.Random(0)
    planted = [(n, edited(texts[n], vocabulary, draw)) for n in range(0, len(texts), 2)]
    rows = [*enumerate(texts), *planted]
    table = {"id": [str(n) for n, _ in rows], "complex": [text for _, text in rows]}
    pq.write_table(pa.table(table | {"simple": table["complex"]}), scratch / "planted.parquet")
    measure(combined(scratch / "planted.parquet", scratch / "out", "--near-duplicates"))
    kept = [row["id"] for row in Dataset.open(scratch / "out").rows("triples")]
    missed, wrongly = len(kept) - len(set(kept)), len(texts) - len(set(kept))
    found = len(planted) - missed
    return {
        "planted": len(planted),
        "recall": found / len(planted),
        "precision": found / (found + wrongly),
    }


def write_stand_ins(real: list[dict], vocabulary: list[str], count: int, folder: Path) -> None:
    """Every tenth row is a near-duplicate of the one before it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    draw, rich = random.Random(0), [r for r in real if len(LONG_WORD.findall(r["complex"])) > 7]
    forms = [(LONG_WORD.sub("%s", r["complex"].replace("%", "")), r["simple"]) for r in rich]
    for part in range(FILES):
        texts, chosen = [""], draw.choices(forms, k=count // FILES)
        for number, (form, _) in enumerate(chosen):
            made = form % tuple(draw.choices(vocabulary, k=form.count("%s")))
            texts.append(edited(texts[-1], vocabulary, draw) if number % 10 == 9 else made)
        table = {"complex": texts[1:], "simple": [simple for _, simple in chosen]}
        pq.write_table(pa.table(table), folder / f"{part}.parquet", row_group_size=10_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--times", type=int, nargs="*", default=[1, 10])
    parser.add_argument("--datatrove", metavar="PYTHON")
    args = parser.parse_args()
    args.scratch.mkdir(parents=True, exist_ok=True)
    real = list(Dataset.open(args.dataset).rows("triples"))
    texts = list(dict.fromkeys(row["complex"] for row in real))
    vocabulary = sorted(set(LONG_WORD.findall(" ".join(texts))))
    print(json.dumps(quality(texts, vocabulary, args.scratch)), flush=True)
    tables, dataset, output = (args.scratch / name for name in ("tables", "dataset", "out"))
    for times in args.times:
        write_stand_ins(real, vocabulary, args.rows * times, tables)
        measure(combined(tables, dataset))
        result = measure(combined(dataset, output, "--near-duplicates"))
        counts = Dataset.open(output).manifest.counts.model_dump()
        print(json.dumps(counts | result._asdict()), flush=True)
        if args.datatrove and times == 1:
            shutil.rmtree(args.scratch / "datatrove", ignore_errors=True)
            script = Path(__file__).with_name("datatrove_minhash.py")
            theirs = measure([args.datatrove, script, tables, args.scratch / "datatrove"])
            print(json.dumps(theirs._asdict() | {"ratio": theirs.seconds / result.seconds}))


if __name__ == "__main__":
    main()
