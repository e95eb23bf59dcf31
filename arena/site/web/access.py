"""Who is asking. `urls.py` puts every view behind one of these."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.http import url_has_allowed_host_and_scheme

from arena.site.accounts import team_with
from arena.site.models import Team
from arena.site.refusals import Forbidden, Unknown

View = Callable[..., HttpResponseBase]
ASKER, REFUSAL = "arena.asker", "arena.refusal"  # in a request's META, for the log


def team_of(request: HttpRequest) -> Team | None:
    return getattr(request.user, "team", None)


def came_from(request: HttpRequest) -> str | None:
    """The page of this site that sent the form."""
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else None


def anyone(view: View) -> View:
    return view


def signed_in(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, **parts)
        if request.method != "POST":
            return redirect_to_login(request.get_full_path())
        request.META[REFUSAL] = "its sign-in had lapsed."
        messages.error(request, "Your sign-in had lapsed, so nothing was done. Sign in, and send it again.")
        return redirect_to_login(urlsplit(came_from(request) or "/home").path)

    return guarded


def a_team(view: View) -> View:
    """The view gets the team after the request."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not (team := team_of(request)):
            raise Forbidden("this is for teams.")
        request.META[ASKER] = team.name
        return view(request, team, **parts)

    return signed_in(guarded)


def the_organiser(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not request.user.is_staff:
            raise Forbidden("this is for the organiser.")
        return view(request, **parts)

    return signed_in(guarded)


def a_token(view: View) -> View:
    """As `a_team`, for the API."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if team := api_team(request):
            request.META[ASKER] = team.name
            return view(request, team, **parts)
        if "Authorization" in request.headers:
            raise Unknown("that token is unknown, or has been renewed. Get one on your team's page.")
        raise Unknown("send your team's token, as `Authorization: Bearer TOKEN`.")

    return guarded


def api_team(request: HttpRequest) -> Team | None:
    """A browser's session may read, but never write."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return team_with(token.strip())
    return None if request.method == "POST" else team_of(request)


def require_own(request: HttpRequest, team: Team) -> None:
    """What is another team's looks like what does not exist."""
    if not request.user.is_staff and team_of(request) != team:
        raise Http404
