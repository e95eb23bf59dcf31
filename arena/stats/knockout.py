"""A knockout's bracket: who stands where, and how far each bot has come."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.model.draw import halvings
from arena.stats.matches import Match


@dataclass(frozen=True, slots=True)
class Slot:
    """Two lines of the bracket that lead to one. In the first stage an empty line is a bye."""

    bots: tuple[int | None, int | None]
    match: Match | None = None
    winner: int | None = None


def bracket(seeds: Sequence[int], matches: Sequence[Sequence[Match]]) -> list[list[Slot]]:
    """Every stage, also those to come. The best seeds get the byes, and meet as late as they can."""
    places = [0]
    for _ in range(halvings(len(seeds))):
        places = [line for place in places for line in (place, 2 * len(places) - 1 - place)]
    lines = [seeds[place] if place < len(seeds) else None for place in places]
    stages: list[list[Slot]] = []
    while len(lines) > 1:
        played = {match.bots[0]: match for match in matches[len(stages)]} if matches[len(stages) :] else {}
        slots = []
        for one, other in zip(lines[::2], lines[1::2], strict=True):
            if one is not None and (match := played.get(one)):
                slots.append(Slot(match.bots, match, _winner(match, seeds)))
            else:
                slots.append(Slot((one, other), None, one if other is None and not stages else None))
        stages.append(slots)
        lines = [slot.winner for slot in slots]
    return stages


def stages_reached(stages: Sequence[Sequence[Slot]]) -> dict[int, int]:
    """From 1. The winner of the final has reached one more than there are."""
    reached: dict[int, int] = {}
    for number, slots in enumerate(stages, 1):
        for slot in slots:
            reached |= {bot: number + (bot == slot.winner) for bot in slot.bots if bot is not None}
    return reached


def _winner(match: Match, seeds: Sequence[int]) -> int | None:
    return min(match.bots, key=seeds.index) if match.over and match.winner is None else match.winner
