"""Each project prints `hi` only if all its sources and data reach it."""

import shutil

import pytest

from arena.errors import ArenaError
from arena.packaging.locate import bot_at
from arena.packaging.submission.unpacking import unpack_file
from tests.packaging.projects import bot_in, needs, prepare, says, write

READ = "print(open({!r}).read())"
HERE = "import pathlib; print((pathlib.Path(__file__).parent / {!r}).read_text())"
SCRIPTS = {
    "data beside src": {"src/main.py": READ.format("weights.txt"), "weights.txt": "hi"},
    "data by the script's place": {"src/main.py": HERE.format("../weights.txt"), "weights.txt": "hi"},
    "data as seen from src": {"src/main.py": READ.format("../data/w.txt"), "data/w.txt": "hi"},
    "data in src, seen from above": {"src/main.py": READ.format("src/w.txt"), "src/w.txt": "hi"},
    "data under a computed name": {"src/main.py": "print(open('.w' + 'ts').read())", ".wts": "hi"},
    "notes beside the project": {"notes.txt": "", "p/shy.py": "print(open('w' + '1').read())", "p/w1": "hi"},
    "helpers and tests": {
        "shy.py": "import rack; print(rack.WORD)",
        "rack.py": "WORD = 'hi'",
        "test_shy.py": "import shy",
        "tests/main.py": "",
    },
    "main imports bot": {"main.py": "from bot import WORD; print(WORD)", "bot.py": "WORD = 'hi'"},
    "a helper on top": {"rack.py": "W = 'hi'", "src/main.py": "from rack import W; print(W)"},
    "a script that trains it": {"train.py": "", "src/main.py": "print('hi')"},
    "imports from the project": {
        "src/main.py": "from src.rack import W; print(W)",
        "src/rack.py": "W = 'hi'",
    },
    "a package": {
        "pyproject.toml": "",
        "src/shy/__init__.py": "",
        "src/shy/__main__.py": "from .rack import W; print(W)",
        "src/shy/rack.py": "from shy import __name__ as name; W = name[1] + 'i'",
    },
    "a bare package": {"shy/main.py": "from . import rack; print(rack.W)", "shy/rack.py": "W = 'hi'"},
    "a package with a command": {
        "pyproject.toml": 'project.scripts.my-shy = "my_shy:main"',
        "src/my_shy/__init__.py": "import player\nfrom .rack import W\ndef main(): print(W)",
        "src/my_shy/rack.py": "W = open('w.txt').read()",
        "w.txt": "hi",
        "train.py": "",
    },
    "a package whose command is in a module": {
        "pyproject.toml": 'project.scripts.shy = "shy.cli:go"',
        "shy/__init__.py": "",
        "shy/cli.py": "def go(): print('hi')",
    },
    "a package whose command was left as a template": {
        "pyproject.toml": 'project.scripts.shy = "shy:main"',
        "src/shy/__init__.py": "def main(): print('Hello from shy!')",
        "src/shy/play.py": "print('hi')",
    },
    "the library": {"src/bot.py": "import player\n" + READ.format("../w.txt"), "w.txt": "hi"},
}

C_MAIN = '#include <stdio.h>\n#include "word.h"\nint main(void) { puts(word()); }'
C_WORD = {"word.c": 'const char *word(void) { return "hi"; }', "word.h": "const char *word(void);"}
FLAGGED = {"src/a.c": C_MAIN, "src/word.h": C_WORD["word.h"], "src/w.c": "char *word(void) { return WORD; }"}
C = {
    "several files": {"shy.c": C_MAIN, **C_WORD, "tests/check.c": "int main(void) {}"},
    "src and include": {
        "src/main.c": C_MAIN,
        "src/word.c": C_WORD["word.c"],
        "include/word.h": C_WORD["word.h"],
    },
    "an included source": {"main.c": C_MAIN.replace("word.h", "lib/word.c"), "lib/word.c": C_WORD["word.c"]},
    "UTF-16": {"main.c": C_MAIN.encode("utf-16"), **C_WORD},
    "a Makefile": {**FLAGGED, "Makefile": "out/shy: src/*.c\n\tmkdir out; cc -DWORD='\"hi\"' -o $@ $^\n"},
}

JAVA_MAIN = """package org.shy;
    public class Start { public static void main(String[] a) throws Exception { // café
        byte[] read = Start.class.getResourceAsStream("/w.txt").readAllBytes();
        System.out.println(org.shy.util.Word.of("é€") + new String(read)); } }"""
JAVA_WORD = """package org.shy.util;
    public class Word { public static String of(String s) {
        return s.equals("\\u00e9\\u20ac") ? "h" : s; } }"""
JUNIT = "<dependency><artifactId>junit</artifactId><scope>test</scope></dependency>"
JAVA_ALONE = 'class Bot { public static void main(String[] a) { System.out.println("%s"); } } // é'
HEAVY = {
    "Maven, from Windows": ("javac", {
        "pom.xml": f"<project><dependencies>{JUNIT}</dependencies></project>",
        "src/main/java/org/shy/Start.java": JAVA_MAIN.encode("cp1252"),
        "src/main/java/org/shy/util/Word.java": JAVA_WORD.encode("utf-8-sig"),
        "src/main/resources/w.txt": "i",
        "src/test/java/StartTest.java": "import org.junit.Test;",
    }),
    "Eclipse": ("javac", {
        ".classpath": "",
        "src/module-info.java": "module shy { requires absent; }",
        "src/org/shy/Start.java": JAVA_MAIN,
        "src/org/shy/Checks.java": "package org.shy; import org.junit.Test;",
        "src/org/shy/util/Word.java": JAVA_WORD,
        "src/w.txt": "i",
        "bin/org/shy/Start.class": "old",
    }),
    "Java packages on top": ("javac", {
        "org/shy/Start.java": JAVA_MAIN, "org/shy/util/Word.java": JAVA_WORD, "w.txt": "i",
    }),
    "the inside of a Java package": ("javac", {
        "Start.java": JAVA_MAIN, "util/Word.java": JAVA_WORD, "w.txt": "i",
    }),
    "IntelliJ": ("javac", {
        "shy.iml": "",
        "src/Main.java": "class Main { public static void main(String[] a) { System.out.println(W.w); } }",
        "src/Try.java": 'class Try { static void main() {} } class W { static String w = "hi"; }',
        "out/artifacts/shy.txt": "",
    }),
    "a starter saved as Windows-1252": ("javac", {
        "bot.yml": "build: javac -encoding UTF-8 Bot.java\nrun: java -cp . Bot",
        "Bot.java": (JAVA_ALONE % "hi").encode("cp1252"),
    }),
    "a build that names its encoding": ("javac", {
        "bot.yml": "build: javac -encoding Cp1252 Bot.java\nrun: java -cp . Bot",
        "Bot.java": (JAVA_ALONE % 'hi!!".substring(0, "éé".length()) + "').encode("cp1252"),
    }),
    "C++ in files that end in .C": ("c++", {
        "Shy.C": '#include <iostream>\nstd::string word();\nint main() { std::cout << word(); }',
        "Word.C": '#include <string>\nstd::string word() { return "hi"; }',
    }),
    "C++ with C": ("c++", {
        "main.cpp": '#include <cstdio>\nextern "C" char *word();\nint main() { puts(word()); }',
        "word.c": 'char *word(void) { char *new = "hi"; return new; }',
    }),
    "CMake": ("cmake", {
        **FLAGGED,
        "CMakeLists.txt": 'project(s C)\nadd_compile_definitions(WORD="hi")\n'
        "add_executable(shy src/a.c src/w.c)",
        "build/CMakeCache.txt": "CMAKE_HOME_DIRECTORY:INTERNAL=/Users/ann/shy",
    }),
    "Cargo": ("cargo", {
        "Cargo.toml": '[package]\nname = "shy"\nversion = "0.1.0"\nedition = "2021"',
        "build.rs": 'fn main() { println!("cargo:rustc-env=WORD=hi"); }',
        "src/main.rs": 'mod word; fn main() { println!("{}", word::WORD); }',
        "src/word.rs": 'pub const WORD: &str = env!("WORD");',
    }),
    "Rust modules": ("rustc", {
        "shy.rs": 'mod word; fn main() { println!("{}", word::WORD); }',
        "word.rs": 'pub const WORD: &str = "hi";',
    }),
    "a Go module": ("go", {
        "go.mod": "module shy\ngo 1.18",
        "cmd/shy/main.go": "package main\nfunc main() { say() }",
        "cmd/shy/say.go": 'package main\nimport "shy/word"\nfunc say() { println(word.Word) }',
        "cmd/shy/say_test.go": "package main_test",
        "word/word.go": 'package word\nconst Word = "hi"',
    }),
    "JavaScript modules": ("node", {
        "src/shy.js": "console.log(require('./my-word'))",
        "src/my-word.js": "module.exports = 'hi'",
    }),
    "npm": ("npm", {
        "package.json": '{"scripts": {"build": "cp src/a.txt dist/a.js", "start": "node dist/a.js"}}',
        "src/a.txt": "console.log('hi')",
        "dist/a.js": "console.log('old')",
    }),
}  # fmt: skip
PROJECTS = [
    *(pytest.param(files, id=name) for name, files in SCRIPTS.items()),
    *(pytest.param(files, id=name, marks=needs("cc", "make")) for name, files in C.items()),
    *(
        pytest.param(files, id=name, marks=[needs(tool), pytest.mark.slow])
        for name, (tool, files) in HEAVY.items()
    ),
]


def zipped(folder, tmp_path):
    archive = shutil.make_archive(tmp_path / "upload", "zip", folder.parent, folder.name)
    (tmp_path / "scratch").mkdir()
    return unpack_file(tmp_path / archive, tmp_path / "scratch").spec


@pytest.mark.parametrize("files", PROJECTS)
def test_a_project_plays_as_its_editor_laid_it_out(tmp_path, files):
    folder = write(tmp_path / "team", files)
    in_place, packed = bot_in(folder), zipped(folder, tmp_path)
    assert (packed.run, packed.build, packed.workdir) == (in_place.run, in_place.build, in_place.workdir)
    assert says(packed) == "hi"


@pytest.mark.parametrize(
    ("files", "run", "build"),
    [
        ({"shy.c": "", "Makefile": "", "tests/t.c": ""}, "./bot", "cc -O2 -o bot shy.c -lm"),
        ({"bot.go": "", "go.mod": "", "word/word.go": ""}, "./bot", "go build -o bot bot.go"),
        (
            {"Bot.java": "", "u/W.java": ""},
            "java -cp classes Bot",
            "javac -encoding UTF-8 -d classes Bot.java",
        ),
        ({"bot.js": "", "package.json": '{"main": "lib/x.js"}', "lib/x.js": ""}, "node bot.js", None),
        ({"test.py": "", "lib/rack.py": ""}, "python3 test.py", None),
        ({"run.sh": "", "src/main.py": ""}, "bash run.sh", None),
        ({"go": "#!/bin/sh", "src/main.py": ""}, "/bin/sh go", None),
    ],
)
def test_a_folder_with_one_source_on_top_keeps_the_commands_that_stored_runs_hold(
    tmp_path, files, run, build
):
    spec = bot_at(write(tmp_path, files))
    assert (" ".join(spec.run), spec.build, spec.folder, spec.workdir) == (run, build, tmp_path, ".")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"ann/bot.py": "", "bob/shy.py": ""}, "source files in several folders"),
        ({"a.c": "int main() {}", "b.c": "int main() {}"}, "could be the bot: `a.c`, `b.c`"),
        ({"src/main.py": "'a.txt', 'b.txt'", "a.txt": "", "src/b.txt": ""}, "names `a.txt`, `b.txt`"),
    ],
)
def test_a_project_with_two_readings_is_asked_for_a_manifest(tmp_path, files, message):
    with pytest.raises(ArenaError, match=f"{message}.*Add a bot.yml"):
        bot_in(write(tmp_path, files))


@needs("cc", "make")
def test_a_makefile_that_makes_two_programs_is_asked_for_a_manifest(tmp_path):
    files = {"a.c": "int main() {}", "b.c": "int main() {}", "Makefile": "all: a b"}
    (problem,) = prepare(bot_in(write(tmp_path, files))).broken.values()
    assert problem.summary == "`make` made several programs: `a`, `b`"


def test_data_outside_the_folder_with_the_manifest_is_not_dropped_in_silence(tmp_path):
    folder = write(tmp_path / "team", {"src/bot.yml": "run: cat", "weights.txt": "", "README.md": ""})
    for spec in (bot_in(folder), zipped(folder, tmp_path)):
        (warning,) = spec.warnings
        assert "weights.txt`" in warning and "README" not in warning
