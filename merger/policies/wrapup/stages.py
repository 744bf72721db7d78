"""What a stage is, and those that discard or fill. Each proposes changes, and makes some."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from sys import intern
from typing import Any, NamedTuple, Protocol, TypeAlias

from attrs import evolve, frozen

from merger.policies.classifiers import Features
from merger.policies.incremental import Gated
from merger.policies.wrapup.features import Discourse, contents
from merger.provenance import all_sources
from merger.template import Evidence, Fill, Template

Wanted: TypeAlias = Callable[[str], bool]
"""Whether there is a classifier of that name. Features are worked out only if there is."""
Deciders: TypeAlias = Mapping[str, Gated]
"""A stage's classifiers by name, each with its threshold."""
_SPENT = frozenset[str]()


class Change(NamedTuple):
    name: str
    """Of the classifier that decides it."""
    features: Features
    at: int
    """The template to be changed."""
    slot: str = ""
    value: str = ""
    """A set's member or a type."""
    others: tuple[int, ...] = ()
    """Fills of the slot, or other templates."""
    about: tuple[Any, ...] = ()
    """As in `Ruling`."""
    is_sole: bool = False
    """The slot takes one fill, so the likeliest change to it shuts out the others."""


class Weighed(NamedTuple):
    change: Change
    """Without its features, which are in `features`, as in `Ruling`."""
    accepted: bool
    probability: float
    features: tuple[str, ...]


class Stage(Protocol):
    @property
    def name(self) -> str: ...

    def changes(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Change]: ...

    def apply(self, templates: Sequence[Template], changes: Sequence[Change]) -> list[Template]:
        """`changes` come likeliest first, which settles any that conflict."""


def weigh(changes: Iterable[Change], deciders: Deciders) -> list[Weighed]:
    """The changes that have a classifier, the likeliest first."""
    weighed = []
    for change in changes:
        if decider := deciders.get(change.name):
            p = decider.classifier.probability(change.features)
            features = tuple(map(intern, change.features))
            weighed.append(
                Weighed(change._replace(features=_SPENT), p > decider.threshold, p, features)
            )
    return sorted(weighed, key=lambda each: -each.probability)


def by_template(changes: Sequence[Change]) -> dict[int, list[Change]]:
    grouped: dict[int, list[Change]] = {}
    for change in changes:
        grouped.setdefault(change.at, []).append(change)
    return grouped


@frozen
class TemplateFilter:
    """Discards whole templates: single mentions before merging, or irrelevant ones after it."""

    name: str
    merged: bool

    def changes(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Change]:
        for at, template in enumerate(templates):
            name = f"discard {template.type}"
            if (self.merged or all(s.candidate for s in template.sources)) and wanted(name):
                features = discourse.of_template(templates, at)
                if self.merged and discourse.reads_words:
                    features |= discourse.story_words
                yield Change(name, features, at)

    def apply(self, templates: Sequence[Template], changes: Sequence[Change]) -> list[Template]:
        discarded = {change.at for change in changes}
        return [template for at, template in enumerate(templates) if at not in discarded]


@frozen
class SlotFilter:
    name = "slot filter"

    def changes(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Change]:
        for at, template in enumerate(templates):
            whole: set[str] = set()
            for slot, fills in template.slots.items():
                if wanted(name := f"discard {template.type}.{slot}"):
                    whole = whole or discourse.outline(templates, at).union(contents(template))
                    for number, fill in enumerate(fills):
                        features = whole | discourse.of_fill(template, slot, number)
                        yield Change(name, features, at, slot, others=(number,), about=(fill,))

    def apply(self, templates: Sequence[Template], changes: Sequence[Change]) -> list[Template]:
        result = list(templates)
        for at, its in by_template(changes).items():
            discarded = {(change.slot, change.others[0]) for change in its}
            slots = {
                slot: tuple(fill for n, fill in enumerate(fills) if (slot, n) not in discarded)
                for slot, fills in templates[at].slots.items()
            }
            result[at] = evolve(templates[at], slots={s: f for s, f in slots.items() if f})
        return [template for template in result if template.slots]


@frozen
class SlotDefaults:
    """Fills an empty slot of a closed set. A template that others link to changes in them too."""

    name = "slot defaults"

    def changes(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Change]:
        linking: dict[frozenset[str], list[Template]] = {}
        for template in templates:
            for _, fill in template.walk():
                if isinstance(fill.value, Template) and fill.value.identity:
                    linking.setdefault(fill.value.identity, []).append(template)
        for at, template in enumerate(templates):
            features: set[str] = set()
            for slot in discourse.schema.types[template.type].slots.values():
                if slot.name not in template.slots and slot.type in discourse.schema.sets:
                    for member in discourse.schema.sets[slot.type].parents:
                        if wanted(name := f"fill {template.type}.{slot.name}={member}"):
                            if not features:
                                features = discourse.of_template(templates, at)
                                for parent in linking.get(template.identity, ())[-4:]:
                                    features.update(contents(parent, "above."))
                            yield Change(name, features, at, slot.name, member, about=(member,))

    def apply(self, templates: Sequence[Template], changes: Sequence[Change]) -> list[Template]:
        result = list(templates)
        added: dict[frozenset[str], dict[str, tuple[Fill, ...]]] = {}
        for at, its in by_template(changes).items():
            template = templates[at]
            evidence = tuple(Evidence(s.start, s.end, self.name) for s in all_sources(template)[:1])
            slots: dict[str, tuple[Fill, ...]] = {
                c.slot: (Fill(c.value, evidence),) for c in its[::-1]
            }
            result[at] = evolve(template, slots={**template.slots, **slots})
            if template.identity:
                added[template.identity] = slots
        return [_with_added(template, added) for template in result] if added else result


def _with_added(
    template: Template, added: dict[frozenset[str], dict[str, tuple[Fill, ...]]]
) -> Template:
    slots = {
        name: tuple(
            evolve(fill, value=_with_added(fill.value, added))
            if isinstance(fill.value, Template)
            else fill
            for fill in fills
        )
        for name, fills in template.slots.items()
    }
    return evolve(template, slots=slots | added.get(template.identity, {}))
