"""What a domain extracts, for a person to read."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import wrap

from cascade.extraction.domain import Domain
from cascade.formats.rows import slot_paths

WIDTH = 100


def outline(domain: Domain) -> Iterator[str]:
    """Its name and description, then each type of event with its slots and what they hold."""
    yield f"{domain.name}: {domain.description}" if domain.description else domain.name
    schema = domain.schema
    for kind in domain.event_types:
        yield f"  {kind}"
        paths = list(slot_paths(schema, kind))
        width = max((len(path) for path, _ in paths), default=0)
        for path, held in paths:
            label = f"    {path:{width}}  "
            members = " | ".join(schema.sets[held].parents) if held in schema.sets else ""
            first, *rest = wrap(members or held, max(WIDTH - len(label), 30))
            yield label + first
            yield from (" " * len(label) + line for line in rest)
    yield from _view_outline(domain)


def _view_outline(domain: Domain) -> Iterator[str]:
    """Each named view, with the columns that its slots give."""
    for name in domain.view_names:
        viewed = domain.with_view(name)
        paths = (path for kind in viewed.event_types for path, _ in slot_paths(viewed.schema, kind))
        yield f"  --view {name}"
        columns = ", ".join(dict.fromkeys(paths))
        yield from wrap(columns, WIDTH, initial_indent="    ", subsequent_indent="    ")


def guard_outline(domain: Domain) -> Iterator[str]:
    """The guards that its rules have, each with its reason: what it deliberately leaves out."""
    rules = domain.grammar.domain_rules
    reasons = {guard.name: guard.reason for rule in rules for guard in rule.guards}
    if reasons:
        yield "  Guards"
        width = max(map(len, reasons))
        yield from (f"    {name:{width}}  {reasons[name]}" for name in sorted(reasons))
