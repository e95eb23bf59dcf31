"""Each mistake that authors make is made on purpose in a sound bot, and must be found and explained."""

import sys
from functools import partial

import pytest

from arena.check import check_bot
from arena.check.advice import how_to_flush
from arena.config.roster import Roster, Tournament
from arena.games.auction.game import GAME
from arena.games.words.lexicon import Lexicon
from arena.games.words.tiles import LETTERS
from arena.packaging.locate import bot_at
from arena.packaging.spec import BotSpec
from arena.process.limits import Limits
from arena.process.sandbox.choose import choose_sandbox
from arena.report.checklist import render_checkup

LEXICON = Lexicon("vowels", "AEIOU")
LIMITS = Limits(move_time=0.3, startup_time=1.5)
SOUND = """\
import sys, time
def reply(answer):
    print(fields[0], fields[1], answer, flush=True)
for line in sys.stdin:
    fields = line.split()
    # line
    if fields[0] == "ready":
        reply("")
    elif fields[0] == "bid":
        reply(min(3, int(fields[4])))
    elif fields[0] == "word":
        reply(next((letter for letter in fields[3] if letter in "AEIOU"), "-"))
# end
"""
SHELL = 'while read verb id rest; do\n  echo "$verb $id 0"\ndone\n'
BID = "reply(min(3, int(fields[4])))"
slow = partial(pytest.param, marks=pytest.mark.slow)


def check(folder, files, run=(sys.executable, "-S", "bot.py"), lexicon=LEXICON, **settings):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    spec = BotSpec("mine", run=run, folder=folder, limits=LIMITS, **settings)
    return check_bot(spec, Roster(GAME, (), lexicon))


def check_changed(folder, old, new):
    assert old in SOUND
    return check(folder, {"bot.py": SOUND.replace(old, new)})


def titled(checkup, verdict):
    return {finding.title: finding for finding in checkup.findings if finding.verdict == verdict}


def only_failure(checkup):
    assert not checkup.passed
    (finding,) = titled(checkup, "failed").values()
    return finding


def test_a_sound_bot_passes_every_scenario(tmp_path):
    checkup = check(tmp_path, {"bot.py": SOUND})
    assert checkup.passed
    assert len(titled(checkup, "passed")) == len(checkup.findings) == 15
    assert len(titled(checkup, "passed")["7 concealed letters"].think_times) == 4


@pytest.mark.parametrize(
    ("old", "new", "title", "advice"),
    [
        (", flush=True", "", "starts", "flush=True"),
        slow("in sys.stdin:", "in sys.stdin.readlines():", "starts", "reads all its input"),
        slow("flush=True", "flush=True, end=''", "starts", "newline"),
        slow("flush=True", "file=sys.stderr", "starts", "went to stderr"),
        slow('reply("")', "print('ready', flush=True)", "starts", "`ready 1`"),
        (BID, "print('hmm', end=' '); reply(0)", "2 players", "a line of its own"),
        (BID, "time.sleep(0.7); reply(0)", "2 players", "too late"),
        (BID, "pass", "2 players", "No line `bid 2 <amount>` came"),
        (BID, "reply(6 / 2)", "2 players", "whole number. Round it"),
        (BID, "reply(-1)", "2 players", "To pass, bid 0"),
        (BID, "reply('')", "2 players", "follows the id"),
        (BID, "print(line, file=sys.stderr)", "2 players", "`game:` in bot.yml"),
        (BID, "sys.stdout = sys.stderr; breakpoint()", "2 players", "Remove the breakpoint()"),
        (BID, "breakpoint()", "2 players", "Remove the breakpoint()"),
        slow("import sys, time", "import sys; breakpoint()", "starts", "Remove the breakpoint()"),
        (BID, "break", "2 players", "of its own accord"),
        ('in "AEIOU"', 'not in "AEIOU"', "2 players", "the file that the `words` line names"),
        ("reply(next(", "reply('ZZ' or next(", "2 players", "only the rack"),
        ("# line", "if fields[0] == 'over': break", "several games in one process", "until `quit`"),
    ],
)
def test_a_mistake_is_found_with_its_cure(tmp_path, monkeypatch, old, new, title, advice):
    if advice != "too late":
        monkeypatch.setattr("arena.check.observed_bot._LATE_TIME", 0.1)
    checkup = check_changed(tmp_path, old, new)
    first = next(iter(titled(checkup, "failed").values()))
    assert first.title == title
    assert advice in first.advice
    assert first.lines
    assert not checkup.passed


@pytest.mark.parametrize(
    ("old", "new", "title"),
    [
        ("# line", "assert fields[0] != 'scored' or int(fields[1]) < 13", "14 players"),
        ("# line", "assert fields[0] != 'round' or fields[2].isalpha()", "0 concealed letters"),
        (BID, "reply(min(1, 100 // int(fields[4])))", "no points left"),
        (BID, "reply(1)", "no points left"),
        ("# line", "assert fields[0] != 'ready' or fields[1] == '1'", "`ready` between moves"),
        ("# line", "assert fields[0] != 'weather'", "unknown notices"),
        ("# line", "assert fields[0] != 'bid' or len(fields) == 7", "extra fields"),
        slow("# end", "time.sleep(60)", "end of input"),
    ],
)
def test_a_bot_that_fails_one_scenario_passes_the_others(tmp_path, old, new, title):
    checkup = check_changed(tmp_path, old, new)
    assert only_failure(checkup).title == title
    assert not titled(checkup, "skipped")


def test_a_rack_with_no_word_is_really_dealt(tmp_path):
    # Only a rack of rare letters has no word here, and chance would not deal one.
    common = "AEIOUYRSTNLD"
    bot = SOUND.replace('"AEIOU"), "-")', f'"{common}"))')
    checkup = check(tmp_path, {"bot.py": bot}, lexicon=Lexicon("common", common))
    finding = only_failure(checkup)
    assert (finding.title, finding.output[-1]) == ("a rack with no word", "StopIteration")


def test_a_list_with_a_word_for_every_rack_skips_that_scenario(tmp_path):
    checkup = check(tmp_path, {"bot.py": SOUND}, lexicon=Lexicon("letters", LETTERS))
    assert list(titled(checkup, "skipped")) == ["a rack with no word"]
    assert "which scores" in titled(checkup, "warning")["plays its best word"].advice
    assert checkup.passed


def test_relying_on_old_requests_is_only_a_warning(tmp_path):
    remember = "if fields[0] == 'bid': offer = fields[3]\n    if fields[0] == 'sold': offer"
    checkup = check_changed(tmp_path, "# line", remember)
    assert list(titled(checkup, "warning")) == ["a restart in mid-game"]
    assert checkup.passed


@pytest.mark.parametrize(
    ("script", "mode", "run", "advice"),
    [
        ("#!/bin/sh\n" + SHELL, 0o644, ("./bot",), "chmod +x "),
        (("#!/bin/sh\n" + SHELL).replace("\n", "\r\n"), 0o755, ("./bot",), "CRLF"),
        (SHELL.replace("\n", "\r\n"), 0o644, ("bash", "bot"), "CRLF"),
        (SOUND, 0o755, ("./bot",), "#! line"),
    ],
)
def test_a_badly_saved_script_is_named(tmp_path, script, mode, run, advice):
    (tmp_path / "bot").touch(mode)
    assert advice in only_failure(check(tmp_path, {"bot": script}, run)).advice


@pytest.mark.parametrize(
    ("statement", "owns_folder", "advice"),
    [
        ("open('../my words.txt')", True, "hides {outside}/my words.txt"),
        ("open('{outside}/my words.txt')", True, "hides {outside}/my words.txt"),
        ("open('{outside}/bot/helper.py')", True, "relative path"),
        ("import helper", False, "hides helper.py"),
        ("open('notes.txt', 'w')", True, "$TMPDIR"),
    ],
)
def test_a_file_that_the_sandbox_hides_is_named(tmp_path, statement, owns_folder, advice):
    if not choose_sandbox("auto").confined:
        pytest.skip("this machine has no sandbox")
    (tmp_path / "my words.txt").touch()
    (tmp_path / "bot").mkdir()
    files = {"bot.py": f"{statement.format(outside=tmp_path)}\n{SOUND}", "helper.py": ""}
    checkup = check(tmp_path / "bot", files, owns_folder=owns_folder)
    assert advice.format(outside=tmp_path) in only_failure(checkup).advice


@pytest.mark.parametrize(
    ("statement", "last_words"),
    [("if True print()", "SyntaxError"), ("open('nowhere')", "FileNotFoundError")],
)
def test_a_crash_of_unknown_cause_gets_its_last_words_and_no_cure(tmp_path, statement, last_words):
    finding = only_failure(check(tmp_path, {"bot.py": f"{statement}\n{SOUND}"}))
    assert finding.output[-1].startswith(last_words) and finding.advice == ""


def test_a_failed_build_shows_its_output(tmp_path):
    finding = only_failure(check(tmp_path, {}, build="echo oops; exit 3"))
    assert (finding.title, finding.output) == ("builds", ["oops"])
    assert "status 3" in finding.remark


def test_a_build_that_makes_the_wrong_file_is_explained(tmp_path):
    assert "made no ./bot" in only_failure(check(tmp_path, {}, ("./bot",), build="touch a.out")).advice


def test_a_flood_of_escape_codes_makes_a_short_and_harmless_report(tmp_path):
    flood = "[print('\\x1b[2J' * 500, file=f) for f in (sys.stdout, sys.stderr) for _ in range(2000)]; 1 / 0"
    report = render_checkup(check_changed(tmp_path, BID, flood))
    assert "\x1b" not in report
    assert len(report) < 6000


@pytest.mark.parametrize(
    ("source", "flush"),
    [
        *(("a.py", "flush=True"), ("a.c", "fflush"), ("a.cpp", "std::endl"), ("a.rs", "BufWriter")),
        *(("a.go", "bufio"), ("A.java", "System.out.flush"), ("a.js", "console.log")),
        *(("a.rb", "sync"), ("a.pl", "$|"), ("a.sh", "Flush stdout")),
    ],
)
def test_each_language_is_told_its_own_way_to_flush(tmp_path, source, flush):
    (tmp_path / source).touch()
    spec = bot_at(tmp_path)
    assert flush in how_to_flush(spec)


@pytest.mark.parametrize("letter", "JQXZ")
def test_a_bot_that_trips_over_one_rare_letter_fails(tmp_path, letter):
    checkup = check_changed(tmp_path, BID, f"assert fields[3] != '{letter}'; {BID}")
    assert checkup.findings[1].verdict == "failed" or "every letter on sale" in titled(checkup, "failed")


def test_a_crash_in_round_9_is_found_at_the_rosters_own_settings_alone(tmp_path):
    (tmp_path / "bot.py").write_text(SOUND.replace("# line", "assert fields[:2] != ['round', '9']"))
    spec = BotSpec("mine", run=(sys.executable, "-S", "bot.py"), folder=tmp_path, limits=LIMITS)
    tournaments = (Tournament("short", 3, {"rounds": (2,)}), Tournament("long", 4, {"hidden": (6,)}))
    checkup = check_bot(spec, Roster(GAME, (), LEXICON, tournaments))
    assert only_failure(checkup).title == "the roster's 4 players, hidden 6, 10 rounds"
    assert "the roster's 3 players, hidden 3, 2 rounds" in titled(checkup, "passed")
