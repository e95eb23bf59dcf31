import csv
import io
import json

import pytest

from arena.model.people import Person, Team
from arena.store.class_notes import write_notes
from tests.cli.in_process import command_line
from tests.stats.made_up import store_totals

ANN, BO, CY = Person("madeupänn", "1001"), Person("Bo Madeup", "1002"), Person("Cy Notreal", "1003")
DI = Person("Di Dropout", "1004")
CANVAS = (
    "Student,ID,SIS User ID,Section,Contest (77),Contest 2 (78),Current Score\r\n"
    "    Points Possible,,,,100.00,5.00,(read only)\r\n"
    '"Madeup, Änn",1001,007,"A\nB",{},=1+1,7.50\r\n'
    '"Madeup, Bo",1002,1001,A,"{}", 2 ,\r\n'
    '"Notreal, Cy",1003,,"5"" tall",{}\r\n'
    '"Notreal, Cy",1009,,A,12.00,,\r\n'
    '"Student, Test",999,,A,,,'
)


@pytest.fixture
def season(tmp_path, monkeypatch, capsys):
    """Points by week: owls 10, 8; bats 0, 4; cats 5, 0. Bo moves from the owls to the bats, who are late."""
    weeks = [
        {"owls": (200, [ANN, BO]), "bats": (100, [CY]), "cats": (150, [DI])},
        {"owls": (180, [ANN]), "bats": (140, [CY, BO]), "cats": (100, [DI])},
    ]
    for number, week in enumerate(weeks, 1):
        totals = dict(enumerate(total for total, _ in week.values()))
        folder = store_totals(tmp_path / f"week{number}", list(week), [totals] * 6)
        teams = {bot: Team(tuple(own), (number, bot) == (2, "bats")) for bot, (_, own) in week.items()}
        write_notes(folder, teams, None)
    run = command_line(tmp_path, monkeypatch, capsys)
    return lambda *arguments, **options: run(
        "season", "week1", "week2", "--rank-by", "points", "--marks", "30..100", *arguments, **options
    )


def marks(season, *arguments):
    return [each["mark"] for each in json.loads(season("--format", "json", *arguments).stdout)["people"]]


def test_a_mark_follows_its_person_from_team_to_team(season):
    assert marks(season) == [100, 80, 35, 30]


def test_an_excuse_or_a_penalty_moves_no_other_mark_and_shows_its_reason(season):
    changes = [
        "--excuse",
        "1002",
        "week2/",
        "ill",
        "--penalty",
        "cats",
        40,
        "no report",
        "--late-penalty",
        2.5,
    ]
    assert marks(season, *changes) == [100, 100, 0, 27.5]
    shown = season(*changes).stdout
    assert "Bo Madeup (1002): excused week2: ill." in shown and "(1003): -2.5: late in week2." in shown
    posted = season(*changes, "--pseudonyms").stdout
    assert not any(secret in posted for secret in ("Madeup", "1002", "owls", ": ill", "no report"))
    assert "no bot or person" in season("--excuse", "Nobody", "week1", "ill", status=2).stderr
    assert "no week `week9`" in season("--excuse", "Notreal, Cy", "week9", "ill", status=2).stderr


def test_only_the_matched_cells_of_a_gradebook_change(season, tmp_path):
    (tmp_path / "book.csv").write_bytes(("\ufeff" + CANVAS.format("", "-", "1.00")).encode())
    done = season("--gradebook", "book.csv", "--column", "contest")
    assert done.stdout == "\ufeff" + CANVAS.format(100, 80, 30)
    assert "Di Dropout (1004), of cats, is not in book.csv. The mark is 35." in done.stderr
    assert "book.csv:7: Notreal, Cy (1009) has no bot" in done.stderr
    for column, cause in (("Contst", "has no column"), ("ID", "says who each student is")):
        assert cause in season("--gradebook", "book.csv", "--column", column, status=2).stderr


def test_names_serve_where_there_are_no_ids_but_never_for_namesakes(season, tmp_path):
    rows = ["Vorname;Nachname;E-Mail-Adresse;Note;Max", "Bo;Madeup;b@example.org;-;100,00"]
    rows += [f"Cy;Notreal;{each}@example.org;-;100,00" for each in "cd"]
    (tmp_path / "book.csv").write_text("\n".join(rows))
    week = {"owls": Team((Person("Bo Madeup"),)), "bats": Team((Person("Cy Notreal"),))}
    for number in "12":
        write_notes(tmp_path / f"week{number}", week, None)
    done = season("--gradebook", "book.csv", "--column", "Note", "--penalty", "owls", 0.5, "late")
    assert [row[3] for row in csv.reader(io.StringIO(done.stdout), delimiter=";")] == [
        "Note",
        "99,5",
        "-",
        "-",
    ]
    assert "could be on lines 3 and 4" in done.stderr
