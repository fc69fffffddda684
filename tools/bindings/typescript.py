"""Emits the model for TypeScript, with the layouts that 32-bit WebAssembly gives its structs."""

from __future__ import annotations

import os

from model import Api, Array, Function, Pointer, Scalar, Struct, Type

_HEAD = "// Generated from noisec.h, by `./dev bindings`. Do not edit.\n"

# The names of DataView's methods, and the bytes of each.
_SCALARS = {
    "uint8_t": ("Uint8", 1),
    "int32_t": ("Int32", 4),
    "uint32_t": ("Uint32", 4),
    "int64_t": ("BigInt64", 8),
    "uint64_t": ("BigUint64", 8),
    "float": ("Float32", 4),
    "double": ("Float64", 8),
}


def _short(name: str) -> str:
    return name.split("_", 1)[1]


def _stored(kind: Type) -> tuple[str, int, int]:
    """The name of a field's type, its size and its alignment."""
    if isinstance(kind, Array):
        name, size, alignment = _stored(kind.element)
        return name, size * kind.length, alignment
    if isinstance(kind, Struct):
        return (_short(kind.name), *_layout(kind)[1:])
    if isinstance(kind, Scalar):
        name, size = _SCALARS[kind.name]
        return name, size, size
    is_text = isinstance(kind, Pointer) and kind.target == Scalar("char")
    return "text" if is_text else "Uint32", 4, 4


def _layout(struct: Struct) -> tuple[list[int], int, int]:
    """The offsets of its fields, its size and its alignment."""
    offsets, end, widest = [], 0, 1
    for field in struct.fields:
        _, size, alignment = _stored(field.type)
        offsets.append(end + -end % alignment)
        end, widest = offsets[-1] + size, max(widest, alignment)
    return offsets, end + -end % widest, widest


def _field_type(kind: Type) -> str:
    if isinstance(kind, Array):
        return _field_type(kind.element) + "[]"
    if isinstance(kind, Struct):
        return f'Structs["{_short(kind.name)}"]'
    return "string" if _stored(kind)[0] == "text" else "number"


def _interface(struct: Struct) -> str:
    fields = "; ".join(f"{one.name}: {_field_type(one.type)}" for one in struct.fields)
    return f"  {_short(struct.name)}: {{ {fields} }};\n"


def _layout_row(struct: Struct) -> str:
    offsets, size, _ = _layout(struct)
    fields = ", ".join(
        f'{one.name}: [{offset}, "{_stored(one.type)[0]}"'
        + (f", {one.type.length}]" if isinstance(one.type, Array) else "]")
        for one, offset in zip(struct.fields, offsets)
    )
    return f"  {_short(struct.name)}: {{ size: {size}, fields: {{ {fields} }} }},\n"


def _passed(kind: Type) -> str:
    if kind == Scalar("void"):
        return "void"
    return "bigint" if kind in (Scalar("int64_t"), Scalar("uint64_t")) else "number"


def _method(function: Function) -> str:
    parameters = ", ".join(f"{one.name}: {_passed(one.type)}" for one in function.parameters)
    return f"  _{function.name}({parameters}): {_passed(function.result)};\n"


def _constants(group: dict[str, int]) -> str:
    """An enum that counts from 0 also gets the list of its names."""
    text = "".join(
        f"export const {_short(name)} = {value}{'n' if value >= 2**53 else ''};\n"
        for name, value in group.items()
    )
    prefix = os.path.commonprefix(list(group)).rpartition("_")[0]
    if "_" in prefix and list(group.values()) == list(range(len(group))):
        names = ", ".join(f'"{name.replace(prefix + "_", "").lower()}"' for name in group)
        text += f"export const {_short(prefix)}_NAMES = [{names}] as const;\n"
    return text


def emit(api: Api) -> dict[str, str]:
    """The text of each file, by its path from the repository's root."""
    structs = [one for one in api.types if isinstance(one, Struct)]
    parts = [
        _HEAD,
        *map(_constants, api.constants),
        f"export interface Structs {{\n{''.join(map(_interface, structs))}}}\n",
        f"export const layouts = {{\n{''.join(map(_layout_row, structs))}}} as const;\n",
        f"export interface Functions {{\n{''.join(map(_method, api.functions))}}}\n",
    ]
    return {"tools/web/src/c.g.ts": "\n".join(parts)}
