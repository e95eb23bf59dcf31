"""Which files a Makefile makes from others, as far as that can be read without running it."""

import os
import re
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

from arena.packaging.languages import source_text

_ASSIGNMENT = re.compile(r"(?m)^ *+(\w++)[ \t]*+:*+[?+]?=[ \t]*+([^#\r\n]{0,1000})")
_RULE = re.compile(r"(?m)^([^\t#=:\n][^#=:\n]{0,1000}+):++(?!=)([^#;|\r\n]*+)")
_VARIABLE = re.compile(r"\$[({](\w+)[)}]")
_BUILT_IN_RULES = "%.c: %.y\n%.c: %.l\n"
_MAX_RULES, _MAX_PATTERNS = 10_000, 50


def made_files(makefile: Path, files: Collection[Path]) -> set[Path]:
    names = {os.path.relpath(file, makefile.parent) for file in files}
    rules = dict.fromkeys(islice(_rules(makefile), _MAX_RULES))
    made = {target for target, _ in rules}
    for target, needs in [rule for rule in rules if "%" in rule[0]][:_MAX_PATTERNS]:
        before, _, after = target.partition("%")
        for name in names:
            stem = name[len(before) : len(name) - len(after)]
            if name == before + stem + after and needs.replace("%", stem) in names:
                made.add(name)
    return {Path(os.path.normpath(makefile.parent / name)) for name in made & names}


def _rules(makefile: Path) -> Iterator[tuple[str, str]]:
    """Each target that has prerequisites, with the first of them."""
    text = _BUILT_IN_RULES + re.sub(r"\\\r?\n", " ", source_text(makefile))
    variables = dict(_ASSIGNMENT.findall(text))

    def words(line: str) -> list[str]:
        for _ in range(4):
            line = _VARIABLE.sub(lambda used: variables.get(used[1], used[0]), line[:1000])
        return [os.path.normpath(word) for word in line.split()]

    for targets, rest in _RULE.findall(text):
        # As in `a.js b.js: %.js: %.ts`.
        pattern, _, needs = rest.rpartition(":") if re.match(r"[^$]*%[^$]*:", rest[:200]) else ("", "", rest)
        if needed := words(needs):
            yield from ((target, needed[0]) for target in words(pattern or targets))
