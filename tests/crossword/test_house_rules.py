"""The referee, the library and the store under other tiles, boards and bonuses."""

import io
import json
from dataclasses import replace
from random import Random

import pytest

from arena import api
from arena.games.crossword.game import GAME
from arena.games.crossword.moves import Exchange, IllegalMove, Play, Reason
from arena.games.crossword.protocol import handshake
from arena.games.crossword.rules import judge
from arena.games.crossword.search import library_board
from arena.games.crossword.state import GameState
from arena.games.crossword.views.board import draw_board
from arena.games.crossword.views.gcg import write_gcg
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from arena.games.words.tile_set import BORROWED, Tile, TileSet
from arena.players import crossword as library
from arena.store.retrace import discrepancy
from tests.crossword import twin
from tests.crossword.contest import contest_in, mock
from tests.crossword.playing import ODD_BOARD, board_after, deal, played, respelled
from tests.crossword.test_library import Watcher

SPANISH = HouseRules(TILE_SETS["spanish"])
CYRILLIC = TileSet("custom", tuple(Tile(chr(0x410 + n), 1 + n % 4, 100 - n) for n in range(32)), 4)
QUICK = {
    "spanish, odd": HouseRules(TILE_SETS["spanish"], ODD_BOARD, 0),
    "the extremes": HouseRules(CYRILLIC, ("QQQQQQQ",) * 7, 1000),
}
SHIPPED = {
    f"{tiles}, {board}": HouseRules(TILE_SETS[tiles], BOARDS[board])
    for tiles in TILE_SETS
    for board in BOARDS
}
every_rules = pytest.mark.parametrize(
    "rules",
    [pytest.param(rules, id=name) for name, rules in QUICK.items()]
    + [pytest.param(rules, id=name, marks=pytest.mark.slow) for name, rules in SHIPPED.items()],
)


@every_rules
def test_every_play_and_score_is_the_twins(rules):
    lexicon, written = respelled(rules, 8), rules.tiles.written
    record, slow = played(1, lexicon), twin.Rules(rules.board, rules.tiles.values, rules.bonus)
    for number, turn in enumerate(record.turns):
        if isinstance(turn.move, Play):
            new = {(row, column): letter for row, column, letter in turn.move.squares()}
            old = twin.tiles_of(record.board(number).rows)
            assert twin.result(old, new, lexicon.words, slow) == (str(turn.move), turn.score)

    few, found = respelled(rules, 1500), 0
    for blanks in range(5):
        number = blanks * len(record.turns) // 5
        board, rack = record.board(number), "?" * blanks + record.turns[number].rack.strip("?")[: 7 - blanks]
        expected = twin.all_plays(twin.tiles_of(board.rows), rack, few.words, slow)
        searched = library_board(few, board)
        plays = searched.plays(written(rack))
        assert sorted((rules.tiles.read(str(play)), play.score) for play in plays) == sorted(expected.items())
        assert repr(searched.best_play(written(rack))) == repr(next(iter(plays), None))
        for play in plays:
            move = judge(board, str(play), rack, few.words)
            assert (written(str(move)), move.score) == (str(play), play.score)
            assert play.tiles == written("".join(sorted(move.tiles)))
        found += len(plays)
    assert found > 50


@every_rules
def test_a_stored_game_holds_its_rules_and_verifies_under_no_others(rules):
    lexicon = respelled(rules, 8)
    record, stored = played(1, lexicon), GAME.new_record("league", {"players": 2}, 1, 1, ["ann", "bob"])
    stored.unpack(record.packed())
    assert stored == record
    assert discrepancy(GAME, stored, GameState(lexicon, deal(1)), deal(1)) is None
    other = Lexicon("other", lexicon.words, replace(rules, bonus=1))
    assert discrepancy(GAME, stored, GameState(other, deal(1)), deal(1))
    shown = [json.dumps(stored.exported(), ensure_ascii=False), write_gcg(stored, lexicon)]
    shown += GAME.replay(stored, lexicon, "a game")
    assert not set("".join(shown).upper()) & set(BORROWED)


@pytest.mark.parametrize(
    "text", ["8H [CH]A[ll]AÑ", "8H ([CH]A[ll]A)Ñ", "8H [[CH]A[LL]A]Ñ", "8H [ch][A].(A)N\u0303", "8h ....Ñ"]
)
def test_brackets_hold_a_tile_or_mark_old_letters(text):
    play = judge(board_after("8H [CH]A[ll]A", rules=SPANISH), text)
    assert (SPANISH.tiles.written(str(play)), play.placed, play.score) == ("8H [CH]A[ll]AÑ", "....Ñ", 23)


@pytest.mark.parametrize(
    ("text", "reason", "says"),
    [
        ("5E CHA", Reason.NOT_ON_RACK, "needs CH beyond the rack AÑ[CH]"),
        ("5E [LL]A", Reason.NOT_ON_RACK, "5E [LL]A needs [LL] beyond"),
        ("5E [CH]A", Reason.NOT_A_WORD, "makes [CH]A, which"),
        ("5E KA", Reason.UNREADABLE, "has 'K': a word is made of A B C [CH] D"),
        ("1A AÑ", Reason.MISSES_CENTRE, "must cover E5"),
        ("5I AÑ", Reason.OFF_THE_BOARD, "runs past column I"),
        ("J1 AÑ", Reason.OFF_THE_BOARD, "columns are A to I, and rows 1 to 9"),
    ],
)
def test_a_fault_speaks_of_the_rules_in_play(text, reason, says):
    board = board_after(rules=QUICK["spanish, odd"])
    with pytest.raises(IllegalMove) as illegal:
        judge(board, text, SPANISH.tiles.read("AÑ[CH]"), set())
    assert illegal.value.reason == reason and says in str(illegal.value)


def test_a_tile_of_several_letters_is_one_to_exchange_and_one_square_to_draw():
    board = board_after("5D A[CH]", rules=QUICK["spanish, odd"])
    assert judge(board, "exchange [ch]AAAAA[LL]") == Exchange(SPANISH.tiles.read("AAAAA[CH][LL]"))
    assert draw_board(board)[::5] == ["   A B C D E  F G H I ", " 5 . \" . A CH . ' . ~ "]


def test_the_library_reads_the_rules_from_the_handshake(tmp_path):
    rules, watcher = replace(QUICK["spanish, odd"], bonus=5), Watcher()
    (tmp_path / "words").write_text("A[CH]\n[CH]AÑ\n", "utf-8")
    lines = [*handshake(str(tmp_path / "words"), rules).splitlines(), "ready 1 9"]
    assert {"tile [CH] 1 5", "tile Ñ 1 8", "bonus 5"} < set(lines)
    rows = rules.tiles.written(str(board_after("5D A[ch]", rules=rules)))
    lines += ["game 1 5 1", "played 0 5D A[ch] 2 2", f"move 2 9 {rows} AÑ[LL] 0 2 84 0"]
    watcher.run(lines, io.StringIO())
    state = watcher.state
    assert watcher.seen[0][3] == rows and library.split_tiles(state.board.rows[4])[4] == "[ch]"
    assert [state.unseen[tile] for tile in ("?", "[CH]", "[LL]", "L")] == [1, 1, 0, 4]
    best = state.plays()[0]
    assert (str(best), best.score, best.leave) == ("E5 [ch]AÑ", 33, "[LL]")


def test_a_program_plays_by_other_rules_in_the_protocols_spelling():
    state = api.start("crossword", seed=3, wordlist="common", tiles="catalan", board="super", bonus=10)
    seen = ""
    while seats := state.to_move():
        seen += state.observation(seats[0]) + (move := state.casual_move(seats[0], Random(0)))
        state.apply({seats[0]: move})
    assert "[QU]" in seen and not set(seen.upper()) & set(BORROWED) and min(state.scores()) > 0


@pytest.mark.slow
def test_a_run_with_huge_scores_verifies_and_a_change_of_rules_stops_its_resume(tmp_path, arena):
    def contest(bonus):
        keys = {"tiles": "tiles.csv", "board": "board.txt", "bonus": bonus, "wordlist": "words.txt"}
        return contest_in(tmp_path, mock("ann"), mock("bob"), games=4, move_time="10s", **keys)

    rules = HouseRules(TileSet("custom", (Tile("A", 30, 100), Tile("CH", 30, 90)), 0), ("Q" * 9,) * 9)
    (tmp_path / "tiles.csv").write_text("A,30,100\nCH,30,90\n")
    (tmp_path / "board.txt").write_text("\n".join(rules.board))
    (tmp_path / "words.txt").write_text(
        "\n".join(f"{n:b}"[1:].replace("0", "A").replace("1", "CH") for n in range(4, 256))
    )
    done = contest(1000).run()
    games = done.games()
    assert all(max(game["totals"]) > 2_000_000 and not game["faults"] for game in games)
    arena("verify", done.out)
    (table,) = json.loads(arena("table", done.out, "--format", "json").stdout)["tables"]
    assert sum(row["mean_score"] for row in table["rows"]) == sum(sum(game["totals"]) for game in games) / 4
    contest(999)
    refused = arena("run", tmp_path, "--out", done.out, status=2)
    assert "bonus" in refused.stderr
