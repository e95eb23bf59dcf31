"""Writes downloads and CSV files as Canvas, Moodle and Gradescope lay them out, for made-up students."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass, field

import yaml

BOT = """\
#!/bin/sh
# {mark}
while read -r verb id _ _ points _; do
  case $verb in
    ready) echo "ready $id" ;;
    bid) echo "bid $id $((points < {bid} ? points : {bid}))" ;;
    word) echo "word $id -" ;;
  esac
done
"""
ROSTER = """\
# A made-up course
wordlist: common
move_time: 30s
startup_time: 60s
rank_by: points
bots:
  - {builtin: random, ranked: false}

tournaments: [{players: 2, hidden: 6, rounds: 1, games: 40, duplicate: false}]
"""


@dataclass(frozen=True)
class Student:
    first: str
    last: str
    number: int

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"s{self.number}@example.org"


@dataclass
class Work:
    people: list
    files: dict = field(default_factory=dict)
    group: str = ""
    late: bool = False


def script(mark, bid=0):
    return {"bot.sh": BOT.format(mark=mark, bid=bid).encode()}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()


def as_csv(rows, **style):
    text = io.StringIO()
    csv.writer(text, **style).writerows(rows)
    return text.getvalue().encode()


class Canvas:
    column = "Contest (77)"

    def download(self, works, week):
        files = {}
        for place, work in enumerate(works):
            speaker = work.people[week % len(work.people)]
            owner = re.sub(r"\W", "", (work.group or speaker.last + speaker.first).lower())
            for number, (name, content) in enumerate(work.files.items()):
                again = name.replace(".", f"-{week - 1}.") if week > 1 else name
                upload = 50_000 * week + 10 * place + number
                files[f"{owner}{'_LATE' * work.late}_{speaker.number}_{upload}_{again}"] = content
        return files

    def people(self, students, works, week):
        groups = {student: work.group for work in works for student in work.people}
        heading = ["name", "canvas_user_id", "user_id", "login_id", "sections", "group_name"]
        rows = [[f"{s.last}, {s.first}", s.number, "", s.email, "A", groups.get(s, "")] for s in students]
        return as_csv([heading, *rows])

    def gradebook(self, students):
        heading = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", self.column, "Current Score"]
        possible = ["    Points Possible", "", "", "", "", "100.00", "(read only)"]
        rows = [
            [f"{s.last}, {s.first}", s.number, f"00{s.number}", s.email, "A", "", "7.50"] for s in students
        ]
        return as_csv([heading, possible, *rows, ["Student, Test", 999, "", "", "A", "", ""]])


class Moodle:
    """From 4.1 on, with one folder for a group."""

    column = "Assignment: Contest (Real)"

    def participant(self, student, week):
        return 600_000 + 10_000 * week - student.number

    def owners(self, work, week):
        if work.group:
            return [f"{work.group}_{sum(work.group.encode())}"]
        return [f"{work.people[0].name}_{self.participant(work.people[0], week)}"]

    def download(self, works, week):
        return {
            f"{owner}_assignsubmission_file/{name}": content
            for work in works
            for owner in self.owners(work, week)
            for name, content in work.files.items()
        }

    def people(self, students, works, week):
        by_student = {student: work for work in works for student in work.people}
        rows = [["Identifier", "Full name", "Email address", "Status", "Group", "Grade", "Maximum Grade"]]
        for student in students:
            work = by_student.get(student, Work([]))
            status = (
                "Submitted for grading" + " - 2 hours late" * work.late if work.files else "No submission"
            )
            number = f"Participant {self.participant(student, week)}"
            rows.append([number, student.name, student.email, status, work.group, "", "100.00"])
        return b"\xef\xbb\xbf" + as_csv(rows)

    def gradebook(self, students):
        heading = [
            "First name",
            "Last name",
            "ID number",
            "Institution",
            "Email address",
            self.column,
            "Total",
        ]
        rows = [[s.first, s.last, "", "", s.email, "-", "7.50"] for s in students]
        return as_csv([heading, *rows], lineterminator="\n", quoting=csv.QUOTE_ALL)


class OlderMoodle(Moodle):
    """With a copy for each member of a group."""

    def owners(self, work, week):
        prefix = work.group and f"{work.group}-"
        return [f"{prefix}{student.name}_{self.participant(student, week)}" for student in work.people]

    def download(self, works, week):
        return {
            name.replace("_file/", "_file_/"): data for name, data in super().download(works, week).items()
        }


class Gradescope:
    column = "Total Score"

    def download(self, works, week):
        files, metadata = {}, {}
        for place, work in enumerate(works):
            folder = f"submission_{2000 * week + place}"
            people = [{":name": s.name, ":sid": f"00{s.number}", ":email": s.email} for s in work.people]
            metadata[folder] = {":submitters": people, ":score": 0.0, ":history": []}
            files |= {f"{folder}/{name}": content for name, content in work.files.items()}
        files["submission_metadata.yml"] = yaml.dump(metadata, allow_unicode=True).encode()
        return {f"assignment_{week}_export/{name}": content for name, content in files.items()}

    def people(self, students, works, week):
        late = {student for work in works for student in work.people if work.late}
        heading = ["First Name", "Last Name", "SID", "Email", self.column, "Status", "Lateness (H:M:S)"]
        rows = [
            [s.first, s.last, f"00{s.number}", s.email, "0.0", "Graded", f"0{2 * (s in late)}:00:00"]
            for s in students
        ]
        return as_csv([heading, *rows], lineterminator="\n")

    def gradebook(self, students):
        return self.people(students, [], 1)


SYSTEMS = [Canvas(), Moodle(), OlderMoodle(), Gradescope()]


def system_name(system):
    return type(system).__name__
