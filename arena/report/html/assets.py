"""The styles, scripts and data that go inside the page."""

import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from arena.model.report import ReportPart

FOLDER = Path(__file__).parent
_LIBRARIES = ("d3.min.js", "plot.umd.min.js")
_LICENCES = {"Observable Plot": "plot.LICENSE", "D3": "d3.LICENSE"}
# They share one scope with a game's own, which come before `main`.
_SCRIPTS = (
    *("dom", "names", "part", "addresses", "places", "charts"),
    *("strength", "heat_map", "standings", "think_times", "bot"),
    *("games", "viewer", "controls", "scenery"),
)
_SHARED_STYLES = ("page", "cards", "logo", "media", "tables", "bracket")
_STYLES = ("heat_map", "lists", "viewer")


def theme_script() -> str:
    """For the head of any page with a `<button id="theme">`."""
    return _read("scripts/theme.js")


def shared_styles() -> str:
    """What makes another page look like the report."""
    return "\n".join(_read(f"styles/{name}.css") for name in _SHARED_STYLES)


def bundle(own: Sequence[Path]) -> tuple[str, str]:
    """Another page's script and styles: the report's libraries and look, then its own .js and .css."""
    files = [*(FOLDER / "vendor" / name for name in _LIBRARIES), FOLDER / "scripts/dom.js", *own]
    script, style = (
        "\n".join(file.read_text("utf-8") for file in files if file.suffix == suffix)
        for suffix in (".js", ".css")
    )
    return script, shared_styles() + style


def scripts(part: ReportPart[Any]) -> list[Markup]:
    """The first belongs in the page's head."""
    games = [_read(f"{name}.js", part.folder / "scripts") for name in part.scripts]
    own = [
        '"use strict";',
        *(_read(f"scripts/{name}.js") for name in _SCRIPTS),
        *games,
        _read("scripts/main.js"),
    ]
    libraries = (_read(f"vendor/{name}") for name in _LIBRARIES)
    return list(map(Markup, (theme_script(), *libraries, "\n".join(own))))


def styles(part: ReportPart[Any]) -> Markup:
    games = [_read(f"{name}.css", part.folder / "styles") for name in part.styles]
    return Markup("\n".join([shared_styles(), *(_read(f"styles/{name}.css") for name in _STYLES), *games]))


def licences() -> dict[str, str]:
    return {library: _read(f"vendor/{name}") for library, name in _LICENCES.items()}


def security_policy(allowed_scripts: list[Markup]) -> str:
    """A second line of defence: the browser runs only these scripts, and fetches nothing."""
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()) for script in allowed_scripts)
    sources = " ".join(f"'sha256-{digest.decode()}'" for digest in digests)
    return (
        f"default-src 'none'; script-src {sources}; style-src 'unsafe-inline'; img-src data:; base-uri 'none'"
    )


def script_json(data: object) -> Markup:
    """JSON that cannot end the element it stands in."""
    return htmlsafe_json_dumps(data, json.dumps, separators=(",", ":"), allow_nan=False)


def _read(name: str, folder: Path = FOLDER) -> str:
    """A `name` may also be a whole path, for what several games share."""
    return (folder / name).read_text(encoding="utf-8")
