"""Who is asking. `urls.py` puts every view behind one of these."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponseBase

from arena.site.accounts import team_with
from arena.site.models import Team
from arena.site.refusals import Forbidden, Unknown

View = Callable[..., HttpResponseBase]


def team_of(request: HttpRequest) -> Team | None:
    return getattr(request.user, "team", None)


def anyone(view: View) -> View:
    return view


def a_team(view: View) -> View:
    """The view gets the team after the request."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not (team := team_of(request)):
            raise Forbidden("this is for teams.")
        return view(request, team, **parts)

    return login_required(guarded)


def the_organiser(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not request.user.is_staff:
            raise Forbidden("this is for the organiser.")
        return view(request, **parts)

    return login_required(guarded)


def a_token(view: View) -> View:
    """As `a_team`, for the API. A browser's session may read, but never write."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            if not (team := team_with(token.strip())):
                raise Unknown("that token is unknown, or has been renewed. Get one on your team's page.")
        elif request.method == "POST" or not (team := team_of(request)):
            raise Unknown("send your team's token, as `Authorization: Bearer TOKEN`.")
        return view(request, team, **parts)

    return guarded


def require_own(request: HttpRequest, team: Team) -> None:
    """What is another team's looks like what does not exist."""
    if not request.user.is_staff and team_of(request) != team:
        raise Http404
