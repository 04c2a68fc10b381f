"""What holds of a join. A rule asks by the name of a condition."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from discosplit.syntax import grammar, scope
from discosplit.syntax.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

Test = TypeVar("Test", bound=Callable[["Facts"], object])
TESTS: dict[str, Callable[["Facts"], object]] = {}


def condition(test: Test) -> Test:
    """The function's name is the condition's, and its docstring is shown to authors of rules."""
    TESTS[test.__name__] = test
    return test


class Facts:
    """Each condition is worked out when it is first asked."""

    def __init__(self, join: Join, words: Vocabulary) -> None:
        self.join, self.words, self.doc = join, words, join.doc
        self._known: dict[str, bool] = {}

    def __contains__(self, name: str) -> bool:
        if name.startswith("not "):
            return name[4:] not in self
        if name not in self._known:
            test = TESTS.get(name)
            self._known[name] = bool(test(self)) if test else name in self._features
        return self._known[name]

    def all(self, names: Iterable[str]) -> bool:
        return all(map(self.__contains__, names))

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
