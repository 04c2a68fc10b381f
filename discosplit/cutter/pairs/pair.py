"""A pair of sentences whose second has an adverbial: its tree, and its valid splits."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from discosplit.cutter.pairs.adverbials import Adverbial, opened_with
from discosplit.cutter.parse import grammar, kinds
from discosplit.cutter.parse.grammar import text_of
from discosplit.cutter.reference import mentions
from discosplit.cutter.reference.mentions import inside_sentence
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.tree import Tree
from discosplit.text.casing import capitalised
from discosplit.text.phrases import tokenised
from discosplit.text.sentences import ending_of, is_balanced, without_full_stop, words_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token


class Pair:
    def __init__(self, first: "Doc", second: "Doc", adverbial: Adverbial, lexicon: Lexicon) -> None:
        self.first, self.second, self.adverbial, self.lexicon = first, second, adverbial, lexicon
        self.texts = text_of(first), text_of(second)
        self.simple = " ".join(self.texts)
        self.verbs = grammar.root_of(first), grammar.root_of(second)

    def tree(self) -> Tree:
        arguments = [
            without_full_stop(t, self.lexicon) for t in (self.texts[0], self.adverbial.rest)
        ]
        if self.adverbial.sense.direction == "backward":
            arguments.reverse()
        return Tree.of(str(self.adverbial.sense.relation), *arguments)

    def _opens_linked(self, text: str) -> bool:
        return self.lexicon.words("linking_starts").start(tokenised(text[:40]))

    @cached_property
    def first_inside(self) -> str | None:
        """The first sentence, ready to stand under a marker of its own, if it can."""
        if self._opens_linked(self.texts[0]) or self.lexicon.adverbial_pattern.match(self.texts[0]):
            return None
        return inside_sentence(self.first[:], self.lexicon, self.simple)

    @cached_property
    def second_inside(self) -> str | None:
        """The same for the second, without its adverbial."""
        if self.adverbial.opens:
            return self.adverbial.rest
        cased = inside_sentence(self.second[:], self.lexicon, self.simple)
        is_free = cased and not self._opens_linked(self.texts[1])
        return cased[0] + self.adverbial.rest[1:] if cased and is_free else None

    @cached_property
    def can_swap(self) -> bool:
        """Whether the second sentence makes sense without the first before it."""
        if not all(ending_of(text) == "." and is_balanced(text) for text in self.texts):
            return False
        rest, listed = self.adverbial.rest, self.lexicon.words("anaphors")
        anaphors = set(filter(listed.__contains__, words_of(rest)))
        definite = {token.head.lower_ for token in self.second if token.lower_ == "the"}
        if not definite.isdisjoint(words_of(self.texts[0])):  # "a plane ... the plane"
            return False
        # A pronoun that opens both sentences points further back, whatever their order.
        opener = self.first[0].lower_
        if opener in listed:
            return anaphors == {opener} and rest.lower().startswith(f"{opener} ")
        return not anaphors

    @cached_property
    def repeated_subject(self) -> "Span | None":
        """The second sentence's subject, if it comes first and can only mean the first's."""
        old, new = map(grammar.subject_of, self.verbs)
        if old is None or new is None or old.i > self.verbs[0].i or new.conjuncts:
            return None
        span = self.second[new.left_edge.i : new.right_edge.i + 1]
        rest = self.adverbial.rest.lower()
        if not rest.startswith(f"{text_of(span).lower()} ") or "expl" in (old.dep_, new.dep_):
            return None
        return span if self._is_the_same(old, new, span) else None

    def _is_the_same(self, old: "Token", new: "Token", span: "Span") -> bool:
        if new.lower_ == "it" and grammar.child(self.verbs[1], "ccomp", "xcomp", "acomp", "attr"):
            return False  # "it is hard to say"
        if new.lower_ not in mentions.PERSONAL:
            is_short = len(span) == 1 or (
                len(span) == 2 and span[0].lower_ in ("the", "mr", "mr.", "ms", "ms.")
            )
            return (
                grammar.is_noun(new) and is_short and new.lower_ == old.lower_ and not old.conjuncts
            )
        if old.left_edge.lower_ in ("its", "their") and new.lower_ in ("it", "they"):
            return False
        if old.pos_ == "PRON" or new.lower_ in ("i", "we", "you"):
            return old.lower_ == new.lower_
        others = (t for t in self.first if grammar.is_noun(t) and t != old and t.dep_ != "compound")
        rivals = [t for t in others if not old.is_ancestor(t) or t.dep_ == "pobj"]
        fits = (kinds.may_be(noun, new.lower_, self.lexicon) for noun in rivals)
        has_pronoun = any(
            t.lower_ in ("him", "her", "them", "it") and t.tag_ == "PRP" for t in self.first
        )
        return kinds.may_be(old, new.lower_, self.lexicon) and not (any(fits) or has_pronoun)

    def references(self) -> list[str]:
        """Every valid split, the given one first."""
        return list(dict.fromkeys([self.simple, *self._in_order(), *self._in_inverse_order()]))

    def _in_order(self) -> Iterator[str]:
        adverbial, rest = self.adverbial, self.second_inside
        others = self._with_other_subject()
        if not adverbial.opens:
            yield from (
                f"{self.texts[0]} {capitalised(new + self.texts[1][size:])}" for new, size in others
            )
        if rest is None:
            return
        phrases = dict.fromkeys([*adverbial.sense.adverbials, *adverbial.sense.split])
        for text in (rest, *(new + rest[size:] for new, size in others)):
            for phrase in phrases:
                is_given = phrase == adverbial.phrase and adverbial.opens and text == rest
                if not is_given and (
                    phrase == adverbial.phrase or phrase not in self.lexicon.words("never_offered")
                ):
                    yield f"{self.texts[0]} {opened_with(phrase, text, self.lexicon)}"

    def _with_other_subject(self) -> list[tuple[str, int]]:
        """A noun for its pronoun or the reverse, each with the length of what it replaces."""
        span, old = self.repeated_subject, grammar.subject_of(self.verbs[0])
        if span is None or old is None or not self.lexicon.pairs.vary_subjects:
            return []
        mention, given = mentions.mention_of(old, self.verbs[0].i, self.lexicon), text_of(span)
        is_plural = kinds.number_shown_by(self.verbs[1]) == "plural"
        pronoun = "" if is_plural and mention.pronoun != "they" else mention.pronoun
        return [
            (new, len(given))
            for new in (mention.noun, pronoun)
            if new and new.lower() != given.lower()
        ]

    def _in_inverse_order(self) -> Iterator[str]:
        sense, first = self.adverbial.sense, self.first_inside
        inverse = self.lexicon.inverse(sense)
        if sense.relation == "TEMPORAL:ASYNCHRONOUS" and inverse and first and self.can_swap:
            for phrase in inverse.adverbials:
                second = opened_with(phrase, first, self.lexicon)
                yield f"{capitalised(self.adverbial.rest)} {second}"
