"""The labelled corpus of candidate splits, in benchmarks/cut_labels/.

A part (train, dev or test) has one line a sentence. The line holds no text of the source: only the
sentence's document and offsets, and each labelled split as copied spans and inserted words.
"""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from genres import is_test

from discosplit.hashing import hash_text
from discosplit.text.detokenise import detokenise
from discosplit.text.sentences import ending_of, sentence_spans

FOLDER = Path(__file__).parent / "cut_labels"
PARTS = ("train", "dev", "test")
_TOKEN = re.compile(r"\w+|\W")
_TAUGHT = slice(3000, 21_600)
Pieces = list[str | list[int]]


class Document(NamedTuple):
    genre: str
    name: str
    part: str
    text: str


@dataclass
class Sentence:
    genre: str
    document: str
    start: int
    end: int
    text: str
    # By the split's text: its `label`, perhaps its `kind`, and perhaps a `second` opinion.
    labels: dict[str, dict[str, str]] = field(default_factory=dict)


def documents(data: Path) -> Iterator[Document]:
    """`train` has only our own and openly licensed text, since models that ship learn from it."""
    yield Document("own", "own", "train", (FOLDER / "own.txt").read_text("utf-8"))
    for path in sorted((data / "news/text").glob("*.jsonl.gz")):
        for number, row in enumerate(_rows(path), 1):
            name = f"{path.name.partition('.')[0]}:{number}"
            part = "train" if name.startswith("wikinews") else _dev_or_test(name)
            yield Document("news", name, part, row["text"])
    for file in ("tune", "validation"):
        for number, line in enumerate((data / f"wikisplit/{file}.tsv").open(encoding="utf-8"), 1):
            name, text = f"{file}:{number}", line.partition("\t")[0]
            part = "train" if file == "tune" else _dev_or_test(name)
            yield Document("wikipedia", name, part, text)
    for name, rows in groupby(_rows(data / "discourse/gum_train.jsonl"), lambda row: row["doc"]):
        yield Document("gum", name, _dev_or_test(name), "\n".join(row["text"] for row in rows))
    for path in sorted((data / "genres").glob("*.jsonl.gz")):
        genre = path.name.partition(".")[0]
        for number, row in enumerate(_rows(path), 1):
            is_dev = genre == "web" or hash_text("dev", row["url"]) % 4 == 0
            part = "test" if is_test(genre, row["url"]) else "dev" if is_dev else "train"
            yield Document(genre, f"{genre}:{number}", part, row["text"])


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def _dev_or_test(name: str) -> str:
    return ("dev", "test")[hash_text(name) % 2]


def sentences_in(document: Document) -> Iterator[Sentence]:
    """Those that have a final stop."""
    for line in re.finditer(".+", document.text):
        for start, end in sentence_spans(line[0]):
            sentence = sentence_at(document, line.start() + start, line.start() + end)
            if ending_of(sentence.text):
                yield sentence


def reparser_texts(data: Path) -> list[str]:
    """The sentences that the reparser learns from. The others show the judge how it errs."""
    own = (document for document in documents(data) if document.part == "train")
    texts = {one.text for document in own for one in sentences_in(document) if one.genre != "own"}
    drawn = sorted((text for text in texts if 3 <= len(text.split()) <= 60), key=hash_text)
    # A short sentence teaches little.
    return [text for n, text in enumerate(drawn) if len(text.split()) >= 13 or n % 4 == 0][_TAUGHT]


def sentence_at(document: Document, start: int, end: int) -> Sentence:
    text = detokenise(document.text[start:end])
    return Sentence(document.genre, document.name, start, end, text)


def load(data: Path, part: str) -> list[Sentence]:
    by_name = {document.name: document for document in documents(data) if document.part == part}
    sentences = []
    for row in _rows(FOLDER / f"{part}.jsonl"):
        sentence = sentence_at(by_name[row["document"]], row["start"], row["end"])
        if _check(sentence.text) != row["check"]:
            raise SystemExit(f"{row['document']}: its text at {row['start']} is not as labelled.")
        for cut in row["cuts"]:
            sentence.labels[_joined(cut.pop("pieces"), sentence.text)] = cut
        sentences.append(sentence)
    return sentences


def save(part: str, sentences: list[Sentence]) -> None:
    with (FOLDER / f"{part}.jsonl").open("w", encoding="utf-8") as file:
        for one in sentences:
            cuts = [{"pieces": _pieces(text, one.text)} | own for text, own in one.labels.items()]
            row = {"document": one.document, "start": one.start, "end": one.end}
            row |= {"check": _check(one.text), "cuts": cuts}
            file.write(json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n")


def _check(text: str) -> str:
    return f"{hash_text(text):016x}"[:6]


def _joined(pieces: Pieces, sentence: str) -> str:
    return "".join(one if isinstance(one, str) else sentence[one[0] : one[1]] for one in pieces)


def _pieces(split: str, sentence: str) -> Pieces:
    """At each word, the longest run of tokens that the sentence has too."""
    tokens, pieces, at = _TOKEN.findall(split), [], 0
    while at < len(tokens):
        end = at
        while end < len(tokens) and "".join(tokens[at : end + 1]) in sentence:
            end += 1
        run = "".join(tokens[at:end])
        if len(run.strip()) > 3:
            pieces.append([sentence.index(run), sentence.index(run) + len(run)])
        else:
            run, end = tokens[at], at + 1
            pieces.append(pieces.pop() + run if pieces and isinstance(pieces[-1], str) else run)
        at = end
    return pieces
