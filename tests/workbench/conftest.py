import pytest


@pytest.fixture
def run(small_class, arena):
    """The `arena` command, in the folder of a contest whose results are in `out`."""
    return lambda *arguments, **options: arena(*arguments, cwd=small_class, **options)
