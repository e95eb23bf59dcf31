"""The tile sets and boards that a roster may name. Stored games depend on them, so none ever changes."""

from arena.games.words.tile_set import Tile, TileSet

# The blanks, and then each letter with its count and its value.
_SETS = {
    "english": "2 A9:1 B2:3 C2:3 D4:2 E12:1 F2:4 G3:2 H2:4 I9:1 J1:8 K1:5 L4:1 M2:3 N6:1 O8:1 P2:3 Q1:10 R6:1"
    " S4:1 T6:1 U4:1 V2:4 W2:4 X1:8 Y2:4 Z1:10",
    "french": "2 A9:1 B2:3 C2:3 D3:2 E15:1 F2:4 G2:2 H2:4 I8:1 J1:8 K1:10 L5:1 M3:2 N6:1 O6:1 P2:3 Q1:8 R6:1"
    " S6:1 T6:1 U6:1 V2:4 W1:10 X1:10 Y1:10 Z1:10",
    "german": "2 A5:1 Ä1:6 B2:3 C2:4 D4:1 E15:1 F2:4 G3:2 H4:2 I6:1 J1:6 K2:4 L3:2 M4:3 N9:1 O3:2 Ö1:8 P1:4"
    " Q1:10 R6:1 S7:1 T6:1 U6:1 Ü1:6 V1:6 W1:3 X1:8 Y1:10 Z1:3",
    "spanish": "2 A12:1 B2:3 C4:3 CH1:5 D5:2 E12:1 F1:4 G2:2 H2:4 I6:1 J1:8 L4:1 LL1:8 M2:3 N5:1 Ñ1:8 O9:1"
    " P2:3 Q1:5 R5:1 RR1:8 S6:1 T4:1 U5:1 V1:4 X1:8 Y1:4 Z1:10",
    "catalan": "2 A12:1 B2:3 C3:2 Ç1:10 D3:2 E13:1 F1:4 G2:3 H1:8 I8:1 J1:8 L4:1 L·L1:10 M3:2 N6:1 NY1:10"
    " O5:1 P2:3 QU1:8 R8:1 S8:1 T5:1 U4:1 V1:4 X1:10 Z1:8",
    "polish": "2 A9:1 Ą1:5 B2:3 C3:2 Ć1:6 D3:2 E7:1 Ę1:5 F1:5 G2:3 H2:3 I8:1 J2:3 K3:2 L3:2 Ł2:3 M3:2 N5:1"
    " Ń1:7 O6:1 Ó1:5 P3:2 R4:1 S4:1 Ś1:5 T3:2 U2:3 W4:1 Y4:2 Z5:1 Ź1:9 Ż1:5",
    "dutch": "2 A6:1 B2:3 C2:5 D5:2 E18:1 F2:4 G3:3 H2:4 I4:1 J2:4 K3:3 L3:3 M3:3 N10:1 O6:1 P2:3 Q1:10 R5:2"
    " S5:2 T5:2 U3:4 V2:4 W2:5 X1:8 Y1:8 Z2:4",
    # A letter with no tile can be played as a blank.
    "norwegian": "2 A7:1 B3:4 C1:10 D5:1 E9:1 F4:2 G4:2 H3:3 I5:1 J2:4 K4:2 L5:1 M3:2 N6:1 O4:2 P2:4 Q0:0"
    " R6:1 S6:1 T6:1 U3:4 V3:4 W1:8 X0:0 Y1:6 Ü0:0 Z0:0 Æ1:6 Ä0:0 Ø2:5 Ö0:0 Å2:4",
    "super": "4 A16:1 B4:3 C6:3 D8:2 E24:1 F4:4 G5:2 H5:4 I13:1 J2:8 K2:5 L7:1 M6:3 N13:1 O15:1 P4:3 Q2:10"
    " R13:1 S10:1 T15:1 U7:1 V3:4 W4:4 X2:8 Y4:4 Z2:10",
}

# Each side, and the premiums of one eighth of the board. Mirrors give the rest.
_BOARDS = {
    "standard": (15, {"T": "A1 H1", "D": "B2 C3 D4 E5 H8", "t": "F2 F6", "d": "D1 G3 H4 G7"}),
    "super": (
        21,
        {
            "Q": "A1",
            "T": "H1 D4 K4",
            "D": "B2 C3 E5 F6 G7 H8 K11 I2 J3",
            "q": "F3",
            "t": "E2 I5 I9",
            "d": "D1 K1 G4 J6 K7 J10",
        },
    ),
}


def _tile_set(name: str, listed: str) -> TileSet:
    blanks, *entries = listed.split()
    tiles = []
    for letter_and_count, value in (entry.split(":") for entry in entries):
        letter = letter_and_count.rstrip("0123456789")
        tiles.append(Tile(letter, int(letter_and_count[len(letter) :]), int(value)))
    return TileSet(name, tuple(tiles), int(blanks))


def _rows(side: int, eighth: dict[str, str]) -> tuple[str, ...]:
    squares = [["."] * side for _ in range(side)]
    for premium, names in eighth.items():
        for name in names.split():
            near, far = int(name[1:]) - 1, ord(name[0]) - ord("A")
            for one in (near, side - 1 - near):
                for other in (far, side - 1 - far):
                    squares[one][other] = squares[other][one] = premium
    return tuple(map("".join, squares))


TILE_SETS = {name: _tile_set(name, listed) for name, listed in _SETS.items()}
BOARDS = {name: _rows(*board) for name, board in _BOARDS.items()}
