import re

import click
import pytest

from arena.errors import ArenaError
from arena.games.crossword.engine.formats.cgp import cgp_variant, read_cgp, write_cgp
from arena.games.crossword.engine.formats.gcg import Gcg
from arena.games.crossword.engine.history import moments_of
from arena.games.crossword.moves import PASS
from arena.games.crossword.tiles import value
from arena.games.crossword.views.gcg import write_gcg
from arena.games.words.house_rules import USUAL
from tests.crossword.playing import board_after, common, played

ROWS = "15/15/15/15/15/15/15/7SNOoKER1/15/15/15/15/15/15/15"
CGP = f"{ROWS} ADIIOU?/ 0/81 0"

GAME = """#player1 zoë Zoë Example
#player2 bob Bob
#description A club game
that goes on
>zoë: EKNOORS 8H SNOOKER +82 82
>zoë: AABCDEI (challenge) +5 87
>bob: DIQT H6 QI.T +13 13
#note Not a word.
> said Zoë
>bob: DIQT --  -13 0
>zoë: AABCDEI -AAB +0 87
>bob: DIQT -3 +0 0
>zoë: CDEI -  +0 87
>bob: h8 .AT +3 3
>bob: (time) +-10 -7
#rack1 CDEEI?G
"""


def summary(history):
    turns = [
        (one.seat, one.position.rack, str(one.move), bool(one.position.missing)) for one in history.moments
    ]
    return history.players, history.totals, turns, history.upcoming.rack, history.notes


@pytest.fixture
def gcg(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text, encoding="utf-8"):
        (tmp_path / "game.gcg").write_bytes(text.encode(encoding))
        return Gcg(tmp_path / "game.gcg").history(USUAL)

    return read


def test_a_cgp_position_is_the_movers():
    text = f"{ROWS} uo?iida/EQ 10/-81 2 lex NWL23; ld english; lm 8H SNOoKER;"
    position, wordlist = read_cgp(text, "here", USUAL), cgp_variant(text, "here").wordlist
    assert str(position.board) == str(board_after("8H SNOoKER"))
    assert write_cgp(position) == f"{ROWS} ?ADIIOU/EQ 10/-81 2" and wordlist.name == "NWL23"
    assert (position.bag, len(position.unseen), position.unseen.count("?")) == (79, 86, 0)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" 0/81 0", "", "has four fields .* and this has 2"),
        ("15/7", "7", "14 rows, not 15"),
        ("KER1", "KER2", "row 8 of the board has 16 squares"),
        ("KER1", "KE[CH]1", r"the board has `\[CH\]`"),
        ("7SNOoKER1", "8SNOoKER", "none on H8"),
        ("7SNOoKER1", "7S7", "has one tile"),
        ("1/15/15", "1/15/AT13", "the tile on A10 is not joined"),
        ("ADIIOU?/", "ADIIOU?", "is not two racks"),
        ("ADIIOU?/", "/A", "the player on turn has no tiles"),
        ("ADIIOU?/", "ADIIOU?E/", "has 8 tiles"),
        ("ADIIOU?/", "ADIIOU?/?", "3 blanks"),
        ("ADIIOU?/", "K/", "2 tiles of K"),
        ("ADIIOU?/", "A1/", "`1` is not a tile"),
        ("0/81", "0/x", "is not two scores"),
        ("81 0", "81 6", "the game is over"),
    ],
)
def test_a_position_that_cannot_be_is_refused(old, new, message):
    with pytest.raises(ArenaError, match=f"^here: .*{message}"):
        read_cgp(CGP.replace(old, new), "here", USUAL)


def test_a_gcg_file_has_challenges_partial_racks_and_penalties(gcg):
    history = gcg(GAME)
    turns = [
        (0, "EKNOORS", "8H SNOOKER", False),
        (1, "DIQT", "pass", True),
        (0, "AABCDEI", "exchange AAB", False),
        (1, "DIQT", "None", True),
        (0, "CDEI", "pass", True),
        (1, "AT", "H8 SAT", True),
    ]
    assert summary(history) == (["zoë", "bob"], [87, -7], turns, "?CDEEGI", [])
    assert str(history.moments[1].withdrawn) == "H6 QIST" and history.moments[3].exchanged == 3
    assert str(history.upcoming.board) == str(board_after("8H SNOOKER", "H8 SAT"))
    assert (history.moments[5].position.totals, history.moments[5].position.scoreless) == ((0, 87), 4)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (GAME, "latin-1"),
        (GAME, "utf-16"),
        (GAME.replace("\n", "\r\n"), "utf-8-sig"),
        (GAME.replace("\n", "\r"), "utf-8"),
        ("#character-encoding UTF-8\n\n" + GAME.replace(" +", "\t  +"), "utf-8"),
        (GAME.replace("8H SNOOKER +82 82", "8h SNOOKER +82 82  SNOOKER, ON"), "utf-8"),
        (GAME.replace("QI.T", "QI(S)T").replace(".AT", "SAT"), "utf-8"),
        (GAME.replace("--  -13", "-- +0"), "utf-8"),
        (GAME.split("\n", 2)[2], "utf-8"),
        (GAME.replace("#rack1", "#incomplete"), "utf-8"),
        ("#board-layout classic\n" + GAME + "#incomplete \n", "utf-8"),
    ],
)
def test_a_gcg_file_is_the_same_however_it_was_saved(gcg, text, encoding):
    assert summary(gcg(text, encoding)) == summary(gcg(GAME))


def test_the_mover_knows_a_withdrawn_plays_tiles_until_they_are_played_or_may_be_exchanged(gcg):
    assert [one.position.rival for one in gcg(GAME).moments] == ["", "", "IQT", "", "", ""]
    history = gcg(GAME.replace("DIQT -3", "DIQT -") + "#rack2 DIQUVWX\n")
    assert [one.position.rival for one in history.moments] == ["", "", "IQT", "", "IQT", ""]
    assert history.upcoming.rival == "IQ"


def test_scores_of_other_tiles_are_refused(gcg):
    french = ">a: 8H WAX +42 42\n>b: J6 FO. +15 15\n>a: H8 .AY +21 63\n"
    with pytest.raises(ArenaError, match=r"line 1: 8H WAX scores 26, .* 3 of its 3 plays .* english tiles"):
        gcg(french)


@pytest.mark.parametrize(
    ("ending", "note"),
    [
        ("({tiles}) +{twice}", None),
        ("({tiles}) +{once}", None),
        ("(QZ) +40", "the tiles left are {tiles}, and the file has `(QZ)`"),
        ("({tiles}) +99", "{tiles} left counts +{twice}, and the file has +99"),
    ],
)
def test_the_tiles_left_are_checked(gcg, ending, note):
    record = played(0)
    tiles, out = max(record.left), record.left.index("")
    facts = {"tiles": tiles, "once": value(tiles, USUAL), "twice": 2 * value(tiles, USUAL)}
    *lines, _ = write_gcg(record, common()).splitlines()
    total = record.totals[out] - facts["twice"] + int((ending := ending.format(**facts)).split()[1])
    notes = gcg("\n".join([*lines, f">{record.seats[out]}: {ending} {total}"])).notes
    assert [one.split(": ", 1)[1] for one in notes] == [
        f"{note.format(**facts)}. The file's total is kept." for _ in range(bool(note))
    ]


def test_tiles_on_the_board_are_not_left_after_six_passes(gcg):
    lines = [">a: 8H ZOO +24 24", *[">b: - +0 0", ">a: - +0 24"] * 3, ">a: (Z) -10 14"]
    assert "`(Z)` cannot be left" in gcg("\n".join(lines)).notes[0]


def test_the_racks_after_six_passes_are_kept(gcg):
    lines = [">a: 8H ZOO +24 24", *[">b: - +0 0", ">a: - +0 24"] * 3, ">a: (EEIAEIO) -7 17"]
    assert gcg("\n".join(lines)).left == ["AEEEIIO", ""]


def test_six_passes_end_nothing_in_a_game_that_went_on(gcg):
    moments = gcg(">a: - +0 0\n>b: - +0 0\n" * 4).moments
    assert len(moments) == 8 and not any(one.position.ends_game(PASS) for one in moments)


def test_two_players_of_one_nickname_take_turns(gcg):
    history = gcg(GAME.replace("bob", "zoë").replace(">zoë: (time) +-10 -7", ""))
    assert summary(history)[:3] == (["zoë (1)", "zoë (2)"], [87, 3], summary(gcg(GAME))[2])


def test_a_lost_challenge_of_the_last_play_is_no_turn(gcg):
    record = played(0)
    assert "" in record.left
    *lines, last = write_gcg(record, common()).splitlines()
    seat = 1 - record.turns[-1].seat
    history = gcg("\n".join([*lines, f">{record.seats[seat]}: - +0 {record.totals[seat]}", last]))
    assert (len(history.moments), history.totals) == (len(record.turns), record.totals)


def test_the_players_own_arithmetic_stands_with_a_note(gcg):
    history = gcg(GAME.replace(".AT +3 3", ".AT +4 4"))
    assert (history.moments[-1].move.score, history.totals) == (3, [87, -7])
    assert history.notes == [
        "game.gcg, line 14: H8 SAT scores 3, and the file has 4",
        "game.gcg, line 15: the points add up to -6, and the file's -7 is kept",
    ]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("8H SNOOKER", "8A SNOOKER", 5, "must cover H8"),
        ("EKNOORS", "AKNOORS", 5, "needs E beyond the rack"),
        ("+82 82", "82", 5, "cannot read"),
        ("DIQT H6", "DIQTK H6", 7, "2 tiles of K"),
        (">bob: DIQT H6", ">eve: DIQT H6", 7, "`eve` is not a player"),
        (">bob: DIQT H6", ">zoë: DIQT H6", 7, "two turns in a row"),
        (">bob: DIQT --", ">zoë: DIQT --", 10, "has not just made a play"),
        ("-AAB", "-AAA", 11, "needs A beyond"),
        (">zoë: CDEI -", ">zoë: (CD) +10 97\n>zoë: CDEI -C", 14, "the game is over"),
        (">zoë: CDEI", "zoë: CDEI", 13, "is not GCG"),
        ("#player2 bob", "#player1 bob", 2, "each player named once"),
        ("#player2 bob", "#player3 bob", 2, "only games of two players"),
        ("#player2 bob Bob", "#game-type wordsmog", 2, "knows only `classic`"),
        ("AABCDEI -AAB", "AABCDEQ -AAB", 11, "the rival's withdrawn IQT have 2 tiles of Q"),
    ],
)
def test_a_game_that_cannot_be_is_refused_with_its_line(gcg, old, new, line, message):
    with pytest.raises(ArenaError, match=rf"^game\.gcg, line {line}: .*{re.escape(message)}"):
        gcg(GAME.replace(old, new))


@pytest.mark.parametrize("number", [0, 1])
def test_what_the_arena_writes_is_read_back(gcg, number):
    record = played(number)
    history = gcg(write_gcg(record, common()))
    assert (history.players, history.totals, history.upcoming, history.notes) == (
        record.seats,
        record.totals,
        None,
        [],
    )
    for read, stored in zip(history.moments, moments_of(record.turns, record.rules), strict=True):
        assert (write_cgp(read.position), read.move) == (write_cgp(stored.position), stored.move)
        assert not read.position.missing and (read.move != PASS or not read.withdrawn)


def test_every_way_to_give_a_position_gives_the_same(crossword, tmp_path):
    (tmp_path / "game.gcg").write_text(">a: EKNO?RS 8H SNOoKER +80 80\n#rack2 ADIIOU?\n")
    (tmp_path / "many.cgp").write_text(f"# two\r\n{CGP}\r\n\r\n{CGP}\r\n")
    answer = crossword("moves", "--rack", "a d i i o u ?", "--after", "8h SNOoKER")
    assert answer["plays"] > 100 and len(answer["moves"]) == 10
    assert crossword("moves", "--cgp", CGP) == crossword("moves", "--gcg", "game.gcg", "--turn", 2) == answer
    assert crossword("moves", "--positions", "many.cgp") == [answer, answer]
    with pytest.raises(ArenaError, match="has 2 turns: give --turn, from 1 to 2"):
        crossword("moves", "--gcg", "game.gcg", "--turn", 3)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "Give a position"),
        (["--rack", "A", "--positions", "x"], "--positions and --rack do not go together"),
        (["--positions", "x", "--after", "pass"], "--after goes with one position"),
        (["--rack", "A", "--turn", 1], "--turn goes with --gcg"),
        (["results"], "give the number of a game"),
    ],
)
def test_a_position_is_given_in_one_way(crossword, flags, message):
    with pytest.raises(click.UsageError, match=message):
        crossword("moves", *flags)
