import ast
import io
import re
import sys

import pytest

from arena.games.crossword.protocol import handshake
from arena.games.crossword.search import library_state
from arena.games.words.lexicon import Lexicon
from arena.paths import shipped
from arena.players import crossword as library
from tests.crossword import twin
from tests.crossword.playing import board_after, common, played

FEW = Lexicon(
    "few",
    {*(word for word in common().words if len(word) == 2), "TEA", "EAT", "TEST", "TESTS", "RETEST", "RETAINS"}
    | {"STAINER", "RESTRAIN", "ENTERTAINS", "QAT", "SEE", "ZZZ"},
)


@pytest.mark.parametrize(
    ("game", "turns", "rack"),
    [
        (0, 0, "?AEINRT"),
        (0, 3, "AEINRST"),
        (1, 9, "?EESTTZ"),
        (2, 16, "??AERST"),
        (3, 99, "?Q"),
        (3, 99, "E"),
    ],
)
def test_the_plays_are_exactly_the_twins(game, turns, rack):
    rows = played(game).board(turns).rows
    plays = library.Board(library_state(FEW), rows).plays(rack)
    expected = twin.all_plays(twin.tiles_of(rows), rack, FEW.words)
    assert expected and sorted((str(play), play.score) for play in plays) == sorted(expected.items())
    assert [play.score for play in plays] == sorted(expected.values(), reverse=True)
    assert all("".join(sorted(play.tiles + play.leave)) == rack for play in plays)


def test_the_best_play_is_the_first_of_all_plays():
    record = played(4)
    for number, turn in enumerate(record.turns):
        board = library.Board(library_state(common()), record.board(number).rows)
        assert repr(board.best_play(turn.rack)) == repr(next(iter(board.plays(turn.rack)), None))


def converse(player, folder, *lines):
    words = folder / "a list.txt"
    words.write_bytes(FEW.text)
    replies = io.StringIO()
    player.run([*handshake(str(words)).splitlines(), "ready 1 9000", *lines], replies)
    return replies.getvalue().splitlines()[1:]


class Watcher(library.Player):
    def __init__(self, answer=None):
        self.answer, self.seen = answer, []

    def on_turn(self, state, turn):
        self.seen.append((turn.seat, turn.word, turn.exchanged, str(state.board), list(state.totals)))

    def move(self, state):
        self.state = state
        print("thinking")
        return self.answer


def test_the_state_follows_the_notices_and_the_request(tmp_path, capsys):
    first, second, watcher = board_after("8H TeA"), board_after("8H TeA", "H8 TEST"), Watcher()
    notices = ["played 0 8H TeA 4 4 extra", "exchanged 1 3", "news", "", "passed 0", "played 1 H8 TEST 5 5"]
    request = f"move 7 250 {second} ?AAEQXZ 5 4 80 0 extra"
    replies = converse(watcher, tmp_path, "game 1 50 9", "bank 1500", *notices, request, "quit", "ready 8 1")
    assert replies == ["move 7 pass"] and capsys.readouterr() == ("", "thinking\n")
    assert watcher.seen == [
        (0, "TeA", 0, str(first), [4, 0]),
        (1, "", 3, str(first), [4, 0]),
        (0, "", 0, str(first), [4, 0]),
        (1, "TEST", 0, str(second), [4, 5]),
    ]
    state = watcher.state
    assert (state.totals, state.bag, state.time_limit, state.time_bank) == ([4, 5], 80, 0.25, 1.5)
    assert sum(state.unseen.values()) == 80 + 7 and (state.unseen["?"], state.unseen["A"]) == (0, 6)


def test_a_new_game_forgets_the_last(tmp_path):
    watcher, request = Watcher("exchange Q"), f"move 2 9 {board_after()} Q 0 0 86 0"
    replies = converse(watcher, tmp_path, "game 1 50 9", "played 0 8H TEA 6 6", "game 0 50 8", request)
    assert replies == ["move 2 exchange Q"] and (watcher.state.turns, watcher.state.seed) == ([], 8)


def test_mistakes_are_named(tmp_path):
    with pytest.raises(TypeError, match=r"Watcher.move must return a play or text, not \[\]"):
        converse(Watcher([]), tmp_path, "game 0 50 1", f"move 2 9 {board_after()} Q 0 0 86 0")
    with pytest.raises(SystemExit, match="plays the crossword game"):
        Watcher().run(["hello 1"], io.StringIO())


def test_the_example_in_the_manual_plays(tmp_path, monkeypatch):
    source = re.search(r"```python\n(.*?)```", shipped("docs/crossword/python-library.md").read_text(), re.S)[
        1
    ]
    monkeypatch.setitem(sys.modules, "crossword", library)
    names = {"__name__": "example"}
    exec(source, names)
    request = f"move 2 9 {board_after()} AEINRST 0 0 86 0"
    assert converse(names["Saver"](), tmp_path, "game 0 50 1", request) == ["move 2 8B RETAINS"]


def test_it_keeps_to_the_syntax_of_python_3_9():
    source = shipped("arena/players/crossword.py").read_text()
    ast.parse(source, feature_version=(3, 9))
