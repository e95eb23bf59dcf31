"""Every route, with its method and who may use it."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import LogoutView
from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path

from arena.site.web import (
    api,
    final,
    frame,
    front,
    guard,
    guide,
    inviting,
    organiser,
    people,
    public,
    roll,
    signing,
    team,
)
from arena.site.web.access import View, a_team, a_token, anyone, signed_in, the_organiser
from arena.site.web.repeats import once

GET, POST, FORM = ("GET", "HEAD"), ("POST",), ("GET", "HEAD", "POST")


def route(
    address: str, name: str, methods: tuple[str, ...], who: Callable[[Any], View], view: View
) -> URLPattern:
    guarded = who(view)

    def answer(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if request.method in methods:
            return guarded(request, **parts)
        response = guard.failure(request, HTTPStatus.METHOD_NOT_ALLOWED, f"this address takes {methods[0]}.")
        response["Allow"] = ", ".join(methods)
        return response

    answer.csrf_exempt = address.startswith("api/")  # type: ignore[attr-defined]
    return path(address, answer, name=name)


# fmt: off
urlpatterns = [
    route("api/ladder", "api-ladder", GET, anyone, api.ladder),
    route("api/matches", "api-matches", GET, anyone, api.matches),
    route("api/matches/<int:number>/games", "api-games", GET, anyone, api.games),
    route("api/matches/<int:number>/log", "api-log", GET, a_token, api.log),
    route("api/submissions", "api-upload", POST, a_token, api.upload),
    route("api/submissions/<int:number>", "api-submission", GET, a_token, api.submission),
    route("api/submissions/<int:number>/file", "api-file", GET, a_token, api.file),

    route("", "ladder", GET, anyone, front.ladder),
    route("teams/<int:number>", "team", GET, anyone, public.team),
    route("matches", "matches", GET, anyone, public.matches),
    route("matches/<int:number>", "match", GET, anyone, public.match),
    route("matches/<int:number>/games/<int:position>", "replay", GET, anyone, public.replay),
    route("rules", "rules", GET, anyone, guide.rules),
    route("rules/starters/<slug:language>.zip", "starter", GET, anyone, guide.starter),
    route("rules/<str:name>", "download", GET, signed_in, guide.download),
    route("final", "final", GET, anyone, final.page),
    route("final/report", "final-report", GET, anyone, final.report),
    route("final/games.jsonl", "final-games", GET, anyone, final.games),
    route("final/log", "final-log", GET, a_team, final.log),
    route("shared.css", "shared-styles", GET, anyone, frame.styles),
    route("theme.js", "theme-script", GET, anyone, frame.script),

    route("sign-in", "sign-in", FORM, anyone, signing.SignIn.as_view()),
    route("sign-out", "sign-out", POST, anyone, LogoutView.as_view()),
    route("register", "register", FORM, anyone, signing.register),
    route("join/<uidb64>/<token>", "join", FORM, anyone, signing.Join.as_view()),
    route("password", "password", FORM, signed_in, signing.ChangePassword.as_view()),
    route("home", "home", GET, signed_in, signing.home),

    route("team", "my-team", GET, a_team, team.dashboard),
    route("team/upload", "upload", POST, a_team, once(team.upload)),
    route("team/token", "renew-token", POST, a_team, once(team.new_token)),
    route("team/new-token", "token", GET, a_team, team.token),
    route("teams/<int:number>/challenge", "challenge", POST, a_team, once(team.challenge_rival)),
    route("versions/<int:number>", "version", GET, signed_in, team.version),
    route("versions/<int:number>/file", "version-file", GET, signed_in, team.version_file),
    route("versions/<int:number>/return", "return", POST, a_team, team.return_to_version),
    route("versions/<int:number>/discard", "discard", POST, a_team, team.discard_version),

    route("organiser", "organiser", GET, the_organiser, organiser.overview),
    route("organiser/pause", "pause", POST, the_organiser, organiser.pause),
    route("organiser/deadline", "deadline", POST, the_organiser, organiser.move_deadline),
    route("organiser/announce", "announce", POST, the_organiser, once(organiser.announce)),
    route("organiser/unannounce/<int:number>", "unannounce", POST, the_organiser, once(organiser.unannounce)),
    route("organiser/queue/<int:number>/reject", "reject", POST, the_organiser, organiser.reject),
    route("organiser/final/begin", "begin-final", POST, the_organiser, once(final.begin_final)),
    route("organiser/final/versions/<int:number>", "decide", POST, the_organiser, final.decide),
    route("organiser/final/publish", "publish-final", POST, the_organiser, final.publish),
    route("organiser/final/withdraw", "withdraw-final", POST, the_organiser, final.withdraw),
    route("organiser/final/results.sqlite", "final-results", GET, the_organiser, final.results),
    route("organiser/teams", "roll", GET, the_organiser, roll.teams),
    route("organiser/teams/invite", "invite", POST, the_organiser, once(inviting.invite)),
    route("organiser/links.csv", "links", GET, the_organiser, roll.links),
    route("organiser/teams/<int:number>", "manage", GET, the_organiser, roll.manage),
    route("organiser/teams/<int:number>/reset", "reset", POST, the_organiser, once(roll.reset)),
    route("organiser/teams/<int:number>/disqualify", "disqualify", POST, the_organiser, roll.disqualify),
    route("organiser/teams/<int:number>/extend", "extend", POST, the_organiser, roll.extend),
    route("organiser/teams/<int:number>/delete", "delete", POST, the_organiser, once(roll.delete)),
    route("organiser/people", "organisers", GET, the_organiser, people.page),
    route("organiser/people/add", "add-organiser", POST, the_organiser, once(people.add)),
    route("organiser/people/<int:number>/reset", "reset-other", POST, the_organiser, once(people.reset)),
    route("organiser/people/<int:number>/remove", "remove-other", POST, the_organiser, once(people.remove)),
    # The admin's own sign-in would have no limit on tries.
    route("admin/login/", "admin-sign-in", GET, anyone, signing.to_sign_in),
    path("admin/", admin.site.urls),
]
# fmt: on

handler400 = guard.bad_request
handler404 = guard.not_found
handler500 = guard.server_error
