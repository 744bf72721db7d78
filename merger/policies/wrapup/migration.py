"""Converts the data of a Wrap-Up model from format 1, which named its classifiers in words."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

_RATERS = "role rating"
_RENAMED_STAGES = {"casting": "role_filling"}
_SINGLE_QUESTIONS = {"mention rating": "rate", "slot merge": "merge"}
_QUESTIONS = (
    r"(?P<action>discard|infer|fill) (?P<type>\w+)(\.(?P<slot>\w+)(=(?P<value>.*))?)?",
    r"(?P<action>link|split) (?P<slot>\w+)",
    r"(?P<action>add) (?P<value>.+)",
)


def from_format_1(data: Mapping[str, Any]) -> dict[str, Any]:
    """The same model, as `WrapUp.from_data` reads it."""
    classifiers = [
        _stage(stage) | _question(question) | gated
        for stage, its in data.items()
        if stage != _RATERS
        for question, gated in its.items()
    ]
    raters = data.get(_RATERS)
    return {
        "classifiers": classifiers,
        "raters": raters and raters | {"candidates": raters["contenders"]},
    }


def _stage(name: str) -> dict[str, Any]:
    kind, _, level = name.partition(", level ")
    return {"stage": _RENAMED_STAGES.get(kind, kind.replace(" ", "_")), "level": int(level or 0)}


def _question(name: str) -> dict[str, Any]:
    empty = {"type": "", "slot": "", "value": ""}
    if name in _SINGLE_QUESTIONS:
        return empty | {"action": _SINGLE_QUESTIONS[name]}
    for pattern in _QUESTIONS:
        if match := re.fullmatch(pattern, name, re.DOTALL):
            return empty | match.groupdict("")
    raise ValueError(f"No model of format 1 has a classifier named '{name}'.")
