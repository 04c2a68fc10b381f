"""The cutter: where a parsed sentence joins two statements, and each as a sentence of its own."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from discosplit.splitting.cutrules import CutRule, slots_of
from discosplit.splitting.lexicon import Connective, Lexicon, Sense
from discosplit.splitting.tree import Tree
from discosplit.syntax import attachments, clauses, grammar, verbs
from discosplit.syntax.conditions import Facts
from discosplit.syntax.grammar import text_of
from discosplit.syntax.joins import Join
from discosplit.syntax.statements import Statements, Unclear
from discosplit.text.sentences import words_of
from discosplit.text.templates import sentences_from

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

# These join clauses, but mark no one relation.
_BARE_MARKERS = {"and": "coordinators", "as": "subordinators"}
_SIGN_OF_JOIN = re.compile(r"[,;:–—]|--| (?:and|as|who|which|where|(?:is|was) an?) ")
_ADVERBIAL_SLOT = re.compile(r"\{adverbial\},? ", re.IGNORECASE)


class Split(NamedTuple):
    first: str
    second: str
    adverbial: str  # that keeps the relation, if the second sentence has one

    def __str__(self) -> str:
        return f"{self.first} {self.second}"


class Refusal(NamedTuple):
    place: "Place"
    rule: str
    reason: str

    def __str__(self) -> str:
        return f"{self.rule} at {self.place}: {self.reason}"


class Place:
    """A join, with what the lexicon says of its marker."""

    def __init__(self, join: Join, listed: Connective | None, lexicon: Lexicon) -> None:
        self.join, self.lexicon, self._listed = join, lexicon, listed
        self.facts = Facts(join, lexicon)
        self.connective = listed.phrase if listed else join.marker.text.lower() or "none"

    def __str__(self) -> str:
        return repr(self.join.doc[self.join.start : self.join.marker.end + 2].text)

    @cached_property
    def sense(self) -> Sense | None:
        if self._listed is None:
            return None
        for reading in self.lexicon.readings:
            if reading.markers and self.connective not in reading.markers:
                continue
            if not all(name in self.facts for name in reading.when):
                continue
            if any(name in self.facts for name in reading.unless):
                continue
            words = f" {' '.join(token.lower_ for token in self.join.doc)} "
            if not reading.sentence_has or any(f" {p} " in words for p in reading.sentence_has):
                return self.lexicon.senses.get(reading.sense)
        return self._listed.sense

    @property
    def _relation_names(self) -> set[str]:
        return {str(self.sense.relation), "marked"} if self.sense else {"none"}

    @property
    def is_ruled_out(self) -> bool:
        return self._listed is not None and self.sense is None

    @cached_property
    def statements(self) -> Statements:
        is_earlier = self.connective == "after" and not self.join.fronted
        return Statements(self.join, self.lexicon, is_earlier)

    def fits(self, rule: CutRule) -> bool:
        return (
            self.join.construction in rule.joins
            and (rule.connectives is None or self.connective in rule.connectives)
            and (rule.relations is None or not self._relation_names.isdisjoint(rule.relations))
            and all(name in self.facts for name in rule.holds)
        )

    def obstacle(self, rule: CutRule) -> str:
        blocking = (item for item in rule.unless if all(name in self.facts for name in item))
        return " and ".join(next(blocking, ()))

    @property
    def imbalance(self) -> float:
        """From 0, for two statements of one length, to 1."""
        return abs(1 - 2 * (self.join.end - self.join.start) / len(self.join.doc))

    def tree(self) -> Tree:
        assert self.sense
        own, other = self.statements.arguments()
        if min(len(words_of(own)), len(words_of(other))) < 2:
            raise Unclear("too_short")
        direction = self.sense.direction
        own_first = direction == "backward" if direction else self.join.fronted
        return Tree.of(str(self.sense.relation), *((own, other) if own_first else (other, own)))


class Cut(NamedTuple):
    place: Place
    rule: CutRule
    split: Split

    def references(self) -> list[str]:
        """Every wording that the rule allows, `split` first."""
        found = (
            str(split) for rewrite in self.rule.rewrites for split in _wordings(self.place, rewrite)
        )
        return list(dict.fromkeys([str(self.split), *_until_unclear(found)]))


def _until_unclear(texts: Iterator[str]) -> Iterator[str]:
    try:
        yield from texts
    except Unclear:
        return


def may_be_cut(sentence: str, lexicon: Lexicon) -> bool:
    """By its words alone, which spares parsing the others."""
    return bool(_SIGN_OF_JOIN.search(sentence) or lexicon.connective_pattern.search(sentence))


def places_in(doc: "Doc", lexicon: Lexicon) -> list[Place]:
    places = list(_marked_places(doc, lexicon))
    taken = {i for place in places for i in range(place.join.start, place.join.marker.end + 1)}
    for token in doc[1:-2]:
        if token.text in _BARE_MARKERS and token.i not in taken:
            join = clauses.at_marker(doc[token.i : token.i + 1], _BARE_MARKERS[token.text], lexicon)
            places += [Place(join, None, lexicon)] if join else []
    for join in (*clauses.unmarked(doc), *attachments.attachments(doc, lexicon)):
        if join.start not in taken or join.construction == "relative":
            places.append(Place(join, None, lexicon))
    return places


def _marked_places(doc: "Doc", lexicon: Lexicon) -> Iterator[Place]:
    text = text_of(doc)
    for found in lexicon.connective_pattern.finditer(text):
        marker = doc.char_span(*found.span())
        in_title = found[0][:2].istitle() and words_of(text[: found.start()])
        if marker is None or in_title:
            continue
        if (
            marker.text == "so that"
            and doc[marker.end : marker.end + 1]
            and marker[-1].dep_ == "nsubj"
        ):
            marker = marker[:1]
        for connective in lexicon.connectives.get(marker.text.lower(), ()):
            if join := clauses.at_marker(_without_verb(marker), connective.kind, lexicon):
                yield Place(join, connective, lexicon)
                break


def _without_verb(marker: "Span") -> "Span":
    """The "is" of "and is also" belongs to the clause."""
    return marker[:1] if marker[0].pos_ == "CCONJ" and grammar.verbs_in(marker) else marker


def cuts_of(doc: "Doc", lexicon: Lexicon, refusals: list[Refusal] | None = None) -> Iterator[Cut]:
    """One for each place that can be split, the best first. `refusals` gets why others cannot."""
    places = [place for place in places_in(doc, lexicon) if not place.is_ruled_out]
    options = [
        (rule.cost + place.imbalance, place, rule)
        for place in places
        for rule in lexicon.rules
        if rule.rewrites and place.fits(rule)
    ]
    for _, place, rule in sorted(options, key=lambda option: option[0]):
        if place not in places:
            continue
        try:
            if obstacle := place.obstacle(rule):
                raise Unclear(obstacle)
            split = next(_wordings(place, rule.rewrites[0]))
        except Unclear as unclear:
            if refusals is not None:
                refusals.append(Refusal(place, rule.id, str(unclear)))
            continue
        places.remove(place)
        yield Cut(place, rule, split)


def trees_of(doc: "Doc", lexicon: Lexicon) -> Iterator[tuple[Place, Tree]]:
    """A coordinator comes before a subordinator, and then the highest in the parse."""
    places = sorted(
        (place for place in _marked_places(doc, lexicon) if place.sense),
        key=lambda place: (
            place.join.construction == "subordinate",
            grammar.depth(place.join.host),
        ),
    )
    for place in places:
        if any(place.fits(r) and not place.obstacle(r) for r in lexicon.rules if not r.rewrites):
            try:
                yield place, place.tree()
            except Unclear:
                continue


def _adverbials(place: Place, sense: Sense | None) -> list[str]:
    """The marker's own adverb comes first, as in "and eventually"."""
    if sense is None:
        raise Unclear("no_adverbial")
    marker = place.join.marker
    own = marker[1:].text if marker[0].pos_ == "CCONJ" else marker.text
    own = own.lower().strip(", ")
    is_adverb = own in sense.adverbials or own in sense.conjuncts
    found = [own] * (is_adverb and sense == place.sense) + sense.split + sense.adverbials
    if not found:
        raise Unclear("no_adverbial")
    return list(dict.fromkeys(found))


def _wordings(place: Place, rewrite: str) -> Iterator[Split]:
    """With each adverbial, and with a pronoun or the noun."""
    statements, join = place.statements, place.join
    slots = [name.lower() for name in slots_of(rewrite)]
    adverbials = [""]
    if "adverbial" in slots:
        adverbials = _adverbials(place, place.sense)
    elif "inverse" in slots:
        adverbials = _adverbials(place, place.sense and place.lexicon.inverse(place.sense))
    clause_first = "clause" in slots and slots.index("clause") < slots.index("host")
    if clause_first and statements.leans_on_host():
        raise Unclear("pronoun_would_come_first")
    mentions_noun = statements.needs_noun and "clause" in slots
    has_shared = statements.shared is not None and (clause_first or mentions_noun)
    if clause_first and mentions_noun and not has_shared:
        raise Unclear("antecedent_unclear")
    subjects = statements.subjects() if mentions_noun or has_shared else [""]
    for adverbial, subject in product(adverbials, subjects):
        values = {"marker": join.marker.text.lower(), "span": statements.time_span.text.lower()}
        template = rewrite
        if "be" in slots:
            values["be"] = "was" if verbs.tense_of(join.host) == "past" else "is"
        if "span" in slots and not values["span"]:
            raise Unclear("no_time_span")
        if "predicate" in slots:
            values |= {"host": statements.host(), "predicate": statements.about_all()}
        elif clause_first:
            values["clause"] = statements.clause(statements.full_subject() if has_shared else "")
            values["host"] = statements.host(subject, inside=". {host}" not in rewrite.lower())
        else:
            is_medial = statements.needs_noun and adverbial in place.lexicon.words("medial_adverbs")
            values["clause"] = statements.clause(subject, adverbial * is_medial)
            values["host"] = statements.host()
            if is_medial:
                template = _ADVERBIAL_SLOT.sub("", rewrite)
        values |= dict.fromkeys(("adverbial", "inverse"), adverbial)
        yield Split(*sentences_from(template, values, text_of(join.doc)), adverbial)
