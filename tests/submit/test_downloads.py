import json
import shutil
import unicodedata
import zipfile

import pytest

from arena.check import Checkup, Finding
from arena.config.roster_file import load_draft
from arena.submit import submitter
from arena.submit.course.file_names import read_label
from tests.cli.in_process import command_line
from tests.packaging.projects import write
from tests.submit.course_systems import (
    ROSTER,
    SYSTEMS,
    Canvas,
    Gradescope,
    Moodle,
    OlderMoodle,
    Student,
    Work,
    script,
    system_name,
    zipped,
)

ANN, BO, CY = Student("Änn", "Madeup", 1001), Student("Bo", "Madeup", 1002), Student("Cy-Di", "虚构", 1003)
SAM, OTHER_SAM = Student("Sam", "Notreal", 1004), Student("Sam", "Notreal", 1005)
CLASS = [ANN, BO, CY, SAM, OTHER_SAM]
every_system = pytest.mark.parametrize("system", SYSTEMS, ids=system_name)


class Course:
    def __init__(self, folder, run):
        self.folder, self.run, self.checked = folder, run, []
        (folder / "arena.yml").write_text(ROSTER)

    def submit(self, *arguments, status=0):
        done = self.run("submit", "--replace", "--jobs", 1, "--format", "json", *arguments, status=status)
        return json.loads(done.stdout)["rows"]

    def week(self, system, number, works, *arguments, listed=False, status=0):
        (self.folder / "download.zip").write_bytes(zipped(system.download(works, number)))
        (self.folder / "people.csv").write_bytes(system.people(CLASS, works, number))
        return self.submit("download.zip", *["--people", "people.csv"] * listed, *arguments, status=status)

    def bots(self):
        """For each, the mark in its script and how many people it has."""
        entries = load_draft(self.folder).entries[1:]
        marks = [(entry.spec.folder / "bot.sh").read_text().splitlines()[1][2:] for entry in entries]
        return {entry.name: (mark, len(entry.people)) for entry, mark in zip(entries, marks, strict=True)}

    def named(self, mark):
        return next(name for name, (its, _) in self.bots().items() if its == mark)


@pytest.fixture
def course(tmp_path, monkeypatch, capsys):
    """Its check only reads a bot. The term's tests have the real one."""
    made = Course(tmp_path, command_line(tmp_path, monkeypatch, capsys))

    def check(spec, roster):
        made.checked.append(text := next(spec.folder.glob("*.sh")).read_text())
        if "# interrupt" in text and len(made.checked) == 3:
            raise KeyboardInterrupt
        return Checkup(spec.name, "", [Finding("starts", "failed" if "# bad" in text else "passed")])

    monkeypatch.setattr(submitter, "check_bot", check)
    monkeypatch.setattr(submitter, "refuse_unconfined", lambda *_: False)
    return made


def statuses(rows):
    return sorted(row["status"] for row in rows)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("madeupänn_LATE_1001_50001_my_bot-1.py", ("madeupänn", "1001", "my_bot-1.py", True)),
        ("team_4_1001_50001_320_500_bot.py", ("team_4", "1001", "320_500_bot.py", False)),
        ("madeupbo_7_50001_bot.py", ("madeupbo", "7", "bot.py", False)),
        ("madeupbo_1002_text.html", ("madeupbo", "1002", None, False)),
        ("Änn Madeup_657717_assignsubmission_file_bot.py", ("Änn Madeup", "657717", "bot.py", None)),
        ("Default group_assignsubmission_file", ("Default group", "", "", None)),
        ("miser_2026_10_01.py", None),
        ("bot_v2.zip", None),
    ],
)
def test_a_file_name_says_whose_it_is(name, expected):
    label = read_label(unicodedata.normalize("NFD", name))
    assert (label and (label.name, label.number, label.file, label.late)) == expected


@every_system
def test_a_bot_keeps_its_name_and_its_people_whatever_its_files_are_called(course, system):
    def work(student, mark):
        return Work(
            [student], {"mybot.zip": zipped({**script(mark), "bot.yml": "name: mybot\nrun: sh bot.sh"})}
        )

    course.week(system, 1, [work(ANN, "ann 1"), work(BO, "bo 1"), Work([CY], script("cy 1"))])
    ann, bo, cy = map(course.named, ("ann 1", "bo 1", "cy 1"))
    assert {ann, bo} == {"mybot", "mybot-2"} and cy.startswith("bot-")

    rows = course.week(system, 2, [work(BO, "bo 2"), Work([CY], script("cy 1"))])
    assert {row["bot"]: row["status"] for row in rows} == {ann: "missing", bo: "replaced", cy: "unchanged"}
    assert statuses(course.week(system, 3, [work(ANN, "bad"), work(CY, "cy 3")], status=1))[0] == "broken"
    assert course.bots() == {ann: ("ann 1", 1), bo: ("bo 2", 1), cy: ("cy 3", 1)}


@every_system
def test_the_zip_its_folder_and_its_files_are_one_download(course, system):
    works = [Work([ANN], script("ann") | {"notes.txt": b"1"}), Work([BO], {"b.zip": zipped(script("bo"))})]
    assert statuses(course.week(system, 2, works)) == ["new", "new"]
    assert (course.folder / "bots" / course.named("ann") / "notes.txt").is_file()
    zipfile.ZipFile("download.zip").extractall("week")
    inner = next((course.folder / "week").glob("assignment_*"), course.folder / "week")
    for paths in (["week"], list(inner.iterdir())):
        assert statuses(course.submit(*paths)) == ["unchanged", "unchanged"]
    assert len(course.checked) == 2


@every_system
def test_a_group_is_one_bot_with_every_member_and_lateness_is_kept(course, system):
    def works(mark, late):
        return [Work([ANN, BO], script(mark), "Team-1", late), Work([CY, SAM], script("starter"), "Team-2")]

    rows = course.week(system, 1, works("starter", True), listed=True)
    assert sorted((row["status"], len(row["people"]), row["late"]) for row in rows) == [
        ("missing", 1, False),
        ("new", 2, False),
        ("new", 2, True),
    ]
    assert sum(entry.late for entry in load_draft(course.folder).entries) == 1
    names = course.bots().keys()
    assert statuses(course.week(system, 2, works("second", False))) == ["replaced", "unchanged"]
    assert course.bots().keys() == names
    assert sorted(course.bots().values()) == [("second", 2), ("starter", 2)]
    assert "late" not in (course.folder / "arena.yml").read_text()


def test_moodles_copies_for_each_member_are_one_group_without_a_worksheet(course):
    groups = {"Team-1": [ANN, CY], "Team-2": [BO, SAM], "Team-3": [OTHER_SAM]}
    works = [Work(people, script(group == "Team-3"), group) for group, people in groups.items()]
    for week in (1, 2):
        rows = course.week(OlderMoodle(), week, works)
        found = {row["bot"]: sorted(person["name"] for person in row["people"]) for row in rows}
        assert found == {group: sorted(each.name for each in people) for group, people in groups.items()}


@pytest.mark.parametrize("system", [Canvas(), Moodle()], ids=system_name)
def test_a_group_that_came_without_its_members_gets_them_from_a_later_list(course, system):
    course.week(system, 1, [Work([ANN, BO], script("1"), "Owls")])
    (name,) = course.bots()
    if isinstance(system, Canvas):  # another member speaks for it, who may as well be a namesake
        assert (
            "--people"
            in course.week(system, 2, [Work([ANN, BO], script("2"), "Owls")], status=2)[-1]["reason"]
        )
    course.week(system, 2, [Work([ANN, BO], script("2"), "Owls")], listed=True)
    assert course.bots() == {name: ("2", 2)}


@every_system
def test_students_of_one_name_keep_their_own_bots(course, system):
    course.week(system, 1, [Work([SAM], script("a1")), Work([OTHER_SAM], script("b1"))], listed=True)
    first, second = course.named("a1"), course.named("b1")
    course.week(system, 2, [Work([OTHER_SAM], script("b2"))], listed=True)
    assert course.bots() == {first: ("a1", 1), second: ("b2", 1)}


def test_without_a_worksheet_moodles_namesakes_are_refused_until_the_organiser_tells(course):
    moodle = Moodle()
    course.week(moodle, 1, [Work([SAM], script("a1")), Work([OTHER_SAM], script("b1"))])
    first, second = course.named("a1"), course.named("b1")
    works = [Work([SAM], script("a2")), Work([OTHER_SAM], script("b2"))]
    rows = course.week(moodle, 2, works, status=2)
    assert statuses(rows).count("refused") == 2 and "several students are called Sam" in rows[-1]["reason"]
    course.week(moodle, 2, works[:1], "--name", first)
    course.week(moodle, 2, works)
    assert course.bots() == {first: ("a2", 1), second: ("b2", 1)}
    rows = course.week(moodle, 2, [Work([ANN], script("ann"))], "--name", first, status=2)
    assert "belongs to Sam Notreal" in rows[0]["reason"]


@every_system
def test_groups_that_split_or_merge_are_refused_until_regrouped(course, system):
    week1 = [Work([ANN, BO, CY], script("abc"), "A"), Work([SAM], script("s"))]
    course.week(system, 1, week1, listed=True)
    before, trio = course.bots(), course.named("abc")
    week2 = [Work([ANN, BO], script("ab"), "A"), Work([CY, SAM], script("cs"), "B")]
    assert "--regroup" in course.week(system, 2, week2, listed=True, status=2)[-1]["reason"]
    assert course.bots() == before
    assert "retired" in statuses(course.week(system, 2, week2, "--regroup", listed=True))
    assert course.bots().pop(trio) == ("ab", 2)
    assert sorted(course.bots().values()) == [("ab", 2), ("cs", 2)]


def test_a_group_is_known_without_a_list_once_one_has_named_it_even_if_its_folder_is_gone(course):
    for week, listed in ((1, False), (2, True), (3, False)):
        course.week(Moodle(), week, [Work([ANN, BO], script("same"), "Owls")], listed=listed)
    shutil.rmtree(course.folder / "bots")
    assert statuses(course.week(Moodle(), 4, [Work([ANN, BO], script("same"), "Owls")])) == ["replaced"]
    assert list(course.bots().values()) == [("same", 2)]


@pytest.mark.parametrize("system", [Canvas(), Moodle()], ids=system_name)
def test_two_weeks_unpacked_into_one_folder_enter_nobody_twice(course, system):
    course.week(system, 1, [Work([ANN], script("1"))])
    for week in (1, 2):
        write(course.folder / "inbox", system.download([Work([ANN], script(week))], week))
    course.submit("inbox", status=1 if isinstance(system, Canvas) else 2)
    assert list(course.bots().values()) == [("1", 1)]


def test_a_namesake_under_a_new_name_takes_nothing_from_the_other(course):
    course.week(Moodle(), 1, [Work([SAM], script("a"))])
    course.week(Moodle(), 2, [Work([OTHER_SAM], script("b"))], "--name", "other")
    assert sorted(course.bots().values()) == [("a", 1), ("b", 1)]


def test_a_member_may_drop_out_but_one_of_a_pair_does_not_take_its_bot(course):
    course.week(Gradescope(), 1, [Work([ANN, BO, CY], script("1"))])
    rows = course.week(Gradescope(), 2, [Work([ANN, BO], script("2"))])
    assert statuses(rows) == ["missing", "replaced"] and CY.name in rows[0]["reason"]
    course.week(Gradescope(), 3, [Work([ANN], script("3"))], status=2)
    assert list(course.bots().values()) == [("2", 2)]


def test_an_interrupted_download_goes_on_where_it_stopped(course):
    works = [Work([student], script(f"interrupt {student.number}")) for student in CLASS]
    (course.folder / "download.zip").write_bytes(zipped(Canvas().download(works, 1)))
    course.run("submit", "download.zip", "--jobs", 1, status=130)
    assert statuses(course.submit("download.zip")) == ["new"] * 3 + ["unchanged"] * 2
    assert len(course.checked) == 6


def test_a_bot_that_was_entered_by_its_file_name_is_found_again(course):
    (course.folder / "old").mkdir()
    (course.folder / "old/bot.sh").write_bytes(script("1")["bot.sh"])
    course.submit("old")
    origins = course.folder / "arena-origins.json"
    origins.write_text(origins.read_text().replace('/old",', '/madeupänn_1001_50001_bot.sh",'))
    course.week(Canvas(), 2, [Work([ANN], script("2"))])
    assert course.bots() == {"old": ("2", 1)}


def test_nobody_replaces_anothers_bot_by_a_name_or_by_posing_as_a_download(course):
    course.week(Canvas(), 1, [Work([ANN], script("ann"))])
    name = course.named("ann")
    (course.folder / f"{name}.sh").write_bytes(script("thief")["bot.sh"])
    assert "It belongs to" in course.submit(f"{name}.sh", status=2)[0]["reason"]
    posing = zipped(Canvas().download([Work([ANN], script("thief"))], 2))
    (course.folder / "bo.zip").write_bytes(posing)
    assert "apart from the rest" in course.run("submit", "--replace", "bo.zip", f"{name}.sh", status=2).stderr
    course.week(Canvas(), 2, [Work([BO], {"b.zip": posing})])
    assert f"{name}.v2" not in (course.folder / "arena.yml").read_text()


def test_one_bad_hand_in_does_not_stop_the_others(course):
    files = Moodle().download([Work([ANN], script("ann")), Work([BO], {"../../out.sh": b"x"})], 1)
    files |= Moodle().download([Work([CY], {"a.zip": b"PK", "b.zip": b"PK"})], 1)
    files["Sam Notreal_5_assignsubmission_onlinetext/onlinetext.html"] = b"<p>soon</p>"
    (course.folder / "download.zip").write_bytes(zipped(files))
    reasons = " ".join(row["reason"] for row in course.submit("download.zip", status=1))
    assert all(cause in reasons for cause in ("leads outside", "several archives", "has no files"))
    assert list(course.bots().values()) == [("ann", 1)]
