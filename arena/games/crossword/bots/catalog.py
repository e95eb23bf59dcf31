"""The built-in bots and the starters by name. Importing this loads none of them."""

from arena.model.bots import Builtin, Option, Starters

BUILTINS = {
    "random": Builtin("arena.games.crossword.bots.random_player", "makes any legal play, at random"),
    "greedy": Builtin("arena.games.crossword.bots.greedy", "makes the play that scores most"),
    "kibitzer": Builtin(
        "arena.games.crossword.bots.kibitzer",
        "adds the value of the leave to the score, and searches the endgame",
        revision=2,
    ),
    "simulator": Builtin(
        "arena.games.crossword.bots.simulator",
        "tries the kibitzer's best moves against many draws of the unseen tiles",
        {
            "iterations": Option(int, "draws for each move: 200, or with `clock` the most", 1, 100_000),
            "plies": Option(int, "turns that it looks past its own", 1, 30),
            "candidates": Option(int, "moves that it tries", 1, 200),
            "clock": Option(bool, "use the time of each move and the time bank; games then vary"),
        },
        revision=2,
    ),
    "champion": Builtin(
        "arena.games.crossword.bots.champion",
        "spends its clock on the strongest move it can find; games vary",
    ),
}

STARTERS = Starters(
    folder="example_bots/crossword",
    files={
        "python": ("bot.py", "crossword.py"),
        "javascript": ("bot.js",),
        "java": ("Bot.java",),
        "cpp": ("bot.cpp",),
        "rust": ("bot.rs",),
    },
    strategy="`worth`",
    rival="greedy",
    roster="example_bots/crossword/arena.yml",
    library="crossword.py",
    protocol="docs/crossword/protocol.md",
)
