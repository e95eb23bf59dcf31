"""Classes of auction bots that play in this process, with copies and collusion planted as wanted."""

from dataclasses import replace
from random import Random

from arena.games.auction.draw import Draw
from arena.games.auction.game import GAME
from arena.games.auction.play_style import starters_bid
from arena.games.auction.state import GameState
from arena.games.auction.tiles import best_word
from arena.games.words.tiles import COUNTS, LETTERS, VALUES
from arena.run.schedule import rotate, seatings
from arena.store.packing import pack
from tests.stats.made_up import PAIRS, make_plan, store


def thoughtful(seed):
    """A table of letters of its own, less for a second copy, and more for a vowel that it lacks."""
    dice = Random(seed)
    table = {letter: dice.randint(0, 3) + min(COUNTS[letter], 6) // 2 for letter in LETTERS}
    thirst, late = dice.randint(1, 4), dice.random()

    def bid(letter, rack, prices, dice):
        vowels = sum(map(rack.count, "AEIOU"))
        return (
            table[letter]
            - 2 * rack.count(letter)
            + thirst * (letter in "AEIOU" and vowels < 3)
            + late * len(rack)
        )

    return bid


def follower(margin):
    """Adapts to every rival: it bids near the recent prices."""
    return lambda letter, rack, prices, dice: (sum(prices[-5:]) / 5 + margin) * (COUNTS[letter] > 2)


SIMPLE = [
    lambda letter, rack, prices, dice: starters_bid(letter, rack),
    lambda letter, rack, prices, dice: VALUES[letter],
    lambda letter, rack, prices, dice: 5,
    lambda letter, rack, prices, dice: 0,
    lambda letter, rack, prices, dice: 7 if letter in "AEINRST" else 1,
    lambda letter, rack, prices, dice: dice.randint(0, 10),
]


def honest_class(seed, size=14):
    """With two each of some simple strategies, as students who think alike would write them."""
    dice = Random(seed)
    twice = dice.sample(SIMPLE, size // 6)
    bots = [*twice, *twice, dice.choice(SIMPLE), follower(dice.random() * 2)]
    return bots + [thoughtful(f"{seed} {number}") for number in range(size - len(bots))]


def play_class(folder, bots, seed, words=PAIRS, gives_way=None, share=0.0, sources=None, **table):
    """In `gives_way`, the first bot cuts its bids to that `share` when the second is at the table."""
    plan = make_plan([f"bot-{n}" for n in range(len(bots))], [{"rounds": 3} | table], lexicon=words)
    sources = sources or [{"dir": "/gone"}] * len(bots)
    entrants = (
        replace(bot, digest=bot.name, source=source) for bot, source in zip(plan.bots, sources, strict=True)
    )
    plan = replace(plan, seed=seed, bots=tuple(entrants))
    (table,), games, dice = plan.tables, [], Random(seed)
    for deal, first_seats in enumerate(seatings(seed, table, len(bots))):
        for rotation in range(table.rotations):
            position, seats = deal * table.rotations + rotation, rotate(first_seats, rotation)
            cuts = [
                share if gives_way and bot == gives_way[0] and gives_way[1] in seats else 1 for bot in seats
            ]
            record = table.new_record(position, [plan.names[bot] for bot in seats])
            state, prices = GameState(record.rules, words, Draw(table.deal(seed, position))), []
            while not state.over:
                while state.bidders:
                    wishes = {
                        s: bots[seats[s]](state.letter, state.racks[s], prices, dice) * cuts[s]
                        for s in state.bidders
                    }
                    prices.append(
                        state.sell([int(min(max(w, 0), state.points[s])) for s, w in wishes.items()]).price
                    )
                state.score([best_word(words, rack) for rack in state.racks])
            record.rounds = state.rounds
            games.append(pack(GAME, 0, position, seats, record))
    return store(folder, plan, games, words)
