"""From the protocol alone. Its argument chooses the strategy, and it logs all that it hears."""

import sys

for line in sys.stdin:
    print(line, end="", file=sys.stderr)
    verb, *fields = line.split()
    if verb == "ready":
        print(verb, fields[0], flush=True)
    elif verb == "legal":
        legal = fields
    elif verb == "move":
        if sys.argv[1] == "perfect":
            print(verb, fields[0], int(fields[2]) % 4 or 1, flush=True)
        else:
            print(
                verb, fields[0], {"first": legal[0], "last": legal[-1], "wrong": "4"}[sys.argv[1]], flush=True
            )
