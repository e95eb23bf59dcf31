"""What every page is drawn with."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import cache_control

from arena.report.html.assets import shared_styles, theme_script
from arena.site.models import Contest
from arena.site.roster import site_roster
from arena.site.web.access import team_of

T = TypeVar("T")
Response = TypeVar("Response", bound=HttpResponseBase)


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "options": settings.SITE,
        "game": site_roster().game,
        "contest": SimpleLazyObject(Contest.objects.get),
        "my_team": partial(team_of, request),
        "typed": SimpleLazyObject(lambda: request.session.pop("typed", {})),  # into a form that was refused
    }


@cache_control(max_age=600)
def styles(request: HttpRequest) -> HttpResponse:
    return HttpResponse(shared_styles(), content_type="text/css; charset=utf-8")


@cache_control(max_age=600)
def script(request: HttpRequest) -> HttpResponse:
    return HttpResponse(theme_script(), content_type="text/javascript; charset=utf-8")


def self_contained(response: Response) -> Response:
    """For a page of the report, which names the scripts that it allows in a policy of its own."""
    response["Content-Security-Policy"] = "frame-ancestors 'none'"
    return response


def origin(request: HttpRequest) -> str:
    return settings.SITE.url or request.build_absolute_uri("/").rstrip("/")


class Latest(Generic[T]):
    """Keeps what was made for the highest key. However many readers ask at once, one of them makes it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: tuple[tuple[int, ...], T] | None = None

    def get(self, make: Callable[[], T], *key: int) -> T:
        with self._lock:
            if not self._kept or key > self._kept[0]:
                self._kept = key, make()
            return self._kept[1]
