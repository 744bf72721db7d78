"""`cascade explain`."""

import os
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from typer import Argument, Option

import cascade
from cascade.authoring import explaining
from cascade.cli.options import DomainOption, ModelOption, PolicyOption
from cascade.cli.output import print_lines
from cascade.cli.reading import Reading, reads_stories
from cascade.errors import InputError, suggestion
from cascade.formats.readers.stories import is_named_as_stories
from cascade.text.story import Story


@reads_stories
def explain(
    reading: Reading,
    inputs: Annotated[
        list[str],
        Argument(
            metavar="INPUT", help="A text in quotes, files, folders, or - for standard input."
        ),
    ],
    domain: DomainOption,
    rule: Annotated[
        str | None, Option(metavar="NAME", help="Say why this rule or guard did or did not act.")
    ] = None,
    story: Annotated[str | None, Option(metavar="ID", help="Only the story with this id.")] = None,
    policy: PolicyOption = None,
    model: ModelOption = None,
    view: Annotated[
        str | None, Option(metavar="NAME", help="Show the events of a named view, such as flat.")
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="Also sentences with no match, and declined rulings.")
    ] = False,
) -> None:
    """Show how a story becomes events, or why a rule did not fire.

    Example: cascade explain -d succession "Ann Lee was named president of Acme Corp."
    """
    extractor = cascade.load(domain, policy=policy, model=model, view=view)
    explanation = (
        partial(explaining.explain, extractor, everything=everything)
        if rule is None
        else explaining.RuleExplainer(extractor, rule).explain
    )
    stories = _stories(inputs, reading)
    for number, each in enumerate(stories if story is None else _chosen(stories, story)):
        print_lines([""] * bool(number) + [f"Story {each.id}"] * bool(each.id))
        print_lines(explanation(each))


def _stories(inputs: list[str], reading: Reading) -> Iterator[Story]:
    for given in inputs:
        if _is_path(given):
            yield from reading.stories([given])
        else:
            yield Story(given)


def _is_path(given: str) -> bool:
    """Whether an input names a file. A single word is likelier a mistyped path than a story."""
    return (
        len(given.split()) < 2
        or os.path.exists(given)
        or os.path.isdir(os.path.dirname(given))
        or given.endswith(("/", os.sep))
        or is_named_as_stories(given)
    )


def _chosen(stories: Iterator[Story], wanted: str) -> list[Story]:
    others = []
    for story in stories:
        if story.id == wanted:
            return [story]
        others.append(story.id)
    raise InputError(f"There is no story '{wanted}'.{suggestion(wanted, others)}")
