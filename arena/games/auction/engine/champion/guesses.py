"""What a rival's rack may be, and so what the letter on sale is worth to it.

Every rack of up to three concealed letters is a guess, or else a sample. The rival's bids weight them, and
after each bid the lightest are thinned out.
"""

from math import sqrt

from arena.games.auction.engine.champion.mind import (
    BIDS,
    LOSE,
    MAX_GUESSES,
    WIN,
    Mind,
    Seat,
    Seats,
    fill,
    level_of,
    write,
)
from arena.games.auction.engine.champion.network import Array
from arena.games.auction.engine.kibitzer import NO_DUEL, affordable_bid, appraise_rack, duel_worth
from arena.games.auction.engine.leaves import (
    ALPHABET,
    PRICES,
    Leaves,
    blend,
    blended_value,
    grid_place,
    grow,
    seven_root,
)

LISTED = 3  # concealed letters, at most
BREADTH = 20_000  # guesses for all rivals together, so that a bid takes as long at any table
LAST_SHARE = 8  # they are halved after each bid, until one in so many is left
KEEN = 12.0
_LEAST_TRUST = 0.01
_FAINTEST = 1e-12


def _add_guess(leaves: Leaves, seat: Seat, letters: Array, weight: float) -> None:
    rack = concealed = 0
    for letter in letters:
        rack = grow(leaves, rack, letter)
        concealed += (concealed >> 2 * letter & 3 < 3) << 2 * letter
    seat.racks[seat.guesses], seat.concealed[seat.guesses] = rack, concealed
    seat.weights[seat.guesses] = weight
    seat.guesses += 1


def _list_guesses(leaves: Leaves, mind: Mind, seat: Seat) -> None:
    letters = mind.pool[: mind.hidden]
    fill(letters, 0)
    for _ in range(MAX_GUESSES):
        ways, copies = 1.0, 0
        for place in range(mind.hidden):
            copies = copies + 1 if place and letters[place] == letters[place - 1] else 1
            ways *= max(mind.unseen[letters[place]] - copies + 1, 0) / copies
        if ways:
            _add_guess(leaves, seat, letters, ways)
        last = mind.hidden - 1
        while last >= 0 and letters[last] == ALPHABET - 1:
            last -= 1
        if last < 0:
            return
        fill(letters[last:], letters[last] + 1)


def _sample_guesses(leaves: Leaves, mind: Mind, seat: Seat) -> None:
    """The dice follow from what the seat has seen, so the coach can repeat them."""
    tiles, dice = 0, seat.rack * 1009 + mind.round
    for letter in range(ALPHABET):
        fill(mind.pool[tiles : tiles + mind.unseen[letter]], letter)
        tiles += mind.unseen[letter]
    for _ in range(_first_guesses(mind)):
        for place in range(mind.hidden):
            dice = (dice % 2147483647 * 48271 + 11) % 2147483647
            other = place + (dice * (tiles - place) >> 31)
            mind.pool[other], mind.pool[place] = mind.pool[place], mind.pool[other]
        _add_guess(leaves, seat, mind.pool[: mind.hidden], 1.0)


def deal_guesses(leaves: Leaves, mind: Mind, seats: Seats) -> None:
    own = seats[mind.seat]
    own.guesses = 0
    if mind.hidden <= LISTED:
        _list_guesses(leaves, mind, own)
        _thin(own, _first_guesses(mind))
    else:
        _sample_guesses(leaves, mind, own)
    for number in range(mind.players):
        seats[number].guesses = own.guesses
        for guess in range(own.guesses):
            _copy_guess(own, guess, seats[number], guess, own.weights[guess])


def _copy_guess(seat: Seat, guess: int, target: Seat, place: int, weight: float) -> None:
    target.racks[place], target.concealed[place] = seat.racks[guess], seat.concealed[guess]
    target.weights[place] = weight


def thin_guesses(mind: Mind, rival: Seat) -> None:
    _thin(rival, max(rival.guesses // 2, _first_guesses(mind) // LAST_SHARE))


def _first_guesses(mind: Mind) -> int:
    return min(mind.breadth // max(mind.players - 1, 3), MAX_GUESSES)


def _thin(rival: Seat, wanted: int) -> None:
    """The heavy ones all stay. Of the light ones some stay, at even steps, and take the others' weight."""
    if rival.guesses <= wanted:
        return
    least = 1e30
    for _ in range(4):
        light, heavy = 0.0, 0
        for guess in range(rival.guesses):
            light += rival.weights[guess] * (rival.weights[guess] < least)
            heavy += rival.weights[guess] >= least
        least = max(light / max(wanted - heavy, 1), _FAINTEST)
    kept, owed = 0, 0.5
    for guess in range(rival.guesses):
        weight = rival.weights[guess]
        owed += min(weight / least, 1.0)
        _copy_guess(rival, guess, rival, kept, max(weight, least))
        kept += owed >= 1
        owed -= owed >= 1
    rival.guesses = kept


def _counted_root(leaves: Leaves, rack: int, room: int, unseen: Array) -> float:
    """As `seven_root`, from the unseen tiles. Each draw is taken to matter as much as the next."""
    root = seven_root(leaves, rack)
    if not room or not root:
        return root
    chance = tiles = 0.0
    for letter in range(ALPHABET):
        if unseen[letter]:
            square = seven_root(leaves, grow(leaves, rack, letter)) ** 2
            chance, tiles = chance + unseen[letter] * square * square, tiles + unseen[letter]
    ratio = sqrt(sqrt(chance / max(tiles, 1.0))) / root
    return min(root * (1 + room * (ratio - 1)) if ratio > 1 else root * ratio**room, 1.0)


def seven_terms(before: float, after: float) -> tuple[float, float, float, float, float]:
    """The ways in which bots price a change in the chance of a seven, from its roots."""
    squares, ratio = after * after - before * before, 24 * (after - before) / (after + before + 0.15)
    chances = squares * (after * after + before * before)
    return 50 * chances, 20 * squares, ratio, max(ratio, 0.0), min(max(ratio, -1.0), 1.0)


def appraise_rival(leaves: Leaves, mind: Mind, rival: Seat, own: Seat, letter: int) -> None:
    """The letter has left `unseen` already."""
    slack, price = mind.left - rival.room, level_of(rival)
    fill(rival.kibitzer_chances, 0)
    if not mind.hidden:
        other = own.rack if mind.players == 2 else NO_DUEL
        win, lose, worth, bid, _ = appraise_rack(
            leaves,
            rival.rack,
            other,
            0,
            letter,
            mind.unseen,
            rival.room,
            slack,
            rival.points,
            price,
            mind.rival_winnings,
        )
        rival.guess_values[WIN, 0], rival.guess_values[LOSE, 0], rival.guess_worths[0] = win, lose, worth
        rival.guess_wishes[0] = min(bid, BIDS - 1)
        rival.guess_roots[LOSE, 0] = _counted_root(leaves, rival.rack, rival.room, mind.unseen)
        grown = grow(leaves, rival.rack, letter)
        rival.guess_roots[WIN, 0] = _counted_root(leaves, grown, rival.room - 1, mind.unseen)
    else:
        place = grid_place(PRICES, price)
        winning, losing = blend(leaves, slack, place), blend(leaves, slack - 1, place)
        # These look-ups miss the processor's cache. In a loop of their own, they overlap.
        for guess in range(rival.guesses):
            rack = rival.racks[guess]
            grown = grow(leaves, rack, letter)
            rival.guess_values[WIN, guess] = blended_value(leaves, grown, winning)
            rival.guess_roots[WIN, guess] = seven_root(leaves, grown)
            rival.guess_roots[LOSE, guess] = seven_root(leaves, rack)
            rival.guess_values[LOSE, guess] = blended_value(leaves, rack, losing)
        copies = mind.unseen[letter] + 1
        for guess in range(rival.guesses):
            # A guess that holds copies of the letter left fewer in the bag to be drawn.
            rival.weights[guess] *= max(copies - (rival.concealed[guess] >> 2 * letter & 3), 1e-4)
        tempo = duel_worth(leaves, 0.0, 0, 1, letter, rival.room, slack, place) if mind.players == 2 else 0.0
        for guess in range(rival.guesses):
            worth = rival.guess_values[WIN, guess] - rival.guess_values[LOSE, guess] + tempo
            rival.guess_worths[guess] = worth
            bid = affordable_bid(worth, rival.room, rival.points, price)
            rival.guess_wishes[guess] = min(bid, BIDS - 1)
    _summarise(mind, rival)
    for guess in range(rival.guesses):
        rival.kibitzer_chances[int(rival.guess_wishes[guess])] += rival.weights[guess]
    a = b = c = d = e = 0.0
    for guess in range(rival.guesses):
        weight, terms = (
            rival.weights[guess],
            seven_terms(rival.guess_roots[LOSE, guess], rival.guess_roots[WIN, guess]),
        )
        a, b, c = a + weight * terms[0], b + weight * terms[1], c + weight * terms[2]
        d, e = d + weight * terms[3], e + weight * terms[4]
    write(rival.seven_terms, 0, (a, b, c, d, e))


def weigh_guesses(mind: Mind, rival: Seat, bid: int) -> None:
    """Bayes' rule, with heavy tails, for a rival that bids either as a kibitzer or by its line.

    The line's noise is learnt too, so bids that tell nothing change little.
    """
    unit, trust = 1 + 0.12 * bid, rival.kibitzer_trust
    sharp, broad = 1 / (0.7 * unit), 1 / (unit * (0.25 + 1.7 * rival.noise))
    as_kibitzer = total = strayed = 0.0
    for guess in range(rival.guesses):
        weight, missed = rival.weights[guess], bid - rival.guess_bids[guess]
        first = weight * trust * _density((bid - rival.guess_wishes[guess]) * sharp) * sharp
        rival.weights[guess] = weight = first + weight * (1 - trust) * _density(missed * broad) * broad
        as_kibitzer, total, strayed = as_kibitzer + first, total + weight, strayed + weight * abs(missed)
    rival.kibitzer_trust = min(max(as_kibitzer / total, _LEAST_TRUST), 1 - _LEAST_TRUST)
    rival.noise += (strayed / total / unit - rival.noise) / min(rival.bids_seen + 5, 30)
    _summarise(mind, rival)


def _density(off: float) -> float:
    return 0.002 + 1 / ((1 + off * off) * (1 + off * off))


def give_letter(leaves: Leaves, rival: Seat, letter: int) -> None:
    for guess in range(rival.guesses):
        rival.racks[guess] = grow(leaves, rival.racks[guess], letter)


def _summarise(mind: Mind, rival: Seat) -> None:
    """It also makes the weights add up to 1."""
    win = lose = mean = square = wish = wish_square = keen = keen_worth = total = 0.0
    for guess in range(rival.guesses):
        total += rival.weights[guess]
    scale = 1 / total
    for guess in range(rival.guesses):
        rival.weights[guess] = weight = rival.weights[guess] * scale + _FAINTEST
        worth = rival.guess_worths[guess]
        wanted = max(worth + 0.5, 0.0)
        win += weight * rival.guess_values[WIN, guess]
        lose += weight * rival.guess_values[LOSE, guess]
        mean += weight * worth
        square += weight * worth * worth
        wish += weight * wanted
        wish_square += weight * wanted * wanted
        keen += weight * (worth > KEEN)
        keen_worth += weight * worth * (worth > KEEN)
    rival.values[WIN], rival.values[LOSE] = win, lose
    rival.worth, rival.worth_spread = mean, sqrt(max(square - mean * mean, 0.0)) if mind.hidden else 0.0
    rival.wish, rival.wish_square = wish, wish_square
    rival.keen, rival.keen_worth = keen, (keen_worth + 0.01 * KEEN) / (keen + 0.01)
