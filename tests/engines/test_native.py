from ctypes import c_int16

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engines.native import single
from arena.engines.native.layout import packed
from arena.engines.native.object_file import code_path
from arena.engines.native.variants import variant
from tests.engines.sample.code import Cell, Weighted, bits_and_lanes, dot, factorial, highest_step, update

ROWS = Weighted(np.arange(6.0).reshape(3, 2), offset=1000)


def test_fields_keep_their_widths_and_signs():
    elsewhere = (c_int16 * 2)()
    cell = Cell(elsewhere=elsewhere)
    cell.grid[1][0] = 4
    assert update(cell, -2) == 254 - 2
    assert (cell.byte, cell.short, list(elsewhere)) == (254, -2, [0, -2])
    assert cell.fraction == 4 + single(0.1) + single(0.2) != 4.3


@pytest.mark.parametrize("weights", [b"\1\2\3", np.array([1, 2, 3], np.uint8)])
def test_any_buffer_is_an_array(weights):
    assert dot(ROWS, weights) == dot(packed(ROWS), weights) == 1000 + 5 + (1 + 2 * 5 + 3 * 9)


@pytest.mark.parametrize("weights", [np.ones(3), np.ones((3, 1), np.uint8), np.ones(6, np.uint8)[::2]])
def test_an_array_of_another_layout_is_refused(weights):
    with pytest.raises(TypeError, match="not a contiguous u1"):
        dot(ROWS, weights)


@given(st.integers(1, 1 << 16))
def test_instructions_do_what_their_python_does(bits):
    assert bits_and_lanes(bits) == bits_and_lanes.__wrapped__(bits)


def test_copies_of_a_package_share_code_and_each_has_its_own_loaded_tables():
    name, modules = variant("tests.engines.sample", step=1 << 40)
    assert code_path(name) == code_path("tests.engines.sample")
    assert (modules["code"].highest_step(0b1010), highest_step(0b1010)) == ((3 << 40) + 9, 3 + 9)


def test_a_function_may_call_itself_and_an_error_reaches_python():
    assert factorial(20) == 2_432_902_008_176_640_000
    with pytest.raises(RuntimeError, match="factorial raised an error"):
        factorial(-1)
