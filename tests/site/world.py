"""A small contest, made by the site's own code: Ada and Bob have bots and a match, and Eve has neither."""

from dataclasses import dataclass
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from arena.site.accounts import add_teams, organiser, renew_token
from arena.site.ladder import final
from arena.site.ladder.final_run import FinalPlayer
from arena.site.ladder.house import take_up
from arena.site.ladder.playing import Player
from arena.site.ladder.rating import update_ratings
from arena.site.ladder.scheduling import challenge
from arena.site.models import Announcement, Contest, Match, Team, Version
from arena.site.roster import site_roster
from arena.site.submissions import conclude, receive
from tests.site.bots import bidder

PASSWORD = "seven tall letters"
ADA, BOB, EVE = "Ada <b>&", "Bob", "Eve"
SECRET = "ada-secret <script>"  # in her source, her check and her log


@dataclass
class World:
    tokens: dict[str, str]
    upload: int  # Ada's
    match: int  # hers with Bob

    def client(self, who=None):
        client = Client()
        if who:
            client.force_login(organiser() if who == "organiser" else team(who).user)
        return client

    def api(self, name):
        return Client(headers={"Authorization": f"Bearer {self.tokens[name]}"})


def team(name):
    return Team.objects.get(name=name)


def file(content, name="bot.py"):
    return SimpleUploadedFile(name, content)


def accepted(name, content=None, **fields):
    """A version that has passed, without the time that a check takes."""
    version = receive(team(name), file(content or bidder()))
    conclude(version, True, f"passed: {SECRET}" if name == ADA else "passed")
    Version.objects.filter(pk=version.pk).update(**fields)
    return Version.objects.get(pk=version.pk)


def set_contest(**fields):
    Contest.objects.update(**fields)


def soon(**distance):
    return timezone.now() + timedelta(**distance)


def build_world():
    take_up(site_roster(), "http://127.0.0.1:8000")
    tokens = {}
    for each in add_teams([(ADA, "ada@example.org"), (BOB, ""), (EVE, "")]):
        each.user.set_password(PASSWORD)
        each.user.save()
        tokens[each.name] = renew_token(each)
    upload = accepted(ADA, bidder(1, SECRET))
    accepted(BOB, bidder(5, "bob speaks"))
    Announcement.objects.create(text="Welcome, <i>all</i>")
    player = Player("job")
    while Version.objects.filter(games=0).exists():
        player.step()
    match = challenge(team(ADA), team(BOB))
    player.step()
    update_ratings()

    # Its files stay, and a test says which state it is in.
    set_contest(deadline=timezone.now())
    final.begin()
    FinalPlayer(1, None).step()
    set_contest(deadline=None, final=Contest.Final.NOT_BEGUN)
    assert Match.objects.get(pk=match.pk).state == Match.State.FINISHED
    return World(tokens, upload.pk, match.pk)
