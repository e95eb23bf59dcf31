"""Stores a finished match, whole and once, and reads it back."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from django.db.models import F
from django.utils import timezone

from arena.model.record import Record
from arena.process.log import CappedBytes
from arena.report.html.privacy import Audience
from arena.site.ladder.fit import comparisons
from arena.site.ladder.repeats import new_evidence
from arena.site.models import Log, Match, Pair, Seat, StoredGame, Version, exclusive
from arena.site.roster import site_roster
from arena.store.packing import PackedGame, unpack
from arena.store.plan import Table
from arena.text import printable

LOG_BYTES = 128 << 10  # of one bot in one match
LOGS_KEPT = 200  # a team's latest


@dataclass(slots=True)
class Outcome:
    """What a match has yielded. Bots have the numbers that they have in its games."""

    match: Match
    seats: dict[int, Seat] = field(default_factory=dict)
    games: list[PackedGame] = field(default_factory=list)
    logs: dict[int, CappedBytes] = field(
        default_factory=lambda: defaultdict(partial(CappedBytes, LOG_BYTES // 2))
    )
    thinking: dict[int, float] = field(default_factory=lambda: defaultdict(float))  # seconds
    seconds: float = 0


def table_of(match: Match) -> Table:
    return Table.from_json(site_roster().game, match.table)


def store(outcome: Outcome) -> None:
    match, seats = outcome.match, outcome.seats
    assert len(outcome.games) == match.games
    for bot, seat in seats.items():
        seat.bot = bot
    names = {bot: seat.version.team.name for bot, seat in seats.items()}
    by_name = {names[bot]: seat for bot, seat in seats.items()}
    records = _unpacked(match, outcome.games, names)
    _tally(records, by_name)
    with exclusive() as contest:
        playing = Match.objects.filter(pk=match.pk, state=Match.State.PLAYING)
        if not playing.update(state=Match.State.FINISHED, finished=timezone.now()):
            return
        StoredGame.objects.bulk_create(
            StoredGame(
                match=match,
                position=each.position,
                summary=each.summary,
                moves=each.moves,
                incidents=each.incidents,
            )
            for each in outcome.games
        )
        for bot, seat in seats.items():
            seat.save()
            _keep_log(seat, outcome.logs[bot].take())
            games = F("games") + match.games * match.rated
            Version.objects.filter(pk=seat.version_id).update(games=games, pace=_pace(outcome, bot))
        if match.rated:
            contest.games += match.games
            versions = {name: seat.version_id for name, seat in by_name.items()}
            for (first, second), (met, ahead) in _pairs(new_evidence(records, versions), versions).items():
                pair = {"first_id": first, "second_id": second}
                if not Pair.objects.filter(**pair).update(met=F("met") + met, ahead=F("ahead") + ahead):
                    Pair.objects.create(**pair, met=met, ahead=ahead)


def _tally(records: list[Record], by_name: dict[str, Seat]) -> None:
    """Fills in the seats' figures."""
    for record in records:
        seated, totals = [by_name[name] for name in record.seats], totals_of(record)
        for seat, total in zip(seated, totals, strict=True):
            seat.total += total / len(records)
            seat.wins += (total == max(totals)) / totals.count(max(totals))
        for fault in record.faults:
            seated[fault.seat].faults += 1


def _pairs(records: Iterable[Record], versions: dict[str, int]) -> dict[tuple[int, int], list[float]]:
    """What each pair of versions gains."""
    pairs: dict[tuple[int, int], list[float]] = defaultdict(lambda: [0, 0])
    for record in records:
        seated = sorted(zip(map(versions.__getitem__, record.seats), totals_of(record), strict=True))
        for first, second, met, ahead in comparisons([total for _, total in seated]):
            sums = pairs[seated[first][0], seated[second][0]]
            sums[:] = sums[0] + met, sums[1] + ahead
    return pairs


def _pace(outcome: Outcome, bot: int) -> float:
    """A game's time, less what a slower rival added to it."""
    seconds = outcome.seconds - (max(outcome.thinking.values(), default=0) - outcome.thinking[bot])
    return max(seconds, outcome.thinking[bot]) / outcome.match.games


def _keep_log(seat: Seat, output: bytes) -> None:
    if output:
        text = printable(output, keep_lines=True)
        Log.objects.create(seat=seat, team_id=seat.team_id, compressed=zlib.compress(text.encode()))
        own = Log.objects.filter(team=seat.team_id)
        own.filter(pk__in=list(own.order_by("-pk").values_list("pk", flat=True)[LOGS_KEPT:])).delete()


def log_of(seat: Seat) -> str:
    log = Log.objects.filter(seat=seat).first()
    return zlib.decompress(log.compressed).decode() if log else ""


def records_of(match: Match) -> list[Record]:
    """With every fault's detail, which only its team may see."""
    stored = match.stored.values_list("position", "summary", "moves", "incidents")
    games = [
        PackedGame(0, at, bytes(summary), bytes(moves), bytes(incidents) if incidents else None)
        for at, summary, moves, incidents in stored
    ]
    return _unpacked(match, games, dict(match.seats.values_list("bot", "team__name")))


def exported(records: Iterable[Record], team: str | None) -> Iterator[str]:
    """As JSON Lines. A fault's detail may quote a bot's output, so only those of `team` are given."""
    audience = Audience([team])
    for record in records:
        record.faults = [
            fault._replace(detail=audience.detail(record.seats[fault.seat], fault)) for fault in record.faults
        ]
        yield json.dumps(record.exported()) + "\n"


def totals_of(record: Record) -> list[int]:
    return [counts[0] for counts in record.outcomes()]


def _unpacked(match: Match, games: list[PackedGame], names: dict[int, str]) -> list[Record]:
    table, listed = table_of(match), [names.get(bot, "") for bot in range(max(names) + 1)]
    return [unpack(game, table, listed) for game in games]
