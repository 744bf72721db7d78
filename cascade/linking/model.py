"""The file of a trained linker's weights."""

from __future__ import annotations

import json
import math
import os
from pathlib import Path

from cascade.errors import InputError, Place
from cascade.extraction.domain import Domain
from cascade.files.locations import is_installed
from cascade.files.reading import read_text
from cascade.files.writing import write_output
from cascade.language.models import model_path
from cascade.linking.comparison import default_weights
from cascade.linking.settings import LinkSettings
from merger.policies.classifiers import Linear

FORMAT = 1
NAME = "link"


def load_weights(
    domain: Domain, settings: LinkSettings, path: str | os.PathLike[str] | None
) -> Linear:
    """Those in the file, or else the domain's. A feature with none takes its default weight."""
    defaults = default_weights(settings)
    if path is None:
        path = model_path(domain, NAME)
        if not path.is_file():
            return defaults
    place = Place(os.fspath(path))
    try:
        data = json.loads(read_text(path))
        stored = data["linker"]
        if data["format"] != FORMAT:
            message = f"This model has format {data['format']}, and this release reads {FORMAT}."
            raise InputError(message, place)
        weights = {name: float(weight) for name, weight in stored["weights"].items()}
        if not math.isfinite((bias := float(stored["bias"])) + sum(weights.values())):
            raise ValueError
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("This is not a model that 'cascade link --train' wrote.", place) from None
    return Linear(bias, {**defaults.weights, **weights})


def save_weights(domain: Domain, weights: Linear, path: str | os.PathLike[str] | None) -> Path:
    target = model_path(domain, NAME) if path is None else Path(path)
    if is_installed(target):
        raise InputError("A model is never written into the installed package. Give -o FILE.")
    if path is None:
        target.parent.mkdir(exist_ok=True)
    with write_output(target, "linker") as stream:
        data = {"format": FORMAT, "domain": domain.name, "linker": weights.to_data()}
        stream.write(json.dumps(data) + "\n")
    return target
