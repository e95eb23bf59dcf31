import csv
import io
import re
from html import unescape

import pytest

from arena.site.class_list import invitees, read_rows
from arena.site.models import Team
from arena.site.refusals import Refusal
from tests.site.world import BOB, file

NAMES = {"Ada Lovelace": "", "Zoë Müller": ""}
MAILED = {"Ada Lovelace": "ada@example.org", "Zoë Müller": "zoe@example.org"}
CLASS = "Name,Email,Group\nAda,ada@x.org,Red\nBo,bo@x.org,Blue\nCy,cy@x.org,red"


def read(text, separator="comma", columns=(0,), shared=False):
    return {each.name: each.contact for each in invitees(read_rows(text, separator), columns, shared=shared)}


@pytest.mark.parametrize(
    ("text", "choices", "teams"),
    [
        ("\r\n Ada\xa0 Lovelace \r\n\r\nZoë Müller,,\r\n,,\r\n", {}, NAMES),
        ("Ada Lovelace\rZoë Müller\r", {}, NAMES),
        ("Ada Lovelace <ada@example.org>\nZoë Müller, zoe@example.org", {}, MAILED),
        (
            "ada@example.org\tAda Lovelace\nzoe@example.org\tZoë Müller",
            {"separator": "tab", "columns": [1]},
            MAILED,
        ),
        ('Lovelace,Ada,"1,5"\nMüller,Zoë,2', {"columns": [1, 0]}, NAMES),
        ('"Lovelace, Ada"\n"Müller, Zoë"', {}, {"Lovelace, Ada": "", "Müller, Zoë": ""}),
        ('"Ada Lovelace","a ""b""\nc"\n"Zoë Müller",""', {}, NAMES),
        ("ada@example.org", {}, {"ada": "ada@example.org"}),
    ],
)
def test_lists_as_people_write_them(text, choices, teams):
    assert read(text, **choices) == teams


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada\nBob\nada", "lines 1 and 3 both name"),
        ("Ada,1\n,2", "line 2: the name is missing"),
        ('"Ada\nBob\nEve', "line 3 cannot be read"),
    ],
)
def test_a_list_in_doubt_is_refused_with_its_line(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


class Preview:
    def __init__(self, world, **given):
        self.client = world.client("organiser")
        self.page = self.client.post("/organiser/teams/invite", given).text
        self.form = {"data": self.value("data")} | ({"from_file": ""} if "file" in given else {})

    def value(self, name):
        found = re.search(f'name="{name}" value="([^"]*)', self.page)
        return found and unescape(found[1])

    def send(self, **choices):
        self.form |= choices
        self.page = self.client.post("/organiser/teams/invite", self.form, follow=True).text
        return self

    def invite(self):
        self.send(invite=self.value("invite"))
        return invited()


def invited():
    return dict(Team.objects.order_by("pk").values_list("name", "contact")[4:])


@pytest.mark.parametrize(
    ("text", "choices", "teams"),
    [
        ("Foxes\nOwls\nTeam 🚀\nJays", {"first": 1}, ["Foxes", "Owls", "Team 🚀", "Jays"]),
        ("Team α\nTeam β", {"first": 1}, ["Team α", "Team β"]),
        ("Team names\nFoxes", {"first": 2}, ["Foxes"]),
        (CLASS, {"first": 2, "column": 1}, ["Ada", "Bo", "Cy"]),
        (CLASS, {"first": 2, "column": 3, "shared": "on"}, ["Red", "Blue"]),
    ],
)
def test_nobody_is_invited_until_the_organiser_has_said_where_the_names_are(text, choices, teams, world):
    preview = Preview(world, names=text)
    assert not preview.value("invite")
    assert all(name in preview.send(**choices).page for name in teams) and not invited()
    assert list(preview.invite()) == teams


def test_only_what_was_shown_is_invited(world):
    preview = Preview(world, names=CLASS).send(first=2, column=1)
    preview.form["first"] = 1
    assert not preview.invite()


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8-sig", "Zoë"),
        ("utf-16", "Zoë"),
        ("cp1252", "Zoë"),
        ("mac-roman", "Zoë"),
        ("cp1250", "Łucja Dvořák"),
    ],
)
def test_a_spreadsheet_goes_in_and_its_links_come_out(encoding, name, world):
    saved = f"Team;Email\r\n{name};z@example.org\r\n=1+1;\r\n{BOB};\r\n".encode(encoding)
    preview = Preview(world, file=file(saved, "class.csv"))
    assert ("Choose its encoding" in preview.page) == (encoding != "utf-8-sig")
    preview.send(encoding=encoding, first=2, column=1).invite()
    assert "Invited 2 teams. 1 of the list had been invited before." in preview.page
    sheet = preview.client.get("/organiser/links.csv").content.decode("utf-8-sig")
    rows = {row["team"]: row for row in csv.DictReader(io.StringIO(sheet))}
    assert {team: row["email"] for team, row in rows.items()} == {"'=1+1": "", name: "z@example.org"}
    assert name in world.client().get(rows[name]["link"], follow=True).text


def test_a_list_read_again_after_a_rename_makes_no_second_team(world):
    Preview(world, names="Foxes").send(first=1).invite()
    world.client("organiser").post(
        f"/admin/site/team/{Team.objects.get(name='Foxes').pk}/change/", {"name": "Vixens"}
    )
    preview = Preview(world, names="Foxes\nOwls").send(first=1)
    assert "now <bdi>Vixens" in preview.page and list(preview.invite()) == ["Vixens", "Owls"]


def test_a_list_that_cannot_be_invited_says_why(world):
    taken = Preview(world, names="Fine\nhouse").send(first=1)
    assert "is taken" in taken.page and not taken.value("invite")
    workbook = Preview(world, file=file(b"PK\3\4\0\0\0\x80", "a.xlsx")).send(encoding="cp1252")
    assert "save it as CSV" in workbook.page
