"""Teaches Numba ctypes structures and arrays, each as a bare address. Every number is read as 64 bits."""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils
from numba.core.typing import templates

# Numba's interfaces for extensions have no annotations.
_extending: Any = extending
_templates: Any = templates
_lower: Any = imputils
_utilities: Any = cgutils
_types: Any = types

_WORD = ir.IntType(64)


class Fields(_types.Type):  # type: ignore[misc]
    def __init__(self, kind: Any) -> None:
        self.kind = kind
        super().__init__(f"{kind.__module__}.{kind.__name__}")


class Items(_types.Type):  # type: ignore[misc]
    def __init__(self, kind: Any) -> None:
        self.kind = kind
        super().__init__(f"{kind.__module__}.{kind.__name__}[]")


def numba_type(kind: Any) -> Any:
    if kind is None:
        return types.void
    if issubclass(kind, ctypes.Structure):
        return Fields(kind)
    if kind is ctypes.c_char_p:
        return Items(ctypes.c_uint8)
    return Items(kind._type_) if issubclass(kind, ctypes.Array | ctypes._Pointer) else types.int64


def _place(builder: Any, start: Any, offset: Any, kind: Any) -> Any:
    """The address of a number or a pointer, typed as such. Anything else is known by its address alone."""
    address = builder.gep(start, [offset], inbounds=True)
    if issubclass(kind, ctypes.Structure | ctypes.Array):
        return address
    held = start.type if issubclass(kind, ctypes._Pointer) else ir.IntType(8 * ctypes.sizeof(kind))
    return builder.bitcast(address, held.as_pointer())


def _read(builder: Any, start: Any, offset: Any, kind: Any) -> Any:
    place = _place(builder, start, offset, kind)
    if issubclass(kind, ctypes.Structure | ctypes.Array):
        return place
    if issubclass(kind, ctypes._Pointer):
        return builder.load(place)
    return (builder.sext if kind(-1).value < 0 else builder.zext)(builder.load(place), _WORD)


def _write(builder: Any, start: Any, offset: Any, kind: Any, number: Any) -> None:
    narrowed = builder.trunc(number, ir.IntType(8 * ctypes.sizeof(kind)))
    builder.store(narrowed, _place(builder, start, offset, kind))


def _field(owner: Fields, name: str) -> tuple[Any, Any]:
    return _WORD(getattr(owner.kind, name).offset), dict(owner.kind._fields_)[name]


class _FieldTypes(_templates.AttributeTemplate):  # type: ignore[misc]
    key = Fields

    def generic_resolve(self, owner: Fields, name: str) -> Any:
        return numba_type(_field(owner, name)[1])


def _get_field(context: Any, builder: Any, owner: Fields, start: Any, name: str) -> Any:
    return _read(builder, start, *_field(owner, name))


def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    number = context.cast(builder, values[1], signature.args[1], types.int64)
    _write(builder, values[0], *_field(signature.args[0], name), number)


class _ItemTypes(_templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, given: Any, _: Any) -> Any:
        if not isinstance(given[0], Items):
            return None
        if len(given) == 2:
            return numba_type(given[0].kind)(given[0], types.int64)
        return types.void(given[0], types.int64, types.int64)


def _item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0].kind
    offset = builder.mul(values[1], _WORD(ctypes.sizeof(kind)), flags=["nsw"])
    if len(values) == 2:
        return _read(builder, values[0], offset, kind)
    _write(builder, values[0], offset, kind, values[2])
    return context.get_dummy_value()


def _constant(context: Any, builder: Any, _: Items, table: Any) -> Any:
    data = _utilities.make_bytearray(bytes(table))
    variable = _utilities.global_constant(builder, builder.module.get_unique_name("table"), data)
    variable.align, variable.unnamed_addr = 64, True
    return builder.bitcast(variable, _utilities.voidptr_t)


def register() -> None:
    for kind in (Fields, Items):
        _extending.register_model(kind)(_extending.models.OpaqueModel)
    _templates.infer_getattr(_FieldTypes)
    _lower.lower_getattr_generic(Fields)(_get_field)
    _lower.lower_setattr_generic(Fields)(_set_field)
    for access, *number in ((operator.getitem,), (operator.setitem, types.int64)):
        _templates.infer_global(access)(type("ItemTypes", (_ItemTypes,), {"key": access}))
        _lower.lower_builtin(access, Items, types.int64, *number)(_item)
    _extending.typeof_impl.register(ctypes.Array)(lambda table, _: Items(table._type_))
    _lower.lower_constant(Items)(_constant)
