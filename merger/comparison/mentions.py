"""Questions on the triggers, arguments and places of event mentions that a tagger found.

Rules bring constraints that settle most merges. A tagger's templates unify with almost anything, so
a policy has to judge from the wording whether two mentions tell of one event.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from merger.analysis import analysis_of
from merger.comparison.profiles import words_of
from merger.template import Period, Source, Template, Text

CONTEXT = 150
"""How many characters on each side of a trigger are read, within its sentence."""
LEAD_WORDS = 3
SHORTEST_WORD = 4
STEM = 5
"""Words are compared by so many of their first letters, which makes "attacked" like "attacks"."""
MOST_COMPARED = 8
"""A group is judged by its first mention and its latest ones, so a merge has a bounded cost."""
_SENTENCE_END = re.compile(r"[.!?]\W?\s|\n")
_NUMBER = re.compile(r"\d(?:[\d,.-]*\d)?")


class Arguments(NamedTuple):
    """What the fills of one slot are made of."""

    words: frozenset[str]
    heads: frozenset[str]
    names: frozenset[str]
    """The words with a capital letter, and the numbers."""


class Mention(NamedTuple):
    """One template before any merging, as these questions see it."""

    type: str
    rank: int
    """Its number among the story's templates of its type."""
    of_type: int
    source: Source
    form: str
    traits: frozenset[str]
    """What is true of it alone, such as `definite` or `after:could`."""
    context: frozenset[str]
    slots: Mapping[str, Arguments]
    periods: tuple[Period, ...]


class MentionGroup(NamedTuple):
    """The mentions of a merged template, with their words pooled."""

    mentions: Sequence[Mention]
    slots: Mapping[str, Arguments]
    arguments: Arguments
    context: frozenset[str]
    is_learned: bool


def is_learned(template: Template) -> bool:
    return any(source.probability is not None for source in template.sources)


def mentions_of(templates: Sequence[Template], text: str) -> list[Mention]:
    totals, seen = Counter(each.type for each in templates), Counter[str]()
    found = []
    for template in templates:
        found.append(_mention(template, text, seen[template.type], totals[template.type]))
        seen[template.type] += 1
    return found


def _mention(template: Template, text: str, rank: int, of_type: int) -> Mention:
    source = template.sources[0] if template.sources else Source(0, 0, "")
    start, end = source.anchor or (source.start, source.end)
    before = _SENTENCE_END.split(text[max(0, start - CONTEXT) : start])[-1]
    after = _SENTENCE_END.split(text[end : end + CONTEXT], maxsplit=1)[0]
    trigger, lead = words_of(text[start:end]), words_of(before)[-LEAD_WORDS:]
    form = trigger[-1] if trigger else ""
    # The words before a trigger carry its tense and factuality: "could", "if", "to", "has been".
    traits = {f"after:{word}" for word in (*lead, *trigger[:-1])}
    traits.update(f"before:{word}" for word in words_of(after)[:1])
    articles = filter(None, map(analysis_of(text).definiteness, (*lead[-2:], *trigger)))
    traits.update(list(articles)[-1:])
    traits.add(f"form:{form}")
    if form != (lemma := source.trigger.rpartition(" ")[2].lower()) and lemma:
        traits.add("plural" if form.endswith("s") else "inflected")
    if source.probability is not None:
        traits.update(f"probability-under-{n}" for n in (50, 80) if 100 * source.probability < n)
    slots: dict[str, list[Arguments]] = {}
    periods = []
    for path, fill in template.leaves():
        if isinstance(fill.value, Text):
            slots.setdefault(path, []).append(_arguments(fill.value.text))
        elif isinstance(fill.value, Period):
            periods.append(fill.value)
    traits.update(_under("fills", sum(map(len, slots.values())), (1, 2, 4)))
    traits.update(_under("sentence", source.sentence, (1, 3, 6, 12, 20)))
    return Mention(
        template.type,
        rank,
        of_type,
        source,
        form,
        frozenset(traits),
        _stems(words_of(f"{before} {after}")),
        {path: _pooled(its) for path, its in slots.items()},
        tuple(periods),
    )


def _stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset([word[:STEM] for word in words if len(word) >= SHORTEST_WORD])


def _arguments(text: str) -> Arguments:
    words = words_of(text)
    capitalised = words_of(" ".join(word for word in text.split() if word[0].isupper()))
    names = _stems(capitalised).union(_NUMBER.findall(text))
    return Arguments(_stems(words), frozenset(word[:STEM] for word in words[-1:]), names)


def _pooled(several: Sequence[Arguments]) -> Arguments:
    if len(several) == 1:
        return several[0]
    return Arguments(*(frozenset[str]().union(*[each[n] for each in several]) for n in range(3)))


def group_of(mentions: Sequence[Mention]) -> MentionGroup:
    """Pool some mentions, which are in text order."""
    slots: dict[str, list[Arguments]] = {}
    for mention in mentions:
        for path, arguments in mention.slots.items():
            slots.setdefault(path, []).append(arguments)
    pooled = {path: _pooled(its) for path, its in slots.items()}
    return MentionGroup(
        mentions,
        pooled,
        _pooled(list(pooled.values())),
        frozenset[str]().union(*[each.context for each in mentions]),
        any(each.source.probability is not None for each in mentions),
    )


def mention_answers(earlier: MentionGroup, later: MentionGroup) -> list[str]:
    """The questions to which the answer is yes."""
    if not (earlier.is_learned or later.is_learned):
        return []
    return [*_triggers(earlier, later), *_content(earlier, later), *_places(earlier, later)]


def _under(name: str, value: float, limits: Sequence[int]) -> list[str]:
    return [f"{name}-under-{limit}" for limit in limits if value < limit]


def _triggers(earlier: MentionGroup, later: MentionGroup) -> Iterator[str]:
    last, first = earlier.mentions[-1], later.mentions[0]
    yield f"type:{first.type}"
    yield from [f"earlier-mention:{trait}" for trait in last.traits]
    yield from [f"later-mention:{trait}" for trait in first.traits]
    forms, others = ({each.form for each in side.mentions} for side in (earlier, later))
    if not forms.isdisjoint(others):
        yield "triggers:same-form"
    if not _stems(forms).isdisjoint(_stems(others)):
        yield "triggers:same-stem"
    for trait in ("plural", "inflected"):
        if (trait in last.traits) != (trait in first.traits):
            yield f"triggers:one-is-{trait}"


def _content(earlier: MentionGroup, later: MentionGroup) -> Iterator[str]:
    for path, these in later.slots.items():
        if those := earlier.slots.get(path):
            for answer in _compared(these, those):
                yield f"{answer}:{path}"
                yield f"{answer}:a-slot"
    if earlier.slots and later.slots:
        for answer in _compared(earlier.arguments, later.arguments):
            yield f"{answer}:any-slots"
    for side, one, other in (("earlier", earlier, later), ("later", later, earlier)):
        if names := one.arguments.names:
            is_known = not names.isdisjoint(other.context)
            yield f"{side}-names:{'in' if is_known else 'not-in'}-other-sentences"
    shared = len(earlier.context & later.context)
    yield from _under("context:shared-words", shared, (1, 2, 3, 5, 8))
    fewer = min(len(earlier.context), len(later.context)) or 1
    yield from _under("context:shared-percent", 100 * shared / fewer, (10, 20, 35, 60))
    dates, others = ([p for m in side.mentions for p in m.periods] for side in (earlier, later))
    if dates and others:
        overlap = any(one.intersection(other) for one in dates for other in others)
        yield "time:overlaps" if overlap else "time:differs"


def _compared(these: Arguments, those: Arguments) -> Iterator[str]:
    shares_head = not these.heads.isdisjoint(those.heads)
    if shares_head:
        yield "same-head"
    if not these.words.isdisjoint(those.words):
        yield "shared-words"
    elif not shares_head:
        yield "conflict"
    if these.names and those.names:
        yield "different-names" if these.names.isdisjoint(those.names) else "same-name"


def _places(earlier: MentionGroup, later: MentionGroup) -> Iterator[str]:
    pairs = [(one, other) for one in earlier.mentions for other in later.mentions]
    ranks = min([abs(one.rank - other.rank) for one, other in pairs])
    sentences = min([abs(one.source.sentence - other.source.sentence) for one, other in pairs])
    first = later.mentions[0]
    yield from _under("distance:mentions-of-type", ranks, (2, 3, 5))
    yield from _under("distance:sentences", sentences, (1, 2, 3, 5, 8, 13))
    yield from _under("story:mentions-of-type", first.of_type, (3, 4, 6, 9, 13, 20))
    yield from _under("story:earlier-rank", earlier.mentions[0].rank, (1, 2, 4))
    yield from _under("story:later-rank", first.rank, (2, 3, 5, 9))
    yield from _under("story:earlier-sentence", earlier.mentions[0].source.sentence, (1, 2, 4, 8))
    yield from _under("group:earlier-mentions", len(earlier.mentions), (2, 3, 5))
    yield from _under("group:later-mentions", len(later.mentions), (2, 3))
