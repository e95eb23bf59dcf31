"""The situations that a check puts a bot in. All are fixed, so a check can be repeated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from arena.games.auction.rules import Rules
from arena.games.auction.tiles import RACK_SIZE, best_word
from arena.model.luck import Deal
from arena.words.lexicon import Lexicon
from arena.words.tiles import BAG


@dataclass(frozen=True, slots=True)
class Corner:
    title: str
    advice: str  # for a failure that has no plainer cause
    games: Sequence[tuple[Rules, int]]  # each with the bot's seat
    new_process: bool = False
    rewrite: Callable[[bytes], bytes] | None = None  # each line on its way to the bot
    ready_between: bool = False
    bankrupt: bool = False  # the bot is made to pay all that it has for the first letter
    rack: str = ""  # dealt to seat 0
    missed_moves: int = 0  # at the start, as if an earlier process had been asked for them


def _with_unknown_notice(line: bytes) -> bytes:
    return line + b"weather sunny and 21 degrees\n" if line.startswith((b"hello", b"game", b"sold")) else line


def _with_extra_fields(line: bytes) -> bytes:
    return line if line.startswith((b"words ", b"fault ")) else line.replace(b"\n", b" 7 extra\n")


# A game's last notices go out with the next request, so it takes two rounds to try them all.
_DUEL = Rules(players=2, hidden=3, rounds=2)
_SHORT = Rules(players=3, hidden=5, rounds=2)

PLAIN_GAME = Corner("2 players", "", [(_DUEL, 0)])
SEVERAL_GAMES = Corner(
    "several games in one process",
    "After `over` another `game` may come, with another seat and other settings. "
    "Keep reading until `quit`, and reset what you track at each `game`.",
    [(_DUEL, 1), (_SHORT, 2)],
)
RESTART = Corner(
    "a restart in mid-game",
    "After a crash, a new process is told the game's notices but none of its old requests. "
    "Track the game from `round`, `sold` and `scored`, and not from your own bids.",
    [(_SHORT, 1)],
    new_process=True,
    missed_moves=2,
)
NO_WORD = "a rack with no word"


def corners(lexicon: Lexicon) -> list[Corner]:
    """In the order of play. The one with no word has no games if the list has a word for every rack."""
    rack = _wordless_rack(lexicon)
    return [
        PLAIN_GAME,
        SEVERAL_GAMES,
        Corner(
            "14 players",
            "Seats go up to 13, and `sold` has a bid for each. The last auction empties the bag.",
            [(Rules(players=14, hidden=6, rounds=2), 13)],
        ),
        Corner(
            "0 concealed letters",
            "An empty rack is written `-`, both in `round` and in `bid`.",
            [(Rules(players=2, hidden=0, rounds=1), 1)],
        ),
        Corner(
            "7 concealed letters",
            "With seven concealed letters there are no auctions: `word` comes straight after `round`.",
            [(Rules(players=2, hidden=7, rounds=4), 0)],
        ),
        Corner(
            "no points left",
            "With no points you are still asked, and must bid 0. Do not divide by your points.",
            [(Rules(players=2, hidden=3, rounds=1), 0)],
            bankrupt=True,
        ),
        Corner(
            NO_WORD,
            "Some racks hold no word. Then answer with a dash: `word <id> -`.",
            [(Rules(players=2, hidden=7, rounds=2), 0)] if rack else [],
            rack=rack,
        ),
        Corner(
            "`ready` between moves",
            "`ready` may come again after the handshake. Answer it whenever it comes.",
            [(Rules(players=2, hidden=6, rounds=1), 0)] * 2,
            ready_between=True,
        ),
        Corner(
            "unknown notices",
            "Ignore any line whose first word you do not know: later versions will add notices.",
            [(_SHORT, 0)],
            new_process=True,
            rewrite=_with_unknown_notice,
        ),
        Corner(
            "extra fields",
            "Take fields by their place from the start, and ignore any more at the end of a line: later "
            "versions will add some. In `sold`, read only as many bids as there are players.",
            [(_SHORT, 0)],
            new_process=True,
            rewrite=_with_extra_fields,
        ),
        RESTART,
    ]


@dataclass(frozen=True, slots=True)
class RiggedDeal:
    """An ordinary deal, except that it begins with the `rack` and gives ties to the lowest seat."""

    deal: Deal
    rack: str

    def letters(self, round_number: int, count: int) -> str:
        rest = self.deal.letters(round_number, len(BAG))
        for letter in self.rack:
            rest = rest.replace(letter, "", 1)
        return (self.rack + rest)[:count]

    def tie_breaks(self, round_number: int, count: int) -> Sequence[int]:
        return [0] * count


def _wordless_rack(lexicon: Lexicon) -> str:
    dice = Random(0)
    tiles = [tile for tile in BAG if tile not in "AEIOUY" and tile not in lexicon.words]
    racks = ("".join(dice.sample(tiles, RACK_SIZE)) for _ in range(200 if len(tiles) >= RACK_SIZE else 0))
    return next((rack for rack in racks if best_word(lexicon, rack) is None), "")
