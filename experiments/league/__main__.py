"""Makes the champion again, and measures it. docs/auction/champion.md has the method and the results.

    python -m experiments.league [STEP ...] [--effort X] [--wordlist LIST]

tune     tunes the league's kinds, and rewrites knobs.json
train    trains the champion, and rewrites its model.bin
measure  plays it against the league, the kibitzer, itself, and a rival that runs its code
attack   trains a best response to it, and measures that

With no step it takes all four. Every seed is fixed.
"""

import argparse

from arena.games.auction.engine.champion.network import MODEL_FILE
from experiments.league import training
from experiments.league.learner import shipped_model
from experiments.league.measures import Trials, aim_table, attack_table, league_table, mimic_table
from experiments.league.tuning import load_knobs, save_knobs, tune_league
from experiments.league.venue import venue_for

STEPS = ("tune", "train", "measure", "attack")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("steps", nargs="*", metavar="STEP")
    parser.add_argument("--effort", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--wordlist", default="standard", help="for measure and attack")
    options = parser.parse_args()
    if unknown := set(options.steps) - set(STEPS):
        parser.error(f"no such step: {', '.join(sorted(unknown))}")
    steps, effort = options.steps or STEPS, options.effort
    if "tune" in steps:
        save_knobs(tune_league(venue_for("standard"), effort))
    if "train" in steps:
        training.train(list(map(venue_for, training.WORDLISTS)), load_knobs(), effort).tofile(MODEL_FILE)
    venue, model = venue_for(options.wordlist), shipped_model()
    trials = Trials(venue, load_knobs(), effort)
    if "measure" in steps:
        for table in (league_table, aim_table, mimic_table):
            print(table(trials, model), end="\n\n", flush=True)
    if "attack" in steps:
        print(attack_table(trials, training.last_attack(venue, model, effort), model))


if __name__ == "__main__":
    main()
