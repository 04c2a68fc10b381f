import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from news import ARTICLES, page, warc
from support import FUSION_DEMO, free_port, manifest, refuse, rows, succeed, wait_until

from discosplit.beam_pipelines import cli, runners, shipping

PIPELINES = list(cli.run.commands)
# A process that has our dependencies, but neither discosplit nor the spaCy model.
BARE = """
import importlib.util, runpy, sys
sys.meta_path[:] = [finder for finder in sys.meta_path if "discosplit" not in repr(finder)]
sys.path[:] = [entry for entry in sys.path if "__editable__" not in entry]
sys.modules["en_core_web_sm"] = None
assert not importlib.util.find_spec("discosplit")
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
JOB_SERVER = """
import grpc, sys, time
from concurrent.futures import ThreadPoolExecutor
from apache_beam.runners.portability.local_job_service import LocalJobServicer
servicer = LocalJobServicer()
servicer.get_bind_address = lambda: "127.0.0.1"
servicer.start_grpc_server(int(sys.argv[1]))
time.sleep(900)
"""


def start(stack, folder, *arguments):
    folder.mkdir()
    environment = os.environ | {"DISCOSPLIT_CACHE": str(folder / "cache")}
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=environment,
        stderr=subprocess.DEVNULL,
    )
    stack.callback(process.wait)
    stack.callback(process.kill)


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    from distributed import Client

    root, port = tmp_path_factory.mktemp("cluster"), free_port()
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:
        start(
            stack,
            root / "scheduler",
            "-c",
            BARE,
            "distributed.cli.dask_scheduler",
            "--port",
            port,
            *local,
        )
        for name in ("one", "two"):
            start(
                stack,
                root / name,
                "-c",
                BARE,
                "distributed.cli.dask_worker",
                f"127.0.0.1:{port}",
                "--no-nanny",
                "--nthreads",
                1,
                *local,
            )
        with Client(f"127.0.0.1:{port}", timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
        yield ["--runner", "DaskRunner", f"--dask_client_address=127.0.0.1:{port}"]


@pytest.fixture(scope="module")
def portable(tmp_path_factory):
    port = free_port()
    with ExitStack() as stack:
        start(stack, tmp_path_factory.mktemp("portable") / "server", "-c", JOB_SERVER, port)
        wait_until(lambda: accepts(port))
        yield [
            "--runner",
            "PortableRunner",
            f"--job_endpoint=127.0.0.1:{port}",
            "--environment_type=LOOPBACK",
        ]


@pytest.fixture(scope="module")
def bucket():
    import boto3
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    url = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    boto3.client(
        "s3", "us-east-1", endpoint_url=url, aws_access_key_id="id", aws_secret_access_key="key"
    ).create_bucket(Bucket="data")
    yield [
        f"--s3_endpoint_url={url}",
        "--s3_access_key_id=id",
        "--s3_secret_access_key=s3cret",
        "--s3_region_name=us-east-1",
    ]
    server.stop()


def assert_same(folder, expected):
    assert manifest(folder)["shards"] == manifest(expected)["shards"] != []
    assert manifest(folder)["counts"] == manifest(expected)["counts"]


@pytest.mark.parametrize("runner", ["dask", "portable"])
@pytest.mark.parametrize("pipeline", PIPELINES)
def test_every_runner_gives_the_same_shards(runner, pipeline, demo, request):
    succeed(pipeline, "-o", "out", "-q", *request.getfixturevalue(runner))
    assert_same("out", demo(pipeline))


def test_dask_workers_get_the_users_rules_and_extract_pages(dask):
    Path("mine.yaml").write_text("extends: curated\nsenses: [{id: however, synthesize: [though]}]")
    Path("a.warc.gz").write_bytes(warc(map(page, ARTICLES)))
    command = [
        "mine-ccnews",
        "-i",
        "a.warc.gz",
        "--rules",
        "mine.yaml",
        "--extractor",
        "resiliparse",
        "-q",
    ]
    succeed(*command, "-o", "out", *dask)
    succeed(*command, "-o", "local")
    assert_same("out", "local")


@pytest.mark.parametrize("runner", ["local", "dask"])
def test_output_to_s3(runner, bucket, demo, request):
    url = f"s3://data/{runner}/fusion"
    command = [
        "augment-discofuse",
        "-i",
        FUSION_DEMO,
        "-o",
        url,
        "-q",
        *bucket,
        *(request.getfixturevalue(runner) if runner == "dask" else ["--workers", 2]),
    ]
    succeed(*command)
    assert "--overwrite" in refuse(*command)
    succeed(*command, "--overwrite")
    assert_same(url, demo("augment_discofuse"))
    assert rows(url, "sample") == rows(demo("augment_discofuse"), "sample")
    succeed("verify", url)
    assert "s3cret" not in str(manifest(url))


def test_container_runners_get_a_wheel_that_installs(tmp_path):
    options = runners.parse_options("FlinkRunner", [])
    shipping.ship_as_extra_package(options, tmp_path)
    [wheel] = options.get_all_options()["extra_packages"]
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-deps",
            "--no-index",
            "--target",
            "site",
            wheel,
        ],
        check=True,
    )
    assert (
        Path("site/discosplit/beam_pipelines/steps.py").is_file()
        and Path("site/discosplit/present/templates/dataset_card.md").is_file()
    )
