"""The policies by name, and the files that their models are kept in."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from cascade.errors import InputError, Place, suggestion
from cascade.extraction.analysis import DISCOURSE_CUE
from cascade.extraction.domain import Domain
from cascade.files.locations import MANIFEST, MODELS, is_installed
from cascade.files.reading import read_text
from cascade.files.writing import check_output, write_output
from cascade.language.grammar_files import own_file
from cascade.language.unlearned import record_learning, unlearned_policies
from merger import Baseline, Clustering, Gated, NoMerging, Policy, WrapUp
from merger.comparison.questions import CUE, GENERAL, NEGATION
from merger.policies.protocol import LearnedPolicy
from merger.policies.wrapup.migration import from_format_1

BASELINE = "baseline"
NO_MERGING = "none"
UNTRAINED: Mapping[str, Callable[[], Policy]] = {NO_MERGING: NoMerging, BASELINE: Baseline}
"""The policies that need no model."""
BEST = "best"
"""Not a policy: it asks training to try them all."""
LEARNED: Mapping[str, Callable[[Mapping[str, Any]], LearnedPolicy]] = {
    "tree": Gated.from_data,
    "maxent": Gated.from_data,
    "cluster": Clustering.from_data,
    "wrapup": WrapUp.from_data,
}
FORMAT = 2
"""Format 1 differs only in the data of `wrapup`, which is converted as it is read."""
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class StaleModelWarning(UserWarning):
    """A model was trained with a grammar that has changed since."""


def known_policy(name: str, place: Place | None = None) -> str:
    if name not in UNTRAINED and name not in LEARNED:
        known = [BASELINE, *LEARNED, NO_MERGING]
        advice = suggestion(name, known) or f" The policies are {', '.join(known)}."
        raise InputError(f"Unknown policy '{name}'.{advice}", place, name)
    return name


def model_path(domain: Domain, name: str) -> Path:
    return own_file(domain.folder, domain.folder / MODELS / f"{name}.json")


def lacks_model(domain: Domain, name: str) -> bool:
    """Whether a policy needs a model's file, and the domain has none."""
    is_written = name in UNTRAINED or (name == "cluster" and bool(domain.cluster))
    has_model = is_written or model_path(domain, name).is_file()
    return not has_model and name not in unlearned_policies(domain)


def load_policy(domain: Domain, name: str | None, model: str | os.PathLike[str] | None) -> Policy:
    """With a model and no name, the policy is the one that the model was trained for."""
    if model is not None:
        if name is not None and known_policy(name) in UNTRAINED:
            raise InputError(f"The policy '{name}' uses no model.")
        return _read_model(Path(model), domain, name)
    manifest = Place(str(domain.folder / MANIFEST))
    name = known_policy(name) if name else known_policy(domain.policy, manifest)
    if lacks_model(domain, name):
        raise InputError(
            f"'{domain.name}' has no model for the policy '{name}'. Make one with 'cascade train'."
        )
    if name in UNTRAINED:
        return UNTRAINED[name]()
    if name == "cluster" and domain.cluster:
        return _written_weights(domain)
    path = model_path(domain, name)
    return _read_model(path, domain, name) if path.is_file() else Baseline()


def _written_weights(domain: Domain) -> Clustering:
    place = Place(str(domain.folder / MANIFEST))
    try:
        policy = Clustering.from_data(domain.cluster)
    except _DAMAGE:
        raise InputError("[cluster] needs a table of numbers, 'weights'.", place) from None
    cues = domain.grammar.analyser.tokenizer.lexicon.words_with(DISCOURSE_CUE)
    known = [*GENERAL, *(CUE + word for word in cues)]
    for name in policy.weights:
        if ":" not in name and (question := name.removeprefix(NEGATION)) not in known:
            raise InputError(f"Unknown question '{name}'.{suggestion(question, known)}", place)
    return policy


def _read_model(path: Path, domain: Domain, name: str | None) -> Policy:
    place = Place(str(path))
    try:
        data = json.loads(read_text(path))
        if data["format"] not in range(1, FORMAT + 1):
            message = (
                f"This model has format {data['format']}, and this release reads 1 and {FORMAT}."
            )
            raise InputError(message, place)
        if name not in (None, data["policy"]):
            raise InputError(f"This model is for '{data['policy']}', not '{name}'.", place)
        policy = _policy_from(data)
        stale = data["grammar"] != domain.grammar.digest
    except _DAMAGE:
        raise InputError("This is not a model that 'cascade train' wrote.", place) from None
    if stale:
        advice = "the grammar has changed since it was trained. Run 'cascade train' again."
        warnings.warn(f"{path} is stale: {advice}", StaleModelWarning, stacklevel=4)
    return policy


def _policy_from(data: Mapping[str, Any]) -> Policy:
    if data["policy"] in UNTRAINED:
        return UNTRAINED[data["policy"]]()
    read, model = LEARNED[data["policy"]], data["model"]
    if data["format"] == 1:
        return read(from_format_1(model) if data["policy"] == "wrapup" else model)
    return Baseline() if model == BASELINE else read(model)


def check_writable(path: Path) -> None:
    if is_installed(path):
        raise InputError("A model is never written into the installed package. Give -o FILE.")
    check_output(path, "model")


def write_model(
    path: Path,
    domain: Domain,
    name: str,
    policy: LearnedPolicy | None,
    confidence: Mapping[str, Any] | None = None,
) -> None:
    """Store a model. A domain keeps no empty one, but notes that the policy runs as the baseline.

    A file elsewhere is written even so, for `--model` to name, and stands for the baseline. A
    policy that needs no model is given as `None`, and its file only names it. `confidence` is
    the data of a confidence model to keep in the same file.
    """
    check_writable(path)
    if policy is not None and path == model_path(domain, name):
        path.parent.mkdir(exist_ok=True)
        record_learning(domain, name, learned=not policy.is_empty)
        if policy.is_empty:
            path.unlink(missing_ok=True)
            return
    model = name if policy is None else BASELINE if policy.is_empty else policy.to_data()
    data = {"format": FORMAT, "policy": name, "domain": domain.name}
    data |= {"grammar": domain.grammar.digest, "model": model}
    if confidence:
        data["confidence"] = confidence
    with write_output(path, "model") as stream:
        stream.write(json.dumps(data, separators=(",", ":")) + "\n")
