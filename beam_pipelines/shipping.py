"""Getting this very code to workers that have neither a checkout nor the package."""

import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import discosplit
from discosplit.rulefiles.layers import FOLDER
from discosplit.version import VERSION


def _package_files() -> Iterator[tuple[str, Path]]:
    """In a checkout these folders lie side by side. Training is left out: no worker trains."""
    folders = {
        "discosplit": Path(discosplit.__file__).parent,
        "discosplit/beam_pipelines": Path(__file__).parent,
        "discosplit/rules": FOLDER,
    }
    for name, folder in folders.items():
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield f"{name}/{path.relative_to(folder).as_posix()}", path


def write_wheel(folder: Path) -> Path:
    """An installed package has no setup.py to build from, so its files are zipped as they are."""
    info = f"discosplit-{VERSION}.dist-info"
    fields = ["Metadata-Version: 2.1", "Name: discosplit", f"Version: {VERSION}"]
    fields += [f"Requires-Dist: {line}" for line in distribution("discosplit").requires or ()]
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


def ship_to_dask(options: Any, scratch: Path) -> None:
    from apache_beam.runners.dask.dask_runner import DaskOptions
    from distributed import Client

    settings = options.view_as(DaskOptions).get_all_options(drop_default=True, current_only=True)
    connection = {
        name: settings[name]
        for name in ("address", "scheduler_file", "timeout")
        if name in settings
    }
    if connection.keys() - {"timeout"}:  # else Dask starts a cluster in this environment
        with Client(**connection) as client:
            client.upload_file(
                str(write_wheel(scratch).rename(scratch / f"discosplit-{VERSION}.zip"))
            )


def ship_as_extra_package(options: Any, scratch: Path) -> None:
    """For runners whose workers start in containers, unless the user provides the code."""
    given = options.get_all_options(drop_default=True)
    provided = given.keys() & {"setup_file", "extra_packages", "sdk_container_image"}
    if not provided and given.get("environment_type") != "LOOPBACK":
        from apache_beam.options.pipeline_options import SetupOptions

        options.view_as(SetupOptions).extra_packages = [str(write_wheel(scratch))]
