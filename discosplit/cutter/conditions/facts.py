"""What holds of a join. A rule asks by the name of a condition."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from discosplit.cutter import judge, scope
from discosplit.cutter.conditions.evaluator import Evaluator
from discosplit.cutter.parse import grammar
from discosplit.cutter.propose.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

Test = TypeVar("Test", bound=Callable[["Facts"], object])
# Released rule files may name these tests for a misparse. The judge answers for them.
RETIRED = ("stray_verb", "nearer_subject")
TESTS: dict[str, Callable[["Facts"], object]] = {}


def condition(test: Test) -> Test:
    """The function's name is the condition's, and its docstring is shown to authors of rules."""
    TESTS[test.__name__] = test
    return test


class Facts(Evaluator):
    def __init__(self, join: Join, words: Vocabulary) -> None:
        super().__init__()
        self.join, self.words, self.doc = join, words, join.doc

    def test(self, name: str) -> object:
        if name in RETIRED:
            return judge.confidence(self) < judge.FOR_TEXT
        return TESTS[name](self) if name in TESTS else name in self._features

    def has(self, word_class: str, tokens: Iterable["Token"]) -> bool:
        return self.words.words(word_class).occur_in(" ".join(token.lower_ for token in tokens))

    @cached_property
    def _features(self) -> set[str]:
        of_host = {f"host_{name}" for name in grammar.verb_features(self.join.host)}
        return grammar.verb_features(self.join.verb) | of_host | {self.join.construction}

    @cached_property
    def before(self) -> "Span":
        return self.doc[: self.join.start]

    @cached_property
    def host_words(self) -> list["Token"]:
        return [*self.doc[self.join.host_start : self.join.start], *self.doc[self.join.end :]]

    @cached_property
    def open_clauses(self) -> list["Token"]:
        join = self.join
        return [] if join.fronted else scope.open_clauses(self.doc, join.start, join.host)
