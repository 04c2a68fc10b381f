"""The cutter: the rules applied to a parsed sentence, for splits and for trees."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from discosplit.splitting.cutrules import CutRule
from discosplit.splitting.lexicon import Lexicon
from discosplit.splitting.places import Place, marked_places, places_in
from discosplit.splitting.tree import Tree
from discosplit.splitting.wording import Split, wordings
from discosplit.syntax import grammar, seams
from discosplit.syntax.arguments import Arguments
from discosplit.syntax.joins import PARALLEL, Unclear

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Cut(NamedTuple):
    place: Place
    rule: CutRule
    split: Split

    def references(self) -> list[str]:
        """Every wording that the rule allows, `split` first."""
        found = [str(self.split)]
        for rewrite in self.rule.rewrites:
            with suppress(Unclear):
                found.extend(map(str, wordings(self.place, rewrite)))
        return list(dict.fromkeys(found))


class Refusal(NamedTuple):
    place: Place
    rule: str
    reason: str

    def __str__(self) -> str:
        return f"{self.rule} at {self.place}: {self.reason}"


def cuts_of(doc: "Doc", lexicon: Lexicon, refusals: list[Refusal] | None = None) -> Iterator[Cut]:
    """One for each place that can be split, the best first. `refusals` gets why others cannot."""
    places = places_in(doc, lexicon)
    options = [
        (place, rule)
        for place in places
        for rule in lexicon.rules
        if rule.rewrites and place.fits(rule)
    ]
    for place, rule in sorted(options, key=lambda option: option[0].imbalance + option[1].cost):
        if place not in places:
            continue
        try:
            if obstacle := place.obstacle(rule):
                raise Unclear(obstacle)
            split = next(wordings(place, rule.rewrites[0]))
        except Unclear as unclear:
            if refusals is not None:
                refusals.append(Refusal(place, rule.id, str(unclear)))
            continue
        places.remove(place)
        yield Cut(place, rule, split)


def best_cuts(docs: Sequence["Doc"], lexicon: Lexicon) -> list[tuple[Cut | None, list[Refusal]]]:
    """A sentence whose parse allows no cut gets a second one."""
    refusals: list[list[Refusal]] = [[] for _ in docs]
    cuts = [next(cuts_of(doc, lexicon, refusals[n]), None) for n, doc in enumerate(docs)]
    uncut = [doc for doc, cut in zip(docs, cuts, strict=True) if cut is None]
    seconds = iter(seam_cuts(uncut, lexicon))
    return [(cut or next(seconds), why) for cut, why in zip(cuts, refusals, strict=True)]


def seam_cuts(docs: Sequence["Doc"], lexicon: Lexicon) -> list[Cut | None]:
    """For each sentence, the first cut that a parse of it in two halves allows."""
    found = [(n, seam) for n, doc in enumerate(docs) for seam in _asserted_seams(doc, lexicon)]
    parses = seams.sewn([seam for _, seam in found], lexicon.model)
    cuts: list[Cut | None] = [None] * len(docs)
    for (index, seam), doc in zip(found, parses, strict=True):
        if doc is not None and cuts[index] is None:
            cuts[index] = next((c for c in cuts_of(doc, lexicon) if _is_at(c.place, seam)), None)
    return cuts


def _asserted_seams(doc: "Doc", lexicon: Lexicon) -> list[seams.Seam]:
    """A half cannot show that the whole only reports or supposes it."""
    found = list(seams.seams_in(doc))
    places = places_in(doc, lexicon) if found else []
    return [
        seam
        for seam in found
        if not any(_is_at(place, seam) and place.is_under("unasserted") for place in places)
    ]


def _is_at(place: Place, seam: seams.Seam) -> bool:
    join = place.join
    return join.construction in PARALLEL and seam.first.end <= join.start <= seam.second.start


def trees_of(doc: "Doc", lexicon: Lexicon, only_sure: bool = False) -> Iterator[tuple[Place, Tree]]:
    """A coordinator comes before a subordinator, and then the highest in the parse."""
    for place in sorted(marked_places(doc, lexicon), key=_rank):
        is_doubtful = only_sure and place.is_under("doubtful_tree")
        if not is_doubtful and (tree := tree_at(place)):
            yield place, tree


def _rank(place: Place) -> tuple[bool, int]:
    return place.join.construction == "subordinate", grammar.depth(place.join.host)


def tree_at(place: Place) -> Tree | None:
    sense, rules = place.sense, (rule for rule in place.lexicon.rules if not rule.rewrites)
    if not sense or not any(place.fits(rule) and not place.obstacle(rule) for rule in rules):
        return None
    try:
        own, other = Arguments(place.join, place.lexicon).both()
    except Unclear:
        return None
    own_first = sense.direction == "backward" if sense.direction else place.join.fronted
    return Tree.of(str(sense.relation), *((own, other) if own_first else (other, own)))
