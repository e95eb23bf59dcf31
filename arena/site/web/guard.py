"""What holds for every request: its size, the browser's policy, and how a refusal reads."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import capfirst

from arena.site.refusals import Refusal, TooLarge, TooOften, Unknown
from arena.site.roster import site_roster
from arena.site.submissions import too_large
from arena.site.web.access import ASKER, REFUSAL, came_from
from arena.site.web_server import ARRIVED, BODY_LOST, ENVELOPE, FORM_BYTES
from arena.text import printable

POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'"
UPLOAD_ROUTES = ("upload", "api-upload")

_log = logging.getLogger(__name__)


def arrival(request: HttpRequest) -> datetime:
    """When its last byte came in, however long it then waited for a thread."""
    stamp = request.META.get(f"HTTP_{ARRIVED}")
    return datetime.fromtimestamp(float(stamp), UTC) if stamp else timezone.now()


class Guard:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        if _uploading(request) and (reason := request.META.get(REFUSAL)):
            who = f"{request.META.get(ASKER, 'someone')} at {request.META['REMOTE_ADDR']}"
            when = f"{arrival(request):%H:%M:%S}Z"
            _log.warning("%s", printable(f"refused an upload of {who}, which arrived at {when}: {reason}"))
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """Comes before anything reads the body."""
        size, uploading = int(request.headers.get("Content-Length") or 0), _uploading(request)
        if size > (settings.SITE.upload_size + ENVELOPE if uploading else FORM_BYTES):
            return self.process_exception(
                request, too_large() if uploading else TooLarge("that is too large.")
            )
        if f"HTTP_{BODY_LOST}" in request.META:
            return self.process_exception(request, OSError("the disk has no room for it"))
        try:
            if not _for_script(request):
                request.POST  # noqa: B018 - the next to read it, the CSRF check, would not report a full disk
        except OSError as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return _refused(request, error)
        if isinstance(error, OSError | OperationalError | InterfaceError):
            _log.error("cannot answer a request: %s", error)
            message = (
                "the site cannot use its disk or its database just now. Nothing was stored: try again soon."
            )
            return failure(request, HTTPStatus.SERVICE_UNAVAILABLE, message)
        return None


def _uploading(request: HttpRequest) -> bool:
    route = request.resolver_match and request.resolver_match.url_name
    return request.method == "POST" and route in UPLOAD_ROUTES


def _for_script(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.method == "POST" and not _for_script(request) and (page := came_from(request)):
        request.META[REFUSAL] = str(refusal)
        messages.error(request, capfirst(str(refusal)))
        if refusal.typed:
            request.session["typed"] = refusal.typed
        return redirect(page)
    response = failure(request, refusal.status, str(refusal))
    if isinstance(refusal, TooOften):
        response["Retry-After"] = refusal.seconds
    if isinstance(refusal, Unknown):
        response["WWW-Authenticate"] = "Bearer"
    return response


def failure(request: HttpRequest, status: HTTPStatus, message: str) -> HttpResponse:
    """It reads no database, which may be what has failed."""
    request.META[REFUSAL] = message
    if _for_script(request):
        return JsonResponse({"error": message}, status=status)
    page = render_to_string(
        "site/failure.html",
        {"options": settings.SITE, "game": site_roster().game, "status": status, "message": message},
    )
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "the request is malformed, or is for another host than the roster's `url`."
    return failure(request, HTTPStatus.BAD_REQUEST, message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, HTTPStatus.NOT_FOUND, "there is nothing here for you.")


def server_error(request: HttpRequest) -> HttpResponse:
    return failure(request, HTTPStatus.INTERNAL_SERVER_ERROR, "the site has failed. Its log says why.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return failure(
        request, HTTPStatus.FORBIDDEN, "that form has expired. Load its page again, with cookies on."
    )
