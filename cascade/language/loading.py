"""Makes an extractor from a domain's folder and a policy's name."""

from __future__ import annotations

import os

from cascade.extraction.extractor import Extractor
from cascade.language.confidence_file import load_confidence
from cascade.language.domain import load_domain
from cascade.language.models import load_policy
from cascade.language.tagger_file import StoredTagger
from merger import Policy


def load(
    domain: str | os.PathLike[str],
    policy: str | Policy | None = None,
    model: str | os.PathLike[str] | None = None,
    view: str | None = None,
    min_confidence: float | None = None,
) -> Extractor:
    """Load a domain and a merge policy.

    Args:
        domain: The name of a built-in domain, or a domain's folder.
        policy: The name of a policy, or a policy of your own. The default is the domain's.
        model: A file that `cascade train` wrote, to use in place of the domain's own model.
        view: The name of a view, such as `flat`, in place of the domain's default one.
        min_confidence: Leave out the events whose probability of being right is lower.

    Returns:
        An extractor, which can be used for any number of stories.

    Raises:
        GrammarError: The grammar files have mistakes.
        InputError: There is no such domain, policy or model, or no confidence to filter by.

    Example:
        >>> import cascade
        >>> cascade.load("succession", policy="baseline").domain.name
        'succession'
    """
    loaded = with_default_view = load_domain(domain)
    if view:
        loaded = loaded.with_view(view)
    if isinstance(loaded.tagger, StoredTagger):
        # Read now, so that a damaged file is one error, and not one for each story.
        loaded.tagger.finder  # noqa: B018
    if policy is None or isinstance(policy, str):
        merger = load_policy(loaded, policy, model)
        confidence = load_confidence(with_default_view, loaded.view, policy or loaded.policy, model)
        return Extractor(loaded, merger, confidence, min_confidence)
    return Extractor(loaded, policy, min_confidence=min_confidence)
