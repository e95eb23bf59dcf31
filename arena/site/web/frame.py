"""What every page is drawn with."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import cache_control

from arena.report.html.assets import shared_styles, theme_script
from arena.site.models import Contest
from arena.site.roster import site_roster
from arena.site.web.access import team_of

T = TypeVar("T")


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "options": settings.SITE,
        "game": site_roster().game,
        "contest": SimpleLazyObject(Contest.objects.get),
        "my_team": partial(team_of, request),
    }


@cache_control(max_age=600)
def styles(request: HttpRequest) -> HttpResponse:
    return HttpResponse(shared_styles(), content_type="text/css; charset=utf-8")


@cache_control(max_age=600)
def script(request: HttpRequest) -> HttpResponse:
    return HttpResponse(theme_script(), content_type="text/javascript; charset=utf-8")


def self_contained(response: HttpResponse) -> HttpResponse:
    """For a page of the report, which names the scripts that it allows in a policy of its own."""
    response["Content-Security-Policy"] = "frame-ancestors 'none'"
    return response


def origin(request: HttpRequest) -> str:
    return settings.SITE.url or request.build_absolute_uri("/").rstrip("/")


def once_a_revision(make: Callable[[], T]) -> Callable[[Contest], T]:
    """However many readers ask at once, one of them makes it."""
    lock = threading.Lock()
    made: dict[int, T] = {}

    def current(contest: Contest) -> T:
        with lock:
            if not made or contest.revision > max(made):
                made.clear()
                made[contest.revision] = make()
            return made[max(made)]

    return current
