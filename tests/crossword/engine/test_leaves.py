import json
from pathlib import Path

import pytest

from arena.errors import ArenaError
from arena.games.crossword.engine import files
from arena.games.crossword.engine.codes import core_for
from arena.games.crossword.engine.formats.leaves_csv import read_leaves
from arena.games.crossword.engine.model import Model
from arena.games.crossword.engine.prepare import prepare_listed_leaves
from arena.games.crossword.engine.training import train_round
from arena.games.crossword.tiles import tile_counts
from arena.games.words.house_rules import USUAL
from tests.crossword.playing import common
from tests.words.graphs import klv

CORE, COUNTS = core_for(USUAL), tile_counts(USUAL)


def test_the_leaves_know_what_players_know(kibitzer):
    value = kibitzer.leaves.value
    assert 20 < value("?") < 35 and 5 < value("S") < 12 and value("V") < -2 and value("") == 0
    assert value("QU") > value("Q") + value("U") + 5
    assert value("II") < 2 * value("I") - 4
    assert value("AEINST") > 15 and value("AIIOUU") < -20


def test_a_leave_is_worth_the_mean_of_its_draws(kibitzer):
    value = kibitzer.leaves.value
    for leave in ("", "Q", "?ERS", "EEINT"):
        draws = [(count - leave.count(tile)) * value(leave + tile) for tile, count in COUNTS.items()]
        assert sum(draws) / (100 - len(leave)) == pytest.approx(value(leave), abs=0.002)


@pytest.mark.parametrize(
    "text",
    [
        "IP,-2.7\n?ER,31.25\n",
        "leave,value\r\nip, -2.70\r\n\r\nRE?,+31.25",
        'My leaves\n"Leave";"Value"\n"PI";-2,7\n?ER;31,25\n;\n',
        'IP,"-2,7"\n?ER,3.125e1,,\n,0\n',
        "# by tabs\nIP\t−2.7\n?ER\t31.25\nPI\t-2.7\n",
        "IP  -2.7\n?ER 31.25\n",
        ",leave,value\n0,IP,-2.7\n1,?ER,31.25\n",
        ",0,1\n0,IP,-2.7\n1,?ER,31.25\n",
        ",value\nIP,-2.7\n?ER,31.25\n",
        "0,IP,-2.7\n1,?ER,31.25\n",
        "leave,count,value\nIP,1200,-2.7\n?ER,80,31.25\n",
        "IP,-2.7,1200\n?ER,31.25,80\n",
        'IP,-2.7,"poor, this"\n?ER,31.25,\n',
        "value,leave\n-2.7,IP\n31.25,?ER\n",
        "Leaves 2026\n\nIP,-2.7\n?ER,31.25\n",
        "Leaves of the club,,\nExported,2026,\nnote,Equity,Rack\ngood,-2.7,IP\n,31.25,?ER\n",
        "sep=;\nIP;-2,7\n?ER;31,25\n",
    ],
)
def test_leaves_are_read_as_they_are_saved(text):
    leaves = read_leaves(CORE, text, Path("leaves.csv"))
    assert [leaves.value(leave) for leave in ("IP", "?ER", "ER", "AEINRST")] == [-2.7, 31.25, 0, 0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ER,2,5", "is not a leave and its value"),
        ("ER,nan", "is not a leave and its value"),
        ("ER", "is not a leave and its value"),
        ("Total,28.5", "is not a leave and its value"),
        ("É,1", "is not a leave of the english tiles"),
        ("AEINRST,1", "has 7 tiles"),
        ("ER,1e9", "past the limit of 50,000"),
        ("PI,3", "another value on line 1"),
    ],
)
def test_a_bad_line_of_leaves_is_named(line, message):
    with pytest.raises(ArenaError, match=rf"leaves\.csv, line 2: .*{message}"):
        read_leaves(CORE, f"IP,-2.7\n{line}\n", Path("leaves.csv"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("IP,-2,7\nER,3,5\n", "line 1: .* has several numbers"),
        ("leave,mean,count\nIP,-2.7,12\n", "line 1: cannot tell which columns"),
        ("15/15 AB/ 0/0 1 lex X;\n", "line 1: .* is not a leave and its value"),
        ("ER\nIP,-2.7\n", "line 1: `ER` is not a leave and its value"),
        ('IP,-2.7,x\nER,1,"open\nQ,-9,x\n', "line 2: cannot read it as CSV"),
    ],
)
def test_columns_of_leaves_are_not_guessed(text, message):
    with pytest.raises(ArenaError, match=message):
        read_leaves(CORE, text, Path("leaves.csv"))


def test_an_empty_file_of_leaves_is_refused():
    with pytest.raises(ArenaError, match=r"leaves\.csv is empty"):
        read_leaves(CORE, "\n", Path("leaves.csv"))


def test_a_damaged_table_is_built_again(kibitzer, tmp_path):
    (csv := tmp_path / "leaves.csv").write_text("Q,-12.5\n")
    assert prepare_listed_leaves(CORE, csv).value("Q") == -12.5
    table = files.listed_leaves_path(CORE, csv.read_bytes())
    damaged = table.read_bytes().replace(b"\xff", b"\0")
    table.unlink()
    table.write_bytes(damaged)
    assert prepare_listed_leaves(CORE, csv).value("Q") == -12.5


def test_a_klv_file_gives_leaves(crossword, tmp_path):
    (tmp_path / "own.klv2").write_bytes(klv({(17,): -12.5, (0, 5, 18): 31.25}))
    values = [crossword("leaves", leave, "--leaves", "own.klv2")["value"] for leave in ("Q", "ER?", "E")]
    assert values == [-12.5, 31.25, 0]


def test_one_racks_leaves(crossword, kibitzer):
    answer = crossword("leaves", "sui", "--top", 1)
    assert (answer["leave"], answer["value"]) == ("ISU", kibitzer.leaves.value("ISU"))
    assert [answer[side][0]["leave"] for side in ("best", "worst")] == ["S", "U"]
    assert "Keeping ISU is worth" in crossword("leaves", "ISU", as_json=False)


def test_a_round_of_training_is_the_same_for_any_jobs(kibitzer):
    untrained = Model.untrained(CORE, common().digest, seed=1)
    one, two = (train_round(CORE, untrained, kibitzer.tables, 201, jobs, lambda _: None) for jobs in (1, 2))
    assert one == two and one.games == [201] and one.swing[86] > one.swing[0]


@pytest.mark.slow
def test_every_leave_is_written_and_read_back(crossword, kibitzer, tmp_path):
    crossword("leaves", "--out", "all.csv")
    text = (tmp_path / "all.csv").read_text()
    assert text.count("\n") == 914_624
    read = read_leaves(CORE, text, tmp_path)
    assert list(read.by_size()) == list(kibitzer.leaves.by_size())
    assert crossword("leaves", "--top", 1)["best"][0]["leave"] == "?"


@pytest.mark.slow
def test_training_learns_from_nothing_and_resumes_exactly(crossword, tmp_path):
    crossword("train", "--out", "whole.csv", "--rounds", 2, "--games", 1500)
    crossword("train", "--out", "parts.csv", "--rounds", 1, "--games", 1500)
    assert crossword("train", "--out", "parts.csv", "--rounds", 2, "--games", 1500)["games"] == 3000
    assert "Going on from round 1" in crossword.notes
    assert (tmp_path / "whole.csv").read_text() == (tmp_path / "parts.csv").read_text()
    singles = dict(line.split(",") for line in (tmp_path / "whole.csv").read_text().split()[:27])
    assert sorted(singles, key=lambda tile: -float(singles[tile]))[:2] == ["?", "S"]


def test_training_overwrites_nothing_else(crossword, tmp_path):
    (tmp_path / "leaves.csv").write_text("Q,-10\n")
    with pytest.raises(ArenaError, match="exists, and is not from a training"):
        crossword("train")
    (tmp_path / "leaves.model.json").write_text(json.dumps([1]))
    with pytest.raises(ArenaError, match="is not a model of leaves"):
        crossword("train")
    (tmp_path / "leaves.model.json").write_text(Model.untrained(CORE, "another", 0).text())
    with pytest.raises(ArenaError, match="trained with another word list"):
        crossword("train")
