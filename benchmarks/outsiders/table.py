"""The protocol loop, the state of a game, and the word facts that the bots share."""

import random
import re
import sys
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_, or_
from pathlib import Path


def plus(rack, letter):
    return "".join(sorted(rack + letter))


class Words:
    """Racks are sorted strings, one character a tile."""

    def __init__(self, path, tiles):
        # A tile of several letters gets a private character, so that it too has length one.
        self.code = {t: t if len(t) == 1 else chr(0xE000 + i) for i, t in enumerate(tiles)}
        self.count = {self.code[t]: count for t, (count, _) in tiles.items()}
        self.value = {self.code[t]: value for t, (_, value) in tiles.items()}
        self.size = sum(self.count.values())
        listed = Path(path).read_text(encoding="utf-8").split()
        self.spelling = {"".join(sorted(self.read(word))): word for word in listed}
        # ease[rack] is the chance that blind draws make it a seven. Dead racks are left out.
        level = {r: 1.0 for r in self.spelling if len(r) == 7 and self.ways(r)}
        self.sevens = sorted(level, key=self.ways, reverse=True)
        self.ease = dict(level)
        for held in range(6, -1, -1):
            below = {}
            for rack, ease in level.items():
                ease /= self.size - held
                for letter in set(rack):
                    less = rack.replace(letter, "", 1)
                    below[less] = below.get(less, 0) + ease * (self.count[letter] - less.count(letter))
            self.ease.update(below)
            level = below
        self.index()

    def read(self, text):
        if "[" in text:
            return "".join(self.code.get(tile, "?") for tile in re.findall(r"\[[^]]*\]|.", text))
        return "" if text == "-" else text

    def ways(self, rack):
        ways, last, copies = 1, "", 0
        for letter in rack:
            copies = copies + 1 if letter == last else 1
            ways, last = ways * (self.count.get(letter, 0) - copies + 1) // copies, letter
        return ways

    def best(self, rack):
        if rack in self.spelling:
            return self.spelling[rack]
        parts = ("".join(part) for size in range(1, 7) for part in combinations(rack, size))
        found = [part for part in parts if part in self.spelling]
        return self.spelling[max(found, key=lambda w: sum(map(self.value.get, w)))] if found else "-"

    def index(self):
        """Sets of sevens are the bits of big integers, with the likeliest seven in the top bit."""
        self.having, text = {}, "".join(self.sevens)
        for letter in self.count:
            marks = text.translate({ord(other): "01"[other == letter] for other in self.count})
            places = [int("0" + marks[place::7], 2) for place in range(7)]
            for copies in range(1, 8):
                self.having[letter, copies] = reduce(or_, map(and_, places, places[copies - 1 :]))
        self.holding, self.targets = lru_cache(4096)(self.holding), lru_cache(40000)(self.targets)

    def holding(self, rack):
        if not rack:
            return (1 << len(self.sevens)) - 1
        return self.holding(rack[:-1]) & self.having.get((rack[-1], rack.count(rack[-1])), 0)

    def targets(self, rack):
        """What the rack lacks for each of its 30 likeliest sevens."""
        bits, found = self.holding(rack), []
        while bits and len(found) < 30:
            rest = self.sevens[-bits.bit_length()]
            bits ^= 1 << bits.bit_length() - 1
            for letter in rack:
                rest = rest.replace(letter, "", 1)
            found.append(tuple(sys.intern(letter * rest.count(letter)) for letter in set(rest)))
        return found


class Player:
    """What a seat knows. A strategy adds `worth(rack, letter, left)`, with `left` auctions to follow."""

    def __init__(self, words):
        self.words = words

    def start(self, seat, players, hidden, rounds, points, bonus, seed):
        self.seat, self.players, self.hidden, self.bonus = seat, players, hidden, bonus
        self.dice = random.Random(seed)

    def deal(self, concealed):
        self.shown = [""] * self.players
        self.unseen = {letter: n - concealed.count(letter) for letter, n in self.words.count.items()}

    def sold(self, letter, winner, price, bids):
        self.unseen[letter] -= 1
        self.shown[winner] = plus(self.shown[winner], letter)

    def bid(self, letter, points, rack, left):
        return max(0, min(points, round(self.worth(plus(rack, ""), letter, left - 1))))


def play(strategy):
    sys.stdin.reconfigure(encoding="utf-8")
    sys.stdout.reconfigure(encoding="utf-8")
    path, tiles, words, bot = None, {}, None, None
    for line in sys.stdin:
        verb, *f = line.split() or [""]
        if verb == "sold":
            bids = [None if bid == "-" else int(bid) for bid in f[3 : 3 + bot.players]]
            bot.sold(words.read(f[0]), int(f[1]), int(f[2]), bids)
        elif verb == "bid":
            amount = bot.bid(words.read(f[2]), int(f[3]), words.read(f[4]), int(f[5]))
            print(f"bid {f[0]} {amount}", flush=True)
        elif verb == "word":
            print("word", f[0], words.best(plus(words.read(f[2]), "")), flush=True)
        elif verb == "round":
            bot.deal(words.read(f[1]))
        elif verb == "game":
            bot.start(*map(int, f[:7]))
        elif verb == "words":
            path = line.rstrip("\r\n").split(" ", 1)[1]
        elif verb == "tile":
            tiles[f[0]] = int(f[1]), int(f[2])
        elif verb == "ready":
            words = words or Words(path, tiles)
            bot = bot or strategy(words)
            print("ready", f[0], flush=True)
        elif verb == "quit":
            break
