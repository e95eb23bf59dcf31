"""The Django application behind gunicorn."""

import os
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from gunicorn.app.base import BaseApplication

from arena.process.keeper.linux import die_with_parent

WORKERS, THREADS = 2, 8
SILENCE = 30  # seconds, after which a stalled client gives up its thread
DRAIN_TIME = 10


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, host: str) -> None:
        self._listener = listener
        if not settings.SITE.url and not host.startswith(("127.", "::1", "localhost")):
            settings.ALLOWED_HOSTS = ["*"]  # a classroom knows the machine by many names
        settings.ALLOWED_HOSTS.append(host)
        self._django = get_wsgi_application()
        super().__init__()

    def load_config(self) -> None:
        chosen = {
            "bind": f"fd://{self._listener.fileno()}",
            "workers": WORKERS,
            "worker_class": "gthread",
            "threads": THREADS,
            "graceful_timeout": 2,
            "keepalive": 10,
            "loglevel": "warning",
            "control_socket_disable": True,
            "post_fork": _take_own_share,
            "post_request": _finish,
        }
        for key, value in chosen.items():
            self.cfg.set(key, value)

    def load(self) -> Any:
        return self._answer

    def _answer(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        environ["gunicorn.socket"].settimeout(SILENCE)
        return self._django(environ, start_response)


def _take_own_share(server: object, worker: object) -> None:
    """Linux shares the cores by session, and each bot has one. Left in the site's, pages would get crumbs."""
    die_with_parent()
    os.setsid()


def _finish(worker: object, request: object, environ: dict[str, Any], response: Any) -> None:
    deadline = time.monotonic() + DRAIN_TIME
    with suppress(OSError, KeyError):
        # Most clients read the refusal of a large upload only once they have sent it all.
        while environ["wsgi.input"].read(1 << 16) and time.monotonic() < deadline:
            pass
        # Otherwise gunicorn's one accepting thread waits up to 2 s for this client to close its end.
        if response and response.should_close():
            environ["gunicorn.socket"].shutdown(socket.SHUT_RD)
