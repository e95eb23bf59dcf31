"""The letters and tie-breaks of one deal. Stored results depend on them, so they never change."""

from dataclasses import dataclass

from arena.games.words.house_rules import USUAL
from arena.model.luck import Deal, pick


@dataclass(frozen=True, slots=True)
class Draw:
    deal: Deal
    bag: str = USUAL.tiles.bag

    def letters(self, round_number: int, count: int) -> str:
        return "".join(pick(self.bag, self.deal.stream("letters", round_number, count)))

    def tie_breaks(self, round_number: int, count: int) -> tuple[int, ...]:
        return self.deal.stream("ties", round_number, count)
