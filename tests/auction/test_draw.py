"""Stored results depend on these values. If one changes, the change is wrong."""

import hashlib

from arena.games.auction.draw import Draw
from arena.games.words.tiles import BAG
from arena.model.luck import Deal, seed_hash

DEAL = Deal(2026, "all-in", 3, 0)


def test_vectors():
    assert Draw(DEAL).letters(1, 14) == "GFANYVBIITEAAU"
    assert list(Draw(DEAL).tie_breaks(1, 2)) == [2630971298091540489, 1154276799066401559]
    assert "".join(DEAL.seating("abcde")) == "cbade"
    assert DEAL.bot_seeds(1, 2) == [1335285172, 1030860510]
    assert seed_hash(2026) == "158a323a7ba44870f23d96f1516dd70aa48e9a72db4ebb026b0a89e212a208ab"


def test_the_letters_follow_the_definition_in_the_docs():
    digest = hashlib.shake_256(b"seven-letter-word/1\n2026\nletters\nall-in\n3\n0\n1").digest(8 * 98)
    bag = sorted(BAG)
    drawn = [
        bag.pop(int.from_bytes(digest[at : at + 8], "big") % len(bag)) for at in range(0, len(digest), 8)
    ]
    assert "".join(drawn) == Draw(DEAL).letters(1, 98)


def test_every_part_of_a_deals_name_changes_its_letters():
    others = [
        Deal(2027, "all-in", 3, 0),
        Deal(2026, "duels", 3, 0),
        Deal(2026, "all-in", 4, 0),
        Deal(2026, "all-in", 3, 1),
    ]
    assert len({Draw(DEAL).letters(2, 14), *(Draw(deal).letters(1, 14) for deal in [DEAL, *others])}) == 6
