"""Fetching a pretrained model's files into a folder. No Python environment is touched."""

import hashlib
import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path

import requests

from discosplit.errors import DiscosplitError
from discosplit.io.download import download

BASE_URL = "https://github.com/explosion/spacy-models/releases/download"
_PROBE_SECONDS = 10
# By their SHA-256: the reparser was trained on these weights, and fits no others.
ENCODER_FILES = {
    "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
}


def wheel_url(name: str, series: str) -> str:
    base = os.environ.get("DISCOSPLIT_SPACY_URL", BASE_URL).rstrip("/")
    return f"{base}/{name}-{series}.0/{name}-{series}.0-py3-none-any.whl"


def install(name: str, series: str, target: Path) -> None:
    """By the first route that works. `series` is spaCy's minor version."""
    url = wheel_url(name, series)
    routes = {"The publisher's wheel": partial(_unpack_wheel, url)}
    for tool in filter(shutil.which, ("micromamba", "mamba", "conda")):
        routes[tool] = partial(_unpack_conda_package, tool, f"spacy-model-{name}={series}")
    failures = []
    for route, unpack in routes.items():
        try:
            return install_from(unpack, target)
        except (DiscosplitError, OSError, zipfile.BadZipFile) as error:
            failures.append(f"  {route}: {' '.join(str(error).split())}")
    remedy = (
        "Check the network, or set DISCOSPLIT_SPACY_URL to a mirror. "
        f"Or fetch {url} on another machine, and give that file to `pip install`."
    )
    raise DiscosplitError(
        "\n".join([f"spaCy's model {name} could not be fetched.", *failures, remedy])
    )


def install_encoder(repository: str, target: Path) -> None:
    from huggingface_hub import hf_hub_download

    def copy(folder: Path) -> None:
        for name, digest in ENCODER_FILES.items():
            content = Path(hf_hub_download(repository, name)).read_bytes()
            if hashlib.sha256(content).hexdigest() != digest:
                raise DiscosplitError(f"{name} is not the file that this release was made for.")
            (folder / name).write_bytes(content)

    try:
        install_from(copy, target)
    except Exception as error:  # the client raises its own errors and those of its HTTP library
        raise DiscosplitError(
            f"The encoder {repository} could not be fetched: {' '.join(str(error).split())}\n"
            "Check the network, or set HF_ENDPOINT to a mirror. "
            f"Or copy its {' and '.join(ENCODER_FILES)} into {target}."
        ) from error


def install_from(unpack: Callable[[Path], object], target: Path) -> None:
    """`unpack` fills a scratch folder, from which the model is moved whole or not at all."""
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch, "files")
        folder.mkdir()
        unpack(folder)
        config = next(chain(folder.rglob("config.cfg"), folder.glob("tokenizer.json")), None)
        if config is None:
            raise DiscosplitError("The download holds no spaCy model.")
        shutil.rmtree(target, ignore_errors=True)  # what a cache cleaner left of it
        config.parent.rename(target)


def _unpack_wheel(url: str, folder: Path) -> None:
    # `download` would wait minutes for a host that is out of reach, while another route may work.
    with requests.get(url, stream=True, timeout=_PROBE_SECONDS) as response:
        response.raise_for_status()
        if next(response.iter_content(2), b"") != b"PK":
            raise DiscosplitError(f"{url}: the answer is not a wheel.")
    wheel = download(url, folder / "model.whl", b"PK", lambda path: None, lambda total: None)
    shutil.unpack_archive(wheel, folder, "zip")  # which checks each file's CRC


def _unpack_conda_package(tool: str, package: str, folder: Path) -> None:
    """Only as far as the package cache, since conda links no noarch package without a Python."""
    command = [shutil.which(tool) or tool, "create", "--yes", "--download-only", "--no-deps"]
    command += ["--override-channels", "--channel", "conda-forge", "--prefix", str(folder / "env")]
    settings = {
        "CONDA_PKGS_DIRS": str(folder / "packages"),
        "CONDA_REMOTE_MAX_RETRIES": "0",
        "MAMBA_MAX_RETRIES": "0",
    }
    result = subprocess.run(
        [*command, package], env=os.environ | settings, capture_output=True, errors="replace"
    )
    if result.returncode:
        raise DiscosplitError((result.stderr.strip() or result.stdout)[-600:])
