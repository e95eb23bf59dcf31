import random

import pytest
from wcwidth import wcswidth

from arena.games.auction.draw import Draw
from arena.games.auction.game import GAME
from arena.games.auction.record import Auction, GameRecord, Round
from arena.games.auction.rules import Rules
from arena.games.auction.state import GameState
from arena.games.words.lexicon import Lexicon
from arena.model.luck import Deal
from arena.model.record import Fault, SitOut

LEXICON = Lexicon("few", ["RETAINS", "DOG", "VOWED"])


def duel(concealed="DGOUVW"):
    auctions = [Auction("S", (0, 1), [2, 2], 0, 2), Auction("E", (1,), [0], 1, 0)]
    return Round(["AEINRT", concealed], auctions, ["RETAINS", "DOG"], [57, 5], [155, 105])


def record_of(names, hidden, rounds, **incidents):
    settings = {"players": len(names), "hidden": hidden, "rounds": len(rounds)}
    return GameRecord("duels", settings, 0, 0, names, rounds, **incidents)


def test_a_game_shows_every_bid_price_rack_word_and_fault():
    faults = [Fault(1, (1, 2), "timeout", "no bid within 1000 ms"), Fault(0, (1, None), "illegal", "\x1b[2J")]
    record = record_of(["cautious", "bo"], 6, [duel()], faults=faults, sat_out=[SitOut(1, (1, 2))])
    assert "\n".join(GAME.replay(record, LEXICON, "Game 0")).splitlines() == [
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
        played = duel(concealed)
        played.words[1] = concealed[:3]
        faults = [Fault(1, (1, None), "illegal", f"not in {concealed}")]
        return list(
            GAME.commentary(record_of(["me", "rival"], 6, [played], faults=faults), LEXICON, viewer).news()
        )

    assert shown(0, "DGOUVW") == shown(0, "ABCFHJ")
    assert shown(None, "DGOUVW") != shown(None, "ABCFHJ")
    assert "RETAINS" in shown(0, "DGOUVW")[3]


@pytest.mark.parametrize(("players", "hidden"), [(14, 0), (14, 7), (6, 3), (3, 3)])
def test_any_table_fits_100_columns(players, hidden):
    game, dice = (
        GameState(Rules(players, hidden, 1), LEXICON, Draw(Deal(1, "t", hidden, 0))),
        random.Random(1),
    )
    while game.bidders:
        game.sell([dice.randint(0, game.points[seat]) for seat in game.bidders])
    game.score([None] * players)
    record = record_of([f"名前 face-value-{n}" for n in range(players)], hidden, game.rounds)
    lines = "\n".join(GAME.replay(record, LEXICON, "Game 0")).splitlines()
    assert max(map(wcswidth, lines)) <= 100
    assert sum(line[:2].strip().isdigit() for line in lines) == players * (7 - hidden)


def test_equal_totals_share_the_win():
    result = GAME.commentary(record_of(list("abc"), 7, [Round([], totals=[120, 100, 120])]), LEXICON).result()
    assert result.endswith("The win is shared: a, c")
