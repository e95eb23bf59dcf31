"""The scenarios of the crossword game, for `arena check`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from arena.games.crossword.board import Board, grid_of
from arena.games.crossword.moves import PASS, Exchange, Move, Turn
from arena.games.crossword.record import GameRecord
from arena.games.crossword.rules import PLAYERS
from arena.games.crossword.search import best_play
from arena.games.crossword.state import GameState, shuffled_bag
from arena.games.crossword.tiles import BLANK, RACK_SIZE, full_bag, tile_values, without
from arena.games.words.house_rules import USUAL
from arena.games.words.lexicon import Lexicon
from arena.games.words.tile_set import TileSet
from arena.model.luck import Deal
from arena.model.scenarios import Checks, Remark, Scenario, Trial

_AWKWARD = "QVVWWCCUUJ"


def checks(words: Lexicon) -> Checks:
    tiles, grid, bag = words.rules.tiles, grid_of(words.rules), full_bag(words.rules)
    wordless, blanks = _wordless_rack(words), BLANK * tiles.blanks
    dearest = "".join(sorted(tiles.bag, key=tile_values(words.rules).__getitem__)[-len(_AWKWARD) :])
    awkward = _AWKWARD if tiles == USUAL.tiles else dearest
    bag_runs_out, roomless = len(bag) < grid.side**2, "the board fills up before the bag runs out"
    return Checks(
        plain=Scenario("the first turns", "", [_Rig(seat=1, turns=6, last=blanks).trial()]),
        scenarios=[
            Scenario(
                "an empty board",
                f"The first play covers {grid.name(grid.centre)}. "
                "Seat 1 makes it too, if seat 0 passed or exchanged.",
                [_Rig(turns=2, last=blanks).trial(), _Rig(seat=1, turns=2, last=blanks, rival="-").trial()],
            ),
            Scenario(
                "blanks",
                "A blank is `?` on the rack. On the board and in a play, it is its letter in lower case.",
                [
                    _Rig(turns=4, first=f"{blanks}EQRST").trial(),
                    _Rig(seat=1, turns=6, first=f"{blanks}AERST").trial(),
                ]
                if blanks
                else [],
                why_none="these tiles have none",
            ),
            *_unusual_tiles(tiles, blanks),
            Scenario(
                "no legal play",
                "Some racks have no play. Then reply `move <id> pass`, or exchange.",
                [_Rig(turns=3, first=wordless, rival="-").trial()] if wordless else [],
                why_none="every rack has a word on this list",
            ),
            Scenario(
                "a short bag",
                "With fewer than seven tiles in the bag, nobody may exchange. With no play, pass.",
                [_Rig(last=awkward, rival_stops_at=RACK_SIZE - 1).trial()] if bag_runs_out else [],
                why_none=roomless,
            ),
            Scenario(
                "the last tiles",
                "Once the bag is empty, a rack may hold fewer than seven. In `final`, an empty one is `-`.",
                [_Rig(seat=1, last="?", rival_stops_at=0).trial()] if bag_runs_out else [],
                why_none=roomless,
            ),
        ],
        short=[_Rig(seat=seat, turns=8, rival=".x-").trial() for seat in range(PLAYERS)],
        restart_advice="Take the board and the rack from the request, and not from your own replies.",
        open_ended=("words",),
        remarks=partial(_missed_plays, words),
    )


def _unusual_tiles(tiles: TileSet, blanks: str) -> list[Scenario]:
    """The bot holds them, and then finds them on its rival's rack and so, perhaps, on the board."""
    unusual = "".join(tile for tile, count in tiles.counts.items() if count and not tile.isascii())
    advice = (
        "Lines and the file of words are UTF-8. A tile of several letters stands in brackets, and is one "
        f"tile on one square. The `tile` lines name them all, such as {tiles.written(' '.join(unusual[:4]))}."
    )
    trials = [_Rig(seat=seat, turns=8, first=unusual[:4], last=blanks).trial() for seat in range(PLAYERS)]
    return [Scenario("tiles beyond A to Z", advice, trials)] if unusual else []


@dataclass(frozen=True, slots=True)
class _Rig:
    """A game that is steered into a scenario, and by the rules except that it may be cut short."""

    seat: int = 0  # the bot's
    turns: int | None = None  # after so many it ends
    first: str = ""  # tiles at the front of the bag, as far as the set has them
    last: str = ""  # and at the back
    rival: str = ""  # its first moves: `.` plays, `x` exchanges and `-` passes
    rival_stops_at: int = -1  # with no more than this in the bag it passes, which leaves the end to the bot

    def trial(self) -> Trial:
        return Trial({"players": PLAYERS}, self.seat, lambda _, words, deal: _RiggedState(self, words, deal))


class _RiggedState(GameState):
    def __init__(self, rig: _Rig, words: Lexicon, deal: Deal) -> None:
        bag = shuffled_bag(deal, words.rules)
        first, last = (without(tiles, without(tiles, bag)) for tiles in (rig.first, rig.last))
        super().__init__(words, deal, first + without(bag, first + last) + last)
        self._rig = rig

    def make(self, move: Move) -> Turn:
        if self.seat != self._rig.seat:
            order = self._rig.rival[len(self.turns) // PLAYERS :][:1]
            if order == "-" or len(self.bag) <= self._rig.rival_stops_at:
                move = PASS
            elif order == "x" and len(self.bag) >= RACK_SIZE:
                move = Exchange(self.racks[self.seat][:3])
        turn = super().make(move)
        if len(self.turns) == self._rig.turns and not self.over:
            self.end()
        return turn


def _wordless_rack(words: Lexicon) -> str:
    dice, tiles = Random(0), [tile for tile in words.rules.tiles.bag if tile not in "AEIOUY"]
    racks = ("".join(dice.sample(tiles, RACK_SIZE)) for _ in range(200 * (len(tiles) >= RACK_SIZE)))
    return next((rack for rack in racks if best_play(words, Board(rules=words.rules), rack) is None), "")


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
                    story = f"It passed with {rack}, but {best} scores {best.score}."
                    forgone.append((best.score, words.rules.tiles.written(story)))
    summary = f"the highest score in {highest} of {turns} turns"
    return [Remark("finds plays", summary, max(forgone)[1] if len(forgone) * 4 > turns else "")]
