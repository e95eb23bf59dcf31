"""The final's pages. Until it is published, only the organiser sees more than its seed's hash."""

import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import (
    FileResponse,
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
)
from django.shortcuts import redirect, render

from arena.paths import DATABASE
from arena.report.stages import format_text
from arena.site.backup import copy_file
from arena.site.ladder import final
from arena.site.ladder.scheduling import tables_for
from arena.site.models import Contest, Duty, Team, Version
from arena.site.web.api import JSON_LINES, TEXT
from arena.site.web.frame import self_contained
from arena.store.logs import log_path


def page(request: HttpRequest) -> HttpResponse:
    contest = Contest.objects.get()
    shown: dict[str, Any] = {"contest": contest, "withdrawn": contest.final_number - contest.final_begun}
    if _may_see(request, contest):
        versions = {version.team.name: version for version in final.finalists(contest)}
        shown["rows"] = [
            row | {"version": versions.pop(row["team"], None)} for row in contest.final_standings["rows"]
        ]
        shown["too_close"] = any(row["too_close"] for row in shown["rows"])
        shown["absent"] = versions.values()
    if request.user.is_staff and not contest.final_begun:
        bots = Version.objects.on_ladder().count()
        shown["plan"] = [
            (table, table.draw and format_text(table.draw), int(table.games_a_bot(bots)))
            for table in tables_for(bots)
        ]
        shown |= {"bots": bots, "not_yet": final.why_not_yet(contest)}
    elif request.user.is_staff and not contest.published:
        shown["failed"] = final.finalists(contest).filter(team__disqualified=False).exclude(final_problem="")
    if contest.final == Contest.Final.PLAYING:
        shown["played"], shown["planned"] = final.progress()
        shown["waiting"] = final.why_waiting(contest)
        shown["duty"] = request.user.is_staff and Duty.objects.filter(name=final.DUTY).first()
    return render(request, "site/final.html", shown)


def report(request: HttpRequest) -> HttpResponseBase:
    _require_sight(request)
    return self_contained(FileResponse(settings.HOME.final_report.open("rb")))


def games(request: HttpRequest) -> FileResponse:
    _require_sight(request)
    content = settings.HOME.final_games.open("rb")
    return FileResponse(content, as_attachment=True, filename="final.jsonl", content_type=JSON_LINES)


def log(request: HttpRequest, team: Team) -> HttpResponse:
    _require_sight(request)
    path = log_path(settings.HOME.final, team.name)
    return HttpResponse(path.read_bytes() if path.exists() else b"", content_type=TEXT)


def results(request: HttpRequest) -> FileResponse:
    """It holds excerpts of the bots' logs, so it is not for visitors."""
    _require_sight(request)
    with tempfile.TemporaryDirectory(dir=settings.HOME.scratch) as scratch:
        copy_file(settings.HOME.final / DATABASE, Path(scratch, DATABASE))
        return FileResponse(Path(scratch, DATABASE).open("rb"), as_attachment=True)


def begin_final(request: HttpRequest) -> HttpResponse:
    final.begin()
    return redirect("final")


def decide(request: HttpRequest, number: int) -> HttpResponse:
    final.decide(number, leave_out="leave-out" in request.POST)
    return redirect("final")


def publish(request: HttpRequest) -> HttpResponse:
    final.publish()
    return redirect("final")


def withdraw(request: HttpRequest) -> HttpResponse:
    final.withdraw()
    return redirect("final")


def _may_see(request: HttpRequest, contest: Contest) -> bool:
    return contest.published or (contest.final == Contest.Final.PLAYED and request.user.is_staff)


def _require_sight(request: HttpRequest) -> None:
    if not _may_see(request, Contest.objects.get()):
        raise Http404
