"""The organiser's guide, followed through three weeks with each course system."""

import csv
import io
import json
import shutil
import zipfile

import pytest

from tests.submit.course_systems import ROSTER, SYSTEMS, Student, Work, script, system_name, zipped

FIRST = ("Añn", "Bo", "Cy-Di", "Łu", "Zoë", "Иво", "小虚", "Ed O'")
STUDENTS = [
    *(
        Student(FIRST[n % 8], ("Madeup", "Notreal", "Fictív", "Nosuch")[n // 8], 471_001 + n)
        for n in range(28)
    ),
    *(Student("Sam", "Twofold", 471_101 + n) for n in range(2)),
]
MOVER, DROPOUT, LATECOMER, SAMS = STUDENTS[0], STUDENTS[27], STUDENTS[26], STUDENTS[28:]


def week_of(number):
    """Six groups of four, a pair, and four alone. In the last week one changes groups."""
    teams = {f"Group {n + 1}": STUDENTS[4 * n : 4 * n + 4] for n in range(6)} | {"Pair": STUDENTS[24:26]}
    if number == 3:
        teams["Group 1"], teams["Group 2"] = teams["Group 1"][1:], [*teams["Group 2"], MOVER]
    alone = [[each] for each in (LATECOMER, *SAMS, *[DROPOUT] * (number == 1))]
    works = []
    for place, (group, people) in enumerate([*teams.items(), *(("", each) for each in alone)]):
        files = script(f"team {place}, version {1 if place % 3 == 0 else number}", bid=place)
        if (place, number) == (4, 2):
            files = script("a slip", bid=0.5)
        files = {"mybot.zip": zipped(files)} if place % 2 else files | {"notes.txt": b"ideas"}
        works.append(Work(people, files, group, late=people == [LATECOMER] and number == 2))
    return works


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS, ids=system_name)
def test_three_weeks_from_the_download_to_the_gradebook(arena, tmp_path, system):
    (tmp_path / "arena.yml").write_text(ROSTER)
    bots = {}
    for number, exit_status, expected in (
        (1, 0, {"new": 11}),
        (2, 1, {"replaced": 5, "unchanged": 4, "broken": 1, "missing": 1}),
        (3, 0, {"replaced": 6, "unchanged": 4, "missing": 1}),
    ):
        works, enrolled = week_of(number), [each for each in STUDENTS if each != DROPOUT or number == 1]
        (tmp_path / "download.zip").write_bytes(zipped(system.download(works, number)))
        (tmp_path / "people.csv").write_bytes(system.people(enrolled, works, number))
        flags = ["--people", "people.csv", "--replace", "--format", "json", *["--regroup"] * (number == 3)]
        rows = json.loads(arena("submit", "download.zip", *flags, status=exit_status).stdout)["rows"]
        statuses = [row["status"] for row in rows]
        assert {status: statuses.count(status) for status in statuses} == expected
        assert sum(row["late"] for row in rows) == (number == 2)
        bots[number] = {row["bot"] for row in rows}
        arena("run", "--out", f"week{number}")
    assert bots[1] == bots[2] == bots[3]

    def bot_of(student):
        known_as = (str(student.number), student.email)
        return next(row["bot"] for row in rows for each in row["people"] if each["id"].endswith(known_as))

    (tmp_path / "book.csv").write_bytes(book := system.gradebook(enrolled))
    weeks = ["week1", "week2", "week3", "--marks", "50..100", "--late-penalty", 5]
    weeks += ["--excuse", bot_of(STUDENTS[16]), "week2", "their laptop broke"]
    done = arena("season", *weeks, "--gradebook", "book.csv", "--column", system.column)
    before, after = (list(csv.reader(io.StringIO(text))) for text in (book.decode(), done.stdout))
    column = before[0].index(system.column)
    marks = {each: float(row[column]) for each in enrolled for row in after if each.email in row}
    assert [row[:column] + row[column + 1 :] for row in before] == [
        r[:column] + r[column + 1 :] for r in after
    ]
    by_bot = {
        row["bot"]: row["mark"]
        for row in json.loads(arena("season", *weeks, "--format", "json").stdout)["rows"]
    }
    for work in works:
        assert {marks[each] for each in work.people if each != MOVER} == {by_bot[bot_of(work.people[0])]}
    assert len(marks) == 29 and done.stderr.count("late in week2") == 1 and done.stderr.count("laptop") == 4
    assert done.stderr.count("warning") == 1 and "Nosuch" in done.stderr.partition("warning")[2]

    arena("pack", "week3", "--pseudonyms")
    arena("report", "week3")
    posted = [(tmp_path / "report.html").read_bytes()]
    for pack in map(zipfile.ZipFile, tmp_path.glob("packs/*")):
        posted += map(pack.read, pack.namelist())
    secrets = (b"madeup", b"notreal", b"nosuch", b"twofold", b"471001", b"471101", b"example.org")
    assert not any(secret in text.lower() for text in posted for secret in secrets)
    shutil.rmtree(tmp_path / "bots")
    assert "are gone" not in arena("audit", "week3", "--against", "week1", "week2").stdout
