"""Fetching spaCy's model into the cache."""

import io
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from support import free_port

from discosplit import DiscosplitError
from discosplit.cutter.parse import installing, model
from discosplit.io.storage import Location

WHEEL = "/en_core_web_sm-3.8.0/en_core_web_sm-3.8.0-py3-none-any.whl"
TOOLS = {tool: shutil.which(tool) for tool in ("micromamba", "mamba", "conda")}


@pytest.fixture(autouse=True)
def no_model(empty_cache, mirror, monkeypatch):
    monkeypatch.setenv("DISCOSPLIT_SPACY_URL", mirror.url)
    monkeypatch.setenv("PATH", str(Path("bin").resolve()))
    monkeypatch.setattr(model, "find_spec", lambda name: None)
    Path("bin").mkdir()


def wheel():
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("en_core_web_sm/__init__.py", "")
        archive.writestr("en_core_web_sm/en_core_web_sm-3.8.0/config.cfg", "[nlp]")
        archive.writestr("en_core_web_sm/en_core_web_sm-3.8.0/meta.json", '{"version": "3.8.0"}')
    return zipped.getvalue()


def put_on_path(tool):
    if not TOOLS[tool]:
        pytest.skip(f"{tool} is not on the PATH")
    Path("bin", tool).symlink_to(TOOLS[tool])


def cached():
    return sorted(path.name for path in Path("cache/spacy").iterdir() if path.suffix != ".lock")


def test_the_wheel_is_unpacked_into_the_cache_once(mirror):
    mirror.files[WHEEL] = wheel()
    Path("cache/spacy/en_core_web_sm-3.8/parser").mkdir(parents=True)
    assert model.ensure_model() == Path("cache/spacy/en_core_web_sm-3.8").resolve()
    assert cached() == ["en_core_web_sm-3.8"] and sorted(os.listdir()) == ["bin", "cache"]
    mirror.files.clear()
    assert model.model_version(model.NAME) == "3.8.0"


def test_a_worker_takes_the_shipped_models(mirror, monkeypatch):
    mirror.files[WHEEL] = wheel()
    model.ship_models(Location("shipped"), model.NAME)
    mirror.files.clear()
    shutil.rmtree("cache")
    monkeypatch.setattr(model, "install_encoder", None)
    model.receive_models(Location("shipped"), model.NAME)
    assert model.model_version(model.NAME) == "3.8.0"
    assert model.model_version(model.ENCODER) in installing.ENCODER_FILES["model.safetensors"]


def test_an_encoder_with_other_weights_is_refused(monkeypatch):
    monkeypatch.setitem(installing.ENCODER_FILES, "tokenizer.json", "0" * 64)
    with pytest.raises(DiscosplitError, match=r"tokenizer\.json is not the file.*\n.*HF_ENDPOINT"):
        model.ensure_model(model.ENCODER)
    assert model.find_model(model.ENCODER) is None


@pytest.mark.parametrize(("mishap", "cause"), [(404, "404"), (503, "503"), ("page", "not a wheel")])
def test_a_host_without_the_wheel_is_asked_once(mishap, cause, mirror):
    mirror.files[WHEEL], mirror.mishaps[WHEEL] = wheel(), [mishap]
    with pytest.raises(DiscosplitError, match=f"(?s)wheel: .*{cause}.*DISCOSPLIT_SPACY_URL"):
        model.ensure_model()
    assert len(mirror.log) == 1 and cached() == []


@pytest.mark.parametrize("damaged", [wheel()[:-40], wheel().replace(b"[nlp]", b"[npl]")])
def test_a_damaged_wheel_leaves_nothing(damaged, mirror):
    mirror.files[WHEEL] = damaged
    with pytest.raises(DiscosplitError, match=r"not a zip file|Bad CRC"):
        model.ensure_model()
    assert cached() == []


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["micromamba", "conda"])
def test_a_total_failure_shows_each_route_s_error(tool, monkeypatch):
    put_on_path(tool)
    closed = f"http://127.0.0.1:{free_port()}"
    for name in ("DISCOSPLIT_SPACY_URL", "CONDA_CHANNEL_ALIAS", "MAMBA_CHANNEL_ALIAS"):
        monkeypatch.setenv(name, closed)
    with pytest.raises(DiscosplitError) as raised:
        model.ensure_model()
    _, direct, packaged, remedy = str(raised.value).splitlines()
    assert "Connection refused" in direct and "pip install" in remedy
    assert packaged.startswith(f"  {tool}: ") and closed in packaged


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["micromamba", "conda"])
def test_conda_forge_serves_where_the_wheel_is_out_of_reach(tool):
    put_on_path(tool)
    assert (model.ensure_model() / "parser/model").is_file()
    assert cached() == ["en_core_web_sm-3.8"]


@pytest.mark.slow
def test_the_url_is_the_one_that_spacy_would_use(monkeypatch):
    from spacy import about
    from spacy.cli.download import get_model_filename

    monkeypatch.delenv("DISCOSPLIT_SPACY_URL")
    file = get_model_filename("en_core_web_trf", "3.8.0")
    assert installing.wheel_url("en_core_web_trf", "3.8") == f"{about.__download_url__}/{file}"
