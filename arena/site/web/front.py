"""The ladder's page. Everyone keeps it open, so each part is made once for all of them."""

import secrets
import time
from collections.abc import Mapping
from functools import lru_cache

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from arena.site.cookies import MessageCookie
from arena.site.ladder.standings import Row, ladder_rows
from arena.site.models import Announcement, Contest
from arena.site.web.access import team_of
from arena.site.web.frame import Latest
from arena.stats.rating import MEAN_RATING

_rows, _table = Latest[list[Row]](), Latest[str]()
_pages = {role: Latest[bytes]() for role in ("visitor", "team", "organiser")}
# They stand in a shared page for what is each reader's own.
_CSRF_TOKEN, _OWN_TEAM = secrets.token_hex(), secrets.token_hex()


def current_rows(contest: Contest) -> list[Row]:
    return _rows.get(ladder_rows, contest.revision)


def ladder(request: HttpRequest) -> HttpResponse:
    if MessageCookie.cookie_name in request.COOKIES:
        return HttpResponse(_page(request, {}))
    role, team = _reader(request)
    anyone = {
        "user": {"is_authenticated": role != "visitor", "is_staff": role == "organiser"},
        "my_team": role == "team" and {"pk": _OWN_TEAM},
        "csrf_token": _CSRF_TOKEN,
    }
    # It tells the time left, too.
    page = _pages[role].get(lambda: _page(request, anyone), _revision(), int(time.monotonic()))
    if role != "visitor":
        page = page.replace(_CSRF_TOKEN.encode(), get_token(request).encode(), 1)
        page = page.replace(_OWN_TEAM.encode(), b"%d" % team, 1)
    return HttpResponse(page)


def _reader(request: HttpRequest) -> tuple[str, int]:
    """Its role and its team's id. The page holds no secret, so they may be a minute old."""
    known, session = _readers(int(time.monotonic() / 60)), request.session.session_key
    if session not in known:
        if not request.user.is_authenticated:
            return "visitor", 0
        team = team_of(request)
        known[session] = ("team", team.pk) if team else ("organiser", 0)
    return known[session]


@lru_cache(1)
def _readers(minute: int) -> dict[str | None, tuple[str, int]]:
    return {}


def _revision() -> int:
    """Building this query in the ORM would take longer than all the rest of a visitor's page."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT revision FROM {Contest._meta.db_table}")
        return int(cursor.fetchone()[0])


def _page(request: HttpRequest, reader: Mapping[str, object]) -> bytes:
    contest = Contest.objects.get()
    rows = current_rows(contest)
    shown = {
        **reader,
        "contest": contest,
        "table": _table.get(lambda: _table_of(rows), contest.revision),
        "bots": len(rows),
        "announcements": Announcement.objects.all(),
    }
    return render_to_string("site/ladder.html", shown, request).encode()


def _table_of(rows: list[Row]) -> str:
    rated = [row for row in rows if row.rated]
    start = min((row.low for row in rated), default=0)
    length = max((row.high for row in rated), default=0) - start or 1

    def drawn(row: Row) -> str:
        places = {"par": MEAN_RATING, "at": row.rating, "low": row.low, "high": row.high}
        return "".join(f"--{name}:{100 * (value - start) / length:.1f}%;" for name, value in places.items())

    # As text, since a template takes far longer to format numbers.
    cells = [
        (
            str(row.rank or "–"),
            str(row.team_id),
            row,
            f"v{row.version}",
            f"{row.rating:.0f}",
            f"{row.high - row.rating:.0f}",
            drawn(row),
            f"{row.games:,}",
        )
        for row in rows
    ]
    return render_to_string("site/parts/ladder.html", {"rows": cells})
