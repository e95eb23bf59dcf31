import sys
from pathlib import Path

import pytest

from arena.check.file_advice import missing_package
from arena.packaging.cautions import cautions
from tests.packaging.projects import bot_in, needs, write

NODE = {"package.json": '{"dependencies": {"greeting": "1"}}'}


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"bot.py": "", "requirements.txt": "# none\n--no-index\n"}, None),
        (NODE | {"node_modules/greeting/index.js": "", "bot.yml": "run: cat"}, None),
        (
            {"bot.yml": "run: ./bot", "bot": Path(sys.executable).read_bytes()[:99], "bot.c": ""},
            "no change to `bot.c`",
        ),
        ({"bot.yml": "run: cat a.jar", "a.jar": "", "src/A.java": ""}, "no change to `A.java`"),
        ({"bot.py": "", "pyproject.toml": "project.dependencies = ['x']"}, "pyproject.toml asks for `x`"),
        ({"bot.py": "# /// script\r\n# dependencies = ['x']\r\n#\r\n# ///\r\n"}, "bot.py asks for `x`"),
        ({"bot.py": "# /// script\n# dependencies = 7\n# ///"}, None),
        ({"bot.py": "# /// script \n# dependencies = [\n# /// "}, "metadata of bot.py is not valid TOML"),
        ({"bot.py": "", "pyproject.toml": "a = 1\nb ="}, "pyproject.toml is not valid TOML"),
        ({"bot.py": "", "w.bin": "version v1\noid sha256:00\nsize 9\n"}, "lacks the contents of `w.bin`"),
        ({"bot.py": "", "a/x": "", ".gitmodules": "\tpath = a\n\tpath = b"}, "lacks the contents of `b`,"),
        pytest.param({"bot.c": "", "Makefile": ""}, "Makefile is not used", marks=needs("cc")),
    ],
)
def test_a_bot_that_may_not_play_as_its_author_expects_gets_a_warning(tmp_path, files, warning):
    warnings = cautions(bot_in(write(tmp_path, files)), tmp_path, build_network=False)
    assert [warning in text for text in warnings] == [True] * bool(warning)


def test_a_module_that_is_not_found_may_be_a_package():
    assert "list it in a requirements.txt" in missing_package("ModuleNotFoundError: No module named 'torch'")
    assert "list it in a package.json" in missing_package("Error: Cannot find module 'lodash'")
    assert missing_package("Error: Cannot find module './own'") is None
