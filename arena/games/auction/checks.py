"""The scenarios of the auction, for `arena check`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from random import Random

from arena.games.auction.draw import Draw
from arena.games.auction.hints import suggested_word
from arena.games.auction.record import Auction, GameRecord
from arena.games.auction.rules import MAX_PLAYERS, Rules
from arena.games.auction.state import GameState
from arena.games.auction.tiles import RACK_SIZE, best_word, letters_in_play, word_score
from arena.games.words.lexicon import Lexicon
from arena.model.luck import Deal
from arena.model.scenarios import Checks, Remark, Scenario, Trial
from arena.model.settings import Settings


def checks(words: Lexicon) -> Checks:
    wordless, tiles = _wordless_rack(words), len(words.rules.tiles.bag)
    most = min(MAX_PLAYERS, tiles // RACK_SIZE)
    return Checks(
        # A game's last notices go out with the next request, so it takes two rounds to try them all.
        plain=Scenario("2 players", "", [_trial(players=2, hidden=3, rounds=2)]),
        scenarios=[
            Scenario(
                f"{most} players",
                f"Seats go up to {most - 1}, and `sold` has a bid for each."
                + " The last auction empties the bag." * (most * RACK_SIZE == tiles),
                [_trial(players=most, hidden=6, rounds=2, seat=most - 1)],
            ),
            Scenario(
                "0 concealed letters",
                "An empty rack is written `-`, both in `round` and in `bid`.",
                [_trial(players=2, hidden=0, rounds=1, seat=1)],
            ),
            Scenario(
                "7 concealed letters",
                "With seven concealed letters there are no auctions: `word` comes straight after `round`.",
                [_trial(players=2, hidden=7, rounds=4)],
            ),
            Scenario(
                "every letter on sale",
                "Any letter may come up, the rare ones too.",
                [_trial(players=2, hidden=1, rounds=1, rack=draw) for draw in _draws_of_every_letter(words)],
            ),
            Scenario(
                "no points left",
                "With no points you are still asked, and must bid 0. Do not divide by your points.",
                [_trial(players=2, hidden=3, rounds=1, state=_AllInForTheFirstLetter)],
            ),
            Scenario(
                "a rack with no word",
                "Some racks hold no word. Then answer with a dash: `word <id> -`.",
                [_trial(players=2, hidden=7, rounds=2, rack=wordless)] if wordless else [],
                why_none="every rack has a word on this list",
            ),
        ],
        short=[
            _trial(players=2, hidden=3, rounds=2, seat=1),
            _trial(players=min(3, most), hidden=5, rounds=2, seat=min(3, most) - 1),
        ],
        restart_advice="Track the game from `round`, `sold` and `scored`, and not from your own bids.",
        fields_advice="In `sold`, read only as many bids as there are players.",
        open_ended=("words",),
        remarks=partial(_missed_words, words),
    )


def _trial(*, seat: int = 0, rack: str = "", state: type[GameState] = GameState, **settings: int) -> Trial:
    def rigged(chosen: Settings, words: Lexicon, deal: Deal) -> GameState:
        return state(Rules.of(chosen), words, _RiggedDraw(Draw(deal, words.rules.tiles.bag), rack))

    return Trial(settings, seat, rigged)


@dataclass(frozen=True, slots=True)
class _RiggedDraw:
    """An ordinary draw, except that it begins with the `rack` and gives ties to the lowest seat."""

    draw: Draw
    rack: str

    def letters(self, round_number: int, count: int) -> str:
        rest = self.draw.letters(round_number, len(self.draw.bag))
        for letter in self.rack:
            rest = rest.replace(letter, "", 1)
        return (self.rack + rest)[:count]

    def tie_breaks(self, round_number: int, count: int) -> Sequence[int]:
        return [0] * count


class _AllInForTheFirstLetter(GameState):
    def sell(self, amounts: list[int]) -> Auction:
        return super().sell(amounts if self.rounds[0].auctions else list(self.points))


def _draws_of_every_letter(words: Lexicon) -> list[str]:
    """Each begins with two tiles to conceal. Nobody's rack is then full before six letters are sold."""
    letters, draws = letters_in_play(words.rules), []
    for start in range(step := ceil(len(letters) / (RACK_SIZE - 1))):
        spare = Counter(words.rules.tiles.bag) - Counter(letters[start::step])
        draws.append("".join(tile * count for tile, count in spare.most_common())[:2] + letters[start::step])
    return draws


def _wordless_rack(words: Lexicon) -> str:
    dice = Random(0)
    tiles = [tile for tile in words.rules.tiles.bag if tile not in "AEIOUY" and tile not in words.words]
    racks = ("".join(dice.sample(tiles, RACK_SIZE)) for _ in range(200 if len(tiles) >= RACK_SIZE else 0))
    return next((rack for rack in racks if best_word(words, rack) is None), "")


def _missed_words(words: Lexicon, played: Sequence[tuple[GameRecord, int]]) -> list[Remark]:
    named = [(each.racks()[seat], each.words[seat]) for record, seat in played for each in record.rounds]
    missed = []
    for rack, word in named:
        best = suggested_word(words, rack)
        if best and (loss := word_score(best, words.rules) - word_score(word or "", words.rules)) > 0:
            told = f"{rack} holds {best}, which scores {loss} more than {word or 'no word'}."
            missed.append((loss, words.rules.tiles.written(told)))
    summary = f"in {len(named) - len(missed)} of {len(named)} racks"
    return [Remark("plays its best word", summary, max(missed)[1] if missed else "")]
