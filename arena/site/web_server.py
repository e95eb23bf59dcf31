"""The Django application behind Waitress, which takes a request in whole before it gives it a thread."""

import logging
import os
import resource
import socket
import tempfile
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import RequestEntityTooLarge

from arena.reading.files import KB, MB
from arena.site.space import nearly_full
from arena.text import printable

PROCESSES, THREADS = 2, 4
CONNECTIONS = 1000  # of each process. One more closes the one that has been quiet for longest.
SILENCE = 60  # seconds, after which a connection is closed
FORM_BYTES = 2 * MB
ENVELOPE = 64 * KB  # of an upload's multipart
# In a request's META, after `HTTP_`. No client can send them, since its headers are put in capitals.
ARRIVED, BODY_LOST = "arrived", "body_lost"

_IN_MEMORY = 256 * KB
_log = logging.getLogger(__name__)


class _Body(OverflowableBuffer):
    """One that cannot be kept is still read to its end, as most clients hear a refusal only then."""

    size = 0
    lost = False

    def __len__(self) -> int:
        return self.size

    def append(self, data: bytes) -> None:
        self.size += len(data)
        too_large = self.size > max(settings.SITE.upload_size + ENVELOPE, FORM_BYTES)
        if not (self.lost or too_large or (self.size > _IN_MEMORY and nearly_full(settings.HOME.scratch))):
            with suppress(OSError):
                super().append(data)
                return
        with suppress(OSError):
            self.close()
        self.lost, self.buf, self.strbuf = True, None, b""


class _Request(HTTPRequestParser):
    headers: dict[str, str]
    path: str
    body: _Body | None = None

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body = self.body_rcv.buf = _Body(_IN_MEMORY)

    def received(self, data: bytes) -> int:
        used = super().received(data)
        if self.completed:
            self.headers[ARRIVED] = str(time.time())
            if self.body is not None and self.body.lost:
                self.headers[BODY_LOST] = "yes"
            if isinstance(self.error, RequestEntityTooLarge):
                # Too large even to wait for. The application words the refusal, and logs it.
                size = max(self.content_length, self.body_bytes_received)
                self.headers |= {"CONTENT_LENGTH": str(size), "CONNECTION": "close"}
                self.error = None
        return used


class _Connection(HTTPChannel):
    parser_class = _Request
    server: Any

    def add_channel(self, map: Any = None) -> None:
        others = self.server.active_channels.values()
        if len(others) >= self.adj.connection_limit // 2:
            min(others, key=lambda each: (bool(each.requests), each.last_activity)).handle_close()
        super().add_channel(map)

    def handle_close(self) -> None:
        request, self.request = self.request, None
        if isinstance(request, _Request) and request.body:
            path = printable(request.path[:100])
            _log.warning(
                "a request from %s to %s was cut off at %d bytes", self.addr[0], path, len(request.body)
            )
            with suppress(OSError):
                request.close()
        super().handle_close()


class WebServer:
    def __init__(self, listener: socket.socket, host: str) -> None:
        self._listener = listener
        if not settings.SITE.url and not host.startswith(("127.", "::1", "localhost")):
            settings.ALLOWED_HOSTS = ["*"]  # a classroom knows the machine by many names
        settings.ALLOWED_HOSTS.append(host)
        self._django = get_wsgi_application()

    def run(self) -> None:
        # Linux shares the cores by session, and each bot has one. Left in the site's, pages would get crumbs.
        os.setsid()
        tempfile.tempdir = str(settings.HOME.scratch)
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (files := min(most, 4 * CONNECTIONS), most))
        server: Any = create_server(
            self._django,
            sockets=[self._listener],
            threads=THREADS,
            # At its own limit Waitress stops accepting, so `_Connection` keeps to half of it.
            connection_limit=files // 2,
            asyncore_use_poll=True,  # select() ends at 1,024 descriptors
            channel_timeout=SILENCE,
            cleanup_interval=5,
            recv_bytes=256 * KB,
            max_request_header_size=64 * KB,
            log_socket_errors=False,
            **self._proxy(),
        )
        server.channel_class = _Connection
        server.run()

    def _proxy(self) -> dict[str, Any]:
        """Waitress drops the `X-Forwarded` headers of every other peer."""
        if not settings.SITE.url:
            return {}
        loopback = "::1" if self._listener.family == socket.AF_INET6 else "127.0.0.1"
        return {
            "trusted_proxy": settings.SITE.proxy or loopback,
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
