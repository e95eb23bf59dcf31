import shutil
import subprocess

import pytest

from arena.errors import ArenaError
from arena.packaging.languages import install_hint
from arena.packaging.locate import locate_bot
from tests.packaging.projects import GAME, write

SLOW_TO_BUILD = (".cc", ".C", ".rs", ".go", ".java")
SAYS_HI = {
    "my bot.py": "print('hi')",
    "-dash.js": "console.log('hi')",
    "x.rb": "puts 'hi'",
    "x.pl": 'print "hi\\n";',
    "x.SH": "echo hi",
    "it's.c": '#include <stdio.h>\nint main(void) { puts("hi"); }',
    "x.cc": '#include <cstdio>\nint main() { std::puts("hi"); }',
    "Upper.C": '#include <iostream>\nint main() { std::cout << "hi\\n"; }',
    "my bot.v2.rs": 'fn main() { println!("hi"); }',
    "x.go": 'package main\nimport "os"\nfunc main() { os.Stdout.WriteString("hi\\n") }',
    "renamed (1).java": """package a.b; // public class Wrong {
        class Helper { char brace = '{'; }
        public final class Bot {
            public static class Inner {}
            public static void main(String[] a) { System.out.println("hi"); }
        }""",
    "no-extension": "#!/usr/bin/env -S python3 -u\r\nprint('hi')\r\n",
    "for-uv": "#!/usr/bin/env -S uv run --script\nprint('hi')",
    "moved-interpreter": "#!/opt/nowhere/bin/sh\necho hi",
    "unknown-interpreter.py": "#!/usr/bin/python2.1\nprint('hi')",
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * name.endswith(SLOW_TO_BUILD)) for name in SAYS_HI]
)
def test_a_single_source_file_builds_and_runs(tmp_path, name):
    write(tmp_path, {name: SAYS_HI[name]})
    try:
        spec = locate_bot(name, tmp_path, GAME)
    except ArenaError as error:
        assert "is not installed" in str(error)
        pytest.skip(str(error))
    assert (spec.folder, spec.owns_folder) == (tmp_path, False)
    if spec.build:
        subprocess.run(spec.build, shell=True, cwd=tmp_path, check=True)
    assert subprocess.check_output(spec.run, cwd=tmp_path) == b"hi\n"


def test_a_compiled_program_is_run_as_it_is(tmp_path):
    shutil.copy(shutil.which("cat"), tmp_path / "purr")
    assert locate_bot("purr", tmp_path, GAME).run == ("./purr",)


def test_a_builtin_wins_over_a_folder_of_its_name(tmp_path):
    write(tmp_path, {"random/bot.py": ""})
    assert locate_bot("random", tmp_path, GAME).builtin == "random"
    assert locate_bot("./random", tmp_path, GAME).folder == tmp_path / "random"


@pytest.mark.parametrize("text", ["a", "a/", "a/Bot.YML", "a/go.sh", "a\\go.sh"])
def test_a_folder_its_manifest_and_the_file_that_it_names_are_one_bot(tmp_path, text):
    write(tmp_path, {"a/Bot.YML": "name: 007\r\nbuild: [true, true]\r\nrun: sh go.sh 'x y'", "a/go.sh": ""})
    spec = locate_bot(text, tmp_path, GAME)
    assert (spec.name, spec.build, spec.run) == ("007", "true && true", ("sh", "go.sh", "x y"))
    assert (spec.folder, spec.owns_folder) == (tmp_path / "a", True)


@pytest.mark.parametrize("files", [["shy.py", "README.md"], ["main.py", "x.py"], ["shy.py", "player.py"]])
def test_a_folder_with_an_obvious_program_needs_no_manifest(tmp_path, files):
    write(tmp_path / "a", dict.fromkeys(files, ""))
    spec = locate_bot("a", tmp_path, GAME)
    assert (spec.name, spec.run, spec.owns_folder) == ("a", ("python3", files[0]), True)


def test_a_command_is_named_after_its_script(tmp_path):
    write(tmp_path, {"x/shy.py": ""})
    spec = locate_bot("python3 -u x/shy.py --level '1 | 2'", tmp_path, GAME)
    assert (spec.name, spec.run) == ("shy", ("python3", "-u", "x/shy.py", "--level", "1 | 2"))
    assert (spec.folder, spec.owns_folder) == (tmp_path, False)


@pytest.mark.parametrize("path", ["../x/shy.py", "{root}/x/shy.py"])
def test_a_command_that_reaches_elsewhere_is_made_relative_to_its_files(tmp_path, path):
    write(tmp_path, {"x/shy.py": "", "here/keep": ""})
    spec = locate_bot("python3 " + path.format(root=tmp_path), tmp_path / "here", GAME)
    assert (spec.folder, spec.run) == (tmp_path / "x", ("python3", "./shy.py"))


@pytest.mark.parametrize(
    ("text", "files", "message"),
    [
        ("huntr", {}, "Did you mean `hunter`"),
        ("bots/alise", {"bots/alice/bot.py": ""}, "Did you mean .*bots/alice"),
        ("x" * 5000, {}, "does not exist"),
        (" ", {}, "cannot be empty"),
        ("notes.txt", {"notes.txt": "hello"}, "cannot tell what language"),
        ("a.zip", {"a.zip": ""}, "arena submit"),
        ("a", {"a/x.py": "", "a/y.py": ""}, "no bot.yml, and several source files"),
        ("a", {"a/main.c": "", "a/more.c": ""}, "no bot.yml, and several source files"),
        ("a", {"a/notes.txt": ""}, "no bot.yml, and no source file"),
        ("a", {"a/bot.yml": ""}, "bot.yml:1: `run` is missing"),
        ("a", {"a/bot.yml": "run: sh\nmemory: 9GB"}, "bot.yml:2: unknown key `memory`. Limits are the org"),
        ("a", {"a/bot.yml": "run: go.sh", "a/go.sh": ""}, "write `./go.sh`"),
        ("a", {"a/bot.yml": "run: python3 Bot.py", "a/bot.py": ""}, r"Did you mean .*a/bot\.py"),
        ("python3 gone.py", {}, "gone.py does not exist"),
        ("cat | cat", {}, r"`\|` will not work"),
        ("cat $HOME", {}, r"`\$HOME` will not work"),
        ("A=1 cat", {}, "Write `env A=1 cat`"),
        ("cat 'open", {}, "no closing quotation"),
    ],
)
def test_what_is_not_a_bot_is_explained(tmp_path, text, files, message):
    write(tmp_path, files)
    with pytest.raises(ArenaError, match=message):
        locate_bot(text, tmp_path, GAME)


def test_a_missing_compiler_is_named_with_how_to_get_it(tmp_path, monkeypatch):
    write(tmp_path, {"x.go": ""})
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ArenaError, match=r"`go` is not installed.* install go"):
        locate_bot("x.go", tmp_path, GAME)
    assert install_hint("my-own-tool") is None
