import csv
import io

import pytest

from arena.site.class_list import read_class_list
from arena.site.models import Team
from arena.site.refusals import Refusal
from tests.site.world import BOB, file

NAMES = {"Ada Lovelace": "", "Zoë Müller": ""}
MAILED = {"Ada Lovelace": "ada@example.org", "Zoë Müller": "zoe@example.org"}


@pytest.mark.parametrize(
    ("text", "teams"),
    [
        ("Ada Lovelace\nZoë Müller", NAMES),
        ("\r\n Ada\xa0 Lovelace \r\n\r\nZoë Müller,,\r\n,,\r\n", NAMES),
        ("Name\rAda Lovelace\rZoë Müller\r", NAMES),
        ("Ada Lovelace <ada@example.org>\nZoë Müller, zoe@example.org", MAILED),
        ("ada@example.org\tAda Lovelace\nzoe@example.org\tZoë Müller", MAILED),
        ("sep=;\nID;Name;E-mail\n1;Ada Lovelace;ada@example.org\n2;Zoë Müller;zoe@example.org", MAILED),
        ('CS 101, autumn\n\nSurname,"First name",Mark\nLovelace,Ada,"1,5"\nMüller,Zoë,2', NAMES),
        ("name\nLovelace, Ada\nMüller, Zoë", {"Lovelace, Ada": "", "Müller, Zoë": ""}),
        ('"Lovelace, Ada"\n"Müller, Zoë"', {"Lovelace, Ada": "", "Müller, Zoë": ""}),
        ('"Name","Note"\n"Ada Lovelace","a ""b""\nc"\n"Zoë Müller",""', NAMES),
        ("E-mail\nada@example.org", {"ada": "ada@example.org"}),
        ("Team 1\nTeam 2", {"Team 1": "", "Team 2": ""}),
        ("ada@example.org", {"ada": "ada@example.org"}),
        (
            "Name,Team,Mail\nA,Red,a@x.org\nB,Blue,b@x.org\nC,red,c@x.org",
            {"Red": "a@x.org, c@x.org", "Blue": "b@x.org"},
        ),
    ],
)
def test_lists_as_people_write_them(text, teams):
    assert read_class_list(text) == teams


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "names nobody"),
        ("name,email", "names nobody"),
        ("Lovelace, Ada", "any cell of line 1 could be the name"),
        ("Ada\nBob\nada", "lines 1 and 3 both name"),
        ("name,mark\nAda,1\n,2", "line 3: a team needs a name"),
        ("name,mark\nLovelace, Ada,1", "line 2 has more cells"),
        ('"Ada\nBob\nEve', "line 3 cannot be read"),
    ],
)
def test_a_list_in_doubt_is_refused_with_its_line(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_class_list(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_spreadsheet_goes_in_and_its_links_come_out(encoding, world):
    organiser = world.client("organiser")
    saved = f"Team;Email\r\nZoë Müller;zoe@example.org\r\n=1+1;\r\n{BOB};\r\n".encode(encoding)
    page = organiser.post("/organiser/teams", {"file": file(saved, "class.csv")}, follow=True)
    assert "Invited 2 teams. 1 of the list had been invited before." in page.text
    rows = list(
        csv.DictReader(io.StringIO(organiser.get("/organiser/links.csv").content.decode("utf-8-sig")))
    )
    assert [(row["team"], row["email"]) for row in rows] == [("'=1+1", ""), ("Zoë Müller", "zoe@example.org")]
    assert "Zoë Müller" in world.client().get(rows[1]["link"], follow=True).text


def test_a_refused_list_invites_nobody_and_stays_in_the_form(world):
    organiser = world.client("organiser")
    page = organiser.post("/organiser/teams", {"names": "Fine\nhouse"})
    assert "is taken" in page.text and "Fine\nhouse</textarea>" in page.text
    assert (
        "not plain text"
        in organiser.post("/organiser/teams", {"file": file(b"PK\3\4\0\0\0\x80", "a.xlsx")}).text
    )
    assert Team.objects.count() == 4
