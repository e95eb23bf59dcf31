import ast
import io
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.auction.draw import Draw
from arena.games.auction.rules import Rules
from arena.games.auction.state import GameState
from arena.games.auction.tiles import best_word
from arena.games.words.lexicon import Lexicon
from arena.games.words.tiles import BAG, COUNTS, VALUES
from arena.model.luck import Deal
from arena.players import player as library
from arena.players.player import Player, State

LEXICON = Lexicon("few", ["AT", "TA", "QAT", "EAT", "TEA", "RETAINS", "NASTIER", "ZIT", "NO", "ON", "A"])
GAME = ["game 1 3 2 4 100 50 7", "round 1 AT"]


@pytest.fixture(scope="module")
def handshake(tmp_path_factory):
    path = tmp_path_factory.mktemp("list") / "my  wörds .txt"
    path.write_bytes(LEXICON.text)
    tiles = [f"tile {letter} {count} {VALUES[letter]}" for letter, count in COUNTS.items()]
    return ["hello 1", f"words {path}", *tiles, "ready 1 10000"]


class Spy(Player):
    def __init__(self, amount=3):
        self.amount = amount
        self.calls = []

    def bid(self, state, letter):
        return self.amount

    def setup(self, state):
        self.state = state
        self.calls.append("setup")

    def on_game(self, state):
        self.calls.append("game")

    def on_round(self, state):
        self.calls.append(state.rack)

    def on_sale(self, state, sale):
        self.calls.append((sale.letter, sale.winner, sale.price, sale.bids))

    def on_scores(self, state, scores):
        self.calls.append((scores, list(state.totals)))


def converse(player, lines):
    replies = io.StringIO()
    player.run((f"{line}\n" for line in lines), replies)
    return replies.getvalue().splitlines()


def public(state):
    return {name: value for name, value in vars(state).items() if name[0] != "_"}


def test_each_request_gets_one_reply_and_each_hook_its_event(handshake):
    spy = Spy()
    lines = ["bid 2 500 Q 100 AT 15", "sold Q 1 2 2 3 -", "ready 3 500", "word 4 500 AQT"]
    scores = ["scored 0 0 100", "scored 1 12 110", "scored 2 5 105", "over", "quit", "ready 5 500"]
    replies = converse(spy, [*handshake, *GAME, *lines, *scores])
    assert replies == ["ready 1", "bid 2 3", "ready 3", "word 4 QAT"]
    assert spy.calls == ["setup", "game", "AT", ("Q", 1, 2, [2, 3, None]), ([0, 12, 5], [100, 110, 105])]


@given(st.integers(2, 14), st.integers(0, 7), st.randoms(use_true_random=True))
def test_the_state_is_the_games_own_as_far_as_the_seat_can_see(handshake, players, hidden, dice):
    game = GameState(Rules(players, hidden, 2), LEXICON, Draw(Deal(dice.getrandbits(32), "t", hidden, 0)))
    me, spy = dice.randrange(players), Spy()

    def agrees(on_sale=""):
        state, played = spy.state, game.rounds[-1]
        bought = ["".join(sorted(a.letter for a in played.auctions if a.winner == s)) for s in range(players)]
        bought[me] = game.racks[me]
        assert (state.racks, state.totals, state.round) == (bought, game.points, len(game.rounds))
        assert (state.rack, state.points) == (game.racks[me], game.points[me])
        assert Counter(state.unseen) + Counter("".join(bought) + on_sale) == Counter(BAG)
        assert state.auctions_left == game.auctions_left
        assert [state.room(seat) for seat in range(players)] == [7 - len(rack) for rack in game.racks]

    def lines():
        yield from handshake
        yield f"game {me} {players} {hidden} 2 100 50 1"
        for number in (1, 2):
            yield f"round {number} {game.rounds[-1].concealed[me] or '-'}"
            agrees()
            while game.bidders:
                # A restarted bot hears of sales that it was never asked about.
                if me in game.bidders and dice.random() < 0.7:
                    rack = game.racks[me] or "-"
                    yield f"bid 2 9 {game.letter} {game.points[me]} {rack} {game.auctions_left}"
                    agrees(game.letter)
                sale = game.sell([dice.randint(0, game.points[seat]) // 4 for seat in game.bidders])
                bids = " ".join("-" if bid is None else str(bid) for bid in sale.bids(players))
                yield f"sold {sale.letter} {sale.winner} {sale.price} {bids}"
                agrees()
            played = game.score([best_word(LEXICON, rack) for rack in game.racks])
            for seat in range(players):
                yield f"scored {seat} {played.scores[seat]} {played.totals[seat]}"
            assert spy.state.totals == played.totals
        agrees()

    converse(spy, lines())
    assert game.over


def test_unknown_lines_and_extra_fields_change_nothing(handshake):
    lines = [*handshake, *GAME, "bank 900", "bid 2 500 Q 100 AT 15", "sold Q 1 2 2 3 -", "word 3 500 AQT"]
    lines += [f"scored {seat} 1 101" for seat in range(3)]
    grown = []
    for line in lines:
        grown += [
            line if line.startswith("words") else f"{line} 12 more",
            "",
            "bidding 1 x",
            "fault 2 timeout é",
        ]
    plain, other = Spy(), Spy()
    assert converse(plain, lines) == converse(other, grown)
    assert (plain.calls, public(plain.state)) == (other.calls, public(other.state))
    assert (plain.state.time_limit, plain.state.time_bank) == (0.5, 0.9)


def test_a_new_game_forgets_the_last_and_reseeds_the_dice(handshake):
    class Roller(Spy):
        def bid(self, state, letter):
            return state.dice.random() * 100

    game = [*GAME, *(f"bid {n} 500 Q 100 AT 15" for n in range(5))]
    earlier = ["game 0 2 0 1 100 50 8", "round 1 -", "bid 2 500 E 100 - 14", "sold E 0 9 10 9"]
    fresh, used = Roller(), Roller()
    bids = converse(fresh, [*handshake, *game])[1:]
    assert converse(used, [*handshake, *earlier, *game])[2:] == bids
    assert len({bid.split()[2] for bid in bids}) > 1
    assert public(fresh.state) == public(used.state)


@pytest.mark.parametrize(("amount", "sent"), [(2.9, 2), (-4, 0), (500, 40), (float("inf"), 40), (True, 1)])
def test_a_bid_is_made_legal(handshake, amount, sent):
    assert converse(Spy(amount), [*handshake, *GAME, "bid 2 500 Q 40 AT 15"])[-1] == f"bid 2 {sent}"


@pytest.mark.parametrize("amount", [None, "3", float("nan")])
def test_a_bid_that_is_no_number_is_named(handshake, amount):
    with pytest.raises(TypeError, match=f"Spy.bid must return a number, not {amount!r}"):
        converse(Spy(amount), [*handshake, *GAME, "bid 2 500 Q 40 AT 15"])


@given(st.text("AEINRSTQZO", max_size=7))
def test_the_best_word_is_the_arenas(handshake, rack):
    spy = Spy()
    converse(spy, handshake)
    assert spy.state.best_word(rack) == best_word(LEXICON, rack)
    assert spy.state.best_word(rack + "SNIATER") == "NASTIER"
    assert spy.state.words == LEXICON.words


def test_a_rack_with_no_word_passes(handshake):
    assert converse(Spy(), [*handshake, *GAME, "word 2 500 BCDFGVW"])[-1] == "word 2 -"


def test_it_works_alone_and_prints_go_to_the_log(handshake, tmp_path):
    shutil.copy(library.__file__, tmp_path)
    (tmp_path / "bot.py").write_text(
        "from player import Player\n"
        "class Bot(Player):\n"
        "    def bid(self, state, letter):\n"
        "        print('thinking', end='')\n"
        "        return len(state.words)\n"
        "Bot().run()\n"
    )
    lines = "\n".join([*handshake, *GAME, "bid 2 500 Q 100 AT 15"])
    command = [sys.executable, "-S", "-E", "bot.py"]
    done = subprocess.run(command, cwd=tmp_path, input=lines.encode(), capture_output=True, check=True)
    assert (done.stdout, done.stderr) == (b"ready 1\nbid 2 11\n", b"thinking")


def test_it_keeps_to_the_syntax_of_python_3_9():
    tree = ast.parse(Path(library.__file__).read_text(), feature_version=(3, 9))
    assert "from __future__ import annotations" in ast.unparse(tree)


def test_every_public_name_is_documented():
    page = (Path(__file__).parents[2] / "docs/auction/python-library.md").read_text()
    names = {*vars(State()), *vars(State), *vars(Player), *library.__all__}
    assert [name for name in names if name[0] != "_" and f"`{name}" not in page] == []
