"""The cutter: the rules applied to a parsed sentence, for splits and for trees."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from discosplit.cutter import judge
from discosplit.cutter.conditions import descriptions
from discosplit.cutter.parse import grammar
from discosplit.cutter.propose.candidates import CutCandidate, candidates_in, marked_candidates
from discosplit.cutter.propose.joins import Unclear
from discosplit.cutter.reword.arguments import Arguments
from discosplit.cutter.reword.pieces import Piece, pieces_of
from discosplit.cutter.reword.wording import Split, wordings
from discosplit.cutter.rules.cutrules import CutRule
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.tree import Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc

# The reasons for a refusal that are no condition's name.
_UNCLEAR = {
    "low_confidence": "The judge doubts that the split is right.",
    "antecedent_unclear": "More than one noun may be what the clause speaks of.",
    "subject_unclear": "The subject has no pronoun, and cannot be repeated briefly.",
    "tense_unclear": "The words leave open which tense or auxiliary the clause needs.",
    "pronoun_would_come_first": "A pronoun would come before what it stands for.",
    "first_word_may_be_a_name": "A word would change its case, and may be a name.",
    "no_adverbial": "No adverbial would keep the relation.",
}


class Cut(NamedTuple):
    candidate: CutCandidate
    rule: CutRule
    split: Split
    confidence: float

    def references(self) -> list[str]:
        """Every wording that the rule allows, `split` first."""
        found = [str(self.split)]
        for rewrite in self.rule.rewrites:
            with suppress(Unclear):
                found.extend(map(str, wordings(self.candidate, rewrite)))
        return list(dict.fromkeys(found))

    def pieces(self) -> tuple[list[Piece], list[Piece]]:
        """Each sentence of `split`, as copied spans and inserted words."""
        join, (first, second, _) = self.candidate.join, self.split
        is_host_first = "{host}" in self.rule.rewrites[0].partition(". ")[0].lower()
        return pieces_of(first, join, not is_host_first), pieces_of(second, join, is_host_first)


class Refusal(NamedTuple):
    candidate: CutCandidate
    rule: str
    reason: str

    def __str__(self) -> str:
        return f"{self.rule} at {self.candidate}: {self.reason}"

    @property
    def message(self) -> str:
        """The reason in plain words."""
        known = descriptions() | _UNCLEAR
        return " ".join(known[name] for name in self.reason.split(" and ") if name in known)


class Cuts(NamedTuple):
    taken: list[Cut]  # the best first, each at a join of its own
    refusals: list[Refusal]  # why rules that fit a join gave no cut


class FoundTree(NamedTuple):
    candidate: CutCandidate
    tree: Tree
    confidence: float


def cut(doc: "Doc", lexicon: Lexicon, min_confidence: float, count: int | None = 1) -> Cuts:
    """Up to `count` cuts of a parsed sentence: proposed, reworded and judged."""
    result, candidates = Cuts([], []), candidates_in(doc, lexicon)
    options = [
        (candidate, rule)
        for candidate in candidates
        for rule in lexicon.rules
        if rule.rewrites and candidate.fits(rule)
    ]
    for candidate, rule in sorted(options, key=lambda option: option[0].imbalance + option[1].cost):
        if len(result.taken) == count:
            break
        if any(one.candidate is candidate for one in result.taken):
            continue
        try:
            if obstacle := candidate.obstacle(rule):
                raise Unclear(obstacle)
            split = next(wordings(candidate, rule.rewrites[0]))
            if (confidence := judge.confidence(candidate.facts, rule.id)) < min_confidence:
                raise Unclear("low_confidence")
            result.taken.append(Cut(candidate, rule, split, confidence))
        except Unclear as unclear:
            result.refusals.append(Refusal(candidate, rule.id, str(unclear)))
    return result


def trees_of(
    doc: "Doc", lexicon: Lexicon, min_confidence: float = judge.FOR_TREES
) -> Iterator[FoundTree]:
    """A coordinator comes before a subordinator, and then the highest in the parse.

    At a least confidence of 0 an argument may be a phrase as it stands, and no sentence.
    """
    for candidate in sorted(marked_candidates(doc, lexicon), key=_rank):
        if min_confidence >= judge.FOR_DATA and candidate.is_under("doubtful_tree"):
            continue
        if tree := tree_at(candidate):
            if (confidence := judge.confidence(candidate.facts, judge.TREE)) >= min_confidence:
                yield FoundTree(candidate, tree, confidence)
        elif not min_confidence and (tree := tree_at(candidate, Arguments.as_written)):
            yield FoundTree(candidate, tree, 0.0)


def _rank(candidate: CutCandidate) -> tuple[bool, int]:
    return candidate.join.construction == "subordinate", grammar.depth(candidate.join.host)


def tree_at(
    candidate: CutCandidate, worded: Callable[[Arguments], tuple[str, str]] = Arguments.both
) -> Tree | None:
    sense, rules = candidate.sense, (rule for rule in candidate.lexicon.rules if not rule.rewrites)
    if not sense or not any(
        candidate.fits(rule) and not candidate.obstacle(rule) for rule in rules
    ):
        return None
    try:
        own, other = worded(Arguments(candidate.join, candidate.lexicon))
    except Unclear:
        return None
    own_first = sense.direction == "backward" if sense.direction else candidate.join.fronted
    return Tree.of(str(sense.relation), *((own, other) if own_first else (other, own)))
