"""Proposed rules as a grammar file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple, TypeAlias

from cascade.language.parser import quoted
from cascade.learning.rules.contexts import CAPTURE
from cascade.learning.rules.forms import CLASSES, FORMS, test_for
from cascade.learning.rules.selection import Proposal
from merger import TEXT, Schema, TemplateType

MOST_EXAMPLES = 4
"""How many are offered for one rule. The first that passes is written."""
ROLES_FOR_A_SLOT = 2


class Hop(NamedTuple):
    type: TemplateType
    slot: str


Route: TypeAlias = Sequence[Hop]
"""From a top-level template to a slot of text."""


class Draft(NamedTuple):
    name: str
    text: str
    examples: Sequence[str]
    topic: str


def routes(schema: Schema, keyed: Set[str], viewed: Set[str]) -> dict[str, Route]:
    """The shortest way to each slot of text that the keys fill, from a type that has no view."""
    nested = {slot.type for each in schema.types.values() for slot in each.public_slots.values()}
    tops = [name for name in schema.types if name not in nested]
    tops.sort(key=viewed.__contains__)
    pending: list[tuple[str, Route]] = [
        (n, ()) for n in tops if (n in viewed) == (tops[0] in viewed)
    ]
    found: dict[str, Route] = {}
    for name, above in pending:
        for slot in schema.types[name].public_slots.values():
            route = (*above, Hop(schema.types[name], slot.name))
            if slot.type == TEXT and slot.name.lower() in keyed:
                found.setdefault(slot.name.lower(), route)
            elif (
                slot.type in schema.types
                and not route[-1].type.entity
                and all(slot.type != seen for seen, _ in pending)
            ):
                pending.append((slot.type, route))
    return found


def drafts(proposals: Sequence[Proposal], route: Route, taken: Set[str]) -> Iterator[Draft]:
    """One slot's rules, and a role for each of the kinds of phrase that fill it most."""
    slot, names = route[-1].slot, set(taken)

    def draft(stem: str, text: str, source: Proposal, phrase: str) -> Draft:
        form = source.option.form
        value = FORMS[form].format(phrase) if form in FORMS else form
        name = next(n for k in range(1, len(names) + 2) if (n := _numbered(stem, k)) not in names)
        names.add(name)
        for owner, field in reversed(route):
            value = (
                f"{owner.name}({phrase})" if owner.entity else f"{owner.name}({field} = {value})"
            )
        path = ".".join(hop.slot for hop in route)
        examples = [
            f"    example {quoted(each.sentence)}\n        gives {path} = {quoted(each.value)}"
            for each in source.sightings[:MOST_EXAMPLES]
        ]
        return Draft(name, f"{text.replace('NAME', name, 1)}\n    => {value}", examples, slot)

    kinds: Counter[tuple[str, str]] = Counter()
    first: dict[tuple[str, str], Proposal] = {}
    for each in proposals:
        context, tag, form = each.option
        text = f"# {each.right} of {each.made} right.\nrule NAME\n    "
        text += context.pattern.format(test_for(tag))
        yield draft(f"{slot}_{context.name}", text, each, CAPTURE)
        if tag:
            kinds[tag, form] += each.right
            first.setdefault((tag, form), each)
    for form in [*dict.fromkeys(form for (_, form), _ in kinds.most_common())][:ROLES_FOR_A_SLOT]:
        tags = sorted(tag for tag, its in kinds if its == form)
        narrowed = [] if CLASSES[0] in tags else [" | ".join(tags)]
        text = f"role NAME [{', '.join([CLASSES[0], '!pronoun', *narrowed])}] for {slot}"
        yield draft(f"{slot}_by_{form}", text, first[tags[0], form], "head")


def grammar_text(
    written: Sequence[Draft], examples: Mapping[str, Sequence[str]], preamble: Sequence[str]
) -> str:
    blocks = ["\n".join(preamble), "phase domain"]
    topic = None
    for each in written:
        if each.topic != topic:
            topic = each.topic
            blocks.append(f"# The slot '{topic}'.")
        blocks.append("\n".join([each.text, *examples.get(each.name, ())]))
    return "\n\n".join(blocks) + "\n"


def _numbered(stem: str, number: int) -> str:
    return stem if number == 1 else f"{stem}_{number}"
