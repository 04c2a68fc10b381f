"""Evaluating the named conditions of a rule, for cuts and for pairs alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable


class Evaluator(ABC):
    """`name in evaluator` tests a condition, once. A name may start with `not`."""

    def __init__(self) -> None:
        self._known: dict[str, bool] = {}

    @abstractmethod
    def test(self, name: str) -> object: ...

    def __contains__(self, name: str) -> bool:
        if name.startswith("not "):
            return name.removeprefix("not ") not in self
        if name not in self._known:
            self._known[name] = bool(self.test(name))
        return self._known[name]

    def all(self, names: Iterable[str]) -> bool:
        return all(map(self.__contains__, names))

    def any(self, names: Iterable[str]) -> bool:
        return any(map(self.__contains__, names))
