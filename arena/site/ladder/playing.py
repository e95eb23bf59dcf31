"""Plays matches, with the batches and the runners of any run."""

import os
import time
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from arena.errors import ArenaError
from arena.run.local import run_locally
from arena.run.planning import make_plan
from arena.run.schedule import Batch, Fixture, batches
from arena.site.ladder.bots import Lineup, built, started, together
from arena.site.ladder.duty import Worker
from arena.site.ladder.matches import Outcome, store, table_of
from arena.site.ladder.scheduling import claim
from arena.site.ladder.shelves import Unusable, holding
from arena.site.models import Match, Seat, Version
from arena.site.roster import site_draft
from arena.store.plan import Plan
from arena.store.update import Update

MAX_FAILURES = 5  # after which a match is dropped, so that it cannot hold a job for ever
BROKEN_REST = timedelta(minutes=5)


class Player(Worker):
    """Plays `at_once` matches together: one on this machine, and more to fill a cluster."""

    def __init__(
        self,
        name: str,
        *,
        cluster: str | None = None,
        at_once: int = 1,
        cores: Sequence[int] = (),
        debuts_only: bool = False,
    ) -> None:
        super().__init__(name)
        self._cluster = cluster
        self._at_once = at_once
        self._cores = cores
        self._debuts_only = debuts_only
        self._rated_until = 0.0

    def run(self) -> None:
        if self._cores:
            os.sched_setaffinity(0, self._cores)
        super().run()

    def step(self) -> bool:
        self._release()
        begun = time.monotonic()
        matches: list[Match] = []
        while len(matches) < self._at_once:
            challenges_first = begun >= self._rated_until and 2 * len(matches) < self._at_once
            if not (
                match := claim(self.name, debuts_only=self._debuts_only, challenges_first=challenges_first)
            ):
                break
            matches.append(match)
        if not matches:
            return False
        self.report(f"playing {', '.join(map(str, matches))}")
        for outcome in play(matches, self._cluster):
            store(outcome)
        if not all(match.rated for match in matches):
            # Rated games get as long again, so challenges take at most half of the time.
            self._rated_until = 2 * time.monotonic() - begun
        elif settings.SITE.rest and not self._debuts_only:
            self.report("")
            time.sleep(settings.SITE.rest)
        return True

    def _release(self) -> None:
        """What this process holds between two tasks, it failed to play."""
        held = Match.objects.filter(state=Match.State.PLAYING, duty=self.name)
        if held.exists():
            held.filter(failures__gte=MAX_FAILURES - 1).update(state=Match.State.DROPPED)
            held.update(state=Match.State.QUEUED, failures=F("failures") + 1)


def play(matches: Sequence[Match], cluster: str | None) -> list[Outcome]:
    seats = list(Seat.objects.filter(match__in=matches).select_related("version__team"))
    with holding(seat.version for seat in seats):
        alone = list(map(_bot_in, seats))
        lineup = together(alone)
        agenda = MatchAgenda(matches, seats, make_plan(lineup.roster, lineup.snapshots, seed=0))
        # A cluster takes only bots that start. One that does not must still play, and lose.
        if cluster and all(map(_starts, seats, alone)):
            from arena.run.cluster.organiser import run_on_cluster

            run_on_cluster(cluster, lineup.roster, lineup.snapshots, agenda, tell_joined=lambda message: None)
        else:
            run_locally(lineup.prepared, agenda, jobs=1)
    return agenda.outcomes


def _bot_in(seat: Seat) -> Lineup:
    """Each match has its own copy of a bot, so that the logs of two stay apart."""
    version = seat.version
    if version.team.house and version.team.active_id != version.pk:
        raise _set_aside(seat, "the roster no longer has it")
    try:
        return built(version, site_draft(), f"{version} in match {seat.match_id}")
    except Unusable as error:
        raise _set_aside(seat, str(error).partition("\n")[0]) from error


def _starts(seat: Seat, alone: Lineup) -> bool:
    try:
        started(seat.version, alone)
    except Unusable:
        return False
    return True


def _set_aside(seat: Seat, problem: str) -> ArenaError:
    """It passed its check, so this costs it no game."""
    Version.objects.filter(pk=seat.version_id).update(not_before=timezone.now() + BROKEN_REST)
    Match.objects.filter(pk=seat.match_id).update(state=Match.State.DROPPED)
    return ArenaError(f"{seat.version} sits out for a while: {problem}")


class MatchAgenda:
    """A batch's `table_number` is its match's place in the list, and a bot's number is its seat's."""

    def __init__(self, matches: Sequence[Match], seats: Sequence[Seat], plan: Plan) -> None:
        self.outcomes = [Outcome(match) for match in matches]
        self._of_bot: dict[int, Outcome] = {}
        self._left: deque[Batch] = deque()
        self._begun: dict[int, float] = {}
        for number, outcome in enumerate(self.outcomes):
            match = outcome.match
            outcome.seats = {bot: seat for bot, seat in enumerate(seats) if seat.match_id == match.pk}
            self._of_bot |= dict.fromkeys(outcome.seats, outcome)
            bots = list(outcome.seats)
            own = replace(plan, seed=int(match.seed), bots=plan.bots[: len(bots)], tables=(table_of(match),))
            for batch in batches(own):
                fixtures = [Fixture(at, tuple(bots[seat] for seat in order)) for at, order in batch.fixtures]
                self._left.append(replace(batch, table_number=number, fixtures=fixtures))

    def next_batch(self) -> Batch | None:
        if not self._left:
            return None
        self._begun.setdefault(self._left[0].table_number, time.monotonic())
        return self._left.popleft()

    def record(self, updates: Iterable[Update]) -> None:
        for update in updates:
            for game in update.games:
                outcome = self.outcomes[game.table]
                outcome.games.append(game)
                outcome.seconds = time.monotonic() - self._begun[game.table]
            for bot, text in update.logs.items():
                self._of_bot[bot].logs[bot].add(text)
            for bot, times in update.think_times.items():
                self._of_bot[bot].thinking[bot] += times.total

    def play_again(self, batch: Batch) -> None:
        raise ArenaError(
            f"a worker was lost, so {self.outcomes[batch.table_number].match} will be played again"
        )

    def tick(self) -> None:
        pass
