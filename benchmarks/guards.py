"""What each guard is worth: the labels of the splits that it alone refuses.

    python benchmarks/guards.py DATA_FOLDER [--part train] [--sheets FOLDER]

Only splits that the judge would take are counted. A guard earns its place if many of them are wrong
or clumsy. --sheets writes out those that have no label yet.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import cut_corpus
from label_cuts import write_sheets
from spacy.tokens import Doc
from tabulate import tabulate

from discosplit.cutter import judge
from discosplit.cutter.cut import cut
from discosplit.cutter.propose.candidates import parse_for_cuts
from discosplit.cutter.propose.joins import Unclear
from discosplit.cutter.reword.wording import wordings
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.rules.loading import load_lexicon

COLUMNS = ("right", "clumsy", "wrong", "unlabelled")


def refused(doc: Doc, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Each guard with the split that there would be without it."""
    taken, refusals = cut(doc, lexicon, 0, count=None)
    rules, done = {rule.id: rule for rule in lexicon.rules}, [one.candidate for one in taken]
    for candidate, name, _ in refusals:
        rule = rules[name]
        obstacles = set(filter(candidate.facts.all, rule.unless))
        if candidate in done or len(obstacles) != 1:
            continue
        with suppress(Unclear):
            split = next(wordings(candidate, rule.rewrites[0]))
            if judge.confidence(candidate.facts, name) >= judge.FOR_TEXT:
                done.append(candidate)
                yield " and ".join(obstacles.pop()), str(split)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=["train", "dev"], default="train")
    parser.add_argument("--sheets", type=Path)
    args = parser.parse_args()
    sentences, lexicon = cut_corpus.load(args.data, args.part), load_lexicon()
    counts, unlabelled = defaultdict(Counter), []
    docs = parse_for_cuts([one.text for one in sentences], lexicon)
    for sentence, doc in zip(sentences, docs, strict=True):
        for guard, split in refused(doc, lexicon):
            label = sentence.labels.get(split, {}).get("label", "unlabelled")
            counts[guard][label] += 1
            unlabelled += [(sentence.text, split)] * (label == "unlabelled")
    ranked = sorted(counts.items(), key=lambda item: -item[1].total())
    print(tabulate([[name, *map(own.get, COLUMNS)] for name, own in ranked], ["guard", *COLUMNS]))
    if args.sheets:
        write_sheets(unlabelled, args.sheets)


if __name__ == "__main__":
    main()
