"""Finished matches, a page at a time, newest first."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import Prefetch, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from arena.reading import values
from arena.site.models import Match, Seat, Team
from arena.site.refusals import Refusal
from arena.text import printable

PAGE = 50


class Page(NamedTuple):
    team: Team | None
    matches: list[Match]
    next: str | None  # its path and query


def finished_match(number: int) -> Match:
    return get_object_or_404(Match, pk=number, state=Match.State.FINISHED)


def latest(team: Team | None, count: int, before: int | None = None) -> list[Match]:
    """With their seats, the winner's first."""
    # A team's are found by its seats, whose index is in this order.
    source: QuerySet[Any]
    source, match = (team.seats.all(), "match__") if team else (Match.objects.all(), "")
    wanted: dict[str, object] = {f"{match}state": Match.State.FINISHED} | (
        {f"{match}pk__lt": before} if before else {}
    )
    ids = source.filter(**wanted).order_by(f"-{match}pk").values_list(f"{match}pk", flat=True)
    seats = (
        Seat.objects.select_related("team", "version").defer("version__log").order_by("-wins", "-total", "pk")
    )
    return list(
        Match.objects.filter(pk__in=list(ids[:count]))
        .order_by("-pk")
        .prefetch_related(Prefetch("seats", seats))
    )


def page_for(request: HttpRequest) -> Page:
    name = request.GET.get("team")
    if name is not None and printable(name) != name:
        raise Http404
    team = None if name is None else get_object_or_404(Team, name=name)
    try:
        before = values.optional(values.whole(1, 1 << 62))(request.GET.get("before"))
    except ValueError as error:
        raise Refusal(f"`before` {error}") from None
    matches = latest(team, PAGE + 1, before)
    if len(matches) <= PAGE:
        return Page(team, matches, None)
    query = ({"team": team.name} if team else {}) | {"before": str(matches[PAGE - 1].pk)}
    return Page(team, matches[:PAGE], f"{request.path}?{urlencode(query)}")
