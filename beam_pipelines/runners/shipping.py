"""Getting this very code to workers that have neither a checkout nor the package."""

import os
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

import discosplit
from discosplit.errors import InputError
from discosplit.rulefiles.layers import FOLDER
from discosplit.version import VERSION

_DECIDING_LIBRARIES = (
    "pyarrow",
    "spacy",
    "onnxruntime",
    "news-please",
    "newspaper4k",
    "resiliparse",
)


def _package_files() -> Iterator[tuple[str, Path]]:
    """In a checkout these folders lie side by side. Training is left out: no worker trains."""
    folders = {
        "discosplit": Path(discosplit.__file__).parent,
        "discosplit/beam_pipelines": Path(__file__).parent.parent,
        "discosplit/rules": FOLDER,
    }
    for name, folder in folders.items():
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield f"{name}/{path.relative_to(folder).as_posix()}", path


def pinned_requirements() -> list[str]:
    """All that discosplit needs, at this machine's versions. A runner's image brings Beam's own."""
    beams = _needed_by("apache-beam").keys() - _required("discosplit")
    needed = _needed_by("discosplit")
    return [f"{name}=={needed[name]}" for name in sorted(needed.keys() - beams)]


def _required(package: str) -> set[str]:
    requirements = map(Requirement, distribution(package).requires or ())
    return {
        canonicalize_name(r.name)
        for r in requirements
        if not r.marker or r.marker.evaluate({"extra": ""})
    }


def _needed_by(package: str) -> dict[str, str]:
    versions: dict[str, str] = {}
    waiting = list(_required(package))
    while waiting:
        name = waiting.pop()
        if name not in versions:
            versions[name] = Version(distribution(name).version).public
            waiting += _required(name)
    return versions


def write_wheel(folder: Path) -> Path:
    """An installed package has no setup.py to build from, so its files are zipped as they are."""
    info = f"discosplit-{VERSION}.dist-info"
    fields = ["Metadata-Version: 2.1", "Name: discosplit", f"Version: {VERSION}"]
    fields += [f"Requires-Dist: {line}" for line in pinned_requirements()]
    contents = {name: path.read_bytes() for name, path in _package_files()} | {
        f"{info}/METADATA": "\n".join([*fields, ""]).encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    wheel = folder / f"discosplit-{VERSION}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
        archive.writestr(
            f"{info}/RECORD", "".join(f"{name},,\n" for name in [*contents, f"{info}/RECORD"])
        )
    return wheel


def ship_to_dask(options: Any, scratch: Path) -> int:
    """Gives the count of the cluster's threads."""
    from apache_beam.runners.dask.dask_runner import DaskOptions
    from distributed import Client

    settings = options.view_as(DaskOptions).get_all_options(drop_default=True, current_only=True)
    connection = {
        name: settings[name]
        for name in ("address", "scheduler_file", "timeout")
        if name in settings
    }
    if not connection.keys() - {"timeout"}:  # Dask then starts a cluster in this environment
        return os.cpu_count() or 1
    with Client(**connection) as client:
        client.upload_file(str(write_wheel(scratch).rename(scratch / f"discosplit-{VERSION}.zip")))
        # Dask installs nothing, so its workers can only be checked.
        for name in _DECIDING_LIBRARIES:
            if others := set(client.run(version, name).values()) - {version(name)}:
                raise InputError(
                    f"A worker has {name} {min(others)}, and this machine {version(name)}, so the "
                    f"rows could differ. Install {name}=={version(name)} on the workers."
                )
        return max(sum(client.nthreads().values()), 1)


def ship_as_extra_package(options: Any, scratch: Path) -> None:
    """For runners whose workers start in containers, unless the user provides the code."""
    given = options.get_all_options(drop_default=True)
    provided = given.keys() & {"setup_file", "extra_packages", "sdk_container_image"}
    if not provided and given.get("environment_type") != "LOOPBACK":
        from apache_beam.options.pipeline_options import SetupOptions

        options.view_as(SetupOptions).extra_packages = [str(write_wheel(scratch))]
