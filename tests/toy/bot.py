import sys

for line in sys.stdin:
    verb, *fields = line.split()
    if verb == "ready":
        print(verb, fields[0], flush=True)
    elif verb == "take":
        left = int(fields[2])
        print(verb, fields[0], {"perfect": left % 4 or 1, "timid": 1, "greedy": 3}[sys.argv[1]], flush=True)
