"""Makes a template of each learned mention, and lets the hand-written rules outrank it.

- A blocking rule removes the mention whose trigger it is anchored on, and any fill in its anchor.
- A rule that is anchored on the trigger replaces the mention. If its template is of the same
  type, the mention still fills the slots that the rule left empty.
- A rule's fill replaces a learned one that overlaps it, in a template of the same type.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve

from cascade.engine.clauses import Match
from cascade.engine.items import Division, Item, joined
from cascade.engine.pattern import HEAD
from cascade.engine.symbols import EDGE
from cascade.extraction.actions import functions
from cascade.extraction.actions.entities import entities
from cascade.extraction.actions.scope import Scope, Setting, Values
from cascade.extraction.discourse.document import Document
from cascade.extraction.grammar import Grammar
from cascade.extraction.learned_mentions import (
    LEARNED_PHASE,
    LearnedFill,
    LearnedMention,
    Marked,
    Overruled,
)
from merger import DATE, TEXT, Evidence, Fill, Slot, Source, Template, Text, distinct


def _overlap(one: LearnedMention | LearnedFill | Evidence, start: int, end: int) -> bool:
    return one.start < end and start < one.end


def marked_by_rules(templates: Sequence[Template]) -> list[Marked]:
    """The anchors and fills of the rules' templates, which the tagger reads as features."""
    marked = []
    for template in templates:
        source = template.sources[0]
        if source.anchor:
            marked.append(Marked(*source.anchor, template.type))
        marked += [
            Marked(each.start, each.end, path)
            for path, fill in template.walk()
            for each in fill.evidence
            if source.start <= each.start and each.end <= source.end
        ]
    return marked


def with_learned(
    grammar: Grammar,
    setting: Setting,
    templates: Sequence[Template],
    mentions: Sequence[LearnedMention],
    *,
    candidates: bool,
) -> tuple[list[Template], list[Overruled]]:
    """The rules' templates and those of the mentions in text order, and what rules overruled."""
    document = setting.document
    overruled: list[Overruled] = []
    by_sentence: dict[int, list[Template]] = defaultdict(list)
    for template in templates:
        by_sentence[template.sources[0].sentence].append(template)
    for mention in mentions:
        trigger = phrase_at(document, *mention.anchor)
        sentence = document.sentence_of(trigger)
        blocked = _blocked(grammar, setting, sentence)
        if rule := _rule_at(blocked, *mention.anchor):
            overruled.append(Overruled(mention.type, None, _evidence(mention), rule, blocked=True))
            continue
        fills = []
        for fill in mention.fills:
            if rule := _rule_at(blocked, fill.start, fill.end):
                evidence = _evidence(fill)
                overruled.append(Overruled(mention.type, fill.slot, evidence, rule, blocked=True))
            else:
                fills.append(fill)
        for made in _templates_of(grammar, setting, mention._replace(fills=fills), trigger):
            if candidates or not made.sources[0].candidate:
                overruled += _add(grammar, by_sentence[sentence], made, mention)
    return [each for number in sorted(by_sentence) for each in by_sentence[number]], overruled


def _evidence(found: LearnedMention | LearnedFill) -> Evidence:
    return Evidence(found.start, found.end, LEARNED_PHASE, found.probability, found.reasons)


def _rule_at(places: Sequence[Evidence], start: int, end: int) -> str | None:
    """The rule of the first of these places that overlaps some words."""
    return next((each.rule for each in places if _overlap(each, start, end)), None)


def _blocked(grammar: Grammar, setting: Setting, sentence: int) -> list[Evidence]:
    if not grammar.has_blocking_rules:
        return []
    return [
        Evidence(site.anchor.start, site.anchor.end, match.rule.name)
        for site in grammar.sure_rules.phase.sites(setting.document.items(sentence))
        for match in grammar.winners(setting, site)
        if match.rule.blocks
    ]


def _add(
    grammar: Grammar, present: list[Template], made: Template, mention: LearnedMention
) -> list[Overruled]:
    """Puts a mention's template among those of its sentence, less what the rules have decided."""
    written = [each for each in present if _is_written(each.sources[0])]
    akin = [each for each in written if grammar.schema.narrower_type(each.type, made.type)]
    taken = [
        Evidence(each.start, each.end, template.sources[0].rule)
        for template in akin
        for _, fill in template.walk()
        for each in fill.evidence
    ]
    overruled: list[Overruled] = []

    def overrule(slot: str, fill: Fill, rule: str) -> None:
        learned = (each for each in fill.evidence if each.probability is not None)
        overruled.extend(Overruled(mention.type, slot, each, rule) for each in learned)

    slots: dict[str, tuple[Fill, ...]] = {}
    for name, fills in made.slots.items():
        for fill in fills:
            if rule := _taken_by(fill, taken):
                overrule(name, fill, rule)
            else:
                slots[name] = (*slots.get(name, ()), fill)
    for rival in written:
        anchor, rule = rival.sources[0].anchor, rival.sources[0].rule
        if anchor and _overlap(mention, *anchor):
            overruled.insert(0, Overruled(mention.type, None, _evidence(mention), rule))
            for name, fills in slots.items():
                for fill in fills if rival.type != made.type or name in rival.slots else ():
                    overrule(name, fill, rule)
            if rival.type == made.type:
                filled = {**slots, **rival.slots}
                declared = grammar.schema.types[made.type].slots
                ordered = {name: filled[name] for name in declared if name in filled}
                present[present.index(rival)] = evolve(rival, slots=ordered)
            return overruled
    if slots or not made.slots:
        later = (at for at, each in enumerate(present) if each.sources[0].start > mention.start)
        present.insert(next(later, len(present)), evolve(made, slots=slots))
    return overruled


def _is_written(source: Source) -> bool:
    return source.probability is None and not source.candidate


def _taken_by(fill: Fill, taken: Sequence[Evidence]) -> str | None:
    """The rule that has made fills of all a learned fill's words, if one has."""
    learned = [each for each in fill.evidence if each.probability is not None]
    is_span = bool(learned) and not isinstance(fill.value, str)
    rules = [_rule_at(taken, each.start, each.end) for each in learned]
    return rules[0] if is_span and all(rules) else None


def _templates_of(
    grammar: Grammar, setting: Setting, mention: LearnedMention, trigger: Item
) -> Iterator[Template]:
    """What the grammar's `learned(...)` rules make of a mention, or else a template of its type."""
    document = setting.document
    sentence = document.sentence_of(trigger)
    source = Source(
        mention.start,
        mention.end,
        LEARNED_PHASE,
        sentence,
        document.sentences[sentence][2],
        document.lemma(trigger),
        anchor=(mention.start, mention.end),
        probability=mention.probability,
        reasons=mention.reasons,
    )
    if rules := grammar.mention_rules.get(mention.type):
        for rule in rules:
            match = Match(rule, as_match(document, mention, trigger, rule.name))
            if next(grammar.obstacles(setting, match), None) is None:
                for made in grammar.act(setting, match):
                    its = evolve(source, rule=rule.name, candidate=made.sources[0].candidate)
                    yield evolve(_weighed(made, mention), sources=(its,))
    elif declared := grammar.schema.types.get(mention.type):
        scope = Scope(setting, Evidence(mention.start, mention.end, LEARNED_PHASE), trigger)
        slots = {}
        for slot in declared.public_slots.values():
            found = [each for each in mention.fills if each.slot == slot.name]
            if fills := _slot_fills(scope, slot, found):
                slots[slot.name] = fills
        yield Template(mention.type, slots, (source,))


def _slot_fills(scope: Scope, slot: Slot, found: Sequence[LearnedFill]) -> tuple[Fill, ...]:
    """A slot that takes one fill gets the likeliest."""
    fills = []
    for each in sorted(found, key=lambda each: -each.probability):
        fills += [Fill(value, (_evidence(each),)) for value in _values(scope, slot, each)]
    return distinct(scope.setting.schema, fills) if slot.many and fills[1:] else tuple(fills[:1])


def _values(scope: Scope, slot: Slot, fill: LearnedFill) -> Values:
    document, schema = scope.document, scope.setting.schema
    if fill.value is not None:
        is_member = slot.type in schema.sets and fill.value in schema.sets[slot.type].parents
        return [fill.value] if is_member else []
    if slot.type == TEXT:
        return [Text(document.spelling(Item(EDGE, fill.start, fill.end)))]
    phrase = phrase_at(document, fill.start, fill.end)
    if slot.type == DATE:
        return [each.value for each in functions.date(scope, [phrase])]
    if slot.type in scope.setting.descriptions:
        return [each.value for each in entities(scope, [phrase], [slot.type])]
    return []


def phrase_at(document: Document, start: int, end: int) -> Item:
    """The phrase that some tokens are, or are the head of. Failing that, the tokens as one."""
    items, at = document.position(Item(EDGE, start, end))
    last = items[at]
    tokens: list[Item] = []
    while at >= 0 and items[at].end > start:
        tokens[:0] = [token for token in items[at].tokens() if start <= token.start < end]
        at -= 1
    whole = joined(tokens)
    for phrase in last.phrases():
        for layer in _layers(phrase):
            if layer.end == whole.end and layer.start <= whole.start <= layer.core.start:
                return layer if layer.start == whole.start else evolve(layer, start=whole.start)
    return whole


def _layers(phrase: Item) -> Iterator[Item]:
    """A phrase, its head, the head of that, and so on."""
    yield phrase
    while phrase.children and phrase.division.inherits:
        phrase = phrase.children[phrase.division.head]
        yield phrase


def as_match(document: Document, mention: LearnedMention, trigger: Item, rule: str) -> Item:
    """A mention as a rule's match, which captures each argument under the name of its slot."""
    items, at = document.position(trigger)
    parts = [items[at]]
    captures: dict[str, list[tuple[int, int]]] = {HEAD: [(0, 1)]}
    for fill in mention.fills:
        if fill.value is None:
            captures.setdefault(fill.slot, []).append((len(parts), len(parts) + 1))
            parts.append(phrase_at(document, fill.start, fill.end))
    start, end = min(part.start for part in parts), max(part.end for part in parts)
    return Item(items[at].symbol, start, end, parts, Division(rule, 0, captures))


def _weighed(template: Template, mention: LearnedMention) -> Template:
    """A rule's template, with each argument's probability on the evidence that lies in it."""

    def weighed(evidence: Evidence) -> Evidence:
        for fill in mention.fills:
            if _overlap(fill, evidence.start, evidence.end):
                return evolve(evidence, probability=fill.probability, reasons=fill.reasons)
        return evidence

    slots = {
        name: tuple(evolve(fill, evidence=tuple(map(weighed, fill.evidence))) for fill in fills)
        for name, fills in template.slots.items()
    }
    return evolve(template, slots=slots)
