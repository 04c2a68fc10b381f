import os
import shutil

# Read at import by `datasets`, which otherwise pings an outside host.
os.environ["HF_UPDATE_DOWNLOAD_COUNTS"] = "0"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from hypothesis import settings
from support import serve, succeed

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCOSPLIT_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A pipeline's demo dataset, built once. Tests must not change it."""
    root = tmp_path_factory.mktemp("demos")

    def built(pipeline):
        if not (root / pipeline).exists():
            succeed(pipeline, "-o", root / pipeline, "-q", "--workers", 1)
        return root / pipeline

    return built


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    from models import write_tiny_models

    return write_tiny_models(tmp_path_factory.mktemp("tiny"))


@pytest.fixture
def browser():
    """A page, and the list of what it has requested."""
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        yield page, requests


@pytest.fixture
def mirror(monkeypatch):
    from mirror import Mirror

    from discosplit.io import download

    state = Mirror()
    monkeypatch.setattr(download, "WAIT_SECONDS", 0.001)
    with serve(state.handler()) as state.url:
        monkeypatch.setenv("DISCOSPLIT_CCNEWS_URL", state.url)
        monkeypatch.setenv("DISCOSPLIT_DISCOFUSE_URL", state.url)
        yield state


@pytest.fixture(scope="session")
def s3():
    from clusters import s3_server

    with s3_server() as (url, requests):
        yield url, requests


@pytest.fixture
def hub(monkeypatch):
    from hub import Hub
    from huggingface_hub import constants, hf_api

    state = Hub()
    with serve(state.handler()) as state.url:
        monkeypatch.setenv("HF_ENDPOINT", state.url)
        monkeypatch.setattr(constants, "ENDPOINT", state.url)
        monkeypatch.setattr(hf_api.api, "endpoint", state.url)  # made at import
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        monkeypatch.setattr(constants, "HF_TOKEN_PATH", "no-token-file")
        monkeypatch.setenv("HF_TOKEN", "hf_for_the_loopback_hub")
        yield state
