"""A game's part of the report, from its record alone: what each mover saw, and its move."""

from pathlib import Path
from types import MappingProxyType
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from arena.model.report import Fields, ReportPart
from arena.model.settings import OPENING
from arena.plain.record import PlainRecord
from arena.text import printable


class PlainReport(ReportPart[PlainRecord]):
    folder = Path(__file__).parent
    scripts = styles = ("replay",)
    tabs = MappingProxyType({})
    landmark = "fault"
    rules = MappingProxyType({})

    def __init__(self, description: str) -> None:
        # It may have come in a stranger's results: this preset escapes HTML, and no picture is fetched.
        markdown = MarkdownIt("js-default").disable("image")
        self.description = Markup(markdown.render(printable(description, keep_lines=True)))

    def replay(self, record: PlainRecord, equipment: Any) -> Fields:
        return {
            "turns": [
                [(each.seat, printable(each.move), _shown(each.picture or each.observation)) for each in turn]
                for turn in record.turns
            ],
            "last": list(map(_shown, record.last_pictures)),
            "opening": record.settings.get(OPENING.name, 0),
        }


def _shown(picture: str) -> str:
    return printable(picture, keep_lines=True)
