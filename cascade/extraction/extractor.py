"""A domain and a merge policy, ready to turn stories into results."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, compress
from typing import Any

from attrs import evolve, field, frozen

from cascade.engine.collector import uncollected
from cascade.engine.memo import BUDGET
from cascade.errors import InputError, StoryError
from cascade.extraction.analysis import Analysis
from cascade.extraction.confidence import Confidence
from cascade.extraction.domain import Domain
from cascade.extraction.fill_mentions import with_mentions
from cascade.extraction.offsets import relocated
from cascade.extraction.result import Result
from cascade.extraction.workers import batched, ordered_map
from cascade.text.invisible import visible
from cascade.text.story import Story, as_stories, as_story
from merger import Merged, Policy, Template, public_part

OnFailure = Callable[[StoryError], object]
BATCH_SIZE = 64_000
"""The text that a worker is sent at a time: enough to hide the sending, and soon done."""


@frozen
class Extractor:
    domain: Domain
    policy: Policy
    confidence: Confidence | None = None
    """Gives each event its probability, if the domain has a model for this policy."""
    min_confidence: float | None = field(default=None)
    """Events with a lower probability are left out."""

    @min_confidence.validator
    def _check_min_confidence(self, _: object, least: float | None) -> None:
        if least is None:
            return
        if not 0 <= least <= 1:
            raise InputError(f"The minimum confidence must be from 0 to 1, not {least}.")
        if self.confidence is None:
            raise InputError(
                f"'{self.domain.name}' has no confidence model for this policy, so its events "
                "have no confidence to filter by. Make one with 'cascade train --confidence'."
            )

    def extract(self, story: str | Story) -> Result:
        """Find the events in one story, which is a text or a `Story`.

        The result's offsets count characters of that text. A story past the limit of length
        raises an `InputError`.
        """
        story = as_story(story)
        story.check_length()
        if len(text := visible(story.text)) < len(story.text):
            return relocated(self.extract(evolve(story, text=text)), story)
        BUDGET.note_text(weight(story))
        # A story's items nearly all die with it, so collecting among them would be wasted.
        with uncollected():
            return self._extract(story)

    def _extract(self, story: Story) -> Result:
        analysis = Analysis(self.domain.grammar, story, self.domain.tagger)
        result = self.merge(analysis)
        if not result.events:
            return result
        return evolve(result, events=with_mentions(analysis, result.events))

    def merge(self, analysis: Analysis) -> Result:
        """Run the policy and then the domain's view on one story's analysis."""
        # A policy that does not say may hand the story on to one that takes candidates.
        takes_candidates = getattr(self.policy, "takes_candidates", None)
        if not analysis.may_have_templates(candidates=takes_candidates is not False):
            return Result(analysis.story)
        schema = self.domain.schema
        templates = list(analysis.templates(candidates=bool(takes_candidates)))
        merged = _merged(self.policy.merge(schema, templates, analysis.text))
        events = analysis.events(merged.templates)
        confidences = self.confidence.of(analysis, merged, events) if self.confidence else ()
        if self.min_confidence:
            kept = [each >= self.min_confidence for each in confidences]
            events, confidences = tuple(compress(events, kept)), tuple(compress(confidences, kept))
        shown = tuple([public_part(schema, each) for each in merged.templates])
        overruled = tuple(analysis.overruled)
        sentences = tuple(map(analysis.sentence_of, events)) if self.domain.view else ()
        return Result(
            analysis.story,
            shown,
            merged.decisions,
            events,
            merged.rulings,
            overruled,
            sentences,
            confidences,
        )

    def extract_all(
        self,
        stories: Iterable[str | Story],
        workers: int = 1,
        on_failure: OnFailure | None = None,
    ) -> Iterator[Result]:
        """A result for each story, in order, as the stories are read.

        A story that fails raises a `StoryError` in its turn. With `on_failure`, the error is given
        to that function, the story has no result, and the run goes on.
        """
        batches = batched(as_stories(stories), weight, BATCH_SIZE if workers > 1 else 0)
        return _results(ordered_map(self._attempt, batches, workers), on_failure)

    def _attempt(self, stories: Iterable[Story]) -> list[Result | StoryError]:
        return list(render_each(self, lambda result: result, stories))


def _merged(answer: object) -> Merged:
    """A user's policy may give the templates alone."""
    if isinstance(answer, Merged):
        return answer
    if isinstance(answer, list | tuple) and all(isinstance(each, Template) for each in answer):
        return Merged(tuple(answer))
    wanted = "a Merged or a list of templates"
    raise InputError(f"A policy's merge must return {wanted}, not {answer!r:.60}.")


def render_each(
    extractor: Extractor, render: Callable[[Result], Any], stories: Iterable[Story]
) -> Iterator[Any]:
    """Extract and render each story. A story that fails gives its `StoryError` instead."""
    for story in stories:
        try:
            output = render(extractor.extract(story))
        except Exception as error:
            output = StoryError.of(story.id, error)
        yield output


def without_failures(outputs: Iterable[Any], on_failure: OnFailure | None) -> Iterator[Any]:
    """Pass the outputs on. An error is raised, unless it is a story's and `on_failure` takes it."""
    for output in outputs:
        if not isinstance(output, InputError):
            yield output
        elif on_failure and isinstance(output, StoryError):
            on_failure(output)
        else:
            raise output


def weight(story: Story) -> int:
    """Roughly the work of a story, in characters. Even an empty one costs something."""
    return len(story.text) + 100


def _results(
    batches: Generator[list[Result | StoryError], None, None], on_failure: OnFailure | None
) -> Iterator[Result]:
    with closing(batches):
        yield from without_failures(chain.from_iterable(batches), on_failure)
