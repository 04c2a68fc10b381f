"""Finding a rule file, and all the files that it extends."""

from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from discosplit.errors import InputError, unknown_name
from discosplit.rulefiles.reading import read_yaml
from discosplit.rulefiles.schema import Faults, RuleFile

MAX_EXTENDS = 10

_PACKAGE = Path(__file__).parent.parent
# Inside the package once installed, and beside it in a checkout.
FOLDER = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent / "rules"

Task = Literal["fusion", "splitting"]
File = TypeVar("File", bound=RuleFile)


@dataclass(frozen=True)
class Layer(Generic[File]):
    name: str
    content: File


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
    first = {key.lower(): value for key, value in read_yaml(path).items()}
    for _ in range(MAX_EXTENDS):
        data = {key.lower(): value for key, value in read_yaml(path).items()}
        if task := _task_shown(data):
            return [task]
        if not (path := path.parent / str(data.get("extends"))).is_file():
            break
    return ["splitting"] if _names_splitting_classes(first) else ["fusion"]


def _names_splitting_classes(data: dict[str, Any]) -> bool:
    """For a file that only adds to classes, or misspells them."""
    files = (FOLDER / "words" / f"{name}.yaml" for name in ("markers", "nouns", "verbs", "linking"))
    known = [name for file in files for name in read_yaml(file)["classes"]]
    own = data.get("classes")
    return isinstance(own, dict) and any(
        get_close_matches(str(name), known, 1, 0.8) for name in own
    )


def _task_shown(data: dict[str, Any]) -> Task | None:
    sections = set(map(str.lower, data))
    entries = next((value for key, value in data.items() if key.lower() == "rules"), None)
    if sections & {"senses", "readings", "guards", "fusions"} or "'joins':" in str(entries).lower():
        return "splitting"
    return "fusion" if "'type':" in str(entries).lower() or "clusters" in sections else None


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
        if (shown := _task_shown(data)) not in (task, None):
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
