"""Sentence pairs whose second sentence has an adverbial, their trees and their valid splits."""

import re
from typing import TYPE_CHECKING, NamedTuple

from discosplit.splitting.lexicon import Lexicon, Sense
from discosplit.splitting.tree import Tree
from discosplit.syntax import grammar
from discosplit.syntax.grammar import text_of
from discosplit.syntax.mentions import inside_sentence
from discosplit.text.casing import capitalised
from discosplit.text.phrases import tokenised
from discosplit.text.sentences import ending_of, is_balanced, without_full_stop, words_of

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Adverbial(NamedTuple):
    phrase: str
    sense: Sense
    rest: str  # its sentence without it
    opens: bool = True
    comma: bool = False


def opening_adverbial(sentence: str, lexicon: Lexicon) -> Adverbial | None:
    """By the words alone. `is_connective` confirms one that no comma follows."""
    found = lexicon.adverbial_pattern.match(sentence)
    if not found:
        return None
    sense, tail = lexicon.adverbials[found[0].lower()], sentence[found.end() :].lstrip()
    comma, rest = tail.startswith(","), tail.lstrip(", ")
    if not comma and (
        not rest[:1].isalnum() or lexicon.not_before(sense).start(tokenised(rest[:40]))
    ):
        return None
    return Adverbial(found[0].lower(), sense, rest, comma=comma) if rest else None


def is_connective(adverbial: Adverbial, doc: "Doc") -> bool:
    """Whether an opening adverbial modifies the whole clause: not "Earlier versions were"."""
    if adverbial.comma:
        return True
    size = len(adverbial.phrase.split())
    subject = grammar.subject_of(grammar.root_of(doc))
    if subject is None or doc[:size].root.head.i < subject.i:
        return False
    # A time word before a bare noun is an adjective, whatever the parse says.
    if adverbial.sense.not_before and doc[size].pos_ not in ("PRON", "DET", "PROPN"):
        return False
    return subject.left_edge.i == size


def medial_adverbial(doc: "Doc", lexicon: Lexicon) -> Adverbial | None:
    """An adverbial on the main verb, ahead of its complements: "She later moved"."""
    root, text = grammar.root_of(doc), text_of(doc)
    for found in lexicon.adverbial_pattern.finditer(text, 1):
        span = doc.char_span(*found.span())
        if not span or span.root.head != root or span.start > root.i + 2 or span.end == len(doc):
            continue
        sense = lexicon.adverbials[found[0].lower()]
        alone = span.root.left_edge.i >= span.start and span.root.right_edge.i < span.end + 1
        if (
            not alone
            or (span.start > root.i and root.pos_ != "AUX")
            or doc[span.end].lower_ in ("than", "of")
        ):
            continue
        before, after = text[: found.start()].rstrip(), text[found.end() :].lstrip()
        if after.startswith(","):
            before, after = before.removesuffix(","), after[1:].lstrip()
        return Adverbial(found[0].lower(), sense, f"{before} {after}", opens=False)
    return None


class Pair(NamedTuple):
    first: "Doc"
    second: "Doc"
    adverbial: Adverbial

    @property
    def simple(self) -> str:
        return f"{text_of(self.first)} {text_of(self.second)}"

    def tree(self, lexicon: Lexicon) -> Tree:
        arguments = [
            without_full_stop(text, lexicon) for text in (text_of(self.first), self.adverbial.rest)
        ]
        if self.adverbial.sense.direction == "backward":
            arguments.reverse()
        return Tree.of(str(self.adverbial.sense.relation), *arguments)

    def first_inside(self, lexicon: Lexicon) -> str | None:
        """The first sentence, ready to stand under a marker of its own, if it can."""
        text = text_of(self.first)
        opens_linked = lexicon.words("linking_starts").start(tokenised(text[:40]))
        if opens_linked or lexicon.adverbial_pattern.match(text):
            return None
        return inside_sentence(self.first[:], lexicon, self.simple)

    def can_swap(self, lexicon: Lexicon) -> bool:
        """Whether the second sentence makes sense without the first before it."""
        texts = (text_of(self.first), text_of(self.second))
        if not all(ending_of(text) == "." and is_balanced(text) for text in texts):
            return False
        anaphors = set(
            filter(lexicon.words("anaphors").__contains__, words_of(self.adverbial.rest))
        )
        definite = {token.head.lower_ for token in self.second if token.lower_ == "the"}
        if not definite.isdisjoint(words_of(text_of(self.first))):  # "a plane ... the plane"
            return False
        # A pronoun that opens both sentences points further back, whatever their order.
        opener = self.first[0].lower_
        if opener in lexicon.words("anaphors"):
            return anaphors == {opener} and self.adverbial.rest.lower().startswith(f"{opener} ")
        return not anaphors

    def references(self, lexicon: Lexicon) -> list[str]:
        """Every valid split, the given one first."""
        sense, rest = self.adverbial.sense, self.adverbial.rest
        second = rest if self.adverbial.opens else self._rest_inside(lexicon)
        splits = [self.simple]
        if second:
            others = [
                p
                for p in sense.adverbials
                if p != self.adverbial.phrase or not self.adverbial.opens
            ]
            splits += [
                f"{text_of(self.first)} {capitalised(phrase)}, {second}" for phrase in others
            ]
        inverse, first = lexicon.inverse(sense), self.first_inside(lexicon)
        if (
            sense.relation == "TEMPORAL:ASYNCHRONOUS"
            and inverse
            and first
            and self.can_swap(lexicon)
        ):
            splits += [
                f"{capitalised(rest)} {capitalised(phrase)}, {first}"
                for phrase in inverse.adverbials
            ]
        return list(dict.fromkeys(splits))

    def _rest_inside(self, lexicon: Lexicon) -> str | None:
        cased = inside_sentence(self.second[:], lexicon, self.simple)
        linked = lexicon.words("linking_starts").start(tokenised(text_of(self.second)[:40]))
        return cased[0] + self.adverbial.rest[1:] if cased and not linked else None


def confirmed(first: "Doc", second: "Doc", adverbial: Adverbial) -> Pair | str:
    """The pair, if it is two full sentences joined by the adverbial. Else the reason."""
    if not is_connective(adverbial, second):
        return "not_used_as_connective"
    if not (grammar.is_full_clause(first) and grammar.is_full_clause(second)):
        return "not_a_full_sentence"
    # In "Also, however, ..." or "Next, in Rome, ..." more than the adverbial opens the sentence.
    if re.match(r"(?:\w+ )?\w+,", adverbial.rest) and adverbial.rest[0].islower():
        return "stacked_adverbials"
    return Pair(first, second, adverbial)
