"""Explains how a story's words became its events, step by step."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from cascade.authoring.explaining.annotations import Annotations
from cascade.authoring.explaining.learned import mention_lines, quoted
from cascade.authoring.explaining.obstacles import all_matches, obstacle_lines
from cascade.authoring.explaining.trace import Trace, brief, summary
from cascade.authoring.explaining.wording import located
from cascade.extraction.extractor import Extractor
from cascade.extraction.learned_mentions import LEARNED_PHASE
from cascade.extraction.passes import passes
from cascade.text.spelling import single_spaced
from cascade.text.story import Story
from merger import Decision, Fill, Ruling, SlotKind, Template
from merger.policies.classifiers import Tree

SHORT_STORY = 3
"""Up to this many sentences are shown whether or not a rule matched in them."""
FEW_REASONS = 3


def explain(extractor: Extractor, story: str | Story, *, everything: bool = False) -> Iterator[str]:
    """The lines that explain how a story became its events, from its phrases onward.

    `everything` adds the sentences in which no rule matched, and the changes that were declined.
    """
    trace = Trace(extractor, story)
    sections = {
        "Phases": _phases(trace, everything),
        "Learned phase": mention_lines(trace, everything),
        "Templates": _templates(trace),
        "Merges": (_decision(trace, each, everything) for each in trace.result.decisions),
        "Rulings": _rulings(trace, everything),
        "Events": _events(trace),
    }
    optional = ["Merges", "Rulings", *([] if extractor.domain.tagger else ["Learned phase"])]
    for title, section in sections.items():
        lines = list(section)
        if lines or title not in optional:
            yield from [title] if title == "Phases" else ["", title]
            yield from (f"  {line}" for line in lines or ["none"])


def _phases(trace: Trace, everything: bool) -> Iterator[str]:
    document, hidden = trace.document, 0
    if document.unread:
        yield f"Headline, which is not read: {single_spaced(document.unread)}"
    annotations = Annotations(trace)
    for number, matches in enumerate(trace.matches):
        stopped = list(_stopped(trace, annotations, number))
        mentions = trace.mentions.get(number, [])
        if not (
            matches or stopped or mentions or everything or len(trace.sentences) <= SHORT_STORY
        ):
            hidden += 1
            continue
        yield f"Sentence {number + 1}"
        phases = {each.phase.name: each.after for each in passes(document, number)}
        phases["preprocess"] = document.preprocessed(number)
        previous = None
        for name, items in phases.items():
            shown = trace.wording.bracketed(items)
            yield f"  {name:<11}{'(no change)' if shown == previous else shown}"
            previous = shown
        for item in document.set_aside(range(number, number + 1)):
            yield f"  {'set aside':<11}[{document.spelling(item)}]{item.rule}"
        yield from (f"  {'annotate':<11}{line}" for line in annotations.summaries(number))
        for match in matches:
            rule = match.rule
            is_late = number - document.lead >= rule.reach
            late = f" (not used: past the rule's `within {rule.reach}`)" if is_late else ""
            yield f"  {'domain':<11}[{document.spelling(match.phrase)}]{rule.name}{late}"
        yield from (f"  {line}" for line in stopped)
        for each in mentions:
            yield f"  {'learned':<11}{quoted(trace, each.start, each.end)} triggers {each.type}"
        if not (matches or stopped or mentions):
            yield f"  {'domain':<11}(no match)"
    if hidden:
        yield f"No rule matched in {hidden} of the {len(trace.sentences)} sentences (see --all)."


def _stopped(trace: Trace, annotations: Annotations, sentence: int) -> Iterator[str]:
    for match in all_matches(trace, sentence):
        if obstacles := list(trace.grammar.obstacles(trace.setting, match)):
            yield f"{'stopped':<11}[{trace.document.spelling(match.phrase)}]{match.rule.name}"
            for obstacle in obstacles:
                lines = obstacle_lines(trace, annotations, match, obstacle)
                yield from (f"{'':<13}{line}" for line in lines)


def _templates(trace: Trace) -> Iterator[str]:
    for number, template in enumerate(trace.templates, 1):
        source = template.sources[0]
        maker = f"the {LEARNED_PHASE}"
        if source.rule != LEARNED_PHASE:
            kind = "candidate rule" if source.candidate else "rule"
            maker = f"{kind} {source.rule} ({located(trace.grammar.places[source.rule])})"
        origin = f"sentence {source.sentence + 1}, {maker}{_probability(source.probability)}"
        yield f"T{number} {template.type}, from {origin}"
        yield from _slots(trace, template, "  ")


def _events(trace: Trace) -> Iterator[str]:
    acting = {LEARNED_PHASE, *(template.sources[0].rule for template in trace.templates)}
    confidences = trace.result.confidences
    for number, event in enumerate(trace.result.events):
        heading = f"{event.type}, from {trace.name(event)}" if event.sources else event.type
        yield f"{heading} (confidence {confidences[number]:.2f})" if confidences else heading
        yield from _slots(trace, event, "  ", partial(_rules_of_fill, event, acting))


def _rules_of_fill(event: Template, acting: set[str], fill: Fill) -> list[str]:
    """A fill's rules. One that only made the phrase comes with the match that held it."""
    rules: dict[str, None] = {}
    for each in fill.evidence:
        around = [s.rule for s in event.sources if s.start <= each.start and each.end <= s.end]
        is_direct = each.rule in acting or not around
        rules[each.rule if is_direct else f"{around[0]} ({each.rule})"] = None
    return list(filter(None, rules))


def _slots(
    trace: Trace, template: Template, indent: str, rules: Callable[[Fill], list[str]] | None = None
) -> Iterator[str]:
    declared = trace.grammar.schema.types[template.type]
    for name, fills in template.slots.items():
        kind = declared.slots[name].kind if name in declared.slots else SlotKind.PLAIN
        slot = name if kind is SlotKind.PLAIN else f"{kind.value} {name}"
        for fill in fills:
            value = fill.value
            if isinstance(value, Template) and (rules or len(summary(fill)) > 80):
                yield f"{indent}{slot} = {value.type}"
                yield from _slots(trace, value, indent + "  ", rules)
            else:
                named = ", ".join(rules(fill)) if rules else ""
                behind = f"  <- {named}" if named else ""
                yield f"{indent}{slot} = {summary(fill)}{_probability(fill.probability)}{behind}"


def _probability(probability: float | None) -> str:
    return "" if probability is None else f" (p = {probability:.2f})"


def _reasons(step: Decision | Ruling, everything: bool) -> str:
    if step.probability is None:
        return ""
    # A tree's reasons are a path, of which no part can be left out; weights come largest first.
    is_whole = everything or isinstance(step.classifier, Tree)
    shown = "; ".join(step.reasons if is_whole else step.reasons[:FEW_REASONS])
    return f" (p = {step.probability:.2f}{': ' if shown else ''}{shown})"


def _decision(trace: Trace, decision: Decision, everything: bool) -> str:
    verdict = "merged" if decision.merged else f"refused, {decision.outcome}"
    grounds = _reasons(decision, everything)
    return f"{trace.name(decision.earlier)} with {trace.name(decision.later)}: {verdict}{grounds}"


def ruling_line(trace: Trace, ruling: Ruling, everything: bool = False) -> str:
    # A set's value or a type is in the question already.
    about = "".join(f" {brief(each)}" for each in ruling.about if not isinstance(each, str))
    verdict = "" if ruling.accepted else "declined to "
    grounds = _reasons(ruling, everything)
    change = f"{verdict}{ruling.question}{about}"
    return f"{trace.name(ruling.template)}, {ruling.stage}: {change}{grounds}"


def _rulings(trace: Trace, everything: bool) -> Iterator[str]:
    rulings = trace.result.rulings
    shown = [ruling for ruling in rulings if ruling.accepted or everything]
    yield from (ruling_line(trace, ruling, everything) for ruling in shown)
    if len(shown) < len(rulings):
        yield f"Changes weighed and declined: {len(rulings) - len(shown)} (see --all)."
