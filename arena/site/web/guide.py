"""What a team needs to begin: the rules, the protocol, its files and the starters."""

import io
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.text import slugify
from markdown_it import MarkdownIt

from arena.games import game_file
from arena.packaging.starters import copy_starter
from arena.paths import shipped
from arena.site.roster import site_draft, site_roster
from arena.site.space import quota
from arena.site.web.api import TEXT
from arena.site.web.frame import origin


def rules(request: HttpRequest) -> HttpResponse:
    draft = site_draft()
    roster, game = draft.roster, draft.roster.game
    tables = [
        (
            each.name,
            each.players or (game.players[0] if len(game.players) == 1 else None),
            game.describe(chosen),
        )
        for each in roster.tournaments
        for chosen in each.tables(game, game.players[-1])
    ]
    shown = {
        "limits": draft.limits,
        "clocks": [
            (key, value) for key, value in draft.limits.by_key(game).items() if "time" in key and value
        ],
        "roster": roster,
        "download": _download(),
        "description": _rendered(game.description),
        "tables": tables,
        "languages": list(game.starters.files),
        "protocol": _protocol(),
        "origin": origin(request),
        "quota": quota(),
    }
    return render(request, "site/rules.html", shown)


@cache
def _protocol() -> SafeString:
    return _rendered(shipped(site_roster().game.starters.protocol).read_text("utf-8"))


def _rendered(page: str) -> SafeString:
    """One level down, and without its links to pages that only the repository has."""
    markdown = MarkdownIt("js-default")
    tokens = markdown.parse(page)
    for place, token in enumerate(tokens):
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{int(token.tag[1]) + 1}"
        if token.type == "heading_open":
            token.attrs["id"] = slugify(tokens[place + 1].content)
        if token.type in ("table_open", "fence"):
            token.attrs["tabindex"] = "0"  # they may scroll
        for part in token.children or ():
            if part.type == "link_open" and not str(part.attrs["href"]).startswith("#"):
                part.attrs = {}
    return SafeString(markdown.renderer.render(tokens, markdown.options, {}))


def _download() -> tuple[str, bytes] | None:
    """What an author needs beside the arena, to play as the site does."""
    roster = site_roster()
    equipment = roster.equipment
    return (equipment.file_name, equipment.text) if equipment.text else game_file(roster.game)


def download(request: HttpRequest, name: str) -> FileResponse:
    if not (found := _download()) or name != found[0]:
        raise Http404
    return FileResponse(io.BytesIO(found[1]), as_attachment=True, filename=name, content_type=TEXT)


def starter(request: HttpRequest, language: str) -> FileResponse:
    starters = site_roster().game.starters
    if language not in starters.files:
        raise Http404
    buffer = io.BytesIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        copy_starter(site_roster().game, language, Path(folder), "mybot")
        for file in sorted(Path(folder).iterdir()):
            archive.write(file, f"mybot/{file.name}")
    buffer.seek(0)
    return FileResponse(buffer, as_attachment=True, filename=f"mybot-{language}.zip")
