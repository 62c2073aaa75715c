"""A server on this computer that answers as Hugging Face does, or fails as it is told to."""

import contextlib
import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants
from model_cache import hub_settings

COMMIT = "c0ffee" + "0" * 34


class MockHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.models = {}  # by name: its commit and its files' contents
        self.requests = []  # each one's method, path and headers
        self.token = None  # that every model asks for
        self.is_bare_mirror = False  # it has only "main", no API, and no codes for its errors
        self.status = None  # of every answer
        self.send_weights = lambda out, content: out.write(content)

    def add(self, name, folder, commit=COMMIT):
        paths = [path for path in folder.rglob("*") if path.is_file()]
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        self.models[name] = (commit, files)
        return files

    @property
    def fetched(self):
        gets = [path for method, path, _ in self.requests if method == "GET"]
        return [path.split("/", 5)[5] for path in gets if "/resolve/" in path]

    def handle_error(self, *_):
        """A client may hang up."""


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, content=b"", write=None, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content_Length": len(content)}).items():
            if not (self.server.is_bare_mirror and name == "X_Error_Code"):
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command == "GET":
            write(self.wfile, content) if write else self.wfile.write(content)

    def do_GET(self):
        hub = self.server
        hub.requests.append((self.command, self.path, dict(self.headers)))
        if hub.status:
            return self.answer(hub.status)
        if self.path.startswith("/api/models/") and not hub.is_bare_mirror:
            info = {"id": "a/b", "sha": "f" * 40, "tags": ["license:mit"]}
            return self.answer(200, json.dumps(info).encode())
        if not (parts := re.fullmatch("/(.+?)/resolve/(.+?)/(.+)", self.path)):
            return self.answer(404)
        name, revision, file = parts.groups()
        if name not in hub.models:
            return self.answer(404 if hub.is_bare_mirror else 401, X_Error_Code="RepoNotFound")
        if hub.token and self.headers.get("Authorization") != f"Bearer {hub.token}":
            return self.answer(401, X_Error_Code="GatedRepo")
        commit, files = hub.models[name]
        if revision != "main" and (hub.is_bare_mirror or not commit.startswith(revision)):
            return self.answer(404, X_Error_Code="RevisionNotFound")
        if file not in files:
            return self.answer(404, X_Error_Code="EntryNotFound", X_Repo_Commit=commit)
        is_weights = file == "model.safetensors"
        etag = (hashlib.sha256 if is_weights else hashlib.sha1)(files[file]).hexdigest()
        write = hub.send_weights if is_weights else None
        return self.answer(200, files[file], write, ETag=f'"{etag}"', X_Repo_Commit=commit)

    do_HEAD = do_GET


@contextlib.contextmanager
def serving(cache):
    """The only server that the library knows meanwhile, with an empty `cache` folder."""
    with (
        MockHub() as hub,
        hub_settings(HF_HUB_OFFLINE=False, HF_HUB_CACHE=str(cache)),
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("HF_ENDPOINT", hub.address)
        patch.setenv("no_proxy", "127.0.0.1")
        patch.delenv("HF_TOKEN", raising=False)
        patch.setattr(constants, "ENDPOINT", hub.address)
        template = hub.address + "/{repo_id}/resolve/{revision}/{filename}"
        patch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()
