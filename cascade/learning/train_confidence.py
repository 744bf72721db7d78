"""Training a confidence model alone, for a policy that the domain has already."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from cascade.errors import InputError
from cascade.extraction.domain import FLAT, Domain
from cascade.extraction.grammar import DEFAULT_VIEW
from cascade.formats import read_stories
from cascade.formats.readers.stories import Input
from cascade.language.domain import load_domain
from cascade.language.models import load_policy
from cascade.language.tagger_file import StoredTagger, story_digest
from cascade.learning.confidence.examples import (
    Example,
    examples_of,
    extracted,
    judge_by_fills,
    judge_by_real_events,
    out_of_fold,
)
from cascade.learning.confidence.training import DISCOUNT, ConfidenceTraining, train_on_examples
from cascade.learning.policies.cases import CaseMaker
from cascade.learning.policies.contest import WRAPUP, train_on
from cascade.learning.policies.held_out import with_held_out_mentions
from cascade.scoring.event_keys import holds_real_events, read_event_key
from cascade.scoring.keyed import Keyed, read_keyed
from cascade.scoring.metrics import PathLike, all_key_files, are_annotated
from cascade.scoring.report import few
from cascade.text.invisible import visible
from cascade.text.story import Story
from merger import Baseline, NoMerging, Policy
from merger.training.cases import Settings, TrainingError


def train_confidence(
    domain: PathLike | Domain,
    texts: Iterable[Input] = (),
    keys: Iterable[PathLike] = (),
    view: str | None = None,
    policy: str | None = None,
    discount: float = DISCOUNT,
    **options: Any,
) -> ConfidenceTraining:
    """Train the model that gives each event of a view its probability of being right.

    Args:
        domain: A built-in name, a folder, or an extractor's `domain`.
        texts: The stories. Annotated stories need none.
        keys: MUC keys, annotated stories, or event keys.
        view: A named view. With event keys, the default is `flat`.
        policy: The policy whose output is judged. The default is the domain's.
        discount: The share of precision that is expected to be lost on new stories.
        options: As for `train`.

    Returns:
        The model and its reliability. Nothing is written until you call its `save`.
    """
    loaded, settings, files = load_domain(domain), Settings(**options), all_key_files(keys)
    if not files:
        raise InputError("Training needs --keys.")
    name, merger = policy or loaded.policy, load_policy(loaded, policy, None)
    try:
        if any(map(holds_real_events, files)):
            loaded = loaded.with_view(view or FLAT)
            examples, warnings = examples_from_event_keys(
                loaded, merger, list(read_stories(*texts)), files
            )
        else:
            if view and not are_annotated(files):
                raise InputError(
                    f"MUC keys are for the default view. The view '{view}' needs an event key "
                    "or annotated stories."
                )
            loaded = loaded.with_view(view) if view else loaded
            keyed = read_keyed(loaded, texts, files)
            examples, warnings = _from_keyed(loaded, name, merger, keyed, settings.part(0, 0.9))
        training = train_on_examples(loaded, name, examples, settings.part(0.9, 1), discount)
    except ModuleNotFoundError as error:
        raise InputError(
            f"Training needs '{error.name}': install Cascade's extra 'train'."
        ) from None
    return evolve(training, warnings=warnings)


def examples_from_event_keys(
    domain: Domain, policy: Policy, stories: Sequence[Story], files: Sequence[Path]
) -> tuple[list[Example], list[str]]:
    """The judged rows, and any warnings. A story that the key does not name has no events."""
    events = [event for file in files for event in read_event_key(file)]
    ids = Counter(story.id for story in stories)
    if ids.keys().isdisjoint(id for event in events for id in (*event.stories, *event.mentions)):
        raise InputError("An event key needs the stories that it names: give them as --texts.")
    if repeated := [id for id, count in ids.items() if count > 1]:
        raise InputError(f"These ids are each on several stories: {few(repeated)}.")
    trained_on = domain.tagger.trained_on if isinstance(domain.tagger, StoredTagger) else ()
    seen = {story.id for story in stories if story_digest(visible(story.text)) in trained_on}
    warning = "warning: the learned phase was trained on these stories, which are left out: "
    outputs = extracted(domain, policy, (story for story in stories if story.id not in seen))
    examples = examples_of(outputs, judge_by_real_events(domain, events))
    return examples, [warning + few(sorted(seen))] if seen else []


def _from_keyed(
    domain: Domain, name: str, policy: Policy, keyed: Keyed, settings: Settings
) -> tuple[list[Example], list[str]]:
    """A learned policy may have seen these stories, so it is trained again on each fold."""
    domain = with_held_out_mentions(domain, keyed, settings.part(0, 0.2))
    outputs, warnings = extracted(domain, policy, keyed.stories), list(keyed.warnings)
    is_written = isinstance(policy, Baseline | NoMerging) or (name == "cluster" and domain.cluster)
    if domain.view == DEFAULT_VIEW and not is_written:
        cases = CaseMaker(domain, keyed).cases(settings.part(0.2, 0.3), candidates=name == WRAPUP)
        try:
            trained = train_on(name, cases, evolve(settings.part(0.3, 1), cross_validate=True))
            outputs = out_of_fold(domain, cases, trained)
        except TrainingError as error:
            warnings.append(
                f"warning: the stored policy is used, and not one for each fold. {error}"
            )
    return examples_of(outputs, judge_by_fills(keyed)), warnings
