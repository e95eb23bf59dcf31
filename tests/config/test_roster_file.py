import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.config import keys as schema
from arena.config.roster import Tournament
from arena.config.roster_file import load_roster
from arena.config.tournament_keys import TournamentKeys
from arena.errors import ArenaError
from arena.games.auction.bots.catalog import BUILTINS, Builtin, Option
from arena.paths import shipped
from arena.process.limits import Limits

TWO = "bots: [random, hunter]\n"
FULL = """\
seed: 2026  # café
wordlist: common
move_time: 0.5s
sandbox: off
bots:
  - builtin: hunter
  - {builtin: random, copies: 2, ranked: no}
  - name: Zoë
    dir: my bots/shy
    build: |
      echo a:b
      \ttrue
    run: sh bot.sh --shy
tournaments:
  - name: duels
    players: 2
    hidden: 0-2
    rounds: 5
"""


@pytest.fixture
def load(tmp_path):
    (tmp_path / "my bots/shy").mkdir(parents=True)
    (tmp_path / "my bots/shy/bot.sh").write_text("")

    def load(content, **options):
        (tmp_path / "arena.yml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_roster(tmp_path / "arena.yml", **options)

    return load


@pytest.fixture
def problems(load):
    """The roster's problems, as `line: message`."""

    def problems(content, **options):
        with pytest.raises(ArenaError) as caught:
            load(content, **options)
        return re.findall(r"arena\.yml:(\d+: .*)", str(caught.value))

    return problems


def test_only_bots_is_required(load):
    roster = load(TWO)
    assert (roster.seed, roster.equipment.name, roster.sandbox) == (None, "standard", "auto")
    assert roster.tournaments == (Tournament("all-in", None, {}, 100, True, 1),)
    assert roster.tournaments[0].tables(roster.game, 2) == [{"players": 2, "hidden": 3, "rounds": 10}]
    assert roster.bots[0].limits.time_for("word_time") == 1
    assert roster.bots[0].limits == Limits(1, 10, 0, 1 << 30, None)


def test_a_full_roster_is_read_relative_to_its_own_folder(load, tmp_path):
    roster = load(FULL)
    assert [(bot.name, bot.ranked) for bot in roster.bots] == [
        ("hunter", True),
        ("random-1", False),
        ("random-2", False),
        ("Zoë", True),
    ]
    shy = roster.bots[3]
    assert (shy.folder, shy.run) == (tmp_path / "my bots/shy", ("sh", "bot.sh", "--shy"))
    assert shy.build == "echo a:b\n\ttrue"
    assert (roster.seed, roster.sandbox) == (2026, "off")
    assert roster.tournaments == (Tournament("duels", 2, {"hidden": (0, 1, 2), "rounds": (5,)}),)


AS_SAVED = {
    "notepad": FULL.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": FULL.replace("\n", "\r\n").encode("utf-16"),
    "ansi": FULL.encode("cp1252"),
    "cr": FULL.replace("\n", "\r"),
    "backslashes": FULL.replace("bots/shy", "bots\\shy"),
    "pasted from the web": FULL.replace("  - ", "\xa0\xa0-\xa0").replace("rounds: ", "rounds:\xa0"),
    "tabs between the parts": FULL.replace("rounds: 5", "rounds:\t5\t# few\n\t\n\t# end"),
    "markdown fence": f"```yaml\n{FULL}```\n",
    "document marks": f"---\n{FULL}...\n---\n",
    "combining accents": FULL.replace("ë", "e\u0308"),
    "other spellings": FULL.replace("0.5s", "500 ms").replace("0-2", "[0, 1..2]").replace("off", "false"),
    "a long command": FULL.replace("sh bot.sh --shy", "sh\n      bot.sh\n      --shy"),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_roster_as_people_save_it_reads_like_a_clean_one(load, form):
    clean, saved = load(FULL), load(AS_SAVED[form])
    assert (saved.bots, saved.tournaments, saved.sandbox) == (clean.bots, clean.tournaments, clean.sandbox)


@pytest.mark.parametrize("name", ["no", "007", "1e3", "null", "=1+1", "<b>", "a|b", "a/b", "12:30", "名前"])
def test_a_name_stays_as_typed(load, name):
    assert load(f"bots:\n  - random\n  - builtin: random\n    name: {name}\n").bots[1].name == name


def test_json_is_a_roster_too(load):
    roster = load(json.dumps({"bots": [{"builtin": "random", "name": "🎲", "copies": 2}], "seed": None}))
    assert [bot.name for bot in roster.bots] == ["🎲-1", "🎲-2"]


def test_a_bot_overrides_the_shared_limits(load):
    shared = "move_time: 2s\ntime_bank: 1min\ncores: 1\nmemory: 256MB\n"
    bots = "bots: [random, {builtin: hunter, move_time: 50ms, cores: ~, time_bank: 0}]\n"
    assert [bot.limits for bot in load(shared + bots).bots] == [
        Limits(2, 10, 60, 256 << 20, 1),
        Limits(0.05, 10, 0, 256 << 20, None),
    ]
    for more, times in (("", [2, 0.05]), ("word_time: 3s", [3, 3])):
        assert [bot.limits.time_for("word_time") for bot in load(shared + bots + more).bots] == times


def test_anchors_and_merges_work(load):
    roster = load("bots:\n- &a {builtin: random, name: a, move_time: 2s}\n- {<<: *a, name: b}\n")
    assert [(bot.name, bot.limits.move_time) for bot in roster.bots] == [("a", 2), ("b", 2)]


def test_only_a_bot_with_a_folder_of_its_own_gets_the_whole_folder(load):
    roster = load(
        """bots:
        - {name: a, path: my bots/shy}
        - {name: b, path: my bots/shy/bot.sh}
        - {name: c, run: [sh, my bots/shy/bot.sh]}
        - {name: d, path: my bots/shy, run: sh bot.sh -x}"""
    )
    assert [bot.owns_folder for bot in roster.bots] == [True, False, False, True]


def test_settings_are_checked_against_the_catalog(load, problems, monkeypatch):
    options = {"depth": Option(int, "", 1, 9), "greed": Option(float, ""), "bluff": Option(bool, "")}
    monkeypatch.setitem(BUILTINS, "hunter", Builtin("", "", options))
    roster = "bots:\n- random\n- builtin: hunter\n  settings:\n    depth: {}\n    {}: 0.5\n    bluff: yes\n"
    assert load(roster.format(3, "greed")).bots[1].settings == {"depth": 3, "greed": 0.5, "bluff": True}
    assert problems(roster.format(10, "gred")) == [
        "5: `depth` must be at least 1 and at most 9, not `10`.",
        "6: `hunter` has no setting `gred`. Did you mean `greed`?",
    ]


def test_every_problem_is_reported_at_once_on_its_line(problems):
    lines = {
        "move_time: 5": "needs a unit",
        "sandbx: off": "Did you mean `sandbox`?",
        "games: 5": "belongs to a tournament",
        "wordlist: comon": "Did you mean `common`?",
        "bots:": None,
        "\t- builtin: hunter": "tab",
        "  - builtin: randon": "Did you mean `random`?",
        "  - {builtin:random, copies: 2}": "Write `builtin: random`",
        "  - {builtin: hunter, name: random-2}": "line 8 is also called `random-2`",
        "  - path: my bots/shi": "my bots/shy?",
        "  -builtin: face-value": "the dash needs a space",
        "  - run: no-such-program": "is not installed",
        "    copies: 0": "at least 1",
        "  - {builtin: random, name: x, run: cat}": "`run` cannot go with `builtin`",
        "  - name: nothing": "needs `builtin`, `path` or `run`",
        "tournaments:": None,
        "  - name: a": None,
        "    rounds:10": "Write `rounds: 10`",
        "    weight = 2": "Write `weight: 2`",
        "    hidden: 3-8": "from 0 to 7",
        "    games: 1": None,
        "    games: 2": "already set on line 21",
        "    players: 14": "seats 14 players, but the roster has only 10 bots",
        "  - {name: a}": "line 17 is also called `a`",
        "  - {name: b, rounds: 1001}": "at most 1,000",
    }
    expected = [(number, part) for number, part in enumerate(lines.values(), 1) if part]
    for found, (number, part) in zip(problems("\n".join(lines)), expected, strict=True):
        assert found.startswith(f"{number}: ")
        assert part in found


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        ("", 1, "there are no `bots`"),
        ("- random\n- hunter", 1, "not a roster"),
        ("bots: random", 1, "must be a list"),
        ("bots: [random]", 1, "at least 2 bots"),
        ("bots: [{builtin: random, copies: 15}]", 1, "`players: 8`: tables are then drawn"),
        ("bots:\n- random\n- path: hunter", 3, "write `builtin: hunter`"),
        ("bots:\n- random\n- {builtin: hunter, name: *star}", 3, "single quotes"),
        ("bots:\n- random\n- pth: x", 3, "Did you mean `path`"),
        (TWO + "seed: soon", 2, "whole number"),
        (TWO + "tournaments: [{hidden: [1, 0-2]}]", 2, "lists 1 twice"),
        (TWO + "tournaments: [{weight: 0}]", 2, "above 0"),
        (TWO + 'wordlist: "open\nseed: 1\nmemory: 1GB\n', 2, "quote is not closed"),
        (TWO + 'wordlist: "C:\\Users\\me"', 2, "backslashes"),
        (TWO + "seed: 1\n  memory: 1GB", 3, "indentation"),
        (TWO + "seed: !!python/object/apply:os.getpid []\n", 2, "tags are not read"),
        (TWO + "---\nseed: 1", 3, "second document"),
        (TWO + "# \x1b[2J", 2, "U+001B"),
        ("bots: &a [*a]", 1, "no earlier anchor"),
        ("bots: " + "[" * 100_000, 1, "limit of 20"),
        ("bots:\n- {builtin: random, copies: 1000}\n- hunter", 3, "limit of 1,000 bots"),
        (TWO + "tournaments: [" + "{}," * 101 + "]", 2, "limit of 100 tournaments"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_one_mistake_is_named_on_its_line(problems, content, line, message):
    found = problems(content)[0]
    assert found.startswith(f"{line}: ")
    assert message in found


def test_aliases_cannot_blow_up(problems):
    levels = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(6))
    assert "limit of 50,000 values" in problems("a0: &a0 [x]\n" + levels)[0]
    assert "1,000,000 characters" in problems(f"a: [&a {'x' * 9000}{', *a' * 200}]")[0]


def test_a_huge_file_is_refused_unread(load):
    with pytest.raises(ArenaError, match="limit of 512 KB"):
        load(TWO + "#" * 600_000)


def test_skip_broken_drops_missing_bots_but_not_mistakes(load, problems):
    roster = load("bots:\n- random\n- hunter\n- path: gone\n- run: no-such-program\n", skip_broken=True)
    assert [bot.name for bot in roster.bots] == ["random", "hunter"]
    assert "arena.yml:4: skipped `gone`" in roster.notes[0]
    assert "arena.yml:5: skipped `no-such-program`" in roster.notes[1]
    assert "Did you mean" in problems("bots: [random, hunter, {builtin: huntr}]", skip_broken=True)[0]
    assert "at least 2 bots" in problems("bots: [random, {path: gone}]", skip_broken=True)[0]


def test_a_damaged_roster_is_read_or_refused_and_never_crashes(load):
    pieces = st.sampled_from([*"\t\n\r :-[]{},#&*!|>'\"\\?~%", "", "<<: ", "\n- ", "null", "9" * 400])

    @settings(max_examples=300)
    @given(st.lists(st.tuples(st.integers(0, len(FULL)), st.integers(0, 12), pieces), max_size=3))
    def damage(edits):
        text = FULL
        for start, length, piece in edits:
            text = text[:start] + piece + text[start + length :]
        with suppress(ArenaError):
            assert len(load(text).bots) >= 2

    damage()


@pytest.mark.parametrize("section", [schema.RosterKeys, schema.BotKeys, TournamentKeys])
def test_every_key_is_in_the_manual(section):
    manual = (shipped("docs") / "organisers/roster.md").read_text()
    assert [key for key in section.model_fields if f"| `{key}`" not in manual] == []


@pytest.mark.parametrize("name", BUILTINS)
def test_every_builtin_and_its_settings_are_in_the_manual(name):
    (row,) = re.findall(rf"(?m)^\| `{name}` .*", (shipped("docs") / "auction/README.md").read_text())
    assert [key for key in BUILTINS[name].options if f"`{key}`" not in row] == []
