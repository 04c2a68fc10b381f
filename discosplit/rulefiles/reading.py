"""Reading a YAML file safely: only text, lists and mappings, within limits."""

import io
from collections.abc import Hashable, Iterator
from importlib.resources.abc import Traversable
from typing import Any

import yaml

from discosplit.errors import InputError

MAX_BYTES = 1 << 20
MAX_NODES = 200_000  # with every alias written out
MAX_DEPTH = 20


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


def read_yaml(path: Traversable) -> dict[str, Any]:
    with path.open("rb") as file:
        source = file.read(MAX_BYTES + 1)
    if len(source) > MAX_BYTES:
        raise InputError(f"{path}: over the limit of {MAX_BYTES:,} bytes.")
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
