"""Finds every fault of a request at once, where msgspec alone stops at the first."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import Struct

from players.rest.problems import Fault


def child(pointer: str, name: object) -> str:
    return f"{pointer}/{str(name).replace('~', '~0').replace('/', '~1')}"


def shape_faults(data: Any, shape: Any, pointer: str = "", strict: bool = True) -> Iterator[Fault]:
    if isinstance(data, dict) and isinstance(shape, type) and issubclass(shape, Struct):
        yield from _field_faults(data, shape, pointer, strict)
        return
    try:
        msgspec.convert(data, shape, strict=strict)
    except msgspec.ValidationError as error:
        detail, _, path = str(error).partition(" - at `$")
        steps = path.rstrip("`").replace("[...]", "").replace("[", ".").replace("]", "")
        yield Fault(pointer + steps.replace(".", "/"), f"{detail}.")
    else:
        yield from nul_faults(data, pointer)


def _field_faults(
    data: dict[str, Any], shape: type[Struct], pointer: str, strict: bool
) -> Iterator[Fault]:
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    for name, value in data.items():
        if name in fields:
            yield from shape_faults(value, fields[name].type, child(pointer, name), strict)
        else:
            near = get_close_matches(name[:50], fields, 1)
            hint = f"Did you mean `{near[0]}`?" if near else "Leave it out."
            yield Fault(child(pointer, name), f"There is no such field. {hint}")
    for name, field in fields.items():
        if field.required and name not in data:
            yield Fault(child(pointer, name), "This field is required.")


def nul_faults(data: Any, pointer: str = "") -> Iterator[Fault]:
    """Postgres cannot store or compare the NUL character, so it stops at the door."""
    waiting = [(pointer, data)]
    while waiting:
        pointer, value = waiting.pop()
        if isinstance(value, dict):
            waiting += [(child(pointer, k), part) for k, v in value.items() for part in (k, v)]
        elif isinstance(value, list):
            waiting += [(child(pointer, index), item) for index, item in enumerate(value)]
        elif isinstance(value, str) and "\0" in value:
            yield Fault(pointer, "Text cannot hold the NUL character.")


def name_faults(name: str | None, pointer: str = "/name") -> Iterator[Fault]:
    if name is not None and not (name.isprintable() and name.strip()):
        yield Fault(pointer, "A name is 1 to 40 printable characters, and not only spaces.")
