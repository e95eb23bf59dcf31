import csv
import io
import json
import os
import random
import re
import subprocess
import sys
from types import SimpleNamespace

import openpyxl
import pytest
from wcwidth import wcswidth

from arena.report.figures import line_labels
from arena.report.standings import render_standings
from arena.stats.standings import compute_standings
from arena.store.reader import Results
from tests.stats.made_up import make_plan, store, store_played, store_totals

NASTY = [
    "=cmd|' /C calc'!A0",
    "-2+3",
    " @SUM(A1)",
    "a;=1+1",
    'a|b,"c"',
    "\x1b[31mred\x07",
    "two\nlines",
    "<img src=x>*b* [l](u)",
    "\u202eevil",
    "007",
    "back\\",
]


def rendered(folder, format, exclude=()):
    with Results(folder) as results:
        return render_standings(compute_standings(results, exclude), format)


def duels(folder, names, count):
    dice = random.Random(1)
    games = [{bot: dice.randrange(900) for bot in dice.sample(range(len(names)), 2)} for _ in range(count)]
    return store_totals(folder, names, games, duplicate=False)


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    tables = [{"tournament": "all-in", "players": 4, "hidden": hidden, "games": 16} for hidden in (5, 7)]
    plan = make_plan(["ant", "bee", "cat", "dog"], [*tables, {"games": 60, "hidden": 7}], house=["bee"])
    return store_played(tmp_path_factory.mktemp("contest"), plan)


def test_every_format_carries_the_same_figures(contest):
    document = json.loads(rendered(contest, "json"))
    rows = [row for table in document["tables"] for row in table["rows"]] + document["overall"]
    lines = list(csv.DictReader(io.StringIO(rendered(contest, "csv"))))
    for row, line in zip(rows, lines, strict=True):
        assert {key: line[key] for key in row} == {
            key: "" if value is None else json.dumps(value).strip('"') for key, value in row.items()
        }
    text = " ".join(rendered(contest, "text").split())
    markdown = " ".join(rendered(contest, "markdown").replace("|", " ").replace("\\", "").split())
    for row in rows[:12]:
        share = f"{row['win_share']:.1%} ({row['win_share_low'] * 100:.1f}-{row['win_share_high'] * 100:.1f})"
        rank = f"{row['rank'] or '-'}{' ~' if row['separated_from_next'] is False else ''}"
        expected = f"{rank} {row['bot']} {row['games']} {share} {row['mean_total']:.1f}"
        assert expected in text
        assert expected in markdown
    figures = re.compile(r"\d[\d.,]*")
    assert figures.findall(text) == figures.findall(markdown)
    meetings = document["tables"][2]["head_to_head"]
    for line, shares in zip(lines[8:12], meetings["share"], strict=True):
        assert [line[f"vs {bot}"] for bot in meetings["bots"]] == [
            "" if s is None else str(s) for s in shares
        ]


def test_the_terminal_has_every_table(contest):
    titles = [block.split("\n")[0].split(":")[0] for block in rendered(contest, "text").split("\n\n")]
    tables = ["all-in, hidden 5", "all-in, hidden 7", "duels, hidden 7", "duels, hidden 7"]
    assert titles[:-1] == [*tables, "all-in", "Faults and think times", "Overall"]


@pytest.mark.parametrize(
    "names",
    [
        [f"student-{number}" for number in range(200)],
        [f"{'long-name-' * 6}{number}" for number in range(14)],
        [f"{'七文字' * 9}{number}" for number in range(5)],
        [f"random-{number}" for number in range(7)],
        list("abcdefghijkl"),
    ],
)
def test_tables_fit_100_columns_and_line_up(tmp_path, names):
    text = rendered(duels(tmp_path, names, 3000), "text")
    assert max(map(wcswidth, text.splitlines())) <= 100
    _, header, _, *lines = text.split("\n\n")[0].splitlines()
    assert {wcswidth(line) for line in lines if line[0] != " "} == {wcswidth(header)}


def test_names_stay_text(tmp_path):
    folder = duels(tmp_path, NASTY, 300)
    assert {row["bot"] for row in json.loads(rendered(folder, "json"))["overall"]} == set(NASTY)
    for format in ("text", "markdown", "csv", "json"):
        assert rendered(folder, format).replace("\n", "").isprintable()
    assert " 007 " in rendered(folder, "text")

    header, *lines = csv.reader(io.StringIO(rendered(folder, "csv")))
    assert {len(line) for line in lines} == {len(header)}
    cells = [part for line in lines for part in line[header.index("bot")].split(";")]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]

    table = re.sub(r"\\.", "", rendered(folder, "markdown").split("\n\n")[1])
    assert {line.count("|") for line in table.splitlines()} == {10}
    assert len(table.splitlines()) == len(NASTY) + 2
    assert not set(table) & set("<>[]*")


def test_a_workbook_has_names_as_typed_and_figures_as_numbers(tmp_path):
    names = ["Zoë", "山田\u3000太郎", "👩\u200d💻", "007", "1-2", "TRUE", "=1+1", "{=1}", "http://a.b", "a;b"]
    folder = duels(tmp_path, [*names, "\x1b[31m"], 300)
    command = [sys.executable, "-m", "arena", "table", folder, "--format", "excel"]
    workbook = openpyxl.load_workbook(io.BytesIO(subprocess.check_output(command)))
    header, *rows = workbook.active.values
    assert ",".join(header[:10]) in rendered(folder, "csv")
    lines = [dict(zip(header, row, strict=True)) for row in rows if row[0] == "overall"]
    assert {line["bot"] for line in lines} == {*names, "\\x1b[31m"}
    assert "f" not in {cell.data_type for row in workbook.active for cell in row}
    for line, row in zip(lines, json.loads(rendered(folder, "json"))["overall"], strict=True):
        assert {key: line[key] for key in row} == row | {"bot": line["bot"]}


def test_a_workbook_is_not_poured_into_a_terminal(contest):
    command = [sys.executable, "-m", "arena", "table", contest, "--format", "excel"]
    ours, theirs = os.openpty()
    with os.fdopen(ours), os.fdopen(theirs, "w") as terminal:
        done = subprocess.run(command, stdout=terminal, stderr=subprocess.PIPE, text=True, timeout=60)
    assert done.returncode == 2
    assert "> standings.xlsx" in done.stderr


def test_partial_standings_say_so_in_every_format(tmp_path):
    folder = store_played(tmp_path, make_plan(["a", "b"], [{"games": 10, "hidden": 7}]), stop_after=4)
    for format in ("text", "markdown"):
        assert "4 games so far of 10 (partial)" in rendered(folder, format)
        assert "Partial standings: 4 of 10 games" in rendered(folder, format)
    assert json.loads(rendered(folder, "json"))["partial"] is True
    assert {line["partial"] for line in csv.DictReader(io.StringIO(rendered(folder, "csv")))} == {"true"}


def test_a_run_with_no_games_yet(tmp_path):
    folder = store(tmp_path, make_plan(list("abc"), [{"games": 10}]), [])
    assert rendered(folder, "text").startswith("duels, hidden 3: no games yet.")
    assert json.loads(rendered(folder, "json"))["overall"] == []
    assert rendered(folder, "csv").startswith("scope,tournament,hidden")


def test_the_command_excludes_a_bot_and_says_what_that_drops(arena, contest):
    text = arena("table", contest, "--exclude", "dog").stdout
    assert "all-in, hidden 5: every deal had an excluded bot." in text
    assert text.count("dog") == 1
    assert "Excluded: dog." in text
    assert "Did you mean dog?" in arena("table", contest, "--exclude", "dogg", status=2).stderr
    assert arena("table", contest, "--format", "csv").stdout == rendered(contest, "csv") + "\n"


def test_short_labels_agree_with_the_ranks():
    rows = [SimpleNamespace(rank=rank) for rank in (None, 1, 2, None, 2, 4)]
    assert line_labels(rows) == ["H1", "#1", "#2.1", "H2", "#2.2", "#4"]


def test_a_setting_named_like_a_field_hides_nothing_and_is_not_lost(tmp_path):
    with Results(store_totals(tmp_path, ["ant", "bee"], [{0: 1, 1: 2}, {0: 3, 1: 2}])) as results:
        standings = compute_standings(results)
    standings.tables[0].table.settings.update(rows=6, rank="high")
    (table,) = json.loads(render_standings(standings, "json"))["tables"]
    assert (table["settings"]["rows"], len(table["rows"]), table["rank"]) == (6, 2, "high")
    line = next(csv.DictReader(io.StringIO(render_standings(standings, "csv"))))
    assert (line["rows"], line["setting rank"], line["rank"]) == ("6", "high", "1")
