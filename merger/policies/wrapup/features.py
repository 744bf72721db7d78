"""Sparse features of templates, their fills and pairs of them. None knows any domain."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from merger.comparison.profiles import words_of
from merger.comparison.questions import gap
from merger.policies.wrapup.ratings import Ratings
from merger.provenance import all_sources
from merger.schema import Schema
from merger.template import Fill, Source, Template, Text

T = TypeVar("T")

LEAD = 250
MARGIN = 60
STORY = 6000
"""The characters that are read: at the start, around a match, and of the whole story."""
MOST_SOURCES = 6
MOST_SIBLINGS = 12
MOST_FILLS = 64
"""How many of a slot's fills describe its template. Each fill is judged with that description."""
REMEMBERED = 1 << 14


@lru_cache(maxsize=REMEMBERED)
def at_least(name: str, number: int, steps: tuple[int, ...] = (2, 3, 5, 8)) -> frozenset[str]:
    return frozenset(f"{name}>={step}" for step in steps if number >= step)


def contents(template: Template, prefix: str = "", *, words: bool = False) -> list[str]:
    """Which paths are filled, with what values, and how many times; and perhaps with what words."""
    found: list[str] = []
    for name, fills in template.slots.items():
        path = prefix + name
        found += at_least(path, len(fills), (1, 2, 3, 5))
        for fill in fills[:MOST_FILLS]:
            found += fill_contents(fill, path, words=words)
    return found


def fill_contents(fill: Fill, path: str, *, words: bool = False) -> Sequence[str]:
    value = fill.value
    if isinstance(value, Text):
        return _of_text(path, value.key, words)
    if isinstance(value, Template):
        return [f"{path}:{value.type}", *contents(value, path + ".", words=words)]
    return _of_text(path, value, False) if isinstance(value, str) else ()


@lru_cache(maxsize=REMEMBERED)
def _of_text(path: str, text: str, words: bool) -> Sequence[str]:
    return [f"{path}={text}", *[f"{path}~{word}" for word in text.split() if words]]


class Discourse:
    """One story's text, and the features that depend on it."""

    def __init__(self, schema: Schema, text: str) -> None:
        self.schema = schema
        self.text = text
        self.ratings = Ratings()

    @property
    def reads_words(self) -> bool:
        """Where roles are rated, their ratings say all that the words would."""
        return self.ratings.relevance is None

    @cached_property
    def _story(self) -> frozenset[str]:
        text = self.text.lstrip()
        lead = (f"lead:{word}" for word in words_of(text[:LEAD]))
        return frozenset([*lead, *at_least("length", len(text), (600, 1200, 2400, 4800))])

    @cached_property
    def story_words(self) -> frozenset[str]:
        return frozenset([f"story:{word}" for word in {*words_of(self.text.lstrip()[:STORY])}])

    def outline(self, templates: Sequence[Template], at: int) -> set[str]:
        """What made a template, and where it stands among the others."""
        template = templates[at]
        sources, ratings = template.sources, self.ratings
        found = ratings.of_story | ratings.of_sources("template", sources)
        found.add(f"type:{template.type}")
        for slot, fills in template.slots.items():
            found.update(ratings.of_fills(slot, fills))
        found.update(at_least("trigger-count", len(sources)))
        found.update(at_least("sure-triggers", sum(not s.candidate for s in sources), (1, 2, 3, 5)))
        found.update(at_least("sentences", len({source.sentence for source in sources})))
        found.update(at_least("templates", len(templates)), at_least("rank", at, (1, 2, 4)))
        for source in sources:
            found.update((f"rule:{source.rule}", f"trigger:{source.trigger}"))
        for source in sources[:1]:
            found.update(at_least("sentence", source.sentence, (1, 2, 4, 8, 16)))
            found.add(f"first-rule:{source.rule}")
        return found

    def of_template(self, templates: Sequence[Template], at: int) -> set[str]:
        template = templates[at]
        found = self.outline(templates, at)
        found.update(contents(template, words=True))
        if self.reads_words:
            found |= self._story
            for source in template.sources[:MOST_SOURCES]:
                passage = self.text[max(0, source.start - MARGIN) : source.end + MARGIN]
                found.update([f"near:{word}" for word in words_of(passage)])
        marks = {slot: _marks(fills) for slot, fills in template.slots.items()}
        for side, others in (("earlier", _before(templates, at)), ("later", _after(templates, at))):
            for other in others:
                if other.sources:
                    found.add(f"{side}-rule:{other.sources[0].rule}")
                if len(other.sources) > len(template.sources):
                    found.add(f"{side}-is-larger")
            found.update([f"{side}-repeats:{slot}" for slot in _repeated(marks, others)])
        return found

    def of_fills(self, template: Template, slot: str) -> Iterator[set[str]]:
        """The features of each fill of a slot, with how it compares to the fills beside it."""
        fills = template.slots[slot]
        own = [set(fill_contents(fill, "fill", words=True)) for fill in fills]
        as_other = [fill_contents(fill, "other-fill") for fill in fills] if len(fills) > 1 else []
        for at, fill in enumerate(fills):
            found = self._of_fill(template, fill)
            found.update(own[at], at_least("fill-rank", at, (1, 2, 4)), at_least("fills", len(own)))
            if as_other:
                found.update(*_before(as_other, at), *_after(as_other, at))
                others = (*_before(own, at), *_after(own, at))
                shared = {name for other in others for name in own[at] & other if ">" not in name}
                found.update([f"both:{n.partition('~')[0].partition('=')[0]}" for n in shared])
            yield found

    def _of_fill(self, template: Template, fill: Fill) -> set[str]:
        """All the mentions of a fill count, since merging has pooled them."""
        found = set(at_least("mentions", len({each.start for each in fill.evidence})))
        starts = [source.start for source in template.sources]
        for each in fill.evidence[:MOST_SOURCES]:
            found.add(f"fill-rule:{each.rule}")
            if self.reads_words:
                before = words_of(self.text[max(0, each.start - MARGIN) : each.start])
                inside = words_of(self.text[each.start : min(each.end, each.start + 4 * MARGIN)])
                found.update([f"around:{word}" for word in (*before, *inside)])
        for each in fill.evidence[:1]:
            found.update(at_least("later-source", bisect_left(starts, each.start), (1, 2, 4)))
        if self.ratings.has_rated_mentions:
            sources, evidence = template.sources, fill.evidence
            behind = [s for s in sources if any(s.start <= e.start < s.end for e in evidence)]
            found.update(self.ratings.of_sources("fill", behind or sources))
        found.update(self.ratings.of_fills("fill", [fill]))
        return found

    def of_link(self, parent: Template, child: Template) -> set[str]:
        found = {f"from:{parent.type}", *contents(parent, "from."), *contents(child, "to.")}
        # Which categories go together, which a linear model could not otherwise learn.
        found.update(f"{a}&{b}" for a in categories(parent) for b in categories(child))
        found.update(at_least("to-trigger-count", len(child.sources)))
        found.update(f"to-rule:{source.rule}" for source in child.sources)
        if any(source.sentence == 0 for source in child.sources):
            found.add("to-opens-story")
        for name, sources in (("own", parent.sources), ("inherited", all_sources(parent))):
            found.update(f"{name}-{each}" for each in self._nearness(sources, child))
        found.update(
            f"already-at:{path}"
            for path, fill in parent.walk()
            if isinstance(fill.value, Template) and fill.value.sources == child.sources
        )
        return found

    def _nearness(self, sources: Sequence[Source], child: Template) -> Iterator[str]:
        pairs = [
            (a, b) for a in sources[: 4 * MOST_SOURCES] for b in child.sources[: 4 * MOST_SOURCES]
        ]
        if not pairs:
            return
        one, other = min(pairs, key=lambda p: (abs(p[0].sentence - p[1].sentence), gap(*p)))
        yield f"distance={max(-3, min(3, other.sentence - one.sentence))}"
        yield from at_least("sentences-apart", abs(other.sentence - one.sentence), (1, 2, 3))
        yield from at_least("characters-apart", gap(one, other), (1, 12, 30, 70, 200))
        yield "to-is-later" if other.start > one.start else "to-is-earlier"
        together = {b for a, b in pairs if a.sentence == b.sentence}
        yield from at_least("common-sentences", len({b.sentence for b in together}), (1, 2))
        if any(a.trigger == b.trigger for a, b in pairs):
            yield "common-trigger"
        if one.sentence == other.sentence:
            start, end = min(one.end, other.end), max(one.start, other.start)
            between = words_of(self.text[start : min(end, start + STORY)])
            yield from (f"between:{word}" for word in between[:MOST_SIBLINGS])
        # What the child's mentions say, of those that stand beside the parent.
        for slot, fills in child.slots.items():
            for fill in fills:
                if any(
                    e.start < s.end and s.start < e.end
                    for e in fill.evidence
                    for s in together or [other]
                ):
                    yield from fill_contents(fill, f"beside.{slot}", words=True)


def categories(template: Template) -> list[str]:
    """Its type, and its values of closed sets."""
    members = (f.value for fills in template.slots.values() for f in fills)
    return [template.type, *(member for member in members if isinstance(member, str))]


def _before(things: Sequence[T], at: int) -> Sequence[T]:
    return things[max(0, at - MOST_SIBLINGS // 2) : at]


def _after(things: Sequence[T], at: int) -> Sequence[T]:
    return things[at + 1 : at + 1 + MOST_SIBLINGS // 2]


def _repeated(marks: Mapping[str, set[object]], others: Sequence[Template]) -> set[str]:
    """The slots in which any of the other templates has a value or an entity with these marks."""
    found: set[str] = set()
    for other in others:
        for name, fills in other.slots.items():
            if name in marks and name not in found and not marks[name].isdisjoint(_marks(fills)):
                found.add(name)
    return found


def _marks(fills: Sequence[Fill]) -> set[object]:
    marks: set[object] = set()
    for fill in fills:
        if not isinstance(fill.value, Template):
            marks.add(fill.value)
        else:
            marks |= fill.value.identity or _marks(next(iter(fill.value.slots.values()), ()))
    return marks
