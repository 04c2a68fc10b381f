"""How many sentences `discosplit split` cuts, and how many of its splits are wrong or clumsy.

    python benchmarks/cuts.py DATA_FOLDER [--part dev] [--rules FILE]
        [--min-confidence P] [--sheets FOLDER] [--show wrong]

It looks each split up in the labelled corpus, and prints the shares by genre, by rule and by
threshold, with 95% intervals. It lists the splits that have no label yet, and --sheets writes them
out for a labeller. The test part is for figures alone, so its text is never printed.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import cut_corpus
from cut_corpus import Sentence
from label_cuts import LABELS, WORDS, write_sheets
from scipy.stats import binomtest
from tabulate import tabulate

from discosplit.cutter.cut import Cut, cut
from discosplit.cutter.judge import FOR_TEXT
from discosplit.cutter.propose.candidates import parse_for_cuts
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.hashing import hash_text

UNLABELLED = "unlabelled"
THRESHOLDS = (0, 0.8, 0.88, 0.92, 0.95, 0.97)
SPLITS_A_GENRE = 120  # in the row `even`


class Result(NamedTuple):
    sentence: Sentence
    rule: str
    split: str

    @property
    def label(self) -> str:
        return self.sentence.labels.get(self.split, {}).get("label", UNLABELLED)


def results_at(threshold: float, found: list[tuple[Sentence, list[Cut]]]) -> list[Result]:
    firsts = (
        (sentence, next((one for one in cuts if one.confidence >= threshold), None))
        for sentence, cuts in found
    )
    return [Result(sentence, one.rule.id, str(one.split)) for sentence, one in firsts if one]


def share(count: int, total: int) -> str:
    if not total:
        return ""
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:5.1%} ({100 * low:.1f} to {100 * high:.1f})"


def row_of(results: Iterable[Result], sentences: int) -> dict[str, object]:
    counts = Counter(one.label for one in results)
    judged = counts["right"] + counts["clumsy"] + counts["wrong"]
    return {
        "splits": counts.total(),
        "of the sentences": share(counts.total(), sentences),
        "wrong": share(counts["wrong"], judged),
        "clumsy": share(counts["clumsy"], judged),
        UNLABELLED: counts[UNLABELLED],
    }


def by_genre(results: list[Result], sentences: list[Sentence]) -> list[dict[str, object]]:
    """The row `even` has equally many splits of each genre but GUM, which mixes many."""
    sizes, own = Counter(one.genre for one in sentences), defaultdict(list)
    for one in sorted(results, key=lambda one: hash_text(one.sentence.text)):
        own[one.sentence.genre].append(one)
    even = [one for genre in sizes.keys() - {"gum"} for one in own[genre][:SPLITS_A_GENRE]]
    return [
        *({"genre": genre} | row_of(own[genre], size) for genre, size in sizes.items()),
        {"genre": "all"} | row_of(results, len(sentences)),
        {"genre": "even"} | row_of(even, 0),
    ]


def agreement(sentences: list[Sentence]) -> str:
    """Cohen's kappa, over the splits that two labellers saw."""
    labels = (own for one in sentences for own in one.labels.values())
    pairs = [(own["label"], own["second"]) for own in labels if "second" in own]
    if not pairs:
        return "No split of this part was labelled twice."
    firsts, seconds = (Counter(side) for side in zip(*pairs, strict=True))
    same = sum(first == second for first, second in pairs) / len(pairs)
    chance = sum(firsts[label] * seconds[label] for label in LABELS) / len(pairs) ** 2
    kappa = (same - chance) / (1 - chance)
    return f"Two labellers agree on {same:.1%} of {len(pairs)} splits (kappa {kappa:.2f})."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=cut_corpus.PARTS, default="dev")
    parser.add_argument("--rules", default="curated")
    parser.add_argument("--min-confidence", type=float, default=FOR_TEXT)
    parser.add_argument("--sheets", type=Path)
    parser.add_argument("--show", nargs="*", choices=[*LABELS, UNLABELLED], default=[UNLABELLED])
    args = parser.parse_args()
    sentences, lexicon = cut_corpus.load(args.data, args.part), load_lexicon(args.rules)
    sentences = [one for one in sentences if len(one.text.split()) in WORDS]
    docs = parse_for_cuts([one.text for one in sentences], lexicon)
    found = [
        (sentence, cut(doc, lexicon, 0, count=None).taken)
        for sentence, doc in zip(sentences, docs, strict=True)
    ]
    curve = {at: results_at(at, found) for at in sorted({*THRESHOLDS, args.min_confidence})}
    results = curve[args.min_confidence]
    for one in results if args.part != "test" else ():
        if one.label in args.show:
            print(f"{one.label} ({one.rule})\n  {one.sentence.text}\n  {one.split}")
    by_rule = [
        {"rule": rule} | row_of((one for one in results if one.rule == rule), len(sentences))
        for rule, _ in Counter(one.rule for one in results).most_common()
    ]
    by_threshold = [{"at least": at} | row_of(own, len(sentences)) for at, own in curve.items()]
    tables = by_genre(results, sentences), by_rule, by_threshold
    print(*(tabulate(rows, "keys") for rows in tables), agreement(sentences), sep="\n\n")
    if args.sheets:
        new = (one for own in curve.values() for one in own if one.label == UNLABELLED)
        write_sheets(
            list(dict.fromkeys((one.sentence.text, one.split) for one in new)), args.sheets
        )


if __name__ == "__main__":
    main()
