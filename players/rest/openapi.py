"""Describes operations to drf-spectacular, with schemas made from the msgspec types."""

import inspect
import json
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from msgspec import Meta, Struct

from players.rest import problems
from players.rest.errors import PROBLEM_JSON
from players.rest.paging import Page

Schema = dict[str, Any]
F = TypeVar("F", bound=Callable[..., Any])

REF = "#/components/schemas/"

_shapes: list[Any] = [problems.Problem]

_IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": 255},
    OpenApiParameter.HEADER,
    description="For 24 hours, the same key and body give the first answer again.",
)
RETRY_AFTER = OpenApiParameter(
    "Retry-After",
    {"type": "integer", "minimum": 1},
    OpenApiParameter.HEADER,
    description="The seconds to wait.",
    response=[429, 503],
)


class Operation(Struct, frozen=True):
    name: str
    verb: str
    manual: str
    body: Any
    query: Any
    answer: Any
    status: int
    public: bool
    refuses: Sequence[type[problems.Refused]]
    keyed: bool = False


def component(name: str) -> Meta:
    """Annotates a field whose schema differs from game to game, and is added under this name."""
    return Meta(extra_json_schema={"$ref": REF + name})


def components(shapes: Iterable[Any], prefix: str = "") -> tuple[list[Schema], dict[str, Schema]]:
    """The schema of each shape, and all that they refer to by prefixed name."""
    made = msgspec.json.schema_components(shapes, ref_template=REF + prefix + "{name}")
    # msgspec names a generic struct after its import paths, which are no business of a client's.
    text = re.sub(r'\b([A-Z][A-Za-z]+)_[a-z]+\.[\w.]+"', r'\1"', json.dumps(made))
    schemas, named = json.loads(text)
    return schemas, {prefix + n: s | {"title": prefix + n} for n, s in named.items()}


def shared_components(*more: Any) -> dict[str, Schema]:
    return components([*_shapes, *more])[1]


def describe(operation: Operation) -> Callable[[F], F]:
    summary, _, description = inspect.cleandoc(operation.manual).partition("\n\n")
    parameters = list(_parameters(operation.query)) if operation.query else []
    if operation.keyed:
        parameters.append(_IDEMPOTENCY_KEY)
    answer = None if operation.answer is NoneType else _schema(operation.answer)
    responses: dict[Any, Any] = {operation.status: OpenApiResponse(answer, "Done.")}
    if operation.verb == "get":
        responses[304] = OpenApiResponse(None, "Unchanged since the `ETag` in `If-None-Match`.")
    security: list[Any] = [{"token": []}, {}] if operation.public else [{"token": []}]
    return extend_schema(
        operation_id=operation.name,
        summary=summary.rstrip("."),
        description=description or summary,
        parameters=[*parameters, RETRY_AFTER],
        request={"application/json": _schema(operation.body)} if operation.body else None,
        responses=responses | _refusals(operation),
        auth=security,
    )


def _schema(shape: Any) -> Schema:
    if get_origin(shape) is Page:
        results = {"type": "array", "items": _schema(get_args(shape)[0])}
        return {
            "type": "object",
            "properties": {"results": results, "next": {"type": ["string", "null"]}},
            "required": ["results", "next"],
        }
    _shapes.append(shape)
    return components([shape])[0][0]


def _parameters(query: Any) -> Iterable[OpenApiParameter]:
    for field in msgspec.structs.fields(query):
        schema = msgspec.json.schema(field.type)
        description = schema.pop("description", "")
        # A query cannot say null: leaving the parameter out does that.
        schema |= next((s for s in schema.pop("anyOf", ()) if s.get("type") != "null"), {})
        yield OpenApiParameter(
            field.encode_name,
            schema,
            required=field.required,
            description=description,
            default=None if field.required else field.default or None,
        )


def _refusals(operation: Operation) -> dict[Any, Any]:
    possible = [*operation.refuses, problems.Malformed, problems.Unauthenticated, problems.Invalid]
    if operation.body or operation.verb == "post":
        possible += [problems.TooSlow, problems.TooLarge]
    if operation.keyed:
        possible.append(problems.KeyReused)
    return refusals(possible)


def refusals(own: Iterable[type[problems.Refused]]) -> dict[Any, Any]:
    """The responses for these, and for those that any request can meet."""
    possible: list[type[problems.Refused]] = [*own, problems.RateLimited, problems.Unavailable]
    ordered = sorted(dict.fromkeys(possible), key=lambda refusal: refusal.status)
    return {
        (status, PROBLEM_JSON): OpenApiResponse(
            {"$ref": REF + "Problem"}, ", ".join({f"`{r.code}`": r for r in group})
        )
        for status, group in groupby(ordered, key=lambda refusal: refusal.status)
    }
