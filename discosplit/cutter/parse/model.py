"""Finding, shipping and running spaCy's English model."""

import io
import logging
import re
import zipfile
from collections.abc import Iterable
from contextlib import nullcontext
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from discosplit import lazy
from discosplit.cutter.parse.installing import install, install_from
from discosplit.cutter.parse.tagging import Tagging
from discosplit.errors import InputError
from discosplit.io.cache import cache_folder
from discosplit.io.storage import Location

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

logger = logging.getLogger(__name__)

NAME = "en_core_web_sm"
_PUBLISHED = re.compile("en_core_web_(sm|md|lg|trf)")
_BATCH_SENTENCES = 128


def _series() -> str:
    return ".".join(version("spacy").split(".")[:2])


def _cached(name: str) -> Path:
    return cache_folder("spacy") / f"{name}-{_series()}"


def find_model(name: str = NAME) -> Path | None:
    if not _PUBLISHED.fullmatch(name):
        raise InputError(f"--spacy-model {name}: give {NAME}, or its _md, _lg or _trf.")
    spec = find_spec(name)
    installed = (
        Path(spec.origin).parent.glob(f"{name}-{_series()}.*") if spec and spec.origin else ()
    )
    found = (*installed, _cached(name))
    return next((path for path in found if (path / "config.cfg").is_file()), None)


def ensure_model(name: str = NAME) -> Path:
    """The model's folder, fetching it into the cache first if need be."""
    if found := find_model(name):
        return found
    with FileLock(f"{_cached(name)}.lock"):
        if not find_model(name):
            logger.info("Fetching spaCy's model %s. This happens once.", name)
            install(name, _series(), _cached(name))
    return _cached(name)


def model_version(name: str) -> str:
    return str(Location.of(ensure_model(name) / "meta.json").read_json()["version"])


def ship_model(target: Location, name: str) -> None:
    """Put the model where workers on other machines can fetch it."""
    folder = ensure_model(name)
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))
    target.write_bytes(zipped.getvalue())


def receive_model(source: Location, name: str) -> None:
    """A worker never downloads: if it lacks the model, it takes the shipped one."""
    if find_model(name):
        return
    with FileLock(f"{_cached(name)}.lock"):
        if not find_model(name):
            with zipfile.ZipFile(io.BytesIO(source.read_bytes())) as archive:
                install_from(archive.extractall, _cached(name))


@cache
def _pipeline(name: str) -> tuple["Language", Tagging]:
    # thinc imports torch if it can, which costs each worker seconds and hundreds of MB.
    with nullcontext() if name.endswith("_trf") else lazy.hidden_in_own_process("torch"):
        import spacy
        from thinc.api import use_ops
    try:
        # numpy multiplies matrices about twice as fast as spaCy's default, BLIS.
        with use_ops("numpy", use_blis=False):
            nlp = spacy.load(ensure_model(name), exclude=["ner", "lemmatizer", "senter"])
    except ValueError as error:
        remedy = " Run: pip install spacy-curated-transformers" * name.endswith("_trf")
        raise InputError(f"{name} does not load: {str(error)[:200]}{remedy}") from error
    return nlp, Tagging(nlp.remove_pipe("attribute_ruler")[1])


def parse(sentences: Iterable[str], name: str = NAME) -> list["Doc"]:
    """Each text parsed as one sentence."""
    if not (texts := list(sentences)):
        return []
    nlp, tagging = _pipeline(name)
    docs = list(map(nlp.make_doc, texts))
    for doc, text in zip(docs, texts, strict=True):
        doc.user_data["text"] = text
        for token in doc[1:]:
            token.is_sent_start = False
    docs = list(nlp.pipe(docs, batch_size=_BATCH_SENTENCES))
    for doc in docs:
        tagging(doc)
    return docs
