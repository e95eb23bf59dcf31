"""Five strategies. Run one as `python3 bots.py NAME`."""

import sys
from functools import cache

from table import Player, play, plus


class Counter(Player):
    """Counts the sevens that the unseen tiles still allow, and pays for letters that keep many."""

    def worth(self, rack, letter, left):
        after, need = plus(rack, letter), 7 - len(rack)
        if need == 1 and after in self.words.ease:
            return self.bonus * (0.25 + 0.5 / (1 + left / 3))
        now, lost = self.words.holding(rack), 0
        for other, count in self.unseen.items():
            if count < 2:
                lost |= self.words.having.get((other, rack.count(other) + count + 1), 0)
        now ^= now & lost
        if not now or need == 1:
            return self.words.value[letter] / 4
        # The top bits are the sevens of common tiles, which count several times over.
        kept, cut = now & self.words.holding(after), len(self.words.sevens) * 4 // 5
        kept, now = (bits.bit_count() + 6 * (bits >> cut).bit_count() for bits in (kept, now))
        share = kept / now / (need / 7) ** 0.6
        return self.bonus * min(0.14, 0.17 * share - 0.025) + bool(kept)


@cache
def outlook(need, left, rate, prize):
    """What a rack is worth if `rate` in 50 letters help it, each won at a usual price or let go."""
    if need == 0 or left < need:
        return prize * (need == 0)
    wait = outlook(need, left - 1, rate, prize)
    gain = outlook(need - 1, left - 1, rate, prize) - wait
    return wait + rate / 50 * sum(max(0, gain - price) for price in (1, 3, 5, 9, 20)) / 5


class Planner(Player):
    """Bids the gap between taking and waiting, from a small programme over time and prices."""

    def value(self, rack, left):
        ease, need = self.words.ease.get(rack, 0), 7 - len(rack)
        rate = min(50, 50 * ease ** (1 / max(need, 1)))
        low, high = (outlook(need, left, int(rate) + i, self.bonus + 2) for i in (0, 1))
        return low + (high - low) * (rate % 1) if ease else 0

    def worth(self, rack, letter, left):
        gain = self.value(plus(rack, letter), left) - self.value(rack, left)
        return 0.85 * gain + self.words.value[letter] / 5 + 0.3


class Sampler(Player):
    """Tries its likeliest sevens against 400 sampled futures at once, one future a bit."""

    def start(self, *game):
        super().start(*game)
        # futures[n][letter * k] marks the futures that bring k such letters in n chances.
        bag = [letter for letter, count in self.words.count.items() for _ in range(count)]
        self.futures, steps = [{}], [{} for _ in range(20)]
        for future in range(400):
            runs = {}
            for step, letter in zip(steps, self.dice.sample(bag, min(20, len(bag))), strict=False):
                run = runs[letter] = runs.get(letter, "") + letter
                step[run] = step.get(run, 0) | 1 << future
        for step in steps:
            past = self.futures[-1]
            self.futures.append(past | {run: past.get(run, 0) | bits for run, bits in step.items()})

    def chance(self, rack, left):
        # Rivals outbid it for many letters, so only some of the auctions count as chances.
        future, wins = self.futures[min(20, round(left**0.75))], 0
        for runs in self.words.targets(rack):
            bits = (1 << 400) - 1
            for run in runs:
                bits &= future.get(run, 0)
            wins |= bits
        return wins.bit_count() / 400

    def worth(self, rack, letter, left):
        gain = self.chance(plus(rack, letter), left) - self.chance(rack, left)
        return self.bonus * gain * (0.8 if len(rack) == 6 else 0.45) + self.words.value[letter] / 5


class Trader(Player):
    """Learns what each letter goes for, and buys the bargains out of a budget for the round."""

    def start(self, *game):
        super().start(*game)
        self.market = dict.fromkeys(self.words.count, 3.0)

    def deal(self, concealed):
        super().deal(concealed)
        self.budget = self.bonus * 0.4

    def sold(self, letter, winner, price, bids):
        super().sold(letter, winner, price, bids)
        top = max(bid or 0 for seat, bid in enumerate(bids) if seat != self.seat)
        self.market[letter] += (min(top, 12) - self.market[letter]) / 5
        self.budget -= price * (winner == self.seat)

    def worth(self, rack, letter, left):
        now, then = self.words.ease.get(rack, 0), self.words.ease.get(plus(rack, letter), 0)
        need = 7 - len(rack)
        if not then:
            return 0 if now and left >= need else self.words.value[letter] / 3
        if need == 1:
            return self.bonus * max(0.2, (1 - now / 2) ** left)
        lift = then / now * (1 + need / (left + 1))
        fair = max(self.budget, need) / need * min(1.7, lift / 2)
        return 0.7 * fair + 0.3 * min(self.market[letter] + 1, 2 * fair) if lift > 1 else 0


class Spoiler(Player):
    """Keeps a balanced rack by rules of thumb, and makes rivals pay for what they seem to want."""

    def worth(self, rack, letter, left):
        ease, after, need = self.words.ease, plus(rack, letter), 7 - len(rack)
        if need == 1 and after in ease:
            return self.bonus * 0.5
        if rack not in ease or left < need - 1:
            # With nothing to lose, it bids up letters that suit a rival's nearly full rack.
            close = [r for s, r in enumerate(self.shown) if s != self.seat and len(r) + self.hidden == 6]
            wanted = any(ease.get(plus(r, letter), 0) > 1.5 * ease.get(r, 1) for r in close)
            return max(4 * wanted, self.words.value[letter] / 3)
        if after not in ease:
            return 0
        if need <= 3:
            return self.bonus * min(0.2, 0.065 * ease[after] / ease[rack] - 0.05)
        vowels = sum(tile in "AEIOU" for tile in after)
        liking = 5 if letter in "SE" else 4 if letter in "RATIN" else 3 if letter in "LDO" else 1
        liking += (
            3 * (after.count(letter) == 1)
            - 3 * (vowels > 3 or len(after) - vowels > 4)
            - 2
            + self.hidden // 2
        )
        return liking - abs(vowels - 0.4 * len(after)) - self.words.value[letter] // 4


BOTS = {"counter": Counter, "planner": Planner, "sampler": Sampler, "trader": Trader, "spoiler": Spoiler}

if __name__ == "__main__":
    play(BOTS[sys.argv[1]])
