"""The cutter: the rules applied to a parsed sentence, for splits and for trees."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from discosplit.cutter.parse import grammar, seams
from discosplit.cutter.propose.candidates import CutCandidate, candidates_in, marked_candidates
from discosplit.cutter.propose.joins import PARALLEL, Unclear
from discosplit.cutter.reword.arguments import Arguments
from discosplit.cutter.reword.wording import Split, wordings
from discosplit.cutter.rules.cutrules import CutRule
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.tree import Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Cut(NamedTuple):
    candidate: CutCandidate
    rule: CutRule
    split: Split

    def references(self) -> list[str]:
        """Every wording that the rule allows, `split` first."""
        found = [str(self.split)]
        for rewrite in self.rule.rewrites:
            with suppress(Unclear):
                found.extend(map(str, wordings(self.candidate, rewrite)))
        return list(dict.fromkeys(found))


class Refusal(NamedTuple):
    candidate: CutCandidate
    rule: str
    reason: str

    def __str__(self) -> str:
        return f"{self.rule} at {self.candidate}: {self.reason}"


class Cuts(NamedTuple):
    taken: list[Cut]  # the best first, each at a join of its own
    refusals: list[Refusal]  # why rules that fit a join gave no cut


def cut(docs: Sequence["Doc"], lexicon: Lexicon, count: int | None = 1) -> list[Cuts]:
    """Up to `count` cuts of each sentence. If its parse allows none, it is parsed in halves."""
    results = [_cuts_of(doc, lexicon, count) for doc in docs]
    found = [
        (index, seam)
        for index, doc in enumerate(docs)
        if not results[index].taken
        for seam in _asserted_seams(doc, lexicon)
    ]
    parses = seams.sewn([seam for _, seam in found], lexicon.model)
    for (index, seam), doc in zip(found, parses, strict=True):
        if doc is not None and not results[index].taken:
            at_seam = [one for one in _cuts_of(doc, lexicon).taken if _is_at(one.candidate, seam)]
            results[index] = Cuts(at_seam[:1], []) if at_seam else results[index]
    return results


def _cuts_of(doc: "Doc", lexicon: Lexicon, count: int | None = None) -> Cuts:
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
            result.taken.append(Cut(candidate, rule, next(wordings(candidate, rule.rewrites[0]))))
        except Unclear as unclear:
            result.refusals.append(Refusal(candidate, rule.id, str(unclear)))
    return result


def _asserted_seams(doc: "Doc", lexicon: Lexicon) -> list[seams.Seam]:
    """A half cannot show that the whole only reports or supposes it."""
    found = list(seams.seams_in(doc))
    candidates = candidates_in(doc, lexicon) if found else []
    return [
        seam
        for seam in found
        if not any(
            _is_at(candidate, seam) and candidate.is_under("unasserted") for candidate in candidates
        )
    ]


def _is_at(candidate: CutCandidate, seam: seams.Seam) -> bool:
    join = candidate.join
    return join.construction in PARALLEL and seam.first.end <= join.start <= seam.second.start


def trees_of(
    doc: "Doc", lexicon: Lexicon, only_sure: bool = False
) -> Iterator[tuple[CutCandidate, Tree]]:
    """A coordinator comes before a subordinator, and then the highest in the parse."""
    for candidate in sorted(marked_candidates(doc, lexicon), key=_rank):
        is_doubtful = only_sure and candidate.is_under("doubtful_tree")
        if not is_doubtful and (tree := tree_at(candidate)):
            yield candidate, tree


def _rank(candidate: CutCandidate) -> tuple[bool, int]:
    return candidate.join.construction == "subordinate", grammar.depth(candidate.join.host)


def tree_at(candidate: CutCandidate) -> Tree | None:
    sense, rules = candidate.sense, (rule for rule in candidate.lexicon.rules if not rule.rewrites)
    if not sense or not any(
        candidate.fits(rule) and not candidate.obstacle(rule) for rule in rules
    ):
        return None
    try:
        own, other = Arguments(candidate.join, candidate.lexicon).both()
    except Unclear:
        return None
    own_first = sense.direction == "backward" if sense.direction else candidate.join.fronted
    return Tree.of(str(sense.relation), *((own, other) if own_first else (other, own)))
