"""Serves one page, which calls the command's actions. No other site's page can reach them."""

import ipaddress
import json
import logging
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
from jinja2 import Template
from markupsafe import Markup
from waitress.server import create_server

from arena.errors import ArenaError
from arena.report.html import assets

MAX_REQUEST = 4 << 20
_HERE = Path(__file__).parent
_THREADS = 12  # a page that waits for news holds one
_SHARED = (_HERE / "calls.js", _HERE / "page.css")
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline';"
    " img-src data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

Reply = tuple[str, str, bytes]  # its status, its type and its body


@dataclass(frozen=True)
class Page:
    title: str
    body: str  # HTML of the project's own, for `<main>`
    assets: Sequence[Path]  # its .js and .css, in order. Scripts share one scope with the report's dom.js
    # What `call(name, fields)` runs, on any thread. Each gives JSON, or raises ArenaError for the person.
    actions: Mapping[str, Callable[[dict[str, Any]], Any]]
    data: Mapping[str, Any] = field(default_factory=dict)  # the scripts' DATA


@contextmanager
def serving(page: Page, bind: tuple[str, int] | None, *, open_browser: bool) -> Iterator[None]:
    """From a thread, which ends with the process."""
    host, port = bind or ("127.0.0.1", 0)
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise ArenaError(f"cannot listen on {host}:{port}: {error.strerror}") from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        _Application(page, host), sockets=[listener], threads=_THREADS, max_request_body_size=MAX_REQUEST
    )
    threading.Thread(target=server.run, daemon=True).start()
    name = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = f"http://{name}:{listener.getsockname()[1]}/"
    click.echo(f"Open {address} in a browser. Ctrl-C stops it.")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    yield


class _Application:
    def __init__(self, page: Page, host: str) -> None:
        self._actions = page.actions
        self._names = {"localhost", host.lower(), socket.gethostname().lower()}
        script, style = assets.bundle([*_SHARED, *page.assets])
        template = Template((_HERE / "page.html").read_text("utf-8"), autoescape=True)
        html = template.render(title=page.title, body=Markup(page.body), data=assets.script_json(page.data))
        self._files = {
            "/": ("text/html", html),
            "/theme.js": ("text/javascript", assets.theme_script()),
            "/page.js": ("text/javascript", script),
            "/page.css": ("text/css", style),
        }

    def __call__(self, request: dict[str, Any], start_response: Callable[..., object]) -> list[bytes]:
        status, kind, body = self._reply(request)
        headers = {
            "Content-Type": f"{kind}; charset=utf-8",
            "Content-Security-Policy": _POLICY,
            "Cache-Control": "no-store",
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }
        start_response(status, list(headers.items()))
        return [body]

    def _reply(self, request: dict[str, Any]) -> Reply:
        host, path = request.get("HTTP_HOST", ""), request["PATH_INFO"]
        if not self._is_ours(host) or request.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
            return _refusal("403 Forbidden", "This page takes requests only from itself.")
        if request["REQUEST_METHOD"] == "GET" and path in self._files:
            kind, text = self._files[path]
            return "200 OK", kind, text.encode()
        # No other site's page can send this type without asking first, and none is told that it may.
        is_call = request["REQUEST_METHOD"] == "POST" and request.get("CONTENT_TYPE") == "application/json"
        if not (is_call and (action := self._actions.get(path.removeprefix("/call/")))):
            return _refusal("404 Not Found", "There is nothing here.")
        try:
            fields = json.load(request["wsgi.input"])
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            return _refusal("400 Bad Request", "A call is a JSON object.")
        try:
            return "200 OK", "application/json", json.dumps(action(fields), allow_nan=False).encode()
        except ArenaError as error:
            return _refusal("400 Bad Request", str(error))

    def _is_ours(self, host: str) -> bool:
        """Another site could point a name of its own at this machine, but not a bare address."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        return False


def _refusal(status: str, message: str) -> Reply:
    return status, "application/json", json.dumps({"error": message}).encode()
