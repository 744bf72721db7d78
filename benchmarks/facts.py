"""Scores the business domains by whole facts, with their stories laid out in four ways.

This is stricter than the MUC score, because a fact counts only if all its parts are right.

- In `succession`, a fact is a person, a direction, a post and an organisation.
- In `acquisitions`, it is one fill of one slot.
- In `microelectronics`, it is one company, tool, device or property of a process.

Strings are compared without letter case, punctuation, "the" or a legal form. A key may give
several strings for a part, and a fact that it marks as optional may be left out.
"""

import argparse
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

import cascade
from cascade.formats import read_stories
from cascade.formats.keys.objects import LinkedObject, linked, read
from cascade.scoring.assignment import assign
from merger import Tally, tallied

IGNORED_WORDS = frozenset(
    ["the", "ag", "co", "corp", "corporation", "inc", "llc", "ltd", "nv", "plc", "sa"]
)
HEADLINE = "Company makes announcement"
LINE_WIDTH = 60


class Fact(NamedTuple):
    parts: Sequence[Sequence[str]]
    """For each part, the strings that would be right. A response gives the first."""
    optional: bool = False


class Objects:
    """One story's linked objects."""

    def __init__(self, objects: Iterable[LinkedObject]) -> None:
        self._by_name = {each.name: each for each in objects}

    def of_type(self, name: str) -> list[LinkedObject]:
        return [each for each in self._by_name.values() if each.type == name]

    def targets(self, source: LinkedObject, slot: str) -> list[LinkedObject]:
        return [self._by_name[name] for name in dict.fromkeys(values(source, slot))]


def values(source: LinkedObject, slot: str) -> list[str]:
    lists = source.slots[slot].lists if slot in source.slots else ()
    return [entry.value for entries in lists for entry in entries]


def succession_facts(objects: Objects) -> Iterator[Fact]:
    for event in objects.of_type("SUCCESSION_EVENT"):
        companies = [
            name
            for company in objects.targets(event, "SUCCESSION_ORG")[:1]
            for name in values(company, "ORG_NAME") or values(company, "ORG_DESCRIPTOR")
        ]
        for move in objects.targets(event, "IN_AND_OUT"):
            people = objects.targets(move, "IO_PERSON")[:1]
            names = [name for person in people for name in values(person, "PER_NAME")]
            directions = [each.removesuffix("_ACTING") for each in values(move, "NEW_STATUS")]
            yield Fact([names, directions, values(event, "POST"), companies], move.optional)


def acquisitions_facts(objects: Objects) -> Iterator[Fact]:
    for deal in objects.of_type("ACQUISITION"):
        for name, slot in deal.slots.items():
            for alternatives in zip_longest(*slot.lists):
                if alternatives[0]:
                    yield Fact([[name], [entry.value for entry in alternatives if entry]])


def microelectronics_facts(objects: Objects) -> Iterator[Fact]:
    roles = ("DEVELOPER", "MANUFACTURER", "DISTRIBUTOR", "PURCHASER_OR_USER")
    for capability in objects.of_type("CAPABILITY"):
        for process in objects.targets(capability, "PROCESS"):
            identity = [[process.type], values(process, "KIND")]
            links = [(capability, role, "NAME") for role in roles]
            links += [(process, "EQUIPMENT", "KIND"), (process, "DEVICE", "FUNCTION")]
            for source, slot, naming_slot in links:
                for target in objects.targets(source, slot):
                    yield Fact([*identity, [slot], values(target, naming_slot)])
            for slot in ("GRANULARITY", "FILM", "MATERIAL"):
                if given := values(process, slot):
                    yield Fact([*identity, [slot], given])


FACTS: dict[str, Callable[[Objects], Iterator[Fact]]] = {
    "succession": succession_facts,
    "acquisitions": acquisitions_facts,
    "microelectronics": microelectronics_facts,
}


def comparable(text: str) -> list[str]:
    words = re.sub(r"[^\w\s-]", "", text.lower()).replace("-", " ").split()
    return [word for word in words if word not in IGNORED_WORDS]


def agrees(key: Fact, response: Fact) -> bool:
    return all(
        comparable(given[0] if given else "") in map(comparable, wanted or [""])
        for wanted, given in zip(key.parts, response.parts, strict=True)
    )


def tally(key: Sequence[Fact], response: Sequence[Fact]) -> Tally:
    """Facts are paired one to one, and those that are required come before optional ones."""
    weights = {
        row: {
            column: 1 if wanted.optional else 2
            for column, given in enumerate(response)
            if agrees(wanted, given)
        }
        for row, wanted in enumerate(key)
    }
    found = assign(weights)
    possible = sum(row in found or not wanted.optional for row, wanted in enumerate(key))
    return Tally(len(found), possible, len(found), len(response))


def wrapped_anew(text: str) -> str:
    paragraphs = re.split(r"\n\s*\n|\n(?=[ \t])", text)
    return "\n\n".join(
        textwrap.fill(
            " ".join(each.split()), LINE_WIDTH, break_long_words=False, break_on_hyphens=False
        )
        for each in paragraphs
    )


LAYOUTS: dict[str, Callable[[cascade.Story], cascade.Story]] = {
    "As they are": lambda story: story,
    "Wrapped anew": lambda story: evolve(story, text=wrapped_anew(story.text)),
    "Below a headline": lambda story: evolve(
        story, text=f"{story.title or HEADLINE}\n\n{story.text}", title=None
    ),
    "In capitals": lambda story: evolve(story, text=story.text.upper()),
}


def facts_f(domain: str, stories: Iterable[cascade.Story], key: Path) -> float:
    extractor, facts_of = cascade.load(domain), FACTS[domain]
    answers = read(key, is_key=True).stories
    tallies = []
    for story in stories:
        response = linked(extractor.extract(story).events, extractor.domain.schema)
        wanted = facts_of(Objects(answers.get(story.id, ())))
        tallies.append(tally(list(wanted), list(facts_of(Objects(response)))))
    return tallied(tallies).f


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.facts",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("domain", choices=FACTS)
    parser.add_argument("stories", type=Path)
    parser.add_argument("key", type=Path, help="linked objects, as in MUC-6")
    options = parser.parse_args()
    try:
        stories = list(read_stories(options.stories))
        for name, lay_out in LAYOUTS.items():
            print(f"{name:18}{facts_f(options.domain, map(lay_out, stories), options.key):.1f}")
    except cascade.CascadeError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
