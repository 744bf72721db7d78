"""Yes-or-no questions about a proposed merge, after Kehler (1998).

Some are asked in every domain. The others come from the schema's paths and the grammar's rules,
and their names have a colon: `same:end.person`, `later-rule:resignation`.
"""

from __future__ import annotations

from collections.abc import Iterator

from merger.comparison.profiles import Profile
from merger.template import Source

CUE = "cue-"
"""With a discourse cue after it, this names a question. The analyser knows the cues."""
CHARACTERS = (50, 200, 700, 1500)
SENTENCES = (2, 3, 6)
NULLS = (4, 7, 12)
BETWEEN = (1, 2, 4)
SIZES = (2, 4)
GENERAL = (
    "subsumed",
    "earlier-subsumes",
    "later-subsumes",
    "unnamed-references",
    "some-overlap-in-content",
    "shared-word",
    "overlapping-text",
    "sentence-internal",
    "same-paragraph",
    "same-rule",
    "same-trigger",
    "earlier-opens-story",
    *(f"less-than-{n}-chars" for n in CHARACTERS),
    *(f"less-than-{n}-sentences" for n in SENTENCES),
    *(f"less-than-{n}-nulls" for n in NULLS),
    *(f"less-than-{n}-between" for n in BETWEEN),
    *(f"{side}-has-{n}-sources" for side in ("earlier", "later") for n in SIZES),
    *(CUE + cue for cue in ("definite", "indefinite")),
)
PAPER = (
    "subsumed",
    "unnamed-references",
    "less-than-700-chars",
    "less-than-7-nulls",
    "sentence-internal",
    "some-overlap-in-content",
    "same-paragraph",
)
"""The six that the paper names for its clustering, and one for the seventh, which it does not."""
NEGATION = "not-"
NEAREST = 4


def answers(earlier: Profile, later: Profile, between: int) -> frozenset[str]:
    """The questions to which the answer is yes."""
    return frozenset([*_content(earlier, later), *_position(earlier, later, between)])


def gap(one: Source, other: Source) -> int:
    """The characters between two matches, or less than zero if they overlap."""
    return max(one.start, other.start) - min(one.end, other.end)


def distance(earlier: Profile, later: Profile) -> int:
    """The gap between the nearest matches."""
    return min(gap(a, b) for a in earlier.sources[-NEAREST:] for b in later.sources[:NEAREST])


def _content(earlier: Profile, later: Profile) -> Iterator[str]:
    for path, known in later.values.items():
        if path not in earlier.values:
            yield f"only-later:{path}"
        elif known.isdisjoint(earlier.values[path]):
            yield f"different:{path}"
        else:
            yield f"same:{path}"
            if not any(member.startswith(f"{path}=") for member in later.members):
                yield "some-overlap-in-content"
    yield from (f"only-earlier:{path}" for path in earlier.values if path not in later.values)
    for side, one, other in (("earlier", earlier, later), ("later", later, earlier)):
        if all(p in one.values and known <= one.values[p] for p, known in other.values.items()):
            yield from ("subsumed", f"{side}-subsumes")
        yield from (f"{side}:{member}" for member in one.members)
        yield from (f"{side}-has-{n}-sources" for n in SIZES if len(one.sources) >= n)
    if earlier.unnamed or later.unnamed:
        yield "unnamed-references"
    if not earlier.words.isdisjoint(later.words):
        yield "shared-word"
    nulls = len(earlier.empty_slots & later.empty_slots)
    yield from (f"less-than-{n}-nulls" for n in NULLS if nulls < n)


def _position(earlier: Profile, later: Profile, between: int) -> Iterator[str]:
    last, first = earlier.sources[-1], later.sources[0]
    apart = distance(earlier, later)
    sentences = max(0, first.sentence - last.sentence)
    facts = {
        "overlapping-text": apart < 0,
        "sentence-internal": sentences == 0,
        "same-paragraph": first.paragraph <= last.paragraph,
        "same-rule": any(source.rule == first.rule for source in earlier.sources),
        "same-trigger": any(source.trigger == first.trigger for source in earlier.sources),
        "earlier-opens-story": earlier.sources[0].sentence == 0,
    }
    yield from filter(facts.__getitem__, facts)
    yield from (f"less-than-{n}-chars" for n in CHARACTERS if apart < n)
    yield from (f"less-than-{n}-sentences" for n in SENTENCES if sentences < n)
    yield from (f"less-than-{n}-between" for n in BETWEEN if between < n)
    yield from (CUE + cue for cue in later.cues)
    yield from (f"earlier-rule:{last.rule}", f"later-rule:{first.rule}")
    yield from (f"earlier-trigger:{last.trigger}", f"later-trigger:{first.trigger}")
