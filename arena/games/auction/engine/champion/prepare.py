"""Compiles the champion on first use."""

from pathlib import Path

from arena.engines.locations import code_folder
from arena.engines.prepare import prepare_folder, run_child
from arena.games.auction.engine.prepare import prepare_leaves
from arena.games.words.lexicon import Lexicon

_WARM_UP_STEPS = 3


def prepare_champion(lexicon: Lexicon) -> list[Path]:
    """The word list's superleaves and the folder of machine code, each made if it is missing or damaged."""
    leaves = prepare_leaves(lexicon)

    def build() -> None:
        module = [f"{__package__}.warm_up", str(leaves)]
        run_child(module, b"", "Compiling the champion (once)", _WARM_UP_STEPS)

    return [leaves, prepare_folder(code_folder(Path(__file__).parent), build)]
