"""Fills a template, with all that every page holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from arena import __version__
from arena.game import Game
from arena.model.report import Fields
from arena.report import figures, stages
from arena.report.html import assets
from arena.report.html.ranking import columns
from arena.text import is_right_to_left, plural, printable


def fill(template: str, game: Game, data: Fields, replays: Iterable[Fields], **values: Any) -> Iterator[str]:
    part = game.report()
    scripts, rules = assets.scripts(part), dict(part.rules_in_play(values["equipment"]))
    return (
        _environment(part.folder)
        .get_template(template)
        .generate(
            game=game,
            part=part,
            rules=rules,
            version=__version__,
            data=assets.script_json(data | {"rules": rules}),
            replays=map(assets.script_json, replays),
            scripts=scripts,
            policy=assets.security_policy(scripts),
            styles=assets.styles(part),
            **values,
        )
    )


@cache
def _environment(part_folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([assets.FOLDER / "templates", part_folder]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_harmless,
    )
    environment.globals |= {"figures": figures, "plural": plural, "columns": columns, "bot_link": _bot_link}
    environment.globals["stages"] = stages
    environment.filters["isolate"] = _isolate
    return environment


def _harmless(value: Any) -> Any:
    """Escaping stops markup, but not a direction override that would turn the rest of a line around."""
    plain = isinstance(value, str) and not isinstance(value, Markup)
    return printable(value, keep_lines=True) if plain else value


def _bot_link(name: str, table: int | None = None) -> Markup:
    query = {"name": printable(name)} | ({} if table is None else {"table": str(table)})
    return Markup('<a href="#bot?{}"><bdi>{}</bdi></a>').format(urlencode(query), printable(name))


def _isolate(text: str, names: Sequence[str]) -> Markup:
    """A sentence in which no right-to-left name among these swaps places with what stands beside it."""
    turning = sorted((name for name in names if any(map(is_right_to_left, name))), key=len, reverse=True)
    pieces = re.split(f"({'|'.join(map(re.escape, turning))})", text) if turning else [text]
    return Markup().join(
        Markup("<bdi>{}</bdi>" if place % 2 else "{}").format(printable(piece))
        for place, piece in enumerate(pieces)
    )
