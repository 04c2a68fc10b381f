"""A stand-in for Common Crawl's file server, on loopback."""

import gzip
import time
from collections import defaultdict
from dataclasses import dataclass, field

from support import Handler

MONTH = "2024-03"
FOLDER = "/crawl-data/CC-NEWS/2024/03"


@dataclass
class Mirror:
    files: dict = field(default_factory=dict)
    # By path: what its next GETs get. A status, "page" (an error page), "cut" or "hang".
    mishaps: dict = field(default_factory=lambda: defaultdict(list))
    log: list = field(default_factory=list)  # (path, first byte) of each GET
    takes_ranges: bool = True
    states_length: bool = True
    bytes_a_second: float = 0  # for each connection

    def add_month(self, warcs):
        """Lists these after any that it has, and returns their paths."""
        listed = [path for path in self.files if path.endswith(".warc.gz")]
        paths = [f"{FOLDER}/CC-NEWS-{len(listed) + n:05d}.warc.gz" for n in range(len(warcs))]
        self.files |= dict(zip(paths, warcs, strict=True))
        listing = "\n".join(path[1:] for path in listed + paths)
        self.files[f"{FOLDER}/warc.paths.gz"] = gzip.compress(listing.encode())
        return paths

    def downloads(self):
        return [path for path, _ in self.log if path.endswith(".warc.gz")]

    def handler(self):
        return type("MirrorHandler", (_MirrorHandler,), {"mirror": self})


class _MirrorHandler(Handler):
    def do_HEAD(self):
        files = self.mirror.files
        self.reply(200, files[self.path]) if self.path in files else self.reply(404)

    def do_GET(self):
        mirror = self.mirror
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * mirror.takes_ranges
        mirror.log.append((self.path, start))
        mishap = mirror.mishaps[self.path].pop(0) if mirror.mishaps[self.path] else None
        if self.path not in mirror.files or isinstance(mishap, int):
            return self.reply(mishap or 404)
        if mishap == "page":
            return self.reply(200, b"<html>Please slow down</html>")
        if mishap == "hang":
            return time.sleep(60)
        whole = mirror.files[self.path]
        if start >= len(whole):
            return self.reply(416)
        body = whole[start:]
        self.send_response(206 if start else 200)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(whole) - 1}/{len(whole)}")
        if mirror.states_length:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.send(body[: len(body) * 3 // 4] if mishap == "cut" else body)

    def send(self, body):
        try:
            for at in range(0, len(body), 1 << 16):
                self.wfile.write(body[at : at + (1 << 16)])
                if self.mirror.bytes_a_second:
                    time.sleep((1 << 16) / self.mirror.bytes_a_second)
        except ConnectionError:  # the client has all that it wanted
            pass
