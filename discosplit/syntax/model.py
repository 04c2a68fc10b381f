"""Finding, installing and shipping spaCy's English model."""

import io
import logging
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from functools import cache
from importlib import invalidate_caches
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from discosplit import lazy
from discosplit.errors import InputError
from discosplit.io.cache import cache_folder
from discosplit.io.storage import Location

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

logger = logging.getLogger(__name__)

NAME = "en_core_web_sm"
_BATCH_SENTENCES = 128


def _series() -> str:
    return ".".join(version("spacy").split(".")[:2])


def _cached() -> Path:
    return cache_folder("spacy") / f"{NAME}-{_series()}"


def find_model() -> Path | None:
    spec = find_spec(NAME)
    installed = (
        Path(spec.origin).parent.glob(f"{NAME}-{_series()}.*") if spec and spec.origin else ()
    )
    return next((path for path in (*installed, _cached()) if (path / "config.cfg").is_file()), None)


def ensure_model() -> Path:
    """The model's folder, installing it first if need be."""
    if found := find_model():
        return found
    with FileLock(f"{_cached()}.lock"):
        if not find_model():
            logger.info("Installing spaCy's model %s. This happens once.", NAME)
            _install()
    if found := find_model():
        return found
    raise InputError(f"spaCy's model could not be installed. Run: python -m spacy download {NAME}")


def _install() -> None:
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if not conda:
        subprocess.run([sys.executable, "-m", "spacy", "download", NAME], capture_output=True)
        invalidate_caches()
        return
    with tempfile.TemporaryDirectory(dir=_cached().parent) as scratch:
        options = ["--yes", "--no-deps", "--override-channels", "--channel", "conda-forge"]
        package = f"spacy-model-{NAME}={_series()}"
        subprocess.run(
            [conda, "create", *options, "--prefix", f"{scratch}/env", package], capture_output=True
        )
        for config in list(Path(scratch).rglob(f"{NAME}-*/config.cfg"))[:1]:
            config.parent.rename(_cached())


def model_version() -> str:
    return str(Location.of(ensure_model() / "meta.json").read_json()["version"])


def ship_model(target: Location) -> None:
    """Put the model where workers on other machines can fetch it."""
    folder = ensure_model()
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))
    target.write_bytes(zipped.getvalue())


def receive_model(source: Location) -> None:
    """A worker never downloads: if it lacks the model, it takes the shipped one."""
    if find_model():
        return
    with (
        FileLock(f"{_cached()}.lock"),
        tempfile.TemporaryDirectory(dir=_cached().parent) as scratch,
    ):
        if not find_model():
            zipfile.ZipFile(io.BytesIO(source.read_bytes())).extractall(f"{scratch}/model")
            Path(scratch, "model").rename(_cached())


@cache
def _pipeline() -> "Language":
    # thinc imports torch if it can, which costs each worker seconds and hundreds of MB.
    with lazy.hidden_in_own_process("torch"):
        import spacy
    nlp = spacy.load(ensure_model(), exclude=["ner", "lemmatizer", "senter"])
    # Matching its patterns is a fifth of a parse, and many give only a lemma or morphology.
    ruler: Any = nlp.get_pipe("attribute_ruler")
    needed = [rule for rule in ruler.patterns if rule["attrs"].keys() - {"LEMMA", "MORPH"}]
    ruler.clear()
    ruler.add_patterns(needed)
    return nlp


def parse(sentences: Iterable[str]) -> list["Doc"]:
    """Each text parsed as one sentence."""
    nlp = _pipeline()
    docs = []
    for sentence in sentences:
        docs.append(doc := nlp.make_doc(sentence))
        doc.user_data["text"] = sentence
        for token in doc[1:]:
            token.is_sent_start = False
    return list(nlp.pipe(docs, batch_size=_BATCH_SENTENCES))
