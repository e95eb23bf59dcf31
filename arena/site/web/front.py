"""The ladder's page. Everyone keeps it open, so each part is made once for all of them."""

import time

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from arena.site.cookies import MessageCookie
from arena.site.ladder.standings import Row, ladder_rows
from arena.site.models import Announcement, Contest
from arena.site.web.frame import Latest
from arena.stats.rating import MEAN_RATING

_rows, _table, _visitors_page = Latest[list[Row]](), Latest[str](), Latest[bytes]()


def current_rows(contest: Contest) -> list[Row]:
    return _rows.get(ladder_rows, contest.revision)


def ladder(request: HttpRequest) -> HttpResponse:
    if {settings.SESSION_COOKIE_NAME, MessageCookie.cookie_name} & request.COOKIES.keys():
        return HttpResponse(_page(request))
    # It tells the time left, too.
    key = _revision(), int(time.monotonic())
    return HttpResponse(_visitors_page.get(lambda: _page(request), *key))


def _revision() -> int:
    """Building this query in the ORM would take longer than all the rest of a visitor's page."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT revision FROM {Contest._meta.db_table}")
        return int(cursor.fetchone()[0])


def _page(request: HttpRequest) -> bytes:
    contest = Contest.objects.get()
    rows = current_rows(contest)
    shown = {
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
