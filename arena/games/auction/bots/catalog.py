"""The built-in bots and the starters by name. Importing this loads none of them."""

from arena.model.bots import Builtin, Option, Starters

BUILTINS = {
    "random": Builtin("arena.games.auction.bots.random_bidder", "bids 0 to 10 at random"),
    "face-value": Builtin("arena.games.auction.bots.face_value", "bids each letter's Scrabble value"),
    "hunter": Builtin(
        "arena.games.auction.bots.hunter", "bids by how a letter changes its chances of a seven"
    ),
    "kibitzer": Builtin(
        "arena.games.auction.bots.kibitzer",
        "bids what a letter adds to its equity, from a table of every rack",
        {"price": Option(float, "a fixed level of prices, instead of one learnt from the bids", 0.5, 45)},
    ),
    "simulator": Builtin(
        "arena.games.auction.bots.simulator",
        "tries each bid against many guesses at what it cannot see",
        {
            "iterations": Option(int, "guesses for each bid: 200, or with `clock` the most", 1, 50_000),
            "plies": Option(int, "auctions that it looks ahead, with the present one", 1, 98),
            "clock": Option(bool, "use the time of each move and the time bank; games then vary"),
        },
    ),
    "champion": Builtin(
        "arena.games.auction.bots.champion", "learns its rivals' habits, and bids to win the game", revision=2
    ),
}

STARTERS = Starters(
    folder="example_bots",
    files={
        "python": ("bot.py", "player.py"),
        "javascript": ("bot.js",),
        "java": ("Bot.java",),
        "c": ("bot.c",),
        "cpp": ("bot.cpp",),
        "rust": ("bot.rs",),
        "go": ("bot.go",),
        "ruby": ("bot.rb",),
        "perl": ("bot.pl",),
        "bash": ("bot.sh",),
    },
    strategy="`bid` and `word`",
    rival="hunter",
    roster="arena.yml",
    library="player.py",
)
