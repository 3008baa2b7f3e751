"""The page's server: on the loopback only, behind a token, and with no files to give."""

import contextlib
import json
import secrets
import socketserver
import sys
import threading
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any

from autograder.explore import page
from autograder.explore.explorer import Explorer
from autograder.explore.inputs import MAX_PICTURE_BYTES

LOOPBACK = "127.0.0.1"
HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@contextlib.contextmanager
def serving(explorer: Explorer) -> Iterator[str]:
    """Serve the page from other threads meanwhile, and yield its address."""
    with _Server(explorer) as server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_address[1]}/{server.token}/"
        finally:
            server.shutdown()


# Not an HTTPServer, which asks the network for this computer's name as it starts.
class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 32

    def __init__(self, explorer: Explorer) -> None:
        super().__init__((LOOPBACK, 0), _Handler)
        self.explorer, self.token = explorer, secrets.token_urlsafe(18)

    def handle_error(self, *request: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A tab was closed.
            super().handle_error(*request)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 30

    def do_GET(self) -> None:
        token, slash, request = self.path.removeprefix("/").partition("/")
        if not secrets.compare_digest(token.encode(), self.server.token.encode()):
            self._send("Open the whole address that was printed.", HTTPStatus.FORBIDDEN)
        elif not slash:
            self._send("", HTTPStatus.FOUND, Location=f"/{self.server.token}/")
        else:
            try:
                self._answer(request)
            except page.UnknownRequestError:
                self._send("There is no such page.", HTTPStatus.NOT_FOUND)

    do_POST = do_GET

    def _answer(self, request: str) -> None:
        explorer, size = self.server.explorer, self.headers.get("Content-Length", "0")
        if not (size.isdecimal() and len(size) < 12 and int(size) <= MAX_PICTURE_BYTES):
            text = f"That is over the limit of {MAX_PICTURE_BYTES:,} bytes."
            self._send(text, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        elif request == "state":
            state = {"version": explorer.version, "doing": explorer.doing}
            self._send(json.dumps(state), kind="application/json")
        elif not request:
            self._send(page.whole_page(explorer), kind="text/html")
        else:
            self._send(page.piece(explorer, request, self.rfile.read(int(size))), kind="text/html")

    def _send(
        self, text: str, status: int = HTTPStatus.OK, kind: str = "text/plain", **more: str
    ) -> None:
        content = text.encode(errors="replace")
        self.send_response(status)
        about = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(content))}
        for name, value in (HEADERS | about | more).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: Any) -> None:
        pass
