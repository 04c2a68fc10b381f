"""Finding, shipping and running the parser's pretrained models."""

import io
import logging
import re
import zipfile
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from discosplit import lazy
from discosplit.cutter.parse.grammar import relabel_reports
from discosplit.cutter.parse.installing import ENCODER_FILES, install, install_encoder, install_from
from discosplit.cutter.parse.reparser import Reparser
from discosplit.cutter.parse.tagging import Tagging
from discosplit.errors import InputError
from discosplit.io.cache import cache_folder
from discosplit.io.storage import Location

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

logger = logging.getLogger(__name__)

NAME = "en_core_web_sm"
ENCODER = "all-MiniLM-L6-v2"  # the reparser's
_PUBLISHED = re.compile("en_core_web_(sm|md|lg|trf)")
_BATCH_SENTENCES = 128


def _series() -> str:
    return ".".join(version("spacy").split(".")[:2])


def _cached(name: str) -> Path:
    if name == ENCODER:
        return cache_folder("encoders") / name
    return cache_folder("spacy") / f"{name}-{_series()}"


def find_model(name: str = NAME) -> Path | None:
    if name == ENCODER:
        return _cached(name) if all((_cached(name) / n).is_file() for n in ENCODER_FILES) else None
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
            logger.info("Fetching the model %s. This happens once.", name)
            if name == ENCODER:
                install_encoder(f"sentence-transformers/{name}", _cached(name))
            else:
                install(name, _series(), _cached(name))
    return _cached(name)


def model_version(name: str) -> str:
    folder = ensure_model(name)
    if name == ENCODER:
        return ENCODER_FILES["model.safetensors"][:12]
    return str(Location.of(folder / "meta.json").read_json()["version"])


def ship_models(folder: Location, spacy_model: str) -> None:
    """Put the models where workers on other machines can fetch them."""
    for name in (spacy_model, ENCODER):
        files, zipped = ensure_model(name), io.BytesIO()
        with zipfile.ZipFile(zipped, "w") as archive:
            for path in sorted(files.rglob("*")):
                archive.write(path, path.relative_to(files))
        (folder / f"{name}.zip").write_bytes(zipped.getvalue())


def receive_models(folder: Location, spacy_model: str) -> None:
    """A worker never downloads: if it lacks a model, it takes the shipped one."""
    for name in (spacy_model, ENCODER):
        if find_model(name):
            continue
        with FileLock(f"{_cached(name)}.lock"):
            if not find_model(name):
                with zipfile.ZipFile(io.BytesIO((folder / f"{name}.zip").read_bytes())) as archive:
                    install_from(archive.extractall, _cached(name))


@cache
def _pipeline(name: str) -> tuple["Language", Tagging]:
    is_transformer = name.endswith("_trf")
    # thinc imports torch if it can, which costs each worker seconds and hundreds of MB.
    with nullcontext() if is_transformer else lazy.hidden_in_own_process("torch"):
        import spacy
        from thinc.api import prefer_gpu, use_ops
    if is_transformer and not find_spec("spacy_curated_transformers"):
        raise InputError(f"{name} needs the `trf` extra. In a checkout, run: pip install '.[trf]'")
    # numpy multiplies matrices about twice as fast as spaCy's default, BLIS.
    with use_ops("numpy", use_blis=False):
        if is_transformer:
            prefer_gpu()
        nlp = spacy.load(ensure_model(name), exclude=["ner", "lemmatizer", "senter"])
    return nlp, Tagging(nlp.remove_pipe("attribute_ruler")[1])


@cache
def _reparser() -> Reparser:
    return Reparser(ensure_model(ENCODER))


def parse(
    sentences: Iterable[str], name: str = NAME, is_worth_it: Callable[["Doc"], object] = len
) -> list["Doc"]:
    """Each text parsed as one sentence, and corrected by the reparser where that is worth it."""
    docs = spacy_parse(sentences, name)
    for doc in filter(is_worth_it, docs):
        _reparser()(doc, correct=not name.endswith("_trf"))  # its teacher knows better
        relabel_reports(doc)
        _pipeline(name)[1](doc)
    return docs


def spacy_parse(sentences: Iterable[str], name: str = NAME) -> list["Doc"]:
    """Each text parsed as one sentence, by spaCy alone."""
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
