"""Says which guard, or which factuality, stopped a match, and which words set it off."""

from __future__ import annotations

from collections.abc import Iterator

from cascade.authoring.explaining.annotations import Annotations
from cascade.authoring.explaining.conditions import listed_values
from cascade.authoring.explaining.learned import mention_matches
from cascade.authoring.explaining.trace import Trace
from cascade.authoring.explaining.wording import anchor_of, located
from cascade.engine.clauses import Match
from cascade.extraction.grammar import DomainRule, Obstacle
from cascade.language.namespaces import PREFIX
from cascade.text import tags


def all_matches(trace: Trace, sentence: int) -> Iterator[Match[DomainRule]]:
    """The matches of the rules that the policy uses, even those that are stopped or outranked."""
    phase = trace.grammar.rules(candidates=trace.candidates).phase
    for site in phase.sites(trace.document.items(sentence)):
        yield from map(site.match, site.rules)
    yield from mention_matches(trace, sentence)


def obstacle_lines(
    trace: Trace, annotations: Annotations, match: Match[DomainRule], obstacle: Obstacle
) -> Iterator[str]:
    """The cause, and then its details, indented."""
    if guard := obstacle.guard:
        yield f"Stopped by the guard {guard.name} ({located(guard.place)}): {guard.reason}"
        yield f"  Set off by {listed_values(trace, obstacle.found)}."
        return
    anchor = anchor_of(match)
    words = trace.document.spelling(anchor)
    if (value := annotations.factuality(anchor)) is None:
        yield f'Stopped by its `only if`, since "{words}" has no factuality.'
        return
    yield f'Stopped by factuality: "{words}" is {value.removeprefix(PREFIX)}.'
    for marking in [each for each in annotations.at(anchor) if value in each.rule.tags][:1]:
        place = located(trace.grammar.places[marking.rule.name])
        cue = marking.phrase.captured(tags.CUE)
        because = f", on the cue {listed_values(trace, cue)}" if cue else ""
        yield f"  Marked by {marking.rule.name} ({place}){because}."
    # A value whose name the domain has taken for a tag of its own cannot be asked for by name.
    yield f"  `even if {tags.NONFACTUAL if value.startswith(PREFIX) else value}` would lift this."
