"""What an audit finds, and who it looks at."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from arena.store.plan import Entrant

GAMES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Literal["copy", "collusion"]
    bots: Sequence[str]  # in collusion, the one that gives way and then the one that gains
    evidence: str
    games: Sequence[int]


@dataclass(frozen=True, slots=True)
class Audit:
    findings: Sequence[Finding]
    notes: Sequence[str]  # on what could not be looked at


def distinct_entries(bots: Sequence[Entrant]) -> list[int]:
    """Without the built-ins, and with only the first of a roster's `copies`."""
    first: dict[tuple[str, str], int] = {}
    for place, bot in enumerate(bots):
        if "builtin" not in bot.source:
            first.setdefault((bot.digest, bot.source.get("dir", "")), place)
    return list(first.values())


def most_that_can_copy(entries: Collection[int]) -> int:
    """What more bots than this have in common was handed out to the class."""
    return max(3, len(entries) // 3)


def linked_groups(pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    groups: list[set[int]] = []
    for pair in pairs:
        joined = set(pair).union(*(group for group in groups if group.intersection(pair)))
        groups = [group for group in groups if not group & joined] + [joined]
    return sorted(map(sorted, groups))
