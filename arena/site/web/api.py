"""The JSON API. docs/authors/site.md lists its routes."""

import json
from http import HTTPStatus

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404

from arena.site.ladder.matches import exported, log_of, records_of
from arena.site.ladder.standings import ladder_rows
from arena.site.models import Contest, Team, Version
from arena.site.submissions import file_of, receive
from arena.site.web.access import api_team
from arena.site.web.frame import Latest, origin
from arena.site.web.guard import arrival
from arena.site.web.listing import finished_match, page_for
from arena.text import printable

JSON_LINES = "application/x-ndjson"
TEXT = "text/plain; charset=utf-8"
_ROW_KEYS = ("rank", "team", "version", "rating", "low", "high", "games", "house")


_ladder = Latest[str]()


def ladder(request: HttpRequest) -> HttpResponse:
    contest = Contest.objects.get()

    def make() -> str:
        rows = [{key: getattr(row, key) for key in _ROW_KEYS} for row in ladder_rows()]
        return json.dumps({"games": contest.games, "rows": rows})

    return HttpResponse(_ladder.get(make, contest.revision), content_type="application/json")


def matches(request: HttpRequest) -> HttpResponse:
    page = page_for(request)
    listed = [
        {
            "id": match.pk,
            "teams": [seat.team.name for seat in match.seats.all()],
            "games": match.games,
            "versions": [seat.version.number for seat in match.seats.all()],
            "wins": [seat.wins for seat in match.seats.all()],
            "rated": match.rated,
            "finished": match.finished,
        }
        for match in page.matches
    ]
    return JsonResponse({"matches": listed, "next": page.next and origin(request) + page.next})


def games(request: HttpRequest, number: int) -> HttpResponse:
    asker = api_team(request)
    lines = exported(records_of(finished_match(number)), asker.name if asker else None)
    return HttpResponse(lines, content_type=JSON_LINES)


def log(request: HttpRequest, team: Team, number: int) -> HttpResponse:
    return HttpResponse(log_of(get_object_or_404(finished_match(number).seats, team=team)), content_type=TEXT)


def upload(request: HttpRequest, team: Team) -> HttpResponse:
    version = receive(team, request.FILES.get("file"), arrival(request))
    return JsonResponse(_described(version), status=HTTPStatus.ACCEPTED)


def submission(request: HttpRequest, team: Team, number: int) -> HttpResponse:
    # With its team in one query, so that both are of one moment.
    return JsonResponse(
        _described(get_object_or_404(Version.objects.select_related("team"), team=team, pk=number))
    )


def file(request: HttpRequest, team: Team, number: int) -> FileResponse:
    return as_uploaded(get_object_or_404(team.versions, pk=number))


def as_uploaded(version: Version) -> FileResponse:
    if version.discarded:
        raise Http404
    content, name = file_of(version).open("rb"), printable(version.file_name)
    return FileResponse(content, as_attachment=True, filename=name, content_type="application/octet-stream")


def _described(version: Version) -> dict[str, object]:
    return {"id": version.pk, "version": version.number, "status": version.status, "log": version.log}
