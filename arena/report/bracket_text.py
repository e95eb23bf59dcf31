"""A knockout's bracket in a terminal. The stages that its width has no room for are listed above it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wcwidth import wcswidth

from arena.report.stages import MatchView, Side, StageView, stage_views
from arena.stats.standings import Standings, TableStandings
from arena.terminal.grid import WIDTH, Grid
from arena.text import isolated, printable

MOST_STAGES_DRAWN = 4


@dataclass(frozen=True, slots=True)
class Drawing:
    text: str


def bracket_blocks(
    standing: TableStandings, standings: Standings, *, drawn: bool
) -> Iterator[Grid | Drawing]:
    if not (standing.table.draw and standing.table.draw.pairing == "knockout"):
        return
    stages = stage_views(standing, standings)
    listed, tree = len(stages), list[str]()
    for first in range(max(0, len(stages) - MOST_STAGES_DRAWN), len(stages) if drawn else 0):
        if max(map(wcswidth, lines := _tree(stages[first:]))) <= WIDTH:
            listed, tree = first, lines
            break
    for stage in stages[:listed]:
        numbered = enumerate(stage.matches, 1)
        if rows := [[str(number), *row] for number, match in numbered for row in _listed(match)]:
            title = f"{standing.table.title}: {stage.title.lower()}"
            yield Grid(title, ["match", "bot", "seed", "wins", "result"], rows)
    if tree:
        yield Drawing("\n".join(tree))


def _listed(match: MatchView) -> Iterator[list[str]]:
    for side in match.sides:
        if side.bot is not None:
            won = "bye" if match.decided_by == "bye" else f"won {match.remark}".strip()
            yield [_name(side), str(side.seed), side.score, won if side.won else ""]


def _tree(stages: Sequence[StageView]) -> list[str]:
    """Each stage is a column, and a winner stands midway between the two lines that it came from."""
    height = 4 * len(stages[0].matches) - 1
    lines, heading = [""] * height, ""
    for depth, stage in enumerate(stages):
        cells = [cell for match in stage.matches for cell in _cells(match, seeded=not depth)]
        width = max(len(stage.title), *(wcswidth(name) + len(score) + 2 for name, score in cells))
        column, gap = [" " * (width + 4)] * height, 1 << depth
        for number, (name, score) in enumerate(cells):
            line, lower = gap - 1 + 2 * gap * number, number % 2
            column[line] = name + score.rjust(width - wcswidth(name)) + (" ┘  " if lower else " ┐  ")
            if lower:
                column[line - 2 * gap + 1 : line] = [f"{'':{width}} │  "] * (2 * gap - 1)
                column[line - gap] = f"{'':{width}} ├─ "
        lines = [line + cell for line, cell in zip(lines, column, strict=True)]
        heading += stage.title.ljust(width + 4)
    lines[height // 2] += next((_shown(side) for side in stages[-1].matches[0].sides if side.won), "?")
    return [f"{heading}Winner", *(line.rstrip() for line in lines)]


def _cells(match: MatchView, *, seeded: bool) -> Iterator[tuple[str, str]]:
    for side in match.sides:
        seed = f"({side.seed}) " if seeded and side.seed else ""
        remark = f"({match.remark}) " if side.won and side.score and match.remark else ""
        yield seed + _shown(side), remark + side.score
    if not match.sides[1:]:
        yield "(bye)", ""


def _name(side: Side) -> str:
    return "?" if side.bot is None else side.bot + " (excluded)" * side.excluded


def _shown(side: Side) -> str:
    return isolated(printable(_name(side)))
