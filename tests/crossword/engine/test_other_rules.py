"""The engine under other tiles, boards and bonuses, on lists that are respelled from an English one."""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest

from arena.engines.native.object_file import code_path
from arena.games.crossword.engine.codes import core_for
from arena.games.crossword.engine.endgame import Budget, Endgame
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.leaves import Leaves, leave_values
from arena.games.crossword.engine.model import Model
from arena.games.crossword.engine.prepare import load_tables
from arena.games.crossword.engine.simulation import Simulator
from arena.games.crossword.moves import Play
from arena.games.crossword.rules import judge
from arena.games.crossword.tiles import as_rack
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from arena.games.words.tile_set import TileSet
from tests.crossword.engine.test_generator import check
from tests.crossword.engine.twin import minimax, self_play
from tests.crossword.playing import common

pytestmark = pytest.mark.slow


def random_board(side, premiums):
    dice = Random(side)
    return tuple("".join(dice.choices(premiums, k=side)) for _ in range(side))


_DEAR = tuple(tile._replace(value=10 * tile.value) for tile in TILE_SETS["polish"].tiles)
_FEW = tuple(tile._replace(copies=tile.copies // 3) for tile in TILE_SETS["polish"].tiles)
RULES = {name: HouseRules(tiles) for name, tiles in TILE_SETS.items() if name not in ("english", "super")} | {
    "super": HouseRules(TILE_SETS["super"], BOARDS["super"]),
    "few": HouseRules(TileSet("few", _FEW, 2)),
    "lopsided": HouseRules(board=random_board(15, "." * 30 + "dtqD"), bonus=0),
    "freak": HouseRules(TileSet("dear", _DEAR, 4), random_board(7, "tqTQQ"), 1000),
}


@cache
def engine(name):
    """Each English letter becomes one of like frequency, and the set's other letters replace some."""
    rules, dice = RULES[name], Random(name)
    english, own = (
        sorted(each.counts, key=each.counts.get, reverse=True) for each in (USUAL.tiles, rules.tiles)
    )
    forms = {letter: [own[place], *own[26 + place :: 26]] for place, letter in enumerate(english)}
    some = [word for n, word in enumerate(sorted(common().words)) if len(word) < 4 or n % 40 == 0]
    longest = [first + second for first, second in zip(some[::9], some[4::9], strict=False)]
    words = {"".join(dice.choice(forms[letter]) for letter in word) for word in some + longest}
    lexicon = Lexicon(name, (word for word in words if len(word) <= len(rules.board)), rules)
    core = core_for(rules)
    values = leave_values(core)()
    values[:20_000] = [dice.randrange(-99_999, 99_999) for _ in range(20_000)]
    model = replace(Model.untrained(core, "", 0), tempo=[0] * 250, swing=[50] * 250)
    return Kibitzer(load_tables(lexicon), Leaves(core, values), model), lexicon.words


def positions(name, games):
    return (position for number in range(games) for position, _ in self_play(*engine(name), number))


@pytest.mark.parametrize("name", RULES)
def test_every_play_and_score_is_the_twins_and_the_best_is_the_first(name):
    kibitzer, words = engine(name)
    played = list(islice(positions(name, 50), 50))
    assert len(played) == 50
    for number, position in enumerate(played):
        if number % 9 == 1:
            blanks = "?" * (1 + number // 9 % position.rules.tiles.blanks)
            position = replace(position, rack=as_rack(blanks + position.rack.replace("?", "")[-2:]))
        check(kibitzer, position, words)
        two = kibitzer.moves(position, 2).choices
        assert kibitzer.best(position) == next((one for one in two if one.move.tiles), two[0])


@pytest.mark.parametrize("name", ["spanish", "polish", "super", "freak"])
def test_a_simulated_game_is_legal_and_rightly_scored(name):
    kibitzer, words = engine(name)
    position, simulator = [*positions(name, 1)][2], Simulator(kibitzer)
    simulator.set_up(position, 12, seed=0)
    choice = kibitzer.best(position)
    turns, position = simulator.walk(choice, 0).turns, position.after(choice.move, "")
    for rack, choice in turns:
        assert judge(position.board, str(choice.move), rack, words) == choice.move
        position = position.after(choice.move, "")
    assert any(isinstance(choice.move, Play) for _, choice in turns)


def test_an_endgame_is_worth_what_minimax_says():
    kibitzer, words = engine("few")
    short = [one for one in positions("few", 30) if one.is_endgame and len(one.rack + one.unseen) <= 7]
    assert short
    for position in short[:4]:
        outlook = Endgame(kibitzer).look(position, Budget())
        assert (outlook.value, outlook.exact) == (minimax(position, words), True)


def test_rules_of_the_same_widths_share_their_machine_code():
    def code(rules):
        return code_path(core_for(rules).package)

    assert code(USUAL) == code(RULES["french"]) == code(RULES["catalan"]) == code(RULES["lopsided"])
    assert code(RULES["polish"]) == code(RULES["norwegian"]) != code(USUAL)
