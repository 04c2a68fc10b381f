"""Time the cutter's users beside spaCy's bare parse of the same text, each in one process.

    python benchmarks/splitting.py ARTICLES.jsonl.gz SCRATCH_DIR [--megabytes 1] [--runs NAME...]

Each is a whole command, start-up included. The bare parse has only the tagger and the parser, and
is handed the sentences.
"""

import argparse
import gzip
import json
import sys
from pathlib import Path

from measure import measure

from discosplit.cutter.parse.model import ensure_model
from discosplit.text.sentences import split_sentences

BARE_PARSE = """import sys; sys.modules["torch"] = None  # as quick to start as our commands
import spacy
nlp = spacy.load(sys.argv[1], exclude=["ner", "lemmatizer", "senter"])
for _ in nlp.pipe(open(sys.argv[2], encoding="utf-8").read().split("\\n"), batch_size=128): pass"""
RUNS = ["split", "generate-splits", "generate-discofuse"]


def articles_from(file: Path, size: float) -> list[list[str]]:
    """Each as its paragraphs."""
    articles = []
    with gzip.open(file) as rows:
        while size > 0 and (row := rows.readline()):
            articles.append(list(filter(None, map(str.strip, json.loads(row)["text"].split("\n")))))
            size -= sum(map(len, articles[-1]))
    return articles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--megabytes", type=float, default=1)
    parser.add_argument("--runs", nargs="+", default=RUNS, choices=RUNS)
    args = parser.parse_args()
    articles = articles_from(args.file, args.megabytes * 1e6)
    texts = ["\n\n".join(paragraphs) for paragraphs in articles]
    sentences = [s for own in articles for paragraph in own for s in split_sentences(paragraph)]
    args.scratch.mkdir(parents=True, exist_ok=True)
    lines, document, table = (args.scratch / name for name in ("lines.txt", "one.md", "all.jsonl"))
    lines.write_text("\n".join(sentences), "utf-8")
    document.write_text("\n\n".join(texts), "utf-8")
    table.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))

    bare = measure([sys.executable, "-c", BARE_PARSE, ensure_model(), lines])
    print(json.dumps({"run": "bare", "sentences": len(sentences)} | bare._asdict()), flush=True)
    for name in args.runs:
        flags = ["-i", table, "-o", args.scratch / name, "--overwrite", "-q", "--workers", 1]
        flags = ["-i", document] if name == "split" else flags
        result = measure([sys.executable, "-m", "discosplit", name, *flags])
        share = {"share_of_its_speed": bare.seconds / result.seconds}
        print(json.dumps({"run": name} | share | result._asdict()), flush=True)


if __name__ == "__main__":
    main()
