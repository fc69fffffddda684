"""Emits the model as ctypes declarations, annotated so that mypy checks their callers.

Names lose their prefix: `noisec_fill_options` is `FillOptions`, `noisec_compile` is `compile`, and
`NOISEC_LOD_OFF` is `LOD_OFF`. The text is laid out as black would leave it.
"""

from __future__ import annotations

import keyword
from typing import Sequence

from model import Api, Array, Callback, Function, Handle, Pointer, Scalar, Status, Struct, Type

_WIDTH = 100
_VOID, _CHAR = Scalar("void"), Scalar("char")

_NOTICE = "Generated from noisec.h by `./dev bindings`. Do not edit."

_STRUCTS_HEAD = f'''\
"""The constants, callbacks and structs of the C API.

{_NOTICE}
"""

from __future__ import annotations

import ctypes
from typing import Any
'''

_FUNCTIONS_HEAD = f'''\
"""The handles and functions of the C API. A call whose status is a failure raises.

{_NOTICE}
"""

# mypy: disable-error-code="empty-body"

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any

from . import _structs
from ._ffi import Handle, checked, plain

if TYPE_CHECKING:
    from ._ffi import Address, Ref
'''


def _short(name: str) -> str:
    return _identifier(name[len("noisec_") :])


def _identifier(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


def _class_name(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_")[1:])


def _wrapped(opening: str, items: Sequence[str], closing: str) -> str:
    """On one line if that fits, and otherwise with a line for each item."""
    line = opening + ", ".join(items) + closing
    if len(line) <= _WIDTH:
        return line
    return opening + "\n" + "".join(f"    {item},\n" for item in items) + closing


class _Types:
    """How one module spells the types.

    Only the handles in `owned` get their class, which destroys them when it is dropped. One in a
    struct, or given to a callback, is merely lent, and so is a bare address.
    """

    def __init__(self, structs_prefix: str = "", owned: Sequence[Handle] = ()) -> None:
        self._prefix = structs_prefix
        self._owned = owned

    def ctype(self, kind: Type) -> str:
        if isinstance(kind, Scalar):
            return "None" if kind == _VOID else "ctypes.c_" + kind.name.replace("_t", "")
        if isinstance(kind, Status):
            return "ctypes.c_int32"
        if isinstance(kind, Array):
            return f"{self.ctype(kind.element)} * {kind.length}"
        if isinstance(kind, Pointer):
            return self._pointer_to(kind.target)
        if isinstance(kind, Callback) and not kind.name:
            return f"ctypes.CFUNCTYPE({', '.join(self.signature(kind))})"
        return self._prefix + _class_name(str(kind.name))

    def _pointer_to(self, target: Type) -> str:
        if isinstance(target, Handle) and target in self._owned:
            return _class_name(target.name)
        if isinstance(target, Handle) or target == _VOID:
            return "ctypes.c_void_p"
        return "ctypes.c_char_p" if target == _CHAR else f"ctypes.POINTER({self.ctype(target)})"

    def signature(self, callback: Callback) -> list[str]:
        kinds = [callback.result, *(parameter.type for parameter in callback.parameters)]
        return [_Types(self._prefix).ctype(kind) for kind in kinds]

    def value(self, kind: Type) -> str:
        """The annotation of what ctypes gives for a field or a result."""
        if isinstance(kind, Scalar):
            return {"void": "None", "float": "float", "double": "float"}.get(kind.name, "int")
        if isinstance(kind, Struct):
            return self.ctype(kind)
        if isinstance(kind, Array):
            return f"ctypes.Array[{self.ctype(kind.element)}]"
        if isinstance(kind, Pointer) and kind.target == _CHAR:
            return "bytes"
        return "int" if isinstance(kind, Status) else "Any"

    def argument(self, kind: Type) -> str:
        """The annotation of what ctypes takes for a parameter."""
        if not isinstance(kind, Pointer):
            return self.value(kind)
        if self.ctype(kind) == "ctypes.c_void_p":
            return "Address"
        if isinstance(kind.target, Handle):
            return self.ctype(kind)
        if self.ctype(kind.target).startswith("ctypes.POINTER("):
            return "Ref[ctypes._Pointer[Any]]"
        return "bytes | None" if kind.target == _CHAR else f"Ref[{self.ctype(kind.target)}]"


def _struct(struct: Struct, types: _Types) -> str:
    fields = [(_identifier(field.name), field.type) for field in struct.fields]
    return "\n".join(
        [
            f"class {_class_name(struct.name)}(ctypes.Structure):",
            *(f"    {name}: {types.value(kind)}" for name, kind in fields),
            # Without this, ctypes would take a misspelt field for a new attribute.
            "    __slots__ = ()",
            "    _fields_ = [",
            *(f'        ("{name}", {types.ctype(kind)}),' for name, kind in fields),
            "    ]",
        ]
    )


def _callback(callback: Callback, types: _Types) -> str:
    opening = f"{_class_name(str(callback.name))} = ctypes.CFUNCTYPE("
    return _wrapped(opening, types.signature(callback), ")")


def _function(function: Function, types: _Types) -> str:
    declared = [f'"{function.name}"', *(types.ctype(one.type) for one in function.parameters)]
    if isinstance(function.result, Status):
        decorator, result = "@checked(", "None"
    else:
        decorator, result = "@plain(", types.value(function.result)
        declared.insert(1, types.ctype(function.result))
    parameters = [
        f"{_identifier(one.name)}: {types.argument(one.type)}" for one in function.parameters
    ]
    # ctypes takes no keywords.
    parameters += ["/"] if parameters else []
    return "\n".join(
        [
            _wrapped(decorator, declared, ")"),
            _wrapped(f"def {_short(function.name)}(", parameters, f") -> {result}:"),
            "    ...",
        ]
    )


def _structs_module(api: Api) -> str:
    types = _Types()
    groups = [
        "\n".join(f"{_short(name)} = {value}" for name, value in group.items())
        for group in api.constants
    ]
    definitions = [
        _struct(kind, types) if isinstance(kind, Struct) else _callback(kind, types)
        for kind in api.types
    ]
    return _STRUCTS_HEAD + "\n" + "\n\n\n".join(["\n\n".join(groups), *definitions]) + "\n"


def _functions_module(api: Api) -> str:
    owned = {handle: ending for handle in api.handles if (ending := api.destructor(handle))}
    types = _Types("_structs.", list(owned))
    handles = [
        f'class {_class_name(handle.name)}(Handle, destructor="{ending.name}"):\n    pass'
        for handle, ending in owned.items()
    ]
    # A handle's class calls its destructor, so nothing else may.
    functions = [_function(one, types) for one in api.functions if one not in owned.values()]
    return _FUNCTIONS_HEAD + "\n\n" + "\n\n\n".join([*handles, *functions]) + "\n"


def emit(api: Api) -> dict[str, str]:
    """The text of each file, by its path from the repository's root."""
    return {
        "tools/python/noisec/_structs.py": _structs_module(api),
        "tools/python/noisec/_c.py": _functions_module(api),
    }
