import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from discosplit.cli import main
from discosplit.dataset.folder import Dataset
from discosplit.fusion.example import STORED_COLUMNS

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
DEMO = ROOT / "beam_pipelines" / "demo"
FUSION_DEMO = DEMO / "augment_discofuse"
SHARED = ROOT.parent / "shared" / "data"
needs_real_data = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared/data is absent")
HEADER = "\t".join(STORED_COLUMNS)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def succeed(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return result


def refuse(*arguments, code=2):
    result = run(*arguments)
    assert result.exit_code == code, result.output
    return result.stderr


def launch(*arguments, program=("-m", "discosplit"), python=sys.executable, **environment):
    """The command as a process of its own, which Ctrl-C reaches."""
    return psutil.Popen(
        [python, *program, *map(str, arguments)],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
        start_new_session=True,
        # A shell's background job ignores Ctrl-C, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def rows(folder, config, split=None):
    return list(Dataset.open(folder).rows(config, split))


def rows_without_confidence(folder, config):
    """As releases before 2.0.0 stored them."""
    return [{k: v for k, v in row.items() if k != "confidence"} for row in rows(folder, config)]


def manifest(folder):
    return Dataset.open(folder).manifest.model_dump()


def rejects(folder):
    return [row for path in sorted(Path(folder).glob("rejects/*")) for row in read_jsonl(path)]


def read_jsonl(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def write_lines(path, lines):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return Path(path)


def write_jsonl(path, values):
    return write_lines(path, map(json.dumps, values))


def fusion_lines(count):
    """Distinct DiscoFuse rows: the demo's, with a number after each first word."""
    demo = [line.split("\t") for line in (FUSION_DEMO / "train.tsv").read_text().splitlines()[1:]]
    for number in range(count):
        cells = list(demo[number % len(demo)])
        for column in (0, 2):
            cells[column] = cells[column].replace("he ", f"he n{number} ", 1)
        yield "\t".join(cells)


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def reply(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


@contextmanager
def serve(handler):
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
