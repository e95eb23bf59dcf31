"""Teaches Numba ctypes structures and arrays, each as a bare address. A field is read as 64 bits."""

import ctypes
import operator
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils
from numba.core.typing import templates

from arena.engines.native.layout import Shaped, View

# Numba's interfaces for extensions have no annotations.
_numba: Any = numba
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
    """None if it is no C type."""
    if kind is None:
        return types.void
    if not isinstance(kind, type):
        return None
    if issubclass(kind, Shaped):
        return _types.Array(_numba.from_dtype(np.dtype(kind.item)), len(kind.shape), "C")
    if issubclass(kind, ctypes.Structure):
        return Fields(kind)
    if kind is ctypes.c_char_p:
        return Items(ctypes.c_uint8)
    if issubclass(kind, ctypes.Array | ctypes._Pointer):
        return Items(kind._type_)
    if issubclass(kind, ctypes._SimpleCData):
        return types.float64 if kind is ctypes.c_double else types.int64
    return None


def _place(builder: Any, start: Any, offset: Any, held: Any) -> Any:
    return builder.bitcast(builder.gep(start, [offset], inbounds=True), held.as_pointer())


def _number(kind: Any) -> Any:
    return ir.DoubleType() if kind is ctypes.c_double else ir.IntType(8 * ctypes.sizeof(kind))


def _read(context: Any, builder: Any, start: Any, offset: Any, kind: Any) -> Any:
    if issubclass(kind, View):
        view = builder.load(_place(builder, start, offset, context.get_value_type(numba_type(kind))))
        view.set_metadata("invariant.load", builder.module.add_metadata([]))
        return view
    if issubclass(kind, Shaped):
        array, like = context.make_array(numba_type(kind))(context, builder), np.empty(kind.shape, kind.item)
        data = _place(builder, start, offset, array.data.type.pointee)
        shape, strides = [*map(_WORD, like.shape)], [*map(_WORD, like.strides)]
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=like.itemsize, meminfo=None
        )
        return array._getvalue()
    if issubclass(kind, ctypes.Structure | ctypes.Array):
        return builder.gep(start, [offset], inbounds=True)
    if issubclass(kind, ctypes._Pointer):
        return builder.load(_place(builder, start, offset, start.type))
    number = builder.load(_place(builder, start, offset, _number(kind)))
    if kind is ctypes.c_double:
        return number
    return (builder.sext if kind(-1).value < 0 else builder.zext)(number, _WORD)


def _write(builder: Any, start: Any, offset: Any, kind: Any, number: Any) -> None:
    narrowed = number if kind is ctypes.c_double else builder.trunc(number, _number(kind))
    builder.store(narrowed, _place(builder, start, offset, _number(kind)))


def _field(owner: Fields, name: str) -> tuple[Any, Any]:
    return _WORD(getattr(owner.kind, name).offset), dict(owner.kind._fields_)[name]


class _FieldTypes(_templates.AttributeTemplate):  # type: ignore[misc]
    key = Fields

    def generic_resolve(self, owner: Fields, name: str) -> Any:
        return numba_type(_field(owner, name)[1])


def _get_field(context: Any, builder: Any, owner: Fields, start: Any, name: str) -> Any:
    return _read(context, builder, start, *_field(owner, name))


def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    offset, kind = _field(signature.args[0], name)
    _write(
        builder,
        values[0],
        offset,
        kind,
        context.cast(builder, values[1], signature.args[1], numba_type(kind)),
    )


class _ItemTypes(_templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, given: Any, _: Any) -> Any:
        if not isinstance(given[0], Items):
            return None
        if len(given) == 2:
            return numba_type(given[0].kind)(given[0], types.int64)
        return types.void(given[0], types.int64, numba_type(given[0].kind))


def _item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0].kind
    offset = builder.mul(values[1], _WORD(ctypes.sizeof(kind)), flags=["nsw"])
    if len(values) == 2:
        return _read(context, builder, values[0], offset, kind)
    _write(builder, values[0], offset, kind, values[2])
    return context.get_dummy_value()


def _constant(context: Any, builder: Any, _: Items, table: Any) -> Any:
    data, module = _utilities.make_bytearray(bytes(table)), builder.module
    if not hasattr(table, "symbol"):
        variable = _utilities.global_constant(builder, module.get_unique_name("table"), data)
        variable.unnamed_addr = True
    elif not (variable := module.globals.get(table.symbol)):
        variable = ir.GlobalVariable(module, data.type, table.symbol)
        variable.linkage, variable.initializer = "weak", data.type(None)
    variable.align = 64
    return builder.bitcast(variable, _utilities.voidptr_t)


def register() -> None:
    for kind in (Fields, Items):
        _extending.register_model(kind)(_extending.models.OpaqueModel)
    _templates.infer_getattr(_FieldTypes)
    _lower.lower_getattr_generic(Fields)(_get_field)
    _lower.lower_setattr_generic(Fields)(_set_field)
    for access, *number in ((operator.getitem,), (operator.setitem, types.Number)):
        _templates.infer_global(access)(type("ItemTypes", (_ItemTypes,), {"key": access}))
        _lower.lower_builtin(access, Items, types.int64, *number)(_item)
    _extending.typeof_impl.register(ctypes.Array)(lambda table, _: Items(table._type_))
    _lower.lower_constant(Items)(_constant)
