"""An author builds, changes `old` to `new` in a source, and hands in the folder with all that was built."""

import json
import shutil
import subprocess
from dataclasses import replace

import pytest

from arena.packaging.snapshot import read_snapshot, store_snapshot, take_snapshot
from arena.packaging.submission.unpacking import unpack_submission
from tests.packaging.projects import bot_in, needs, prepare, says, write

C = '#include <stdio.h>\nint main(void) { puts("old"); }'
WITH_HEADER = '#include <stdio.h>\n#include "a.h"\nint main(void) { puts(WORD); }'
# The products' names sort after their sources', which is the order in which a copy writes them.
MADE = ("make", "./zbot", {"a.c": C, "Makefile": "zbot: a.c\n\tcc -o $@ a.c"})
QUICK = {
    "objects in a folder, from a header that no rule names": ("make", "./zbot", {
        "a.c": WITH_HEADER,
        "a.h": '#define WORD "old"',
        "Makefile": "zbot: z/a.o\n\tcc -o $@ $^\nz/a.o: a.c | z\n\tcc -c -o $@ $<\nz:\n\tmkdir z",
    }),
    "a generated script": ("make", "sh z.sh", {"a.in": "echo old", "Makefile": "z.sh: a.in\n\tcp $< $@"}),
    "a table from the script that is run": ("make", "sh a.sh z.txt", {
        "a.sh": 'if [ "$1" ]; then cat z.txt; else echo old; fi',
        "Makefile": "TABLE := z.txt\n$(TABLE): a.sh\n\tsh a.sh >$@",
    }),
    "a pattern": ("make", "sh a.sh", {
        "a.sh": "cat z/w.txt",
        "src/w.txt": "old\n",
        "Makefile": "all: z/w.txt\nz/%.txt: src/%.txt\n\tmkdir -p z; cp $< $@",
    }),
    "a build that only looks for its program": ("test -f bot || cc -o bot bot.c", "./bot", {"bot.c": C}),
    "a build that compares times": ("cp -u a.in z.sh", "sh z.sh", {"a.in": "echo old"}),
}  # fmt: skip
HEAVY = {
    "javac": ("javac Bot.java", "java Bot", {
        "Bot.java": "class Bot { public static void main(String[] a) { System.out.println(W.w()); } }",
        "W.java": 'class W { static String w() { return "old"; } }',
    }),
    "cargo": ("cargo build --offline", "target/debug/shy", {
        "Cargo.toml": '[package]\nname = "shy"\nversion = "0.1.0"\nedition = "2021"',
        "src/main.rs": 'fn main() { println!("old"); }',
    }),
    "cmake": ("cmake -B z && cmake --build z", "z/shy", {
        "a.c": C,
        "CMakeLists.txt": "project(s C)\nadd_executable(shy a.c)",
    }),
}  # fmt: skip
pytestmark = needs("cc", "make")


def built_and_changed(folder, build, run, files):
    write(folder, files | {"bot.yml": json.dumps({"build": build, "run": run})})
    subprocess.run(build, shell=True, cwd=folder, check=True, capture_output=True)
    return write(folder, {name: text.replace("old", "new") for name, text in files.items() if "old" in text})


@pytest.mark.parametrize(
    "project",
    [
        *(pytest.param(project, id=name) for name, project in QUICK.items()),
        *(pytest.param(it, id=tool, marks=[needs(tool), pytest.mark.slow]) for tool, it in HEAVY.items()),
    ],
)
def test_what_plays_is_built_from_the_source(tmp_path, project):
    assert says(bot_in(built_and_changed(tmp_path, *project))) == "new"


@pytest.mark.parametrize("way", ["folder", "zip", "gztar", pytest.param("git", marks=needs("git"))])
def test_so_it_is_however_it_was_handed_in(tmp_path, way):
    source = folder = built_and_changed(tmp_path / "team", *MADE)
    write(folder, {"way": way})  # or the first build would serve for all
    if way == "git":
        commit = "git -c user.name=t -c user.email=t@example.invalid -c commit.gpgsign=false commit -qm One"
        subprocess.run(f"git init -q && git add . && {commit}", shell=True, cwd=folder, check=True)
        source = folder.as_uri()
    elif way != "folder":
        source = shutil.make_archive(folder, way, folder)
    (tmp_path / "scratch").mkdir()
    assert says(unpack_submission(str(source), tmp_path / "scratch").spec) == "new"


def test_so_it_is_without_a_sandbox(tmp_path):
    assert says(bot_in(built_and_changed(tmp_path, *MADE)), sandbox="off") == "new"


def test_so_it_is_on_a_machine_that_was_sent_only_the_files(tmp_path, monkeypatch):
    spec = bot_in(built_and_changed(tmp_path / "team", *MADE))
    snapshot = take_snapshot(spec, ())
    sent = read_snapshot(snapshot)
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "cache"))
    received = replace(snapshot, files={}, folder=store_snapshot(snapshot.digest, sent))
    assert says(replace(spec, folder=None), snapshots={spec.name: received}) == "new"


def test_a_source_that_no_longer_compiles_does_not_leave_the_old_program_to_play(tmp_path):
    folder = write(built_and_changed(tmp_path, *MADE), {"a.c": "broken"})
    assert [problem.step for problem in prepare(bot_in(folder)).broken.values()] == ["build"]


def test_what_the_build_cannot_make_again_is_kept(tmp_path):
    write(tmp_path, {"lib.c": 'char *word = "hi";', "data": "kept"})
    subprocess.run("cc -c lib.c && rm lib.c", shell=True, cwd=tmp_path, check=True)
    files = {
        "a.c": "#include <stdio.h>\nextern char *word;\nint main(void) { puts(word); }",
        "Makefile": "bot: a.c lib.o data\n\tcc -o $@ a.c lib.o\ndata:\n\tfalse",
        "bot.yml": "build: make\nrun: ./bot",
    }
    assert says(bot_in(write(tmp_path, files))) == "hi"


def test_readying_a_build_changes_nothing_through_a_link(tmp_path):
    outside = write(tmp_path / "outside", {"a.o": "", "W.java": b"// \xe9"})
    folder = write(tmp_path / "bot", {"a.c": "", "pom.xml": "", "bot.yml": "build: 'true'\nrun: echo hi"})
    for name, target in {"target": outside, ".arena": outside, "W.java": outside / "W.java"}.items():
        (folder / name).symlink_to(target)
    before = {path: (path.read_bytes(), path.stat().st_mtime) for path in outside.iterdir()}
    assert says(bot_in(folder)) == "hi"
    assert {path: (path.read_bytes(), path.stat().st_mtime) for path in outside.iterdir()} == before
