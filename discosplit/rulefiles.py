"""Reading YAML rule files safely: limits, `extends`, and all faults reported together."""

import io
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

import pydantic
import yaml

from discosplit.errors import InputError, unknown_name

MAX_BYTES = 1 << 20
MAX_NODES = 200_000  # with every alias written out
MAX_DEPTH = 20
MAX_EXTENDS = 10

_PACKAGE = Path(__file__).parent
# Inside the package once installed, and beside it in a checkout.
FOLDER = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent / "rules"

Task = Literal["fusion", "splitting"]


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


class RuleFile(Strict):
    format_version: Literal[1] = 1
    description: str = ""
    extends: str | None = None
    classes: dict[str, Words] = {}


File = TypeVar("File", bound=RuleFile)
Item = TypeVar("Item", bound=Strict)


@dataclass(frozen=True)
class Layer(Generic[File]):
    name: str
    content: File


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
            elif not word or any("*" in part[1:] for part in word.split()):
                self._faults.append(f"{where}: {word!r} is empty, or has a `*` inside a word")
            self._size += len(endings)
            if self._size > MAX_NODES:
                raise InputError(f"{where}: over the limit of {MAX_NODES:,} phrases in all.")
            phrases |= dict.fromkeys(" ".join([*start, ending]) for ending in endings)
        return tuple(phrases)


def entry_name(entry: Any, number: int) -> str:
    """What a fault calls an entry that may be too malformed to have an id."""
    return str((isinstance(entry, dict) and entry.get("id")) or f"number {number}")


def shipped(task: Task) -> dict[str, Path]:
    return {path.stem: path for path in sorted((FOLDER / task).glob("*.yaml"))}


def locate(task: Task, name: str, beside: Path = Path()) -> Path:
    """A shipped rule set by name, or else a file."""
    if name in shipped(task):
        return shipped(task)[name]
    path = beside / Path(name).expanduser()
    if not path.is_file():
        raise InputError(f"No such rule file, and {unknown_name('rule set', name, shipped(task))}")
    return path


def tasks_of(name: str) -> list[Task]:
    """A shipped name stands for both tasks. A file shows its task by its sections."""
    if name in shipped("fusion"):
        return ["fusion", "splitting"]
    path = locate("fusion", name)
    for _ in range(MAX_EXTENDS):
        data = {key.lower(): value for key, value in read_yaml(path).items()}
        if task := _task_shown(data):
            return [task]
        if not (path := path.parent / str(data.get("extends"))).is_file():
            break
    return ["fusion"]


def _task_shown(data: dict[str, Any]) -> Task | None:
    sections = set(map(str.lower, data))
    if sections & {"senses", "readings"}:
        return "splitting"
    return "fusion" if "rules" in sections else None


def read_layers(task: Task, name: str, model: type[File], faults: Faults) -> list[Layer[File]]:
    """A file and all that it extends, the most basic first."""
    layers: list[Layer[File]] = []
    seen: list[Path] = []
    path: Path | None = locate(task, name)
    while path:
        if path.resolve() in seen or len(seen) > MAX_EXTENDS:
            raise InputError(f"{path}: `extends` loops, or is over {MAX_EXTENDS} files deep.")
        seen.append(path.resolve())
        data = read_yaml(path)
        content = faults.parse(model, data, str(path))
        if content is None and (shown := _task_shown(data)) not in (task, None):
            raise InputError(f"{path} holds {shown} rules, but {task} rules are needed here.")
        if content is None:  # look for more faults in the sections that are sound
            sound = {
                key: value for key, value in data.items() if Faults().parse(model, {key: value}, "")
            }
            content = model.model_validate(sound)
        layers.insert(0, Layer(str(path), content))
        try:
            path = locate(task, content.extends, path.parent) if content.extends else None
        except InputError as error:
            faults.append(f"{path}: extends: {error}")
            faults.raise_if_any()
    return layers


class _Loader(yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader):  # type: ignore[misc]
    """Builds only text, lists and mappings: `no` and `on` stay words, and no tag runs code."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        mapping = super().construct_mapping(node, deep)
        seen = set()
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(
                    None, None, f"{key.value!r} is given twice", key.start_mark
                )
            seen.add(key.value)
        merged = mapping.pop("<<", {})
        if not isinstance(merged, dict):
            raise yaml.MarkedYAMLError(None, None, "`<<` takes one mapping", node.start_mark)
        return merged | mapping


def read_yaml(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: over the limit of {MAX_BYTES:,} bytes.")
    source = path.read_bytes()
    try:
        _check_shape(yaml.parse(io.BytesIO(source), _Loader))
        data = yaml.load(source, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(
            f"{path}{line}: {error.problem}.\n"
            "Indent with spaces, and put quotes around text that holds any of {}[]*:#"
        ) from error
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not readable as text. Save it as UTF-8.") from error
    if not isinstance(data, dict):
        raise InputError(f"{path}: expected `key: value` lines at the top level.")
    if version := data.get("format_version"):
        if version != "1":
            raise InputError(f"{path}: format version {version} needs a newer discosplit.")
        data["format_version"] = 1
    return data


def _check_shape(events: Iterator[yaml.Event]) -> None:
    """Enforce the limits before anything is built, so that nested aliases cannot blow up."""
    sizes: dict[str, int] = {}
    open_nodes: list[tuple[str | None, int]] = []
    total = 0
    for event in events:
        problem = None
        if isinstance(event, yaml.AliasEvent):
            total += sizes.get(event.anchor or "", 0)
        elif isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent):
            if event.tag:
                problem = f"the tag {event.tag} is not allowed: these files hold only data"
            if isinstance(event, yaml.ScalarEvent):
                total += (size := 1 + len(event.value) // 100)
                sizes[event.anchor or ""] = size
            else:
                open_nodes.append((event.anchor, total))
                total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_nodes.pop()
            sizes[anchor or ""] = total - before
        if total > MAX_NODES:
            problem = f"over the limit of {MAX_NODES:,} values, with aliases written out"
        if len(open_nodes) > MAX_DEPTH:
            problem = f"nested deeper than the limit of {MAX_DEPTH}"
        if problem:
            raise yaml.MarkedYAMLError(None, None, problem, event.start_mark)  # type: ignore[arg-type]
