"""Runs the examples and counterexamples that rules carry."""

from __future__ import annotations

from collections.abc import Iterator

from cascade.actions.scope import NOTHING
from cascade.discourse.document import Document
from cascade.engine.items import Item
from cascade.errors import Problem
from cascade.grammar import Example, Grammar
from cascade.passes import all_phrases
from cascade.roles import played
from cascade.text.spelling import single_spaced
from merger import Template


def check_example(grammar: Grammar, example: Example) -> Problem | None:
    """What is wrong with an example, if anything."""
    setting = grammar.read(example.text, example.date)
    document = setting.document
    found: list[tuple[Item, Template | None]] = []
    for match in grammar.matches(document):
        if match.rule.name == example.rule:
            made = grammar.act(setting, match)
            found += [(match.phrase, template) for template in made]
            if not made and match.rule.blocks:
                found.append((match.phrase, None))
    if roles := [role for role in grammar.roles if role.rule.name == example.rule]:
        found = list(played(grammar, setting, roles[0]))
    elif all(rule.name != example.rule for rule in grammar.all_rules.phase.rules):
        found = [(item, None) for item in all_phrases(document) if item.rule == example.rule]
    if not example.matches:
        if not found:
            return None
        return Problem(
            f"'{example.rule}' matches {document.spelling(found[0][0])!r}.", example.place
        )
    if not found:
        shown = " ".join(document.bracketed(n) for n in range(len(document.sentences)))
        return Problem(f"'{example.rule}' does not fire on {shown}", example.place)
    misses = [list(_misses(example, document, *each)) for each in found]
    nearest = min(misses, key=len)
    return (
        Problem(f"'{example.rule}' gives {'; '.join(nearest)}.", example.place) if nearest else None
    )


def _misses(
    example: Example, document: Document, item: Item, template: Template | None
) -> Iterator[str]:
    for path, wanted in example.gives:
        if wanted is None:
            if path not in item.symbol.tags:
                yield f"a phrase that is not {path}"
            continue
        if not path:
            values = [document.spelling(item)]
        elif template is None:
            values = [document.spelling(part) for part in item.part(path)]
        else:
            values = list(_spellings(template, path))
        if wanted == NOTHING and not values:
            continue
        if _comparable(wanted) not in map(_comparable, values):
            yield f"{path or 'the match'} = {values or 'nothing'}, not {wanted!r}"


def _spellings(template: Template, path: str) -> Iterator[str]:
    """An entity, or any other nested template, goes by each of its own fills."""
    for fill in template.fills(path):
        if isinstance(fill.value, Template):
            yield from (str(f.value) for _, f in fill.value.leaves())
        else:
            yield str(fill.value)


def _comparable(text: str) -> str:
    return single_spaced(text.replace("_", " ")).casefold()
