import pytest

from arena import api
from arena.config.roster_file import load_draft
from arena.errors import ArenaError
from arena.games.words.choosing import tiles_named
from arena.games.words.rule_files import read_board, tiles_text
from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from arena.games.words.tile_set import Tile, TileSet

CSV = "A,30,1\nÄ,2,6\nCH,1,5\nT,9,2\n?,3,0\n"
OWN = TileSet("custom", (Tile("A", 30, 1), Tile("Ä", 2, 6), Tile("CH", 1, 5), Tile("T", 9, 2)), 3)
ROWS = ("T..d..T", ".D...q.", "..t....", "...D...", ".......", ".Q...D.", "T..d..T")
BOARD = "\n".join(ROWS) + "\n"


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="file.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        "```\n" + "".join(f",{line}\n" for line in CSV.split()) + ",Sum,45,14\n```\n",
        "?,?,3,0,0\nA,a,30,1,1\nÄ,ä,2,6,1\n[CH],[ch],1,5,0\nT,t,9,2,0\n",
        CSV.lower().replace("ch", "[ch]").replace("?,3,0", "blank,3,"),
        "Letter,Count,Value,Vowel\n" + CSV.replace("\n", ",0\n"),
        "My tiles\n\nBuchstabe,Anzahl,Wert\n" + CSV,
        "points,tile,number of tiles\n1,A,30\n6,Ä,2\n5,CH,1\n2,T,9\n0,?,3\n",
        ("sep=;\r\n" + CSV.replace(",", ";").replace("\n", "\r\n") + ";;\r\n").encode("cp1252"),
        CSV.replace(",", "\t").encode("utf-16"),
        "# for the club\n" + CSV.replace(",", "  ").replace("Ä", "A\u0308"),
        '"A", "30", "1.0"\n' + CSV.partition("\n")[2],
    ],
)
def test_tiles_are_read_as_people_save_them(saved, tmp_path, content):
    assert tiles_named(saved(content).name, tmp_path) == OWN


@pytest.mark.parametrize("name", TILE_SETS)
def test_a_file_with_a_shipped_sets_tiles_is_that_set(saved, tmp_path, name):
    assert tiles_named(saved(tiles_text(TILE_SETS[name])).name, tmp_path) is TILE_SETS[name]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("a,1,1", ":6: `A` is listed twice"),
        ("İ,1,1", ":6: `İ` cannot be on a tile"),
        ("ß,1,1", ":6: `ß` cannot be on a tile"),
        ("א,1,1", ":6: `א` cannot be on a tile"),
        ("3,1,1", ":6: `3` is no tile"),
        ("B,1", ":6: .* needs a letter, a count and a value"),
        ("B,-1,1", ":6: the count of B must be"),
        ("B,1,1.5", ":6: the value of B must be"),
        ("B,240,1", ":6: more than the limit of 250 tiles"),
        ("?,5,0", ":6: the count of blanks must be a whole number from 0 to 4"),
        ("\n".join(f"{chr(0x410 + n)},1,1" for n in range(29)), ":34: more than the limit of 32 letters"),
    ],
)
def test_tiles_that_cannot_be_played_are_refused_with_their_line(saved, tmp_path, line, problem):
    with pytest.raises(ArenaError, match=problem):
        tiles_named(saved(CSV + line).name, tmp_path)


@pytest.mark.parametrize(
    "content",
    [
        BOARD,
        ("# mine\n\n" + BOARD).replace("\n", " \r\n").encode("utf-8-sig"),
        BOARD.replace("...", "…"),
        "".join(f"  {' '.join(row)}\n" for row in ROWS),
        *("".join(sign.join(row).replace(".", "") + "\n" for row in ROWS) for sign in ",;\t"),
    ],
)
def test_a_board_is_read_as_people_save_it(saved, content):
    assert read_board(saved(content)) == ROWS


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (BOARD.replace("T..d..T", "T..d.T", 1), ":1: this row has 6 squares, and others have 7"),
        (BOARD.replace("q", "*"), r":2: `\*` is no square"),
        (BOARD + ".......", ":8: the board has 8 rows of 7"),
        ("........\n" * 8, "an odd side of 7 to 21"),
        (("." * 23 + "\n") * 23, "an odd side of 7 to 21"),
        ("\n", "is empty"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused(saved, content, problem):
    with pytest.raises(ArenaError, match=problem):
        read_board(saved(content))


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("board: super", "2.*`board`. It belongs to the crossword game"),
        ("start_points: 5\ngame: crossword", "2.*`start_points`. It belongs to the auction game"),
        ("bonus: 1001", "2.*`bonus` must be at least 0 and at most 1,000"),
        ("tiles: frensh", "2.*Did you mean `french`"),
        ("tiles: own.csv\ntournaments: [{players: 7}]", "2.*a table of 7 needs 49 tiles.* only 42 without"),
    ],
)
def test_a_roster_is_refused_at_the_key(saved, keys, problem):
    saved(CSV, "own.csv")
    with pytest.raises(ArenaError, match=problem):
        load_draft(saved(f"wordlist: common\n{keys}\n", "arena.yml"))


def test_a_copy_under_other_names_has_the_same_label(saved):
    saved(CSV, "own.csv"), saved(BOARD, "own.txt"), saved("ach\ntät\n", "list.txt")
    keys = "game: crossword\nwordlist: list.txt\ntiles: own.csv\nboard: own.txt\nbonus: 0\n"
    roster = load_draft(saved(keys, "arena.yml")).roster
    lexicon = roster.equipment
    assert (lexicon.rules.tiles, lexicon.rules.board, lexicon.rules.bonus) == (OWN, ROWS, 0)
    assert lexicon.summary == (
        "2 words; tiles, as count×value: A 30×1, Ä 2×6, CH 1×5, T 9×2, and 3 blanks;"
        " a board of its own, 7×7; a bonus of 0"
    )
    copy = roster.game.copy_equipment(lexicon, lambda name, content: saved(content, name).name)
    keys = "".join(f"{key}: {value}\n" for key, value in copy.items())
    assert load_draft(saved(f"game: crossword\n{keys}", "copy.yml")).roster.equipment.label == lexicon.label


def test_the_api_takes_the_keys():
    rules = api.start("crossword", wordlist="common", tiles="French", board="super", bonus=35).lexicon.rules
    assert (rules.tiles, rules.board, rules.bonus) == (TILE_SETS["french"], BOARDS["super"], 35)
    with pytest.raises(ArenaError, match="`start_points` must be at least 1"):
        api.start("auction", start_points=0)


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        (["--board", "super"], "--board belongs to the crossword game"),
        (["--tiles", "few.csv"], "a table of 2 needs 14 tiles"),
        (["--bonus", "1", "--roster", "arena.yml"], "Set `bonus` in the roster"),
    ],
)
def test_play_refuses_flags_that_cannot_apply(arena, saved, flags, problem):
    saved("A,5,1\nT,5,1\n", "few.csv"), saved("wordlist: common\n", "arena.yml")
    assert problem in arena("play", "random", "random", *flags, status=2).stderr
