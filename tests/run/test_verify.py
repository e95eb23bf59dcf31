import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arena.games.auction.game import GAME
from arena.model.luck import seed_hash
from arena.model.numbers import pack_numbers, unpack_numbers
from arena.model.record import Fault
from arena.store.packing import pack
from arena.store.reader import Results


@pytest.fixture
def out(tmp_path):
    return Path(shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1", tmp_path / "out"))


def execute(out, statement, *values):
    with closing(sqlite3.connect(out / "results.sqlite")) as database, database:
        return database.execute(statement, values).fetchall()


def blame_the_winner(record):
    record.faults.append(Fault(record.rounds[0].auctions[0].winner, (1, 1), "timeout", ""))


@pytest.mark.parametrize(
    ("tamper", "said"),
    [
        (
            lambda game: setattr(game.rounds[0].auctions[0], "price", 99),
            "give rounds[0].auctions[0].price = ",
        ),
        (
            lambda game: setattr(game.rounds[0].auctions[1], "letter", "?"),
            "give rounds[0].auctions[1].letter = ",
        ),
        (lambda game: game.rounds[0].auctions[0].amounts.__setitem__(0, 101), "101 is above its 100 points"),
        (lambda game: game.rounds[1].concealed.reverse(), "give rounds[1].concealed = "),
        (
            lambda game: game.rounds[0].words.__setitem__(0, "ZZZ"),
            "round 1, the word: seat 0: word ZZZ is not",
        ),
        (lambda game: game.rounds[1].scores.__setitem__(0, 200), "give rounds[1].scores = "),
        (lambda game: game.seats.reverse(), "the seed seats"),
        (blame_the_winner, "gave no legal reply"),
    ],
)
def test_a_changed_game_is_found_and_named(arena, out, tamper, said):
    with Results(out) as results:
        record, names = results.game(3), results.plan.names
    tamper(record)
    packed = pack(GAME, 0, 3, [names.index(name) for name in record.seats], record)
    execute(out, "REPLACE INTO games VALUES (?, ?, ?, ?, ?)", *packed)
    report = arena("verify", out, status=1).stdout
    assert "game 3 " in report and said in report and "FAILED: 1 problem" in report


def test_changed_figures_for_the_standings_are_found(arena, out):
    ((summary,),) = execute(out, "SELECT summary FROM games WHERE table_number = 0 AND position = 0")
    bot, total, *rest = unpack_numbers(summary)
    changed = pack_numbers([bot, total + 1, *rest])
    execute(out, "UPDATE games SET summary = ? WHERE table_number = 0 AND position = 0", changed)
    assert "not those of its moves" in arena("verify", out, status=1).stdout


def test_a_swapped_seed_is_found(arena, out):
    plan = json.loads(execute(out, "SELECT plan FROM run")[0][0])
    arena("verify", out, "--seed-hash", seed_hash(int(plan["seed"])))
    assert "whose hash was published" in arena("verify", out, "--seed-hash", seed_hash(1), status=1).stdout
    execute(out, "UPDATE run SET plan = ?", json.dumps(plan | {"seed": "1"}))
    arena("verify", out, status=1)


def test_missing_games_are_counted(arena, out):
    execute(out, "DELETE FROM games WHERE position = 1")
    assert "not complete: 2 of its" in arena("verify", out).stdout
