"""As much of the Hub's HTTP API as an upload and a download use, on loopback."""

import base64
import hashlib
import json
import posixpath
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import parse_qs, unquote

from support import Handler

REVISION = "0" * 40


@dataclass
class Hub:
    repos: dict = field(default_factory=dict)  # name -> {path: bytes}
    private: dict = field(default_factory=dict)
    blobs: dict = field(default_factory=dict)
    commits: int = 0
    failing: tuple = ("", 0)  # a part of the path, and the status that it gets

    def handler(self):
        return type("HubHandler", (_HubHandler,), {"hub": self})


def _is_large(path):
    return path.endswith((".parquet", ".safetensors"))


def _oid(path, content):
    if _is_large(path):
        return hashlib.sha256(content).hexdigest()
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


def _tree(files, folder, recursive):
    folders = {str(parent) for path in files for parent in PurePosixPath(path).parents[:-1]}
    entries = [{"type": "directory", "path": path, "oid": "0"} for path in sorted(folders)]
    entries += [
        {"type": "file", "path": p, "size": len(c), "oid": _oid(p, c)} for p, c in files.items()
    ]
    inside = [entry for entry in entries if entry["path"].startswith(folder and f"{folder}/")]
    return [entry for entry in inside if recursive or posixpath.dirname(entry["path"]) == folder]


class _HubHandler(Handler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        part, status = self.hub.failing
        value = {"error": "refused"}
        if download := re.match(r"(?:/datasets)?/([^/]+/[^/]+)/resolve/[^/]+/([^?]*)", self.path):
            return self.download(self.hub.repos.get(download[1], {}), unquote(download[2]))
        if not (part and part in self.path):
            status, value = self.route(
                self.path.partition("?")[0], body, f"http://{self.headers['Host']}"
            )
        self.reply(status, json.dumps(value).encode(), {"Content-Type": "application/json"})

    do_GET = do_HEAD = do_POST = do_PUT = answer

    def download(self, files, path):
        headers = {"X-Repo-Commit": REVISION}
        if path not in files:
            return self.reply(404, b"", headers | {"X-Error-Code": "EntryNotFound"})
        content = files[path]
        headers["ETag"] = f'"{_oid(path, content)}"'
        if span := re.match(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            start, end = int(span[1]), min(int(span[2] or len(content)), len(content) - 1)
            headers["Content-Range"] = f"bytes {start}-{end}/{len(content)}"
            return self.reply(206, content[start : end + 1], headers)
        self.reply(200, content, headers)

    def route(self, path, body, host):
        hub = self.hub
        if path == "/api/validate-yaml":
            return 200, {}
        if path == "/api/repos/create":
            request = json.loads(body)
            name = f"{request['organization']}/{request['name']}"
            status = 409 if name in hub.repos else 200
            hub.repos.setdefault(name, {})
            hub.private.setdefault(name, request["visibility"] == "private")
            return status, {"url": f"{host}/{'datasets/' * (request['type'] == 'dataset')}{name}"}
        if path.startswith("/blobs/"):
            hub.blobs[path[7:]] = body
            return 200, {}
        if path.endswith("/objects/batch"):
            objects = json.loads(body)["objects"]
            for item in objects:
                if item["oid"] not in hub.blobs:
                    item["actions"] = {"upload": {"href": f"{host}/blobs/{item['oid']}"}}
            return 200, {"objects": objects}
        if not re.match(r"/api/\w+/[^/]+/[^/]+", path):
            return 404, {"error": "Not found"}
        name, action = re.match(r"/api/\w+/([^/]+/[^/]+)/?(\w*)", path).groups()
        if name not in hub.repos:
            return 404, {"error": "Repository not found"}
        files = hub.repos[name]
        if action == "tree":
            folder = unquote("/".join(path.split("/")[7:]))
            return 200, _tree(files, folder, recursive="recursive=true" in self.path.lower())
        if action == "paths-info":
            wanted = parse_qs(body.decode())["paths"]
            return 200, [entry for entry in _tree(files, "", True) if entry["path"] in wanted]
        if action == "preupload":
            paths = [item["path"] for item in json.loads(body)["files"]]
            modes = [
                {
                    "path": p,
                    "uploadMode": "lfs" if _is_large(p) else "regular",
                    "shouldIgnore": False,
                }
                for p in paths
            ]
            return 200, {
                "files": [
                    m | {"oid": _oid(p, files[p]) if p in files else None}
                    for m, p in zip(modes, paths, strict=True)
                ]
            }
        if action == "commit":
            return 200, self.commit(files, body, f"{host}/{name}")
        if action == "settings":
            hub.private[name] = json.loads(body)["visibility"] == "private"
        return 200, {
            "id": name,
            "sha": REVISION,
            "private": hub.private[name],
            "siblings": [{"rfilename": p} for p in files],
        }

    def commit(self, files, body, url):
        for line in map(json.loads, body.splitlines()):
            value = line["value"]
            if line["key"] == "file":
                files[value["path"]] = base64.b64decode(value["content"])
            elif line["key"] == "lfsFile":
                files[value["path"]] = self.hub.blobs[value["oid"]]
            elif line["key"] == "deletedFile":
                del files[value["path"]]
        self.hub.commits += 1
        return {"commitUrl": f"{url}/commit/{'0' * 40}", "commitOid": "0" * 40}
