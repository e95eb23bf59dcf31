"""Teaches Numba the functions and the operators that stand for single instructions."""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils
from numba.core.typing import templates

from arena.engines import native
from arena.engines.native.lanes import WIDTH, higher, lanes, largest, store, where
from arena.engines.native.lowering import Fields, Items

# Numba's interfaces for extensions have no annotations.
_extending: Any = extending
_templates: Any = templates
_lower: Any = imputils
_utilities: Any = cgutils
_types: Any = types

_WORD, _HALF = ir.IntType(64), ir.IntType(32)


class Vector(_types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"Lanes{bits}")


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), WIDTH)


def _lanes_of(items: Items) -> Vector:
    return Vector(max(32, 8 * ctypes.sizeof(items.kind)))


def _spread(builder: Any, number: Any, kind: Any) -> Any:
    """A number in every lane, if it is not lanes already."""
    if isinstance(number.type, ir.VectorType):
        return builder.sext(number, kind)
    first = builder.insert_element(kind(None), builder.trunc(number, kind.element), _WORD(0))
    return builder.shuffle_vector(first, first, _vector(32)(None))


def _address(builder: Any, items: Items, start: Any, index: Any) -> Any:
    size = ctypes.sizeof(items.kind)
    address = builder.gep(start, [builder.mul(index, _WORD(size))])
    return builder.bitcast(address, _vector(8 * size).as_pointer())


def _load_lanes(builder: Any, given: Any, start: Any, index: Any) -> Any:
    numbers = builder.load(_address(builder, given[0], start, index), align=1)
    return builder.zext(numbers, _vector(_lanes_of(given[0]).bits))


def _store_lanes(builder: Any, given: Any, numbers: Any, start: Any, index: Any) -> None:
    """They are no narrower than the items."""
    kind = _vector(8 * ctypes.sizeof(given[1].kind))
    builder.store(builder.trunc(numbers, kind), _address(builder, given[1], start, index), align=1)


def _where(builder: Any, _: Any, numbers: Any, chosen: Any, other: Any) -> Any:
    chosen = builder.bitcast(builder.trunc(chosen, ir.IntType(WIDTH)), ir.VectorType(ir.IntType(1), WIDTH))
    return builder.select(chosen, numbers, _spread(builder, other, numbers.type))


def _higher(builder: Any, _: Any, numbers: Any, other: Any) -> Any:
    other = _spread(builder, other, numbers.type)
    return builder.select(builder.icmp_signed(">", numbers, other), numbers, other)


def _prefetch(builder: Any, given: Any, start: Any, index: Any) -> None:
    address = builder.bitcast(_address(builder, given[0], start, index), start.type)
    kind = ir.FunctionType(ir.VoidType(), [start.type, *[_HALF] * 3])
    to_read_data_soon = [_HALF(flag) for flag in (0, 3, 1)]
    function = _utilities.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, *to_read_data_soon])


def _largest(builder: Any, _: Any, numbers: Any, chosen: Any, least: Any) -> Any:
    item = numbers.type.element
    kind = ir.FunctionType(item, [numbers.type])
    raised = _where(builder, _, _higher(builder, _, numbers, least), chosen, least)
    reduce = _utilities.get_or_insert_function(
        builder.module, kind, f"llvm.vector.reduce.smax.v{WIDTH}{item}"
    )
    return builder.sext(builder.call(reduce, [raised]), _WORD)


def _at_least(builder: Any, _: Any, left: Any, right: Any) -> Any:
    bits = builder.icmp_signed(">=", left, _spread(builder, right, left.type))
    return builder.zext(builder.bitcast(bits, ir.IntType(WIDTH)), _WORD)


def _each_lane(instruction: str) -> Any:
    return lambda builder, _, left, right: getattr(builder, instruction)(
        left, _spread(builder, right, left.type)
    )


def _define(function: Any, first: Any, result: Any, generate: Any) -> None:
    """`generate(builder, types, *values)` writes each call whose first argument is of the class `first`.

    The `result` is a type, or a function that gives it from that argument's.
    """

    class Typing(_templates.AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, _: Any) -> Any:
            if not isinstance(given[0], first):
                return None
            returned = result if isinstance(result, types.Type) else result(given[0])
            return returned(*(types.int64 if isinstance(kind, types.Integer) else kind for kind in given))

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return generate(builder, signature.args, *values) or context.get_dummy_value()

    _templates.infer_global(function)(Typing)
    _lower.lower_builtin(function, first, _types.VarArg(types.Any))(lower)


def _same(kind: Vector) -> Vector:
    return kind


_YES = _utilities.true_bit
INSTRUCTIONS: dict[Any, tuple[Any, Any, Any]] = {
    native.lowest_bit: (types.Integer, types.int64, lambda builder, _, bits: builder.cttz(bits, _YES)),
    native.highest_bit: (
        types.Integer,
        types.int64,
        lambda builder, _, bits: builder.sub(_WORD(63), builder.ctlz(bits, _YES)),
    ),
    native.copy_bytes: (
        Fields,
        types.void,
        lambda builder, _, *rest: _utilities.raw_memcpy(builder, *rest, 1),
    ),
    native.prefetch: (Items, types.void, _prefetch),
    lanes: (Items, _lanes_of, _load_lanes),
    store: (Vector, types.void, _store_lanes),
    higher: (Vector, _same, _higher),
    where: (Vector, _same, _where),
    largest: (Vector, types.int64, _largest),
    operator.ge: (Vector, types.int64, _at_least),
    operator.add: (Vector, _same, _each_lane("add")),
    operator.sub: (Vector, _same, _each_lane("sub")),
    operator.mul: (Vector, _same, _each_lane("mul")),
    operator.and_: (Vector, _same, _each_lane("and_")),
    operator.lshift: (Vector, _same, _each_lane("shl")),
    operator.rshift: (Vector, _same, _each_lane("ashr")),
}


def register() -> None:
    _extending.register_model(Vector)(
        lambda models, kind: _extending.models.PrimitiveModel(models, kind, _vector(kind.bits))
    )
    for function, definition in INSTRUCTIONS.items():
        _define(function, *definition)
