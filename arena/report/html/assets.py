"""The styles, scripts and data that go inside the page."""

import base64
import hashlib
import json
from pathlib import Path

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

FOLDER = Path(__file__).parent
_LIBRARIES = ("d3.min.js", "plot.umd.min.js")
_LICENCES = {"Observable Plot": "plot.LICENSE", "D3": "d3.LICENSE"}
# They share one scope, in this order.
_SCRIPTS = (
    "dom",
    "charts",
    "standings",
    "bot",
    "bot_record",
    "market",
    "moments",
    "games",
    "replay",
    "board",
    "main",
)
_STYLES = ("page", "cards", "tiles", "media", "tables", "replay")


def scripts() -> list[Markup]:
    own = "\n".join(_read(f"scripts/{name}.js") for name in _SCRIPTS)
    return [*(Markup(_read(f"vendor/{name}")) for name in _LIBRARIES), Markup(f'"use strict";\n{own}')]


def styles() -> Markup:
    return Markup("\n".join(_read(f"styles/{name}.css") for name in _STYLES))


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


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")
