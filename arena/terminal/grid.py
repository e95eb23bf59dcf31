"""A titled table of text, drawn for a terminal or as Markdown. Whatever a cell holds stays text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tabulate import tabulate
from wcwidth import wcswidth

from arena.text import printable

WIDTH = 100
GAP = 2
_NARROWEST_NAME = 12
# An underscore inside a word, and a full stop before a digit or a space, mean nothing to Markdown.
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$@#!]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Grid:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    name_column: int = 1  # it and those before it are set flush left, and figures flush right

    def text(self) -> str:
        """Within WIDTH columns: a name that is too long goes on below itself."""
        cells = [list(map(printable, row)) for row in (self.header, *self.rows)]
        widths = [max(map(wcswidth, column)) for column in zip(*cells, strict=True)]
        others = sum(widths) - widths[self.name_column] + GAP * (len(widths) - 1)
        room = max(_NARROWEST_NAME, WIDTH - others)
        for row in cells:
            row[self.name_column] = _folded(row[self.name_column], room)
        header, *lines = self._drawn(cells, "plain", preserve_whitespace=True).split("\n")
        rule = "-" * max(map(wcswidth, (header, *lines)))
        return "\n".join([wrapped(self.title), header, rule, *lines])

    def markdown(self) -> str:
        header, *rows = (
            [markdown_text(" ".join(c.split())) for c in row] for row in (self.header, *self.rows)
        )
        return f"### {markdown_text(self.title)}\n\n{self._drawn(rows, 'pipe', headers=header)}"

    def _drawn(
        self,
        rows: list[list[str]],
        style: str,
        headers: Sequence[str] = (),
        preserve_whitespace: bool = False,
    ) -> str:
        alignment = ["left" if place <= self.name_column else "right" for place in range(len(self.header))]
        return tabulate(
            rows,
            headers,
            style,
            colalign=alignment,
            disable_numparse=True,
            preserve_whitespace=preserve_whitespace,
        )


def render_blocks(blocks: Iterable[Grid | str], format: str) -> str:
    """Tables and paragraphs, as text or markdown."""
    draw, escape = {"text": (Grid.text, wrapped), "markdown": (Grid.markdown, markdown_text)}[format]
    return "\n\n".join(draw(block) if isinstance(block, Grid) else escape(block) for block in blocks)


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def wrapped(text: str) -> str:
    lines = [""]
    for word in printable(text).split(" "):
        if lines[-1] and wcswidth(f"{lines[-1]} {word}") > WIDTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join(lines)


def paired(cells: Iterable[tuple[str, str]]) -> list[str]:
    """A column of figures that each have a second part, such as an interval, with both parts lined up."""
    pairs = list(cells)
    width = max((len(second) for _, second in pairs), default=0)
    return [f"{first} {second:<{width}}" if width else first for first, second in pairs]


def _folded(name: str, width: int) -> str:
    lines = [""]
    for character in name:
        if wcswidth(lines[-1] + character) > width:
            lines.append("")
        lines[-1] += character
    return "\n".join(lines)
