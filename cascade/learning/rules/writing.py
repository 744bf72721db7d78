"""Proposed rules as a grammar file."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from cascade.language.parser import quoted
from cascade.learning.rules.contexts import CAPTURE
from cascade.learning.rules.forms import CLASSES, FORMS, test_for
from cascade.learning.rules.routes import Route, slot_path
from cascade.learning.rules.selection import Proposal

MOST_EXAMPLES = 4
"""How many are offered for one rule. The first that passes is written."""
ROLES_FOR_A_SLOT = 2
_WIDTH = 100
_ABOUT_CANDIDATES = """\
# These rules are candidates, so they do not outrank the domain's learned phase. To promote one,
# move it to a file of your own, and remove the word 'candidate'."""


class Draft(NamedTuple):
    """A rule or a role."""

    name: str
    text: str
    topic: str
    paths: Sequence[str] = ()
    """The slots that a rule fills. A role has none."""
    declarations: Sequence[str] = ()
    """The lists of words and the shapes that it needs."""
    examples: Sequence[str] = ()
    comment: str = ""


class Names:
    """Gives out names that nothing else in the grammar has."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)

    def new(self, stem: str) -> str:
        numbered = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        name = next(each for each in numbered if each not in self._taken)
        self._taken.add(name)
        return name


def slot_drafts(proposals: Sequence[Proposal], route: Route, names: Names) -> Iterator[Draft]:
    """One slot's rules, and a role for each of the kinds of phrase that fill it most."""
    slot = route[-1].slot
    topic = f"the slot '{route[0].type.name}.{slot_path(route)}'"

    def action(form: str, phrase: str) -> str:
        value = FORMS[form].format(phrase) if form in FORMS else form
        for owner, field in reversed(route):
            value = (
                f"{owner.name}({phrase})" if owner.entity else f"{owner.name}({field} = {value})"
            )
        return f"\n    => {value}"

    kinds: Counter[tuple[str, str]] = Counter()
    first: dict[tuple[str, str], Proposal] = {}
    for each in proposals:
        context, tag, form = each.option
        name = names.new(f"{slot}_{context.name}")
        text = f"rule {name}\n    {context.pattern.format(test_for(tag))}{action(form, CAPTURE)}"
        yield Draft(name, text, topic, [each.path])
        if tag:
            kinds[tag, form] += each.right
            first.setdefault((tag, form), each)
    for form in [*dict.fromkeys(form for (_, form), _ in kinds.most_common())][:ROLES_FOR_A_SLOT]:
        tags = sorted(tag for tag, its in kinds if its == form)
        narrowed = [] if CLASSES[0] in tags else [" | ".join(tags)]
        name = names.new(f"{slot}_by_{form}")
        text = f"role {name} [{', '.join([CLASSES[0], '!pronoun', *narrowed])}] for {slot}"
        examples = [
            example_text(each.sentence, [(slot_path(route), each.value)])
            for each in first[tags[0], form].sightings[:MOST_EXAMPLES]
        ]
        yield Draft(name, text + action(form, "head"), topic, examples=examples)


def example_text(sentence: str, gives: Iterable[tuple[str, str]]) -> str:
    fills = ", ".join(f"{path} = {quoted(value)}" for path, value in gives)
    return f"    example {quoted(sentence)}\n        gives {fills}"


def grammar_text(drafts: Sequence[Draft], preamble: Sequence[str], *, candidates: bool) -> str:
    # The preamble's first line marks the file as one that may be replaced.
    blocks = ["\n".join(preamble), *([_ABOUT_CANDIDATES] if candidates else []), "phase domain"]
    topic = None
    for each in drafts:
        if each.topic != topic:
            topic = each.topic
            blocks.append(f"# Rules for {topic}.")
        if each.declarations:
            blocks.append("\n".join(map(_wrapped, each.declarations)))
        text = f"candidate {each.text}" if candidates and each.paths else each.text
        blocks.append("\n".join(filter(None, [each.comment, text, *each.examples])))
    return "\n\n".join(blocks) + "\n"


def _wrapped(line: str) -> str:
    return textwrap.fill(
        line, _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
