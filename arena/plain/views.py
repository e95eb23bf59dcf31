"""A game as text, turn by turn."""

from collections.abc import Iterator
from textwrap import indent

from wcwidth import wcswidth

from arena.errors import ArenaError
from arena.model.settings import OPENING
from arena.plain.record import PlainRecord
from arena.text import isolated, plural, printable, shorten

_LONGEST_SHOWN = 200


class PlainCommentary:
    """A `viewer` is shown its own moves alone: only its observations may tell it of the others'."""

    def __init__(self, record: PlainRecord, viewer: int | None = None) -> None:
        self._record = record
        self._viewer = viewer
        self._names = [isolated(printable(name)) for name in record.seats]
        self._told = 0

    def opening(self, title: str) -> str:
        heading = self._row("#", "bot", "move", "it saw")
        return f"{printable(title)}: {' against '.join(self._names)}\n\n{heading}"

    def news(self, until: int | None = None) -> Iterator[str]:
        record = self._record
        while self._told < (until or len(record.turns)):
            self._told = number = self._told + 1
            for choice in record.turns[number - 1]:
                if self._viewer not in (None, choice.seat):
                    continue
                name, seen = self._names[choice.seat], shorten(choice.observation, _LONGEST_SHOWN)
                if number <= record.settings.get(OPENING.name, 0):
                    seen = "(the random opening)"
                yield self._row(str(number), name, printable(choice.move), printable(seen))
                for fault in record.faults:
                    if fault[:2] == (choice.seat, (number,)):
                        yield f"    ! {name}, {fault.kind}: {printable(fault.detail)}"
                if (choice.seat, (number,)) in record.sat_out:
                    yield f"    ! {name} sits out the rest of the game"

    def result(self) -> str:
        totals, pictures = self._record.totals, self._record.last_pictures
        ranked = sorted(zip(self._names, totals, strict=True), key=lambda entry: -entry[1])
        winners = [name for name, total in ranked if total == max(totals)]
        verdict = f"{winners[0]} wins." if len(winners) == 1 else f"The win is shared: {', '.join(winners)}"
        picture = f"{_drawn(pictures[self._viewer or 0])}\n" if pictures else ""
        return f"{picture}\nTotals: {', '.join(f'{name} {total}' for name, total in ranked)}\n{verdict}"

    def _row(self, number: str, name: str, move: str, seen: str) -> str:
        name += " " * (max(map(wcswidth, ("bot", *self._names))) - wcswidth(name))
        return f"{number:>4}  {name}  {move:8}  {seen}".rstrip()


def replay(record: PlainRecord, title: str, turn: int | None = None) -> Iterator[str]:
    """The whole game, or up to one turn and what its movers saw."""
    if turn and turn > len(record.turns):
        raise ArenaError(f"--turn {turn}: game {record.game} has {plural(len(record.turns), 'turn')}")
    commentary = PlainCommentary(record)
    yield commentary.opening(title)
    yield from commentary.news(turn)
    if turn:
        yield from (_drawn(choice.picture or choice.observation) for choice in record.turns[turn - 1])
    else:
        yield commentary.result()


def _drawn(picture: str) -> str:
    return "\n" + indent(printable(picture, keep_lines=True), "    ")
