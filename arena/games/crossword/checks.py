"""The scenarios of the crossword game, for `arena check`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from arena.games.crossword.board import Board
from arena.games.crossword.moves import PASS, Exchange, Move, Turn
from arena.games.crossword.record import GameRecord
from arena.games.crossword.rules import PLAYERS
from arena.games.crossword.search import best_play
from arena.games.crossword.state import GameState, shuffled_bag
from arena.games.crossword.tiles import BAG, RACK_SIZE, without
from arena.games.words.lexicon import Lexicon
from arena.model.luck import Deal
from arena.model.scenarios import Checks, Remark, Scenario, Trial

_AWKWARD = "QVVWWCCUUJ"


def checks(words: Lexicon) -> Checks:
    wordless = _wordless_rack(words)
    return Checks(
        plain=Scenario("the first turns", "", [_Rig(seat=1, turns=6, last="??").trial()]),
        scenarios=[
            Scenario(
                "an empty board",
                "The first play covers H8. Seat 1 makes it too, if seat 0 passed or exchanged.",
                [_Rig(turns=2, last="??").trial(), _Rig(seat=1, turns=2, last="??", rival="-").trial()],
            ),
            Scenario(
                "blanks",
                "A blank is `?` on the rack. On the board and in a play, it is its letter in lower case.",
                [_Rig(turns=4, first="??EQRST").trial(), _Rig(seat=1, turns=6, first="??AERST").trial()],
            ),
            Scenario(
                "no legal play",
                "Some racks have no play. Then reply `move <id> pass`, or exchange.",
                [_Rig(turns=3, first=wordless, rival="-").trial()] if wordless else [],
                why_none="every rack has a word on this list",
            ),
            Scenario(
                "a short bag",
                "With fewer than seven tiles in the bag, nobody may exchange. With no play, pass.",
                [_Rig(last=_AWKWARD, rival_stops_at=RACK_SIZE - 1).trial()],
            ),
            Scenario(
                "the last tiles",
                "Once the bag is empty, a rack may hold fewer than seven. In `final`, an empty one is `-`.",
                [_Rig(seat=1, last="?", rival_stops_at=0).trial()],
            ),
        ],
        short=[_Rig(seat=seat, turns=8, rival=".x-").trial() for seat in range(PLAYERS)],
        restart_advice="Take the board and the rack from the request, and not from your own replies.",
        open_ended=("words",),
        remarks=partial(_missed_plays, words),
    )


@dataclass(frozen=True, slots=True)
class _Rig:
    """A game that is steered into a scenario, and by the rules except that it may be cut short."""

    seat: int = 0  # the bot's
    turns: int | None = None  # after so many it ends
    first: str = ""  # tiles at the front of the bag
    last: str = ""  # and at the back
    rival: str = ""  # its first moves: `.` plays, `x` exchanges and `-` passes
    rival_stops_at: int = -1  # with no more than this in the bag it passes, which leaves the end to the bot

    def trial(self) -> Trial:
        return Trial({"players": PLAYERS}, self.seat, lambda _, words, deal: _RiggedState(self, words, deal))


class _RiggedState(GameState):
    def __init__(self, rig: _Rig, words: Lexicon, deal: Deal) -> None:
        rest = without(shuffled_bag(deal, words.rules), rig.first + rig.last)
        super().__init__(words, deal, rig.first + rest + rig.last)
        self._rig = rig

    def make(self, move: Move) -> Turn:
        if self.seat != self._rig.seat:
            order = self._rig.rival[len(self.turns) // PLAYERS :][:1]
            if order == "-" or len(self.bag) <= self._rig.rival_stops_at:
                move = PASS
            elif order == "x":
                move = Exchange(self.racks[self.seat][:3])
        turn = super().make(move)
        if len(self.turns) == self._rig.turns and not self.over:
            self.end()
        return turn


def _wordless_rack(words: Lexicon) -> str:
    dice, tiles = Random(0), [tile for tile in BAG if tile not in "?AEIOUY"]
    racks = ("".join(dice.sample(tiles, RACK_SIZE)) for _ in range(200))
    return next((rack for rack in racks if best_play(words, Board(), rack) is None), "")


def _missed_plays(words: Lexicon, played: Sequence[tuple[GameRecord, int]]) -> list[Remark]:
    """The highest score is not always the best move, so only a pass that forgoes one is worth a warning."""
    turns = highest = 0
    forgone = []
    for record, seat in played:
        at_fault = {fault.moment for fault in record.faults}
        for index in range(seat, len(record.turns), PLAYERS):
            _, rack, move = record.turns[index]
            if (index + 1,) not in at_fault and (best := best_play(words, record.board(index), rack)):
                turns += 1
                highest += move.score == best.score
                if move == PASS:
                    forgone.append((best.score, f"It passed with {rack}, but {best} scores {best.score}."))
    summary = f"the highest score in {highest} of {turns} turns"
    return [Remark("finds plays", summary, max(forgone)[1] if len(forgone) * 4 > turns else "")]
