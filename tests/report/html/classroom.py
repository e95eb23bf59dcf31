"""A class of 14 with the names that classes really have, and a bot that errs in several ways."""

from arena.model.record import Fault
from tests.stats.made_up import make_plan, store_played

COURSE = "Introduction to Algorithms 2026 Team"
CARELESS = f"{COURSE} Gamma"
PERSIAN, HEBREW, FAMILY = "می\u200cخواهم 2", "צוות (7)", "The Best Family 👨\u200d👩\u200d👧\u200d👦"
NAMES = [
    *(f"{COURSE} {letter}" for letter in ("Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta")),
    *(PERSIAN, HEBREW, FAMILY, "山田\u3000太郎"),
    *(f"one_long_word_with_no_place_to_break_{end}" for end in (1, 2)),
    *("ant", "bee"),
]
TABLES = [
    *({"tournament": "all-in", "players": 14, "hidden": h, "games": 14, "rounds": 3} for h in (3, 5)),
    {"tournament": "duels", "games": 182, "rounds": 3},
]
RARE_GAME = 20


def plant_faults(record):
    """Illegal bids in every round come before each illegal word. One kind of those happens only once."""
    if CARELESS not in record.seats:
        return
    seat = record.seats.index(CARELESS)
    for number, played in enumerate(record.rounds, start=1):
        detail = f"bid 999 is above its {100 + number} points; it counts as {100 + number}"
        record.faults += [Fault(seat, (number, auction), "illegal", detail) for auction in (1, 2)]
        for later in record.rounds[number - 1 :]:
            later.totals[seat] -= played.scores[seat]
        played.words[seat], played.scores[seat] = None, 0
        detail = f"word QZ{'XJK'[number - 1]} is not on the list"
        if (record.game, number) == (RARE_GAME, 3):
            detail = f"word ZEBRA is not in the rack {played.racks()[seat]}"
        record.faults.append(Fault(seat, (number, None), "illegal", detail))
    if record.game == RARE_GAME:
        record.faults.append(Fault(record.seats.index("bee"), (2, 4), "timeout", "no reply in 100 ms"))


def store_classroom(folder):
    return store_played(folder, make_plan(NAMES, TABLES), tamper=plant_faults)
