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

_SHARED = (
    *(assets.FOLDER / "vendor" / name for name in ("d3.min.js", "plot.umd.min.js")),
    *(assets.FOLDER / name for name in ("scripts/dom.js", "scripts/charts.js", "styles/viewer.css")),
)


def write_page(out: Path, title: str, own: Sequence[Path], data: Mapping[str, Any]) -> None:
    """`own` are its .js and .css, in order. They fill `<nav>` and `<main>` from `DATA`."""
    script, style = (
        "\n".join(file.read_text("utf-8") for file in (*_SHARED, *own) if file.suffix == suffix)
        for suffix in (".js", ".css")
    )
    scripts = [Markup(assets.theme_script()), Markup(script)]
    template = Template(Path(__file__).with_suffix(".html").read_text("utf-8"), autoescape=True)
    pieces = template.generate(
        title=title,
        version=__version__,
        policy=assets.security_policy(scripts),
        styles=Markup(assets.shared_styles() + style),
        scripts=scripts,
        data=assets.script_json(data),
        licences=assets.licences(),
    )
    write_whole(out, pieces)
