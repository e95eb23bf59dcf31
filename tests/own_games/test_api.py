import re

import pytest

from arena import api
from arena.plain import guard, own_code
from tests.own_games.contests import RULES, changed

GAMES = ["auction", "crossword", *(RULES / f"{name}.py" for name in ("nim", "prizes", "bluff"))]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: getattr(game, "stem", game))


@pytest.mark.parametrize("game", [*(pytest.param(g, marks=pytest.mark.slow) for g in GAMES[:2]), *GAMES[2:]])
def test_a_sound_game_keeps_every_promise(game):
    assert api.check(game) is None


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("return str(self.heap)", "return self.heap", ":13: observation must give a string, not 21"),
        ("return str(self.heap)", "return 'a\\nb'", ":13: observation must be one line"),
        ("return str(self.heap)", "return 'a' * 70000", ":13: .* over the limit of 65,536"),
        ("return str(self.heap)", "return input()", ":14: EOFError"),
        ("return str(self.heap)", "raise SystemExit(0)", ":14: SystemExit"),
        ("return str(self.heap)", "while True: pass", ":14: still running after the limit"),
        ("return str(self.heap)", "return str(self.heap", ":14: SyntaxError"),
        ("return str(self.heap)", "self.heap += 1; return str(self.heap)", ":13: a method other than apply"),
        ("[str(n) for n", "[n for n", ":16: legal_moves gave 1, but a move is a string"),
        ("[str(n) for n", "[f'take {n}' for n", ":16: legal_moves gave 'take 1'"),
        ("min(3, self.heap) + 1)]", "0)]", ":16: legal_moves must give a list of one move or more"),
        (
            "[self.turn] if self.heap",
            "self.turn if self.heap",
            ":10: to_move must give a list of seats, not 0",
        ),
        (
            "[self.turn] if self.heap",
            "[2] if self.heap",
            r":10: to_move gave \[2\], but the seats are 0 to 1",
        ),
        ("self.heap - int(moves[self.turn])", "self.heap", ":10: .* after the limit of 50 turns"),
        ("int(seat != self.turn)", "0.5", ":22: scores gave 0.5, but a score is a whole number"),
        ("in (0, 1)]", "in (0,)]", ":22: scores must give a list of 2"),
        (
            'settings["heap"], 0',
            '__import__("random").randint(9, 10**6), 0',
            ":7: .*take all luck from `dice`",
        ),
        (
            "    def scores",
            "    def clone(self): return self\n    def scores",
            ":22: a move in a clone changed",
        ),
        ("def scores", "def score", ":26: ValueError: Nim has no method scores"),
        ('"heap", 21', '"games", 21', ":26: .*already has the key `games`"),
        ('"heap", 21', '"heap", 0', ":26: .*default of `heap` is not among"),
        ("range(2, 3)", "2", ":26: .*`players` must be a range"),
        ('name="nim"', 'name="auction"', ": the arena has a game called auction"),
        ("GAME =", "game =", ": it needs a line `GAME = "),
    ],
)
def test_a_broken_promise_is_named_with_its_line(tmp_path, monkeypatch, old, new, said):
    monkeypatch.setattr(guard, "MAX_TURNS", 50)
    if "while True" in new:
        monkeypatch.setattr(own_code, "MAX_SECONDS", 0.2)
    with pytest.raises(api.GameFault, match=re.escape("nim.py") + said):
        api.check(changed(tmp_path, "nim", old, new))


def test_a_search_with_clones_solves_nim():
    def wins(state):
        def after(move):
            twin = state.clone()
            twin.apply({seat: move})
            return twin

        if not state.to_move():
            return False
        (seat,) = state.to_move()
        return any(not wins(after(move)) for move in state.legal_moves(seat))

    assert [heap for heap in range(1, 10) if not wins(api.start(RULES / "nim.py", heap=heap))] == [4, 8]


def test_the_auction_as_a_value():
    state = api.start("auction", players=3, seed=4, hidden=6, rounds=1, wordlist="common")
    before = state.clone()
    letter, _, rack, *rest = state.observation(1).split()
    assert (len(rack), rest, state.legal_moves(1)[-1]) == (6, ["3", "0", "100:-", "100:-", "100:-"], "100")
    state.apply({0: "3", 1: "7", 2: "0"})
    assert state.observation(0).endswith(f"100:- 97:{letter} 100:-") and list(state.to_move()) == [0, 2]
    assert before.scores() == [100] * 3
    with pytest.raises(ValueError, match="101 is no legal move of seat 2"):
        state.apply({0: "0", 2: "101"})
    for _ in range(2):
        state.apply(dict.fromkeys(state.to_move(), "0"))
    word = max(state.legal_moves(0), key=len)
    state.apply({0: word, 1: "-", 2: "-"})
    assert not state.to_move() and state.scores()[0] > 100 and state.scores()[1:] == [97, 100]


def test_the_crossword_game_as_a_value():
    state = api.start("crossword", seed=4, wordlist="common")
    legal = state.legal_moves(0)
    best = next(move for move in legal if move[:4] not in ("pass", "exch"))
    twin = state.clone()
    twin.apply({0: best})
    assert legal[0] == "pass" and twin.scores()[0] > 0 and state.scores() == [0, 0]
    assert list(twin.to_move()) == [1] and state.legal_moves(0) == legal
    with pytest.raises(ValueError, match="must cover H8"):
        state.apply({0: "1A AT"})


@pytest.mark.parametrize(
    ("game", "keys", "said"),
    [
        ("auction", {"hiden": 1}, "no setting `hiden`. It has: hidden, rounds, opening"),
        ("auction", {"hidden": 8}, "`hidden` must be"),
        ("crossword", {"players": 3}, "2 players, not 3"),
        ("chess", {}, "there is no game `chess`. Give one of auction, crossword"),
    ],
)
def test_a_bad_start_says_why(game, keys, said):
    with pytest.raises(api.ArenaError, match=said):
        api.start(game, **keys)


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_environment_passes_pettingzoos_own_tests(game):
    from pettingzoo.test import api_test, seed_test

    keys = {"auction": {"rounds": 2, "wordlist": "common"}, "crossword": {"wordlist": "common"}}.get(game, {})
    assert api_test(api.env(game, **keys), num_cycles=30) is None
    seed_test(lambda: api.env(game, **keys), num_cycles=10)


def test_an_environment_hides_bids_until_all_are_in_and_rewards_the_totals():
    env = api.env("auction", rounds=1, wordlist="common")
    env.reset(seed=1)
    before = env.observe("player_1")["observation"].tolist()
    env.step(100)
    assert env.agent_selection == "player_1" and env.last()[0]["observation"].tolist() == before
    env.step(60)
    assert env.observe("player_0")["action_mask"].sum() == 41
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], over, *_ = env.last()
        env.step(None if over else 0)
    assert [rewards[agent] for agent in env.possible_agents] == env.position.scores()
