"""What Canvas, Moodle and Gradescope say in the name of a file or folder that they hand over."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from arena.model.people import Person

System = Literal["Canvas", "Moodle", "Gradescope"]

# A group's name may end in a number, as in `team_4`, so a long id is tried first.
_CANVAS = [
    re.compile(
        rf"(?P<name>[^\s.]+?)_(?P<late>LATE_|late_)?(?P<id>{user})_"
        r"(?:(?P<upload>[1-9]\d{2,})_(?P<file>.+)|(?:text|link)\.html)"
    )
    for user in (r"[1-9]\d{2,}", r"[1-9]\d*")
]
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<id>anon_\w{5})_\d{3,}_.+")
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)")
_GRADESCOPE = re.compile(r"submission_\d+")


@dataclass(frozen=True, slots=True)
class Label:
    system: System
    name: str  # a student's or a group's; on Gradescope, the submission's
    number: str = ""
    file: str | None = ""  # what its author called it; None for typed text or a link
    upload: str = ""  # Canvas's number for the file
    late: bool | None = None

    @property
    def person(self) -> Person:
        numbers = (self.number,) if self.system == "Moodle" and self.number else ()
        return Person(self.name, self.number, moodle=numbers)

    @property
    def owner(self) -> str:
        """The same for all the files of one hand-in."""
        return f"{self.name}_{self.number}" if self.number else self.name


def read_label(file_name: str) -> Label | None:
    text = unicodedata.normalize("NFC", file_name.encode(errors="surrogateescape").decode(errors="replace"))
    if match := _MOODLE.fullmatch(text):
        file = match["file"] if match["kind"] == "file" else None
        return Label("Moodle", " ".join(match["name"].split()), match["id"] or "", file)
    if _GRADESCOPE.fullmatch(text):
        return Label("Gradescope", text)
    if match := _CANVAS_ANONYMOUS.fullmatch(text):
        return Label("Canvas", match["id"], file=None)
    for pattern in _CANVAS:
        if match := pattern.fullmatch(text):
            late = bool(match["late"])
            return Label("Canvas", match["name"], match["id"], match["file"], match["upload"] or "", late)
    return None
