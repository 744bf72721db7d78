"""Shows what the learned phase found, why, and what the rules made of it."""

from __future__ import annotations

from collections.abc import Iterator

from cascade.authoring.explaining.trace import Trace
from cascade.authoring.explaining.wording import located
from cascade.engine.clauses import Match
from cascade.extraction.grammar import DomainRule
from cascade.extraction.learned_mentions import LearnedFill, LearnedMention, Overruled
from cascade.extraction.learned_templates import as_match, phrase_at
from cascade.text.spelling import single_spaced

FEW_FEATURES = 3


def mention_lines(trace: Trace, everything: bool) -> Iterator[str]:
    """Each trigger and its fills, with their probabilities and the features that decided them."""
    for sentence, mentions in trace.mentions.items():
        for mention in mentions:
            yield f"Sentence {sentence + 1}: {mention.type} {_found(trace, mention)}"
            yield from (f"  {line}" for line in _details(trace, mention, mention, everything))
            if mention.type not in {*trace.grammar.schema.types, *trace.grammar.mention_rules}:
                yield "  Not used: no template and no learned(...) rule has this type."
            for fill in mention.fills:
                yield f"  {fill.slot} = {_found(trace, fill)}"
                yield from (f"    {line}" for line in _details(trace, mention, fill, everything))


def _found(trace: Trace, found: LearnedMention | LearnedFill) -> str:
    value = found.value if isinstance(found, LearnedFill) else None
    return f"{value or quoted(trace, found.start, found.end)} (p = {found.probability:.2f})"


def quoted(trace: Trace, start: int, end: int) -> str:
    return f'"{single_spaced(trace.analysis.story.text[start:end])}"'


def _details(
    trace: Trace, mention: LearnedMention, found: LearnedMention | LearnedFill, everything: bool
) -> Iterator[str]:
    if reasons := found.reasons if everything else found.reasons[:FEW_FEATURES]:
        yield f"because {'; '.join(reasons)}"
    slot = found.slot if isinstance(found, LearnedFill) else None
    # Two triggers may share an argument, which then has a probability for each.
    wanted = mention.type, slot, found.start, found.end, found.probability
    for each in trace.result.overruled:
        at = each.evidence
        if (each.type, each.slot, at.start, at.end, at.probability) == wanted:
            place = located(trace.grammar.places[each.rule])
            yield f"{_verb(each).capitalize()} by {each.rule} ({place})."


def _verb(overruled: Overruled) -> str:
    return "blocked" if overruled.blocked else "outranked"


def overruled_by(trace: Trace, rule: str) -> Iterator[str]:
    """The learned triggers and fills that one rule blocked or outranked."""
    for each in trace.result.overruled:
        if each.rule == rule:
            words = quoted(trace, each.evidence.start, each.evidence.end)
            yield f"It {_verb(each)} the learned {each.slot or each.type} {words}."


def mention_matches(trace: Trace, sentence: int) -> Iterator[Match[DomainRule]]:
    """The matches of `learned(...)` rules, on the mentions that no rule has blocked."""
    blocked = [
        (o.type, o.evidence.start) for o in trace.result.overruled if o.blocked and not o.slot
    ]
    for mention in trace.mentions.get(sentence, ()):
        if (mention.type, mention.start) not in blocked:
            trigger = phrase_at(trace.document, *mention.anchor)
            for rule in trace.grammar.mention_rules.get(mention.type, ()):
                yield Match(rule, as_match(trace.document, mention, trigger, rule.name))
