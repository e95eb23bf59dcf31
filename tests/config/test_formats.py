import pytest

from arena.config.roster_file import load_roster
from arena.errors import ArenaError
from arena.run.schedule import make_tables


@pytest.fixture
def load(tmp_path):
    def load(keys):
        head = "wordlist: common\nbots: [{builtin: random, copies: 6}]\ntournaments:\n  - {name: league}\n"
        (tmp_path / "arena.yml").write_text(f"{head}  - {{name: cup, {keys}}}\n")
        return load_roster(tmp_path)

    return load


@pytest.mark.parametrize(
    "keys, house, players, games",
    [
        ("pairing: Swiss, games: 3", 0, 2, 3 * 3 * 4),
        ("pairing: swiss, stages: 5, games: 3, duplicate: no", 0, 2, 5 * 3 * 3),
        ("pairing: knockout, games: 2, entrants: {from: league, top: 5}", 0, 2, 4 * 2),
        ("pairing: knockout, games: 2, entrants: {from: league, top: 5}", 3, 2, 2 * 2),
        ("games: 5, entrants: {from: league, top: 3}", 0, 3, 6),
    ],
)
def test_the_size_of_a_tournament(load, keys, house, players, games):
    roster = load(keys)
    table = make_tables(roster.game, roster.tournaments, 6, house)[1]
    assert (table.players, table.games) == (players, games)


@pytest.mark.parametrize(
    "keys, message",
    [
        ("pairing: swis", "Did you mean `swiss`"),
        ("pairing: swiss, players: 3", "is for two players"),
        ("pairing: knockout, players: all", "is for two players"),
        ("pairing: knockout, stages: 2", "as many as its entrants need"),
        ("stages: 2", "goes with `pairing: swiss`"),
        ("pairing: swiss, stages: 6", "have all met after 5"),
        ("pairing: swiss, games: 1e6", "those of one match"),
        ("entrants: league", "needs `from` and `top`"),
        ("entrants: {top: 4}", "needs `from` and `top`"),
        ("entrants: {from: leage, top: 4}", "Did you mean `league`"),
        ("entrants: {from: cup, top: 4}", "an earlier tournament"),
        ("entrants: {from: league, top: 1}", "`top`"),
        ("entrants: {from: league, top: 7}", "only 6 bots"),
        ("players: 4, entrants: {from: league, top: 3}", "takes only the top 3"),
        ("top: 3", "belongs under `entrants`"),
    ],
)
def test_mistakes_are_named_on_their_line(load, keys, message):
    with pytest.raises(ArenaError) as error:
        load(keys)
    assert message in str(error.value) and ":5:" in str(error.value)
