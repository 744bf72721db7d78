"""The files that confidence models are kept in: one for each policy and view."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from cascade.errors import InputError, Place
from cascade.extraction.confidence import Confidence, ConfidenceModel
from cascade.extraction.domain import Domain
from cascade.extraction.grammar import DEFAULT_VIEW
from cascade.files.locations import MODELS, is_installed
from cascade.files.reading import read_text
from cascade.files.writing import check_output, write_output
from cascade.language.grammar_files import own_file

FORMAT = 1
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def confidence_path(domain: Domain, policy: str, view: str) -> Path:
    name = policy if view == DEFAULT_VIEW else f"{policy}.{view}"
    return own_file(domain.folder, domain.folder / MODELS / "confidence" / f"{name}.json")


def confidence_data(model: ConfidenceModel, policy: str, view: str) -> dict[str, Any]:
    """What a confidence model's file holds. A policy's file may hold it too, as `confidence`."""
    return {"format": FORMAT, "policy": policy, "view": view, "model": model.to_data()}


def check_confidence_writable(path: Path) -> None:
    if is_installed(path):
        raise InputError("A model is never written into the installed package. Give -o FILE.")
    if path.exists():
        check_output(path, "model")


def write_confidence(domain: Domain, policy: str, model: ConfidenceModel) -> Path:
    """Store the model of a domain's current view, and say where."""
    path = confidence_path(domain, policy, domain.view)
    check_confidence_writable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with write_output(path, "model") as stream:
        data = confidence_data(model, policy, domain.view)
        stream.write(json.dumps(data, separators=(",", ":")) + "\n")
    return path


def load_confidence(
    domain: Domain, view: str, policy: str, model: str | os.PathLike[str] | None
) -> Confidence | None:
    """A view's own model, or else the default view's. `domain` has its default view.

    With `model`, which is a policy's file, only the confidence model inside that file is used.
    """
    for name in dict.fromkeys([view, DEFAULT_VIEW]):
        path = confidence_path(domain, policy, name) if model is None else Path(model)
        if path.is_file() and (found := _read(path, name, is_inside=model is not None)):
            return Confidence(found, None if name == view else domain.grammar)
    return None


def _read(path: Path, view: str, *, is_inside: bool) -> ConfidenceModel | None:
    place = Place(str(path))
    try:
        data = json.loads(read_text(path))
        if is_inside and (data := data.get("confidence")) is None:
            return None
        if data["format"] != FORMAT:
            found = f"This confidence model has format {data['format']!r:.20}"
            raise InputError(f"{found}, and this release reads {FORMAT}.", place)
        return ConfidenceModel.from_data(data["model"]) if data["view"] == view else None
    except _DAMAGE:
        message = "This is not a confidence model that 'cascade train' wrote."
        raise InputError(message, place) from None
