"""What became of each submission, for people and for scripts."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from arena.check import Checkup
from arena.model.people import Person
from arena.text import printable

STATUSES = ("new", "replaced", "unchanged", "retired", "missing", "broken", "refused")


@dataclass(frozen=True, slots=True)
class Row:
    bot: str | None
    status: str
    people: Sequence[Person] = ()
    late: bool = False
    reason: str = ""
    source: str = ""
    checkup: Checkup | None = None  # if it failed
    warnings: Sequence[str] = ()

    @property
    def whose(self) -> str:
        return " & ".join(person.shown for person in self.people) or self.source


def exit_status(rows: Sequence[Row]) -> int:
    return max(({"broken": 1, "refused": 2}.get(row.status, 0) for row in rows), default=0)


def rows_as_json(rows: Sequence[Row]) -> str:
    listed = [
        {
            "bot": row.bot,
            "people": [{"name": person.name, "id": person.id} for person in row.people],
            "status": row.status,
            "late": row.late,
            "reason": row.reason,
            "source": row.source,
        }
        for row in rows
    ]
    return json.dumps({"rows": listed}, indent=2)


def in_reading_order(rows: Sequence[Row]) -> list[Row]:
    """What needs the organiser comes last, where it stays on the screen."""
    return sorted(rows, key=lambda row: (STATUSES.index(row.status), row.whose.casefold()))


def rows_as_text(rows: Sequence[Row]) -> str:
    width = min(24, max(len(row.bot or "-") for row in rows))
    lines = []
    for row in rows:
        late = "late" if row.late else ""
        lines.append(printable(f"{row.status:9} {late:4} {row.bot or '-':{width}}  {row.whose}".rstrip()))
        lines += (" " * 15 + printable(line) for line in row.reason.splitlines())
    counts = Counter(row.status for row in rows)
    totals = [f"{counts[status]:,} {status}" for status in STATUSES if counts[status]]
    late_ones = sum(row.late for row in rows)
    return "\n".join([*lines, "", ", ".join(totals) + f"; {late_ones:,} late" * bool(late_ones) + "."])
