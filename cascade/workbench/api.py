"""Turns a plain function into a route that the page's `api(name, arguments)` can call."""

from __future__ import annotations

from collections.abc import Callable
from inspect import signature
from json import dumps
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cascade.errors import CascadeError


def api_route(name: str, function: Callable[..., object]) -> Route:
    """`POST api/NAME` calls the function in a thread, with the JSON body as keyword arguments.

    Its result goes back as JSON. A `CascadeError` goes back as `{"error": message}`.
    """
    types = get_type_hints(function)

    async def endpoint(request: Request) -> Response:
        try:
            arguments = await request.json()
            signature(function).bind(**arguments)
            for parameter, value in arguments.items():
                if not _fits(value, types[parameter]):
                    raise TypeError(f"'{parameter}' has the wrong type")
        except (ValueError, TypeError, RecursionError) as error:
            return _json({"error": f"This request is not understood: {error}."}, 400)
        try:
            return _json(await run_in_threadpool(lambda: function(**arguments)))
        except CascadeError as error:
            return _json({"error": str(error)}, 400)

    return Route(f"/api/{name}", endpoint, methods=["POST"])


def _fits(value: object, wanted: Any) -> bool:
    """Whether a JSON value has the type of an annotation. What a list holds is not checked."""
    if isinstance(wanted, UnionType):
        return any(_fits(value, each) for each in get_args(wanted))
    if get_origin(wanted) is dict and isinstance(value, dict):
        return all(_fits(each, get_args(wanted)[1]) for each in value.values())
    kind = get_origin(wanted) or wanted
    return kind not in (str, int, dict, list, type(None)) or isinstance(value, kind)


def _json(content: object, status: int = 200) -> Response:
    # Escaping all but ASCII lets a lone surrogate in a story through, which UTF-8 would not.
    return Response(dumps(content), status, media_type="application/json")
