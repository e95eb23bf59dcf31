# A roster: who plays, and what. Run it with `arena run`. Paths are relative to this file.

# seed: 2026           # Repeats the same deals. Leave it out in a contest: a small seed can be guessed.
wordlist: standard     # or `common`, or the path of your own list
move_time: 1s          # for each bid and word; time spent waiting for a core is not counted
startup_time: 10s
memory: 1GB            # for each bot
sandbox: auto          # the best that this machine has; `required` refuses to play without one

bots:
  - builtin: kibitzer            # the engine: the one to beat
  - builtin: hunter              # bids by how a letter changes its chances of a seven
  - {builtin: random, copies: 2}
  - path: example_bots/python    # a folder with a bot.yml, or one source file
  - path: example_bots/bash
  # - name: cautious             # or say how to build and run it here
  #   dir: bots/cautious
  #   build: make
  #   run: ./bot --shy

tournaments:
  - name: all-in
    players: all       # every bot at one table, up to 14
    hidden: [0, 3, 6]  # concealed letters; each value gets its own standings
    rounds: 5
    games: 24          # for each value of hidden; more games give narrower intervals
    duplicate: true    # each deal is played once from every seat, so that all get the same letters

  - name: duels
    players: 2         # tables are drawn from the roster, so that all meet evenly
    hidden: [0, 3]
    rounds: 5
    games: 60
    weight: 1          # of each of its tables in the overall standings
