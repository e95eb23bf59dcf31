import re
import shlex
from copy import deepcopy
from pathlib import Path

import pytest
from click.testing import CliRunner

from arena.errors import ArenaError
from arena.games.auction.commands.analyze import command
from arena.games.auction.engine.verdicts import review_game
from arena.games.auction.game import GAME, WORDS
from arena.games.words.loading import load_wordlist
from arena.store.packing import pack
from tests.auction.engine.positions import play
from tests.stats.made_up import make_plan, store

NAMES = ["timid bot", "bold"]


def analyze(arguments):
    """In this process, to load the compiled code only once."""
    return CliRunner().invoke(command, shlex.split(arguments), catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """Game 1 is game 0 with other concealed letters for the bold bot."""
    lexicon, _ = load_wordlist("standard", Path(), WORDS)
    record = play(lexicon, [lambda _: 1, lambda _: 9], hidden=3, rounds=2)
    record.totals[0] -= record.rounds[1].scores[0]
    record.rounds[1].words[0], record.rounds[1].scores[0] = None, 0
    altered = deepcopy(record)
    altered.rounds[1].concealed[1] = "JQX"
    folder = tmp_path_factory.mktemp("results")
    plan = make_plan(NAMES, [{"games": 2, "rounds": 2}], lexicon=lexicon)
    store(folder, plan, [pack(GAME, 0, 0, [0, 1], record), pack(GAME, 0, 1, [0, 1], altered)], lexicon)
    return folder


def test_a_position_gets_the_kibitzers_sum_a_table_and_a_chart(arena):
    output = arena("analyze", "--rack", "rea", "--letter", "s", "--rival", "TN:80", "--players", 3).stdout
    assert re.search(r"rival 1 +NT\?\?\? +80", output)
    sums = re.findall(r"(\d+) +([+-][\d.]+) +(-\d+) += +(-?[\d.]+)", output)
    assert len(sums) == 4
    for *terms, equity in sums:
        assert sum(map(float, terms)) == pytest.approx(float(equity), abs=0.11)
    assert "5,000 iterations to the end of the round" in output
    rows = re.findall(r"^(\d+) .* ±.* \d+% +\d+% +[\d,]+$", output, re.MULTILINE)
    assert len(rows) >= 8
    assert rows == re.findall(r"^ +(\d+) \|.*o", output, re.MULTILINE)
    assert max(map(len, output.splitlines())) <= 100


def test_the_champion_forecasts_each_rival_that_bids_and_its_bid_is_simulated():
    output = analyze("--rack AER --letter S --rival TN --rival DOGE --rival - --iterations 50")
    assert re.findall(r"^\d +(rival \d) +[\d.]+ +±[\d.]+ +-?[\d.]+ +\d+%$", output, re.MULTILINE) == [
        "rival 1",
        "rival 3",
    ]
    bid = re.search(r"The\schampion\sbids\s(\d+)", output)[1]
    assert re.search(rf"^{bid} .*champion", output, re.MULTILINE)


def test_in_an_open_duel_one_auction_and_the_review_name_the_same_bids(tmp_path):
    lexicon, _ = load_wordlist("standard", Path(), WORDS)
    record = play(lexicon, [lambda _: 3, lambda _: 1], hidden=0, rounds=1)
    plan = make_plan(NAMES, [{"games": 2, "rounds": 1, "hidden": 0}], lexicon=lexicon)
    store(tmp_path, plan, [pack(GAME, 0, 0, [0, 1], record)], lexicon)
    rules = set()
    for seat, name in enumerate(NAMES):
        for verdict in review_game(record, seat, lexicon).bids[:4]:
            output = analyze(
                f"{tmp_path} 0 --bot '{name}' --round 1 --auction {verdict.auction} --iterations 2"
            )
            assert re.search(rf"The\skibitzer\sbids\s{verdict.advice}\b", output)
            assert re.search(rf"^{verdict.advice} .*kibitzer", output, re.MULTILINE)
            assert re.search(rf"^{verdict.champion_advice} .*champion", output, re.MULTILINE)
            rules.add("as near to the fair price" in " ".join(output.split()))
    assert rules == {True, False}


def test_the_seed_decides_the_result():
    flags = "--rack AER --letter S --iterations 100 --seed"
    assert analyze(f"{flags} 1") == analyze(f"{flags} 1") != analyze(f"{flags} 2")


def test_explain_walks_through_the_plies_asked_for():
    output = analyze("--rack AER --letter S --players 14 --plies 3 --iterations 50 --explain --bid 77")
    assert "50 iterations of 3 auctions" in output
    assert re.search(r"^77 ", output, re.MULTILINE)
    assert [row.split()[0] for row in output.split("\n\n")[-3].splitlines()[3:]] == ["1", "2", "3"]


def test_the_last_round_is_about_the_win_and_its_ending_is_enumerated():
    output = analyze("--rack AEINRT --letter S --rival DOG:150 --last-round --iterations 50")
    assert "every possible draw" in output
    assert "Chance to win the game" in output


@pytest.mark.parametrize(
    "flags", ["--rack AER --rival DOGS", "--rack AER --points 0", "--hidden 0 --rival :0"]
)
def test_positions_with_little_to_choose_still_work(flags):
    assert "The best of" in analyze(f"{flags} --letter S --iterations 2 --explain")


def test_a_whole_game_lists_costly_bids_and_missed_words_and_a_command_that_works(stored):
    output = analyze(f"{stored} 0 --bot 'timid bot' --top 3")
    costs = [float(cost) for cost in re.findall(r"([\d.]+) +too (?:low|high)", output)]
    assert 1 <= len(costs) <= 3
    assert costs == sorted(costs, reverse=True)
    assert re.search(
        r"by the champion\n.*\n.*\n.* [\d.]+ +(buy it|block|raise the price|let it go)\n", output
    )
    assert re.search(r"Missed words\n.*\n.*\n2 +[A-Z]{7} +- +[A-Z]+ +\d+", output)
    assert "It missed no better word" in analyze(f"{stored} 0 --bot 'timid bot' --round 1")
    assert re.search(
        r"^1 .*played", analyze(output.rpartition("arena analyze")[2] + " --iterations 50"), re.MULTILINE
    )


def test_a_stored_position_uses_only_what_the_seat_could_know(stored):
    flags = "--bot 'timid bot' --round 2 --auction 3 --iterations 100 --explain"
    assert analyze(f"{stored} 0 {flags}") == analyze(f"{stored} 1 {flags}")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("", "give a position"),
        ("--rack AEZ --letter Z", "needs 2 tiles of Z"),
        ("--rack ASS --letter S --rival SS", "needs 5 tiles of S"),
        ("--rack RETAINS --letter S", "is full"),
        ("--rack A --letter S", "each player is dealt 3"),
        ("--rack AER --letter ST", "--letter takes one letter"),
        ("--rack AER --letter S --hidden 7", "no auctions"),
        ("--rack AER --letter S --rival ABCDE", "buys only 4 letters"),
        ("--rack AER --letter S --rival AB:-3", "--rival AB:-3: the number of points"),
        ("--rack AER --letter S --rival A --rival B --players 2", "do not fit a table of 2"),
        ("--rack AER --letter S --bid 101", "more than the seat's 100 points"),
        ("--rack AER --letter S --round 2", "--round needs a stored game"),
        ("DIR 0", "--bot: timid bot, bold"),
        ("DIR 0 --bot bald", "Did you mean `bold`"),
        ("DIR 0 --bot bold --rack AER", "--rack describes a position of your own"),
        ("DIR 0 --bot bold --explain", "--explain is for one position"),
        ("DIR 0 --bot bold --round 3", "has 2 rounds"),
        ("DIR 0 --bot bold --auction 1", "needs --round"),
        ("DIR 0 --bot bold --round 1 --auction 9", "has 8 auctions"),
        ("DIR 0 --bot bold --round 1 --auction 8", "its rack was full"),
    ],
)
def test_an_impossible_request_is_refused_with_the_reason(stored, arguments, reason):
    with pytest.raises(ArenaError, match=re.escape(reason)):
        analyze(arguments.replace("DIR", str(stored)))
