"""What every kind of rule file shares: strict keys, word classes, and faults listed together."""

from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal, TypeVar

import pydantic

from discosplit.errors import InputError, unknown_name
from discosplit.rulefiles.reading import MAX_NODES


class Strict(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        cleaned = {str(key).lower().replace("-", "_"): value for key, value in data.items()}
        if len(cleaned) < len(data):
            raise ValueError("a key is given twice, in different spellings")
        return {key: value for key, value in cleaned.items() if value != ""}


Listed = pydantic.BeforeValidator(lambda value: value if isinstance(value, list) else [value])
# A class by name, or a list of phrases in which `$name` stands for a class.
Words = Annotated[
    list[str],
    pydantic.BeforeValidator(
        lambda value: [f"${value.lstrip('$')}"] if isinstance(value, str) else value
    ),
]


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        raise ValueError('put it in quotes: "{left} , {marker} {right}"')
    return value


Template = Annotated[str, pydantic.BeforeValidator(_as_text)]


class RuleFile(Strict):
    format_version: Literal[1] = 1
    description: str = ""
    extends: str | None = None
    classes: dict[str, Words] = {}


Item = TypeVar("Item", bound=Strict)


class Faults(list[str]):
    def parse(self, model: type[Item], data: Any, where: str) -> Item | None:
        try:
            return model.model_validate(data)
        except pydantic.ValidationError as error:
            for detail in error.errors():
                place = ".".join(str(step) for step in detail["loc"])
                message = detail["msg"].removeprefix("Value error, ")
                if detail["type"] == "extra_forbidden":
                    valid = model.model_fields if len(detail["loc"]) == 1 else None
                    message = unknown_name("key", place, valid) if valid else "unknown key"
                self.append(f"{where}: {place + ': ' if place else ''}{message}")
            return None

    def raise_if_any(self) -> None:
        if self:
            count = f"{len(self)} fault{'s' * (len(self) > 1)} in the rules:"
            raise InputError("\n  ".join([count, *dict.fromkeys(self)]))


class WordClasses(dict[str, tuple[str, ...]]):
    """Named lists of phrases. A class may use those above it, and its own earlier definition."""

    def __init__(self, faults: Faults) -> None:
        super().__init__()
        self._faults, self._size = faults, 0
        self.used: set[str] = set()

    def define(self, classes: dict[str, list[str]], where: str) -> None:
        for name, words in classes.items():
            self[name.lower()] = self.expand(words, f"{where}: class {name}")

    def expand(self, words: list[str], where: str) -> tuple[str, ...]:
        """`$name` stands for a class, alone or at the end of a phrase: `and $auxiliaries`."""
        phrases: dict[str, None] = {}
        for word in words:
            *start, last = word.lower().split() or [""]
            endings: tuple[str, ...] = (last,)
            if last.startswith("$") and len(last) > 1:
                if last[1:] not in self:
                    hint = " Write phrases in brackets: [however]."
                    self._faults.append(f"{where}: {unknown_name('class', last[1:], self)}{hint}")
                endings = self.get(last[1:], ())
                self.used.add(last[1:])
            elif not word or any("*" in part[1:] for part in word.split()):
                self._faults.append(f"{where}: {word!r} is empty, or has a `*` inside a word")
            self._size += len(endings)
            if self._size > MAX_NODES:
                raise InputError(f"{where}: over the limit of {MAX_NODES:,} phrases in all.")
            phrases |= dict.fromkeys(" ".join([*start, ending]) for ending in endings)
        return tuple(phrases)


def merge_rules(
    inherited: dict[str, tuple[str, Item]],
    file: str,
    drop: list[str],
    entries: list[Any],
    model: type[Item],
    faults: Faults,
) -> dict[str, tuple[str, Item]]:
    """Rules by id, each with its file. One with an inherited id takes that rule's place."""
    rules = dict(inherited)
    for pattern in drop:
        dropped = [rule_id for rule_id in rules if fnmatchcase(rule_id, pattern)]
        if not dropped:
            faults.append(f"{file}: drop: {unknown_name('rule', pattern, rules)}")
        rules = {key: value for key, value in rules.items() if key not in dropped}
    taken = {"gold"}
    for number, entry in enumerate(entries, 1):
        name = entry_name(entry, number)
        if rule := faults.parse(model, entry, f"{file}: rule {name}"):
            if (rule_id := rule.id) in taken:  # type: ignore[attr-defined]
                faults.append(f"{file}: rule {name}: this id is already taken")
            taken.add(rule_id)
            rules[rule_id] = (file, rule)
    return rules


def entry_name(entry: Any, number: int) -> str:
    """What a fault calls an entry that may be too malformed to have an id."""
    return str((isinstance(entry, dict) and entry.get("id")) or f"number {number}")
