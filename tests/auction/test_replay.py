import random

import pytest
from wcwidth import wcswidth

from arena.games.auction.record import Auction, Fault, GameRecord, Round, SitOut
from arena.games.auction.rules import Rules
from arena.games.auction.state import Game
from arena.games.auction.views.game import Narrator, narrate
from arena.model.luck import Deal
from arena.words.lexicon import Lexicon

LEXICON = Lexicon("few", ["RETAINS", "DOG", "VOWED"])


def duel(concealed="DGOUVW"):
    auctions = [Auction("S", (0, 1), [2, 2], 0, 2), Auction("E", (1,), [0], 1, 0)]
    return Round(["AEINRT", concealed], auctions, ["RETAINS", "DOG"], [57, 5], [155, 105])


def test_a_game_shows_every_bid_price_rack_word_and_fault():
    faults = [Fault(1, 1, 2, "timeout", "no bid within 1000 ms"), Fault(0, 1, None, "illegal", "\x1b[2J")]
    record = GameRecord("duels", 6, 0, 0, ["cautious", "bo"], [duel()], faults, [SitOut(1, 1, 2)])
    assert "\n".join(narrate(record, LEXICON, "Game 0")).splitlines() == [
        "Game 0: 2 players, hidden 6, 1 round",
        "Seats: 0 cautious, 1 bo",
        "",
        "Round 1 of 1",
        "Concealed: cautious AEINRT, bo DGOUVW",
        "",
        " #  letter  cautious   bo  price  winner    rack",
        " 1  S              2    2      2  cautious  AEINRST (tie)",
        " 2  E              -    0      0  bo        DEGOUVW",
        "    ! bo, timeout: no bid within 1000 ms",
        "    ! bo sits out the rest of the game",
        "",
        "bot       rack     word     score  best word   spent  total",
        "cautious  AEINRST  RETAINS     57  RETAINS         2    155",
        "bo        DEGOUVW  DOG          5  VOWED (+7)      0    105",
        "    ! cautious, illegal: \\x1b[2J",
        "",
        "Totals: cautious 155, bo 105",
        "cautious wins.",
    ]


def test_what_a_seat_is_shown_does_not_depend_on_a_rivals_secrets():
    def shown(viewer, concealed):
        narrator, played = Narrator(["me", "rival"], Rules(2, 6, 1), LEXICON, viewer), duel(concealed)
        played.words[1] = concealed[:3]
        fault = narrator.incident(Fault(1, 1, None, "illegal", f"not in {concealed}"))
        auctions = [narrator.auction(played, number) for number in (1, 2)]
        return [narrator.round_start(1, played), *auctions, narrator.round_end(played), fault]

    assert shown(0, "DGOUVW") == shown(0, "ABCFHJ")
    assert shown(None, "DGOUVW") != shown(None, "ABCFHJ")
    assert "RETAINS" in shown(0, "DGOUVW")[3]


@pytest.mark.parametrize(("players", "hidden"), [(14, 0), (14, 7), (6, 3), (3, 3)])
def test_any_table_fits_100_columns(players, hidden):
    game, dice = Game(Rules(players, hidden, 1), LEXICON.words, Deal(1, "t", hidden, 0)), random.Random(1)
    game.start_round()
    while game.bidders:
        game.sell([dice.randint(0, game.points[seat]) for seat in game.bidders])
    game.score([None] * players)
    record = GameRecord("t", hidden, 0, 0, [f"名前 face-value-{n}" for n in range(players)], game.rounds)
    lines = "\n".join(narrate(record, LEXICON, "Game 0")).splitlines()
    assert max(map(wcswidth, lines)) <= 100
    assert sum(line[:2].strip().isdigit() for line in lines) == players * (7 - hidden)


def test_equal_totals_share_the_win():
    result = Narrator(["a", "b", "c"], Rules(3, 7, 1), LEXICON).result([120, 100, 120])
    assert result.endswith("The win is shared: a, c")
