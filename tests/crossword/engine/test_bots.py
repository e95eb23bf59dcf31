import io
import time
from itertools import islice

import pytest

from arena.games.crossword import protocol
from arena.games.crossword.bots import champion, simulator
from arena.games.crossword.bots import kibitzer as kibitzer_bot
from arena.games.crossword.rules import judge
from tests.contest import Contest
from tests.crossword.engine.twin import self_play
from tests.crossword.playing import common


def test_in_a_real_tournament_they_repeat_exactly_and_the_kibitzer_has_no_regret(
    kibitzer, crossword, tmp_path
):
    bots = "kibitzer", {"builtin": "simulator", "settings": {"iterations": 16, "candidates": 4, "plies": 1}}
    exports = []
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
        contest = Contest(tmp_path / name).write(*bots, game="crossword", tables=[{"name": "t", "games": 2}])
        exports.append(contest.run("--jobs", len(exports) + 1).games())
    assert exports[0] == exports[1] and not any(game["faults"] for game in exports[0])
    review = crossword("review", "first/out", 1, "--iterations", 0, wordlist=None)
    assert review["totals"] == exports[0][1]["totals"]
    assert {turn["player"] for turn in review["turns"] if turn["loss"]} == {"simulator"}
    third = crossword("moves", "first/out", 1, "--turn", 3, "--top", 0, wordlist=None)
    assert exports[0][1]["turns"][2]["move"] in [move["move"] for move in third["moves"]]


@pytest.mark.parametrize(
    "bot",
    [
        kibitzer_bot.create(),
        simulator.create(100_000, plies=30, candidates=200),
        simulator.create(clock=True),
        champion.create(),
    ],
    ids=["kibitzer", "simulator", "clock", "champion"],
)
def test_with_far_too_little_time_they_still_move_and_stop_early(kibitzer, tmp_path, bot):
    (tmp_path / "words").write_bytes(common().text)
    positions = [position for position, _ in self_play(kibitzer, common().words, 2)]
    positions = [one for one in positions if one.bag < 8 or one is positions[4]]
    replies, seconds = io.StringIO(), []

    def lines():
        yield from protocol.handshake(str(tmp_path / "words")).splitlines()
        yield from ("ready 0 10000", "game 0 50 1")
        for one in positions:
            started = time.process_time()
            yield f"move 1 40 {one.board} {one.rack} 0 0 {one.bag} 0"
            seconds.append(time.process_time() - started)

    bot.run(lines(), replies)
    for position, reply in zip(positions, replies.getvalue().splitlines()[1:], strict=True):
        judge(position.board, reply.removeprefix("move 1 "), position.rack, common().words, position.bag)
    assert max(seconds) < 0.2  # of processor time. Unchecked, the simulator would take hours.


@pytest.mark.parametrize(("totals", "ends_it"), [("200 0", True), ("0 200", False)])
def test_the_kibitzer_makes_the_sixth_scoreless_turn_only_to_win(kibitzer, tmp_path, totals, ends_it):
    (tmp_path / "words").write_bytes(common().text)
    board, replies = next(islice(self_play(kibitzer, common().words, 2), 4, None))[0].board, io.StringIO()
    lines = protocol.handshake(str(tmp_path / "words")).splitlines()
    lines += "ready 0 10000", "game 0 50 1", f"move 1 1000 {board} IIIOOUU {totals} 60 5"
    kibitzer_bot.create().run(lines, replies)
    assert (replies.getvalue().splitlines()[1].split()[2] in ("pass", "exchange")) == ends_it
