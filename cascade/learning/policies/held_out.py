"""Keeping a domain's tagger from reading the stories that it was trained on."""

from __future__ import annotations

from attrs import evolve

from cascade.extraction.domain import Domain
from cascade.language.tagger_file import StoredTagger, story_digest
from cascade.learning.tagger.learned_phase import FEWEST_STORIES, HeldOutMentions, learn_phase
from cascade.scoring.keyed import Keyed
from cascade.text.invisible import visible
from merger.training.cases import Settings


def with_held_out_mentions(domain: Domain, keyed: Keyed, settings: Settings) -> Domain:
    """The domain, with out-of-fold mentions for each story that its tagger has seen.

    A tagger is nearly always right on those, so a policy would learn to trust it too much.
    """
    tagger = domain.tagger
    if not isinstance(tagger, StoredTagger):
        return domain
    digests = tagger.trained_on
    seen = [each for each in keyed.annotated() if story_digest(visible(each.story.text)) in digests]
    if sum(bool(each.events) for each in seen) < FEWEST_STORIES:
        return domain
    phase = learn_phase(domain.grammar, seen, settings.report)
    return evolve(domain, tagger=HeldOutMentions(phase.held_out, tagger))
