"""A domain and a merge policy, ready to turn stories into results."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import Any

from attrs import evolve, frozen

from cascade.errors import InputError, StoryError
from cascade.extraction.domain import Domain
from cascade.extraction.offsets import relocated
from cascade.extraction.result import Result
from cascade.extraction.roles import contenders
from cascade.extraction.workers import batched, ordered_map
from cascade.text.invisible import visible
from cascade.text.story import Story, as_stories, as_story
from merger import Merged, Policy, Template, WrapUp, public_part

OnFailure = Callable[[StoryError], object]
BATCH_SIZE = 64_000
"""The text that a worker is sent at a time: enough to hide the sending, and soon done."""


@frozen
class Extractor:
    domain: Domain
    policy: Policy

    def extract(self, story: str | Story) -> Result:
        story = as_story(story)
        story.check_length()
        if len(text := visible(story.text)) < len(story.text):
            return relocated(self.extract(evolve(story, text=text)), story)
        grammar = self.domain.grammar
        candidates = getattr(self.policy, "takes_candidates", False)
        if not grammar.rules(candidates=candidates).triggers.possible(story.text):
            return Result(story, (), (), ())
        setting = grammar.read(story.text, story.date)
        templates = grammar.templates(setting, candidates=candidates)
        text = setting.document.as_read
        if isinstance(self.policy, WrapUp) and self.policy.raters:
            offered = contenders(grammar, setting, templates)
            merged = self.policy.merge(grammar.schema, templates, text, offered)
        else:
            merged = _merged(self.policy.merge(grammar.schema, templates, text))
        events = grammar.events(setting, merged.templates)
        shown = tuple([public_part(grammar.schema, each) for each in merged.templates])
        return Result(story, shown, merged.decisions, events, merged.rulings)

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
