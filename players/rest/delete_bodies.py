"""Lets the OpenAPI document show the body of a DELETE, which drf-spectacular leaves out."""

from typing import Any

from drf_spectacular.openapi import AutoSchema


class Schema(AutoSchema):
    def _get_request_body(self, direction: Any = "request") -> Any:
        if self.method != "DELETE":
            return super()._get_request_body(direction)  # type: ignore[no-untyped-call]
        bodies: Any = self.get_request_serializer()
        return bodies and {"content": {kind: {"schema": body} for kind, body in bodies.items()}}
