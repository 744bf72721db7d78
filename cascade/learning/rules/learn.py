"""From a schema and keyed stories to a grammar file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from attrs import evolve, frozen

from cascade.errors import InputError
from cascade.extraction.examples import check_example
from cascade.files.writing import write_output
from cascade.formats.readers.stories import Input
from cascade.language.domain import grammar_files, load_domain
from cascade.learning.rules.evidence import Lesson, gather, with_text
from cascade.learning.rules.forms import NAMED
from cascade.learning.rules.selection import Proposal, select
from cascade.learning.rules.writing import drafts, grammar_text, routes
from cascade.scoring.keyed import read_keyed
from cascade.scoring.metrics import PathLike
from cascade.text.plurals import counted
from merger import TEXT, Schema

LEARNED = "learned.grammar"
PRECISION = 0.2
MANY_STORIES = 100
"""With this many, a rule that is right only twice is mostly chance."""


@frozen
class Learned:
    text: str
    """A grammar file."""
    proposals: Sequence[Proposal]
    warnings: Sequence[str]

    def save(self, path: PathLike) -> None:
        with write_output(path, "grammar") as stream:
            stream.write(self.text)

    def lines(self) -> Iterator[str]:
        for slot in dict.fromkeys(each.slot for each in self.proposals):
            its = [each for each in self.proposals if each.slot == slot]
            best = max(its, key=lambda each: each.right)
            yield (
                f"{slot}: {counted(len(its), 'rule')}, such as "
                f"{best.option.context.name} ({best.right} of {best.made} right)"
            )


def learn(
    domain: PathLike,
    texts: Iterable[Input],
    keys: Iterable[PathLike],
    *,
    support: int | None = None,
    precision: float = PRECISION,
    replacing: PathLike | None = None,
) -> Learned:
    """Each rule adds `support` right fills or more. `replacing` is a grammar file to leave out."""
    loaded = load_domain(domain)
    keyed = read_keyed(loaded, texts, keys)
    support = support or (2 if len(keyed.stories) < MANY_STORIES else 3)
    left_out = Path(replacing or loaded.folder / LEARNED).resolve()
    files = grammar_files(loaded.folder)
    files = evolve(files, paths=tuple(path for path in files.paths if path.resolve() != left_out))
    strings = [keyed.metric.strings(keyed.keys[story.id]) for story in keyed.stories]
    ways = routes(
        loaded.schema,
        {slot for each in strings for slot in each if each[slot]},
        loaded.grammar.views.keys(),
    )
    if not ways:
        raise InputError("The keys fill none of the schema's slots of text.")
    lessons = [
        Lesson(story, {slot: each[slot] for slot in ways if slot in each})
        for story, each in zip(keyed.stories, strings, strict=True)
    ]
    own = with_text(files, "import english")
    options = gather(files, own, lessons, support)
    # An entity describes itself, so a rule can only say which phrase it is.
    whole = {option: found for option, found in options.items() if option.form == NAMED}
    chosen = {
        slot: list(
            select(slot, whole if route[-1].type.entity else options, lessons, support, precision)
        )
        for slot, route in ways.items()
    }
    if not any(chosen.values()):
        raise InputError(
            f"No context holds {support} fills of one slot. Key more stories, or lower --support."
        )
    written = [e for slot in ways for e in drafts(chosen[slot], ways[slot], own.places.keys())]
    tops = dict.fromkeys(route[0].type.name for route in ways.values())
    stories = counted(len(lessons), "keyed story", "keyed stories")
    preamble = [
        f"# Learned from {stories}, on which the counts were taken.",
        "import english",
        *(f"view t: {top} => t" for top in tops if own.views and top not in own.views),
    ]
    # A sentence can read differently without its story, so each example is tried by itself.
    offered = {each.name: each.examples for each in written}
    trial = with_text(files, grammar_text(written, offered, preamble))
    passing: dict[str, Sequence[str]] = {}
    for name, its in offered.items():
        tried = zip(its, (each for each in trial.examples if each.rule == name), strict=True)
        passing[name] = next(([text] for text, e in tried if not check_example(trial, e)), [])
    proposals = [each for its in chosen.values() for each in its]
    barren = [f"warning: no rule was found for '{slot}'." for slot in ways if not chosen[slot]]
    if others := _not_learned(loaded.schema):
        barren.append(f"Dates and closed sets are not learned. Write rules for: {others}.")
    return Learned(grammar_text(written, passing, preamble), proposals, [*keyed.warnings, *barren])


def _not_learned(schema: Schema) -> str:
    slots = (slot for each in schema.types.values() for slot in each.public_slots.values())
    names = (slot.name for slot in slots if slot.type != TEXT and slot.type not in schema.types)
    return ", ".join(dict.fromkeys(names))
