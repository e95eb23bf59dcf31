"""A titled table of text, drawn for a terminal or as Markdown. Whatever a cell holds stays text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from tabulate import tabulate
from wcwidth import iter_graphemes, wcswidth

from arena.text import is_right_to_left, isolated, printable

WIDTH = 100
GAP = 2
_NARROWEST_NAME = 12
_BLANKS = re.compile(r"\s+", re.ASCII)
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
            row[:] = ("\n".join(map(isolated, cell.split("\n"))) for cell in row)
        header, *lines = self._drawn(cells, "plain", preserve_whitespace=True).split("\n")
        rule = "-" * max(map(wcswidth, (header, *lines)))
        return "\n".join([wrapped(self.title), header, rule, *lines])

    def markdown(self) -> str:
        header, *rows = (
            [markdown_text(_BLANKS.sub(" ", c).strip()) for c in row] for row in (self.header, *self.rows)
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
    return "\n".join(map(_with_names_isolated, lines))


def paired(cells: Iterable[tuple[str, str]]) -> list[str]:
    """A column of figures that each have a second part, such as an interval, with both parts lined up."""
    pairs = list(cells)
    width = max((len(second) for _, second in pairs), default=0)
    return [f"{first} {second:<{width}}" if width else first for first, second in pairs]


def _folded(name: str, width: int) -> str:
    lines = [""]
    for grapheme in iter_graphemes(name):
        if wcswidth(lines[-1] + grapheme) > width:
            lines.append("")
        lines[-1] += grapheme
    return "\n".join(lines)


def _with_names_isolated(line: str) -> str:
    """In an English sentence, a run of right-to-left words is a name, and punctuation ends it."""
    if line.isascii():
        return line
    parts = []
    for phrase in re.split(r"([,;:.()])", line):
        runs = groupby(phrase.split(" "), key=lambda word: any(map(is_right_to_left, word)))
        parts.append(" ".join(isolated(" ".join(words)) for _, words in runs))
    return "".join(parts)
