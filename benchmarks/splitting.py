"""Time `split_text` beside spaCy's bare parse of the same sentences, in one process.

    python benchmarks/splitting.py ARTICLES.jsonl.gz [--megabytes 1]

The bare parse has only the tagger and the parser, and is handed the sentences.
"""

import argparse
import gzip
import json
import resource
import time
from itertools import islice
from pathlib import Path

from discosplit import lazy, split_text
from discosplit.syntax.model import ensure_model
from discosplit.text.sentences import split_sentences


def document_from(file: Path, size: int) -> str:
    paragraphs: list[str] = []
    with gzip.open(file) as rows:
        for row in map(json.loads, rows):
            paragraphs += filter(None, map(str.strip, row["text"].splitlines()))
            if sum(map(len, paragraphs)) >= size:
                break
    return "\n\n".join(paragraphs)


def bare_parse_seconds(sentences: list[str]) -> float:
    import spacy

    nlp = spacy.load(ensure_model(), exclude=["ner", "lemmatizer", "senter"])
    list(nlp.pipe(islice(sentences, 100)))
    start = time.perf_counter()
    for _ in nlp.pipe(sentences, batch_size=128):
        pass
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--megabytes", type=float, default=1)
    args = parser.parse_args()
    lazy.own_process = True  # as the command is
    document = document_from(args.file, int(args.megabytes * 1e6))
    split_text("The ferry left, and the crew stayed ashore.")
    start = time.perf_counter()
    split_text(document)
    seconds = time.perf_counter() - start
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    sentences = [s for paragraph in document.split("\n\n") for s in split_sentences(paragraph)]
    bare = bare_parse_seconds(sentences)
    figures = {"sentences": len(sentences), "seconds": seconds, "bare_parse_seconds": bare}
    print(json.dumps(figures | {"share_of_its_speed": bare / seconds, "peak_mb": peak_mb}))


if __name__ == "__main__":
    main()
