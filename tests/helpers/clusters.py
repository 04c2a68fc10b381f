"""Dask, a portable job server and S3, on loopback."""

import logging
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from support import free_port, wait_until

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
KEYS = {"access_key_id": "id", "secret_access_key": "s3cret"}


def _start(stack, folder, *arguments):
    folder.mkdir(parents=True)
    environment = os.environ | {"DISCOSPLIT_CACHE": str(folder / "cache")}
    command = [sys.executable, "-c", *map(str, arguments)]
    process = subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
    stack.callback(process.wait)
    stack.callback(process.kill)


def _accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def dask_cluster(root):
    """Gives the flags that choose it."""
    from distributed import Client

    port = free_port()
    address = f"127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["distributed.cli.dask_worker", address, "--no-nanny", "--nthreads", 1]
    with ExitStack() as stack:
        _start(
            stack,
            root / "scheduler",
            BARE,
            "distributed.cli.dask_scheduler",
            "--port",
            port,
            *local,
        )
        for name in ("one", "two"):
            _start(stack, root / name, BARE, *worker, *local)
        with Client(address, timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
        yield ["--runner", "DaskRunner", f"--dask_client_address={address}"]


@contextmanager
def job_server(root):
    port = free_port()
    with ExitStack() as stack:
        _start(stack, root / "server", JOB_SERVER, port)
        wait_until(lambda: _accepts(port))
        yield [
            "--runner",
            "PortableRunner",
            f"--job_endpoint=127.0.0.1:{port}",
            "--environment_type=LOOPBACK",
        ]


@contextmanager
def s3_server():
    """Gives its URL, and a list that gets each request's method and path. Its bucket is `data`."""
    import boto3
    from moto.server import ThreadedMotoServer

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server, requests = ThreadedMotoServer("127.0.0.1", 0, verbose=False), []
    server.start()
    application = server._server.app

    def logged(environment, respond):
        requests.append((environment["REQUEST_METHOD"], environment["PATH_INFO"]))
        return application(environment, respond)

    server._server.app = logged
    url = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    keys = {f"aws_{name}": value for name, value in KEYS.items()}
    boto3.client("s3", "us-east-1", endpoint_url=url, **keys).create_bucket(Bucket="data")
    try:
        yield url, requests
    finally:
        server.stop()


def s3_flags(url, prefix="s3"):
    return [f"--{prefix}_{name}={value}" for name, value in {"endpoint_url": url, **KEYS}.items()]


def s3_environment(url):
    return {f"AWS_{name.upper()}": value for name, value in {"endpoint_url": url, **KEYS}.items()}
