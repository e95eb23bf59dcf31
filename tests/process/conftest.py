from functools import partial

import pytest
import trio

from arena.config.roster_file import load_roster
from arena.errors import machine_failures
from arena.run import tournament
from arena.run.batch import BatchPlayer


def _play_here(prepared, agenda, jobs, *, after_update):
    def deliver(update):
        agenda.record([update])
        after_update()

    while batch := agenda.next_batch():
        with machine_failures():
            trio.run(BatchPlayer(prepared, batch, deliver).play)


@pytest.fixture
def contest(contest, monkeypatch):
    """Adds `play`: a run with real bots and results, but without starting the command or a worker."""

    def play(after_update=lambda: None, **options):
        monkeypatch.setattr(tournament, "run_locally", partial(_play_here, after_update=after_update))
        roster = load_roster(contest.folder / "arena.yml")
        tournament.run_tournament(roster, tournament.Options(contest.out, **options))
        return contest

    monkeypatch.setattr("arena.run.batch.PAUSES_TO_RECOVER", (0, 0))
    contest.play = play
    return contest
