"""Train small models on each kind of data, and score them on people's text.

    python benchmarks/learning.py splitting ARTICLES WIKISPLIT_FOLDER SCRATCH [--systems NAME...]
    python benchmarks/learning.py fusion ARTICLES DISCOFUSE.tsv SCRATCH

What SCRATCH already holds is not made again, so two of these can share the work.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

from discosplit import score_fusion, score_splits
from discosplit.dataset.folder import Dataset
from discosplit.text.detokenise import detokenise

TEST_ROWS = 500
BUDGET = ["--max-steps", 200, "--batch-size", 8, "--set", "eval_examples=0"]
T5 = ["--model", "google-t5/t5-small", "--learning-rate", 1e-3]
INSTRUCTED = "HuggingFaceTB/SmolLM2-135M-Instruct"
LORA = ["--model", INSTRUCTED, "--learning-rate", 1e-3, "--set", "lora_rank=16"]


def discosplit(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "discosplit", *map(str, arguments), "-q"], check=True)


def built(folder: Path, *command: object) -> Path:
    if not (folder / "manifest.json").exists():
        discosplit(*command, "--workers", 1, "-o", folder)
    return folder


def trained(folder: Path, *flags: object) -> list[object]:
    """The flags with which `predict` uses it."""
    if not (folder / "discosplit.json").exists():
        discosplit("train", *BUDGET, "-o", folder, *flags)
    return ["--model", folder, "--beams", 1]


def write_rows(file: Path, rows: list[dict], columns: list[str]) -> Path:
    file.write_text("".join(json.dumps({c: row[c] for c in columns}) + "\n" for row in rows))
    return file


def spread(rows: list[dict], count: int) -> list[dict]:
    """Files are often sorted, so their first rows are no fair sample."""
    return rows[:: max(len(rows) // count, 1)][:count]


class Splitting:
    """Scored on WikiSplit's validation file: every tenth row, and those that mark a relation."""

    def __init__(self, articles: Path, wikisplit: Path, scratch: Path) -> None:
        self.scratch = scratch
        mining = ["mine-ccnews", "--only", "pairs", "-i", articles]
        extracting = ["extract-splits", "--keep-all", "-i"]
        self.builds = {
            "mined-paper": [*mining, "--rules", "paper"],
            "mined-curated": mining,
            "generated": ["generate-splits", "-i", articles],
            "wikisplit": [*extracting, shutil.copy(wikisplit / "tune.tsv", scratch / "train.tsv")],
        }
        test = built(scratch / "test", *extracting, wikisplit / "validation.tsv")
        rows = list(Dataset.open(test).rows("triples", "validation"))
        self.general, self.marked = spread(rows, TEST_ROWS), [row for row in rows if row["agree"]]
        self.test = write_rows(scratch / "test.jsonl", self.general + self.marked, ["complex"])
        self.systems = [*self.builds, "mixed", "rules", "smollm-prompted", "smollm-trained"]

    def model(self, name: str) -> list[object]:
        if name == "rules":
            return []
        if name == "smollm-prompted":
            return ["--model", INSTRUCTED, "--beams", 1]
        kinds = [name] if name in self.builds else ["mined-curated", "generated"]
        data = [built(self.scratch / kind, *self.builds[kind]) for kind in kinds]
        start = LORA if name == "smollm-trained" else T5
        folder = self.scratch / f"{name}-model"
        return trained(folder, "--recipe", "generic", *start, "--data", *data)

    def score(self, lines: list[str]) -> dict[str, float | None]:
        def texts(rows: list[dict], outputs: list[str]) -> tuple[list[str], ...]:
            return [row["complex"] for row in rows], outputs, [row["simple"] for row in rows]

        general = score_fusion(*texts(self.general, lines[:TEST_ROWS]), preset="text")
        marked = score_splits(
            *texts(self.marked, lines[TEST_ROWS:]), preset="paper", with_samsa=False
        )
        return {"exact": general["exact"], "sari": general["sari"], "rel_acc": marked["rel_acc"]}


class Fusion:
    """Scored on generated rows of other articles, and on rows of DiscoFuse."""

    def __init__(self, articles: Path, discofuse: Path, scratch: Path) -> None:
        self.scratch = scratch
        self.data = built(scratch / "generated", "generate-discofuse", "-i", articles)
        real = built(scratch / "real", "augment-discofuse", "-i", discofuse)
        self.sets = {
            name: spread(list(Dataset.open(folder).rows("multi_ref", split)), TEST_ROWS // 2)
            for name, folder, split in (("news", self.data, "test"), ("discofuse", real, None))
        }
        self.rows = [row for rows in self.sets.values() for row in rows]
        for row in self.rows:
            row |= {name: detokenise(row[name]) for name in ("sentence1", "sentence2")}
        self.test = write_rows(scratch / "test.jsonl", self.rows, ["sentence1", "sentence2"])
        copies = "".join(f"{row['sentence1']} {row['sentence2']}\n" for row in self.rows)
        (scratch / "copy.txt").write_text(copies)
        self.systems = ["copy", "bert", "aug-bert"]

    def model(self, name: str) -> list[object]:
        return trained(self.scratch / f"{name}-model", "--recipe", name, *T5, "--data", self.data)

    def score(self, lines: list[str]) -> dict[str, float | None]:
        figures, outputs = {}, iter(lines)
        for name, rows in self.sets.items():
            scores = score_fusion(
                [f"{row['sentence1']} {row['sentence2']}" for row in rows],
                [next(outputs) for _ in rows],
                [row["references"] for row in rows],
                preset="text",
            )
            figures |= {f"{name}_{key}": scores[key] for key in ("exact", "mr_exact", "sari")}
        return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["splitting", "fusion"])
    parser.add_argument("articles", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--systems", nargs="+")
    args = parser.parse_args()
    args.scratch.mkdir(parents=True, exist_ok=True)
    task = (Fusion if args.task == "fusion" else Splitting)(args.articles, args.test, args.scratch)
    outputs = {name: args.scratch / f"{name}.txt" for name in args.systems or task.systems}
    for name, output in outputs.items():
        if not output.exists():
            discosplit("predict", *task.model(name), "--data", task.test, "-o", output)
    for name, output in outputs.items():
        print(json.dumps({"system": name, **task.score(output.read_text().splitlines())}))


if __name__ == "__main__":
    main()
