"""Invites a list of teams, once the organiser has seen how it was read. The form itself carries the list."""

import hashlib
from base64 import b64decode, b64encode
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.reading.files import MB, size_text
from arena.site.accounts import add_teams, invited_before, taken_names
from arena.site.class_list import ENCODINGS, SEPARATORS, Invitee, Row, decoded, invitees, read_rows
from arena.site.names import username_of
from arena.site.refusals import Refusal
from arena.text import plural

MAX_LIST = MB
ROWS_SHOWN, COLUMNS_SHOWN = 12, 50


def invite(request: HttpRequest) -> HttpResponse:
    data, from_file = _list_in(request)
    form = request.POST
    shown: dict[str, Any] = {"data": b64encode(data).decode(), "from_file": from_file}
    encoding = form["encoding"] if form.get("encoding") in ENCODINGS else "utf-8-sig"
    separator = form.get("separator", "")
    try:
        text = decoded(data, encoding)
        if separator not in SEPARATORS:
            separator = max(SEPARATORS, key=lambda name: text.count(SEPARATORS[name]))
        listed = _read(request, read_rows(text, str(separator)), shown)
        known, taken = invited_before(), taken_names()
        teams = [(each, known.get(username_of(each.name))) for each in listed]
        new = [(each.name, each.contact) for each, earlier in teams if not earlier]
        shown |= {"teams": teams, "new": len(new), "seen": hashlib.sha256(repr(new).encode()).hexdigest()}
        if clash := next((name for name, _ in new if username_of(name) in taken), None):
            raise Refusal(f"the name `{clash}` is taken by an organiser or a house bot.")
        if form.get("invite") == shown["seen"]:
            add_teams(new)
            skipped = f" {len(teams) - len(new):,} of the list had been invited before." * (
                len(new) < len(teams)
            )
            messages.success(request, f"Invited {plural(len(new), 'team')}.{skipped} Send each its link.")
            return redirect("roll")
    except Refusal as error:
        shown["problem"] = str(error)
    shown |= {"encodings": ENCODINGS, "encoding": encoding, "separators": SEPARATORS, "separator": separator}
    return render(request, "site/invite.html", shown)


def _list_in(request: HttpRequest) -> tuple[bytes, bool]:
    """Its bytes, and whether they are a file's."""
    if "data" in request.POST:
        try:
            return b64decode(request.POST.get("data", "")), "from_file" in request.POST
        except ValueError:
            raise Refusal("the form is damaged. Give the list again.") from None
    text, file = request.POST.get("names", ""), request.FILES.get("file")
    if bool(file) == bool(text.strip()):
        raise Refusal("either paste a list or choose a file.", names=text)
    if len(data := file.read() if file else text.encode()) > MAX_LIST:
        raise Refusal(f"the list is larger than the limit of {size_text(MAX_LIST)}.")
    return data, bool(file)


def _read(request: HttpRequest, rows: list[Row], shown: dict[str, Any]) -> list[Invitee]:
    """Nobody, until the organiser has said where the names are."""
    if not rows:
        raise Refusal("the list names nobody.")
    top = rows[:ROWS_SHOWN]
    columns = range(1, min(max(len(row.cells) for row in rows), COLUMNS_SHOWN) + 1)

    def chosen(field: str, among: Any) -> int | None:
        return next((each for each in among if str(each) == request.POST.get(field)), None)

    first = chosen("first", [row.line for row in top])
    column = chosen("column", columns) if len(columns) > 1 else 1
    second, shared = chosen("second", columns), "shared" in request.POST
    shown |= {"top": top, "more": len(rows) - len(top), "columns": columns}
    shown |= {"first": first, "column": column, "second": second, "shared": shared}
    if not (first and column):
        return []
    parts = [each - 1 for each in (column, second) if each]
    return invitees([row for row in rows if row.line >= first], parts, shared=shared)
