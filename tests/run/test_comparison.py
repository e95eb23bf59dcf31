import pytest

from arena.errors import ArenaError
from arena.games.auction.draw import Draw
from arena.games.auction.game import GAME
from arena.games.auction.state import GameState
from arena.games.auction.tiles import best_word
from arena.run.comparison import PairedAgenda
from arena.stats.comparison import Comparison
from arena.store.packing import pack
from arena.store.update import Update
from tests.stats.made_up import PAIRS


def agenda_for(names, deals):
    settings = {"hidden": 7, "players": max(2, len(names) - 1), "rounds": 1}
    comparison = Comparison(names, GAME, settings, seed=1, margin=0, confidence=0.95)
    return comparison, PairedAgenda(comparison, deals, lambda: None)


def played(batch, fixtures):
    games = []
    for fixture in fixtures:
        record = batch.table.new_record(fixture.position, [])
        game = GameState(record.rules, PAIRS, Draw(batch.table.deal(batch.seed, fixture.position)))
        game.score([best_word(PAIRS, rack) for rack in game.racks])
        record.rounds = game.rounds
        games.append(pack(GAME, batch.table_number, fixture.position, fixture.seats, record))
    return [Update("", games)]


@pytest.mark.parametrize("field", [[], ["a"], ["a", "b", "c"]])
def test_the_two_change_places_on_every_deal_and_try_every_seat(field):
    _, agenda = agenda_for(["new", "old", *field], 100)
    batches = list(iter(agenda.next_batch, None))
    first, second = ([f for b in batches if b.table_number == turn for f in b.fixtures] for turn in (0, 1))
    assert [f.position for f in first] == [f.position for f in second] == list(range(100))
    assert [tuple({0: 1, 1: 0}.get(bot, bot) for bot in f.seats) for f in first] == [f.seats for f in second]
    assert {f.seats.index(0) for f in first} == set(range(max(2, len(field) + 1)))


def test_a_lost_workers_games_are_played_again_and_deals_count_in_order():
    comparison, agenda = agenda_for(["new", "old"], 16)
    first, second = agenda.next_batch(), agenda.next_batch()
    agenda.record(
        played(first, first.fixtures) + played(second, [*second.fixtures[:3], *second.fixtures[5:]])
    )
    assert comparison.test.deals == 3
    agenda.play_again(second)
    again = agenda.next_batch()
    assert [fixture.position for fixture in again.fixtures] == [3, 4]
    agenda.record(played(again, again.fixtures))
    assert (comparison.test.deals, comparison.new.games, agenda.next_batch()) == (16, 32, None)


def test_a_game_that_keeps_killing_workers_ends_the_comparison():
    _, agenda = agenda_for(["new", "old"], 16)
    with pytest.raises(ArenaError, match="workers were lost"):
        for _ in range(10):
            agenda.play_again(agenda.next_batch())
