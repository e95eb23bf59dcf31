import json
import re
import subprocess
import sys

import pytest

ROSTER = """\
seed: 3
wordlist: common
bots: [{builtin: face-value}, {name: Bad bot, path: bad.sh}]
tournaments: [{name: duels, hidden: 5, rounds: 2, games: 2}]
"""
# In seat 0 it bids a fraction in the first auction of each round. In seat 1 it dies at every bid.
BAD = r"""
while read -r verb id _ _ _ _ left; do
  case $verb in
    game) seat=$id ;;
    ready) echo "ready $id" ;;
    word) echo "word $id -" ;;
    bid)
      [ "$seat" = 1 ] && { printf 'dying \033[2J\n' >&2; exit 4; }
      if [ "$left" = 4 ]; then echo "about to slip"; echo "bid $id 2.5"; else echo "bid $id 0"; fi ;;
  esac
done
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    (folder / "arena.yml").write_text(ROSTER)
    (folder / "bad.sh").write_text(BAD)
    subprocess.run([sys.executable, "-m", "arena", "run", "--out", "out"], cwd=folder, check=True)
    return folder / "out"


@pytest.fixture
def games(arena, run):
    return [json.loads(line) for line in arena("export", run).stdout.splitlines()]


def test_a_replay_shows_the_stored_auctions_and_faults(arena, run, games):
    for game in games:
        shown = arena("replay", run, game["game"]).stdout
        assert [line.split()[1:5] for line in re.findall(r"(?m)^ \d  .*", shown)] == [
            [sale["letter"], *("-" if bid is None else str(bid) for bid in sale["bids"]), str(sale["price"])]
            for played in game["rounds"]
            for sale in played["auctions"]
        ]
        assert shown.count("! Bad bot,") == len(game["faults"]) > 0


def test_a_replay_can_show_one_round(arena, run):
    assert re.findall(r"Round \d", arena("replay", run, 0, "--round", 2).stdout) == ["Round 2"]
    assert "has 2 rounds" in arena("replay", run, 0, "--round", 3, status=2).stderr
    assert "from 0 to 1" in arena("replay", run, 2, status=2).stderr


def test_logs_list_each_fault_with_its_game_and_output(arena, run, games):
    slips = next(game["game"] for game in games if game["seats"][0] == "Bad bot")
    shown = arena("logs", run, "Bad bot").stdout
    assert f"Game {slips} (duels, hidden 5), round 2, auction 1\n  illegal: bid 2.5 is not" in shown
    assert "| about to slip" in shown
    assert "crash: exited with status 4\n  output before:\n    | dying \\x1b[2J" in shown
    assert "Bad bot had 5 faults in 2 games: 2 illegal, 3 crash. It sat out all or part of 1 game." in shown
    assert "dying" in (run / shown.splitlines()[-1].removeprefix("Its log is ")).read_text()
    assert "crash" not in arena("logs", run, "Bad bot", "--game", slips).stdout


def test_logs_of_a_faultless_or_unknown_bot_say_so(arena, run):
    assert arena("logs", run, "face-value").stdout == "face-value had no faults.\n"
    assert "Did you mean `Bad bot`?" in arena("logs", run, "bad-bot", status=2).stderr
