"""A local server for a built site."""

import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

# The system's own table often lacks or misnames these, and browsers refuse the wrong type.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}

WORKER_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
"""The page carries its policy in its own markup, but a worker's can only come from a header."""


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def guess_type(self, path: Any) -> str:
        return TYPES.get(Path(path).suffix, "application/octet-stream")

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        path = getattr(self, "path", "")
        is_fixed = code == HTTPStatus.OK and ("/app/" in path or "/runtime/" in path)
        self.send_header("Cache-Control", "max-age=31536000, immutable" if is_fixed else "no-store")
        if path.endswith("worker.js"):
            self.send_header("Content-Security-Policy", WORKER_POLICY)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line each."""


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, folder: Path, port: int = 0, handler: type[Handler] = Handler) -> None:
        super().__init__(("127.0.0.1", port), partial(handler, directory=str(folder)))
        self.address = f"http://localhost:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser hangs up whenever a page is left."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
