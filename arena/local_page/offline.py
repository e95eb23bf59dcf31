"""A page in one file, which looks like the report and needs no server."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Template
from markupsafe import Markup

from arena import __version__
from arena.report.html import assets
from arena.report.html.writing import refuse_other_files as refuse_other_files
from arena.report.html.writing import write_whole

_SHARED = (assets.FOLDER / "scripts/charts.js", assets.FOLDER / "styles/viewer.css")


def write_page(out: Path, title: str, own: Sequence[Path], data: Mapping[str, Any]) -> None:
    """`own` are its .js and .css, in order. They fill `<nav>` and `<main>` from `DATA`."""
    script, style = assets.bundle([*_SHARED, *own])
    scripts = [Markup(assets.theme_script()), Markup(script)]
    template = Template(Path(__file__).with_suffix(".html").read_text("utf-8"), autoescape=True)
    pieces = template.generate(
        title=title,
        version=__version__,
        policy=assets.security_policy(scripts),
        styles=Markup(style),
        scripts=scripts,
        data=assets.script_json(data),
        licences=assets.licences(),
    )
    write_whole(out, pieces)
