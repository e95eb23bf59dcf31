"""Fills a site with teams, versions and games. One match is played, and copied with made-up results."""

from collections import defaultdict
from datetime import datetime
from itertools import cycle
from math import exp
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from arena.site.accounts import add_teams
from arena.site.ladder.playing import Player
from arena.site.ladder.rating import update_ratings
from arena.site.models import Match, Pair, Seat, Team, Version, exclusive
from arena.site.submissions import conclude, receive

VERSIONS_A_TEAM = 5
THINKING = 0.4  # of its limit, which a bot computes for each bid

BOT = """\
import sys, time
for line in sys.stdin:
    verb, *fields = line.split()
    if verb == "ready":
        print("ready", fields[0], flush=True)
    elif verb == "bid":
        until = time.process_time() + {thinking} * int(fields[1]) / 1000
        while time.process_time() < until:
            pass
        print("bid", fields[0], min({bid}, int(fields[3])), flush=True)
    elif verb == "word":
        print("word", fields[0], "-", flush=True)
"""


def populate(team_count: int, games: int) -> None:
    dice = Random(0)
    teams = add_teams([(f"Team {number}", "") for number in range(team_count)])
    eras = [[_enter(team, dice.randrange(10), thinking=0) for team in teams]]
    Version.objects.update(pace=0.001)  # for as long a match as quick bots play
    Player("populate").step()
    model = Match.objects.get()
    for _ in range(VERSIONS_A_TEAM - 1):
        eras.append([_enter(team, dice.randrange(10), THINKING) for team in teams])
    copies = games // model.games
    strengths = {version.pk: dice.gauss(0, 1) for era in eras for version in era}
    lineups = [dice.sample(eras[number * len(eras) // copies], 2) for number in range(copies)]
    sums = defaultdict(lambda: [0.0, 0.0])
    played = defaultdict(int)
    seats = []
    for number, lineup in enumerate(lineups, model.pk + 1):
        first, second = sorted(lineup, key=lambda version: version.pk)
        chance = 1 / (1 + exp(strengths[second.pk] - strengths[first.pk]))
        wins = sum(dice.random() < chance for _ in range(model.games))
        sums[first.pk, second.pk][0] += model.games
        sums[first.pk, second.pk][1] += wins
        for bot, (version, won) in enumerate(((first, wins), (second, model.games - wins))):
            played[version.pk] += model.games
            seats.append((number, version.team_id, version.pk, bot, won))

    with exclusive() as contest, connection.cursor() as cursor:
        cursor.executemany(
            'INSERT INTO site_match (id, seed, "table", title, games, state, duty, failures, made, finished)'
            ' SELECT %s, seed, "table", title, games, state, duty, 0, made, finished'
            " FROM site_match WHERE id = %s",
            [(model.pk + 1 + number, model.pk) for number in range(copies)],
        )
        cursor.executemany(
            "INSERT INTO site_seat (match_id, team_id, version_id, bot, wins, total, faults)"
            " VALUES (%s, %s, %s, %s, %s, 100, 0)",
            seats,
        )
        cursor.execute(
            "INSERT INTO site_storedgame (match_id, position, summary, moves)"
            " SELECT m.id, position, summary, moves FROM site_match m CROSS JOIN site_storedgame g"
            " WHERE m.id > %s AND g.match_id = %s",
            (model.pk, model.pk),
        )
        Pair.objects.all().delete()
        Pair.objects.bulk_create(
            Pair(first_id=first, second_id=second, met=met, ahead=ahead)
            for (first, second), (met, ahead) in sums.items()
        )
        for version, count in played.items():
            Version.objects.filter(pk=version).update(games=count, pace=0.5)
        contest.games = copies * model.games
    update_ratings()


def _enter(team: Team, bid: int, thinking: float) -> Version:
    version = receive(team, SimpleUploadedFile("bot.py", BOT.format(bid=bid, thinking=thinking).encode()))
    conclude(version, True, "")
    return version


def session_cookies(count: int) -> list[str]:
    clients = [Client() for _ in range(count)]
    for client, team in zip(clients, cycle(Team.objects.all()), strict=False):
        client.force_login(team.account)
    return [client.cookies.output(attrs=[], header="", sep=";").strip() for client in clients]


def played_since(moment: datetime) -> tuple[int, int]:
    """Games, and faults."""
    seats = list(Seat.objects.filter(match__finished__gt=moment).values_list("match__games", "faults"))
    return sum(games for games, _ in seats) // 2, sum(faults for _, faults in seats)
