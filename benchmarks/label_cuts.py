"""Grows the labelled corpus of splits.

    python benchmarks/label_cuts.py DATA_FOLDER draw
    python benchmarks/label_cuts.py DATA_FOLDER candidates SHEETS_FOLDER
    python benchmarks/label_cuts.py DATA_FOLDER add SHEETS_FOLDER

`draw` chooses the sentences, once. `candidates` writes sheets of the splits that have no label yet,
with those that a guard refuses among them. A sheet shows only inputs and outputs, in random order.
Beside SHEET.txt, its labeller writes SHEET.tsv: the item's number, its label, and for a clumsy or
wrong one its kind. `add` stores those. A split that has a label already gets a `second` one.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import cut_corpus
from cut_corpus import PARTS, Sentence

from discosplit.cutter.cut import cut, trees_of
from discosplit.cutter.parse import model
from discosplit.cutter.propose.candidates import candidates_in
from discosplit.cutter.propose.joins import Unclear
from discosplit.cutter.reword.wording import wordings
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.hashing import hash_text

SENTENCES_A_GENRE = {"train": 4000, "dev": 300, "test": 600}
WORDS, SHORT = range(15, 51), range(6, 15)  # only the judge learns from the short sentences
LABELS = ("right", "clumsy", "wrong", "skip")
SHEET_ITEMS = 250
Item = tuple[str, str]  # a sentence and its split


def draw(data: Path) -> None:
    if any(cut_corpus.FOLDER.glob("*.jsonl")):
        raise SystemExit(f"{cut_corpus.FOLDER} holds labels already.")
    found: dict[tuple[str, str, bool], dict[str, Sentence]] = defaultdict(dict)
    for document in cut_corpus.documents(data):
        for one in cut_corpus.sentences_in(document):
            size = len(one.text.split())
            if size in WORDS or (size in SHORT and document.part == "train"):
                found[document.part, one.genre, size in SHORT][one.text] = one
    seen: set[str] = set()
    for part in PARTS:  # so a sentence that several documents share is never a test sentence
        drawn = []
        for (own, *_), sentences in found.items():
            if own == part:
                texts = sorted(sentences.keys() - seen, key=hash_text)[: SENTENCES_A_GENRE[part]]
                drawn += map(sentences.get, texts)
        seen.update(text for (own, *_), texts in found.items() if own == part for text in texts)
        cut_corpus.save(part, sorted(drawn, key=lambda one: (one.document, one.start)))


def candidates(sentences: list[Sentence]) -> Iterator[tuple[Sentence, str]]:
    """The allowed splits and trees, and at each join the cheapest rule's split, even if refused."""
    lexicon = load_lexicon()
    rules = sorted((rule for rule in lexicon.rules if rule.rewrites), key=lambda rule: rule.cost)
    for sentence, doc in zip(sentences, model.parse(one.text for one in sentences), strict=True):
        outputs = [str(one.split) for one in cut(doc, lexicon, 0, count=None).taken]
        outputs += [str(one.tree) for one in trees_of(doc, lexicon, 0) if one.confidence]
        for place in candidates_in(doc, lexicon):
            fitting = sorted(filter(place.fits, rules), key=lambda rule: bool(place.obstacle(rule)))
            for rule in fitting[:1]:
                with suppress(Unclear):
                    outputs.append(str(next(wordings(place, rule.rewrites[0]))))
        yield from ((sentence, output) for output in dict.fromkeys(outputs))


def write_sheets(items: list[Item], folder: Path) -> None:
    folder.mkdir(parents=True)
    random.Random(0).shuffle(items)
    for number, at in enumerate(range(0, len(items), SHEET_ITEMS), 1):
        own = items[at : at + SHEET_ITEMS]
        lines = (f"{n}\nINPUT: {one}\nOUTPUT: {split}\n\n" for n, (one, split) in enumerate(own, 1))
        (folder / f"{number:02d}.txt").write_text("".join(lines), "utf-8")
    print(f"Wrote {len(items):,} unlabelled splits to {folder}.")


def labelled(folder: Path) -> Iterator[tuple[Item, dict[str, str]]]:
    for path in sorted(folder.glob("*.tsv")):
        sheet = path.with_suffix(".txt").read_text("utf-8")
        items = re.findall(r"^INPUT: (.*)\nOUTPUT: (.*)$", sheet, re.MULTILINE)
        rows = [line.split("\t") for line in path.read_text("utf-8").splitlines() if line]
        if [row[0] for row in rows] != [str(number + 1) for number in range(len(items))]:
            raise SystemExit(f"{path}: it must have one line for each of {len(items)} items.")
        for item, (number, label, *kind) in zip(items, rows, strict=True):
            if label not in LABELS:
                raise SystemExit(f"{path}, item {number}: {label!r} is none of {LABELS}.")
            yield item, {"label": label} | ({"kind": kind[0]} if any(kind[:1]) else {})


def add(corpus: dict[str, list[Sentence]], folder: Path) -> None:
    by_text = {one.text: one for sentences in corpus.values() for one in sentences}
    for (text, split), given in labelled(folder):
        labels = by_text[text].labels
        labels[split] = labels[split] | {"second": given["label"]} if split in labels else given
    for part, sentences in corpus.items():
        cut_corpus.save(part, sentences)
        print(json.dumps({"part": part, "labels": sum(len(one.labels) for one in sentences)}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("action", choices=["draw", "candidates", "add"])
    parser.add_argument("sheets", type=Path, nargs="?")
    args = parser.parse_args()
    if args.action == "draw":
        return draw(args.data)
    corpus = {part: cut_corpus.load(args.data, part) for part in PARTS}
    if args.action == "add":
        return add(corpus, args.sheets)
    found = candidates([one for sentences in corpus.values() for one in sentences])
    write_sheets(
        [(one.text, split) for one, split in found if split not in one.labels], args.sheets
    )


if __name__ == "__main__":
    main()
