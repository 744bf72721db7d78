"""What became of one rule in a story, and why."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from cascade.authoring.explaining.account import ruling_line
from cascade.authoring.explaining.misses import WRONG_SORT, Aligner, Attempt, Fault
from cascade.authoring.explaining.trace import Trace, summary
from cascade.authoring.explaining.wording import located
from cascade.authoring.explaining.written import WrittenRule
from cascade.engine.clauses import ClausePhase, Match
from cascade.engine.items import Item, joined
from cascade.engine.phrases import PhraseRule
from cascade.errors import InputError, suggestion
from cascade.extraction.extractor import Extractor
from cascade.extraction.grammar import DomainRule, Role
from cascade.extraction.passes import passes
from cascade.extraction.roles import role_matches
from cascade.text.story import Story
from merger import Fill, Template

BUDGETS = (26, 48)
"""A small budget is searched much faster, and is usually enough."""
MOST_MISSES = 2


class RuleExplainer:
    def __init__(self, extractor: Extractor, rule: str) -> None:
        self._extractor = extractor
        self._name = rule
        self._grammar = grammar = extractor.domain.grammar
        if rule not in grammar.places:
            raise InputError(f"There is no rule '{rule}'.{suggestion(rule, grammar.places)}")

    @cached_property
    def _written(self) -> WrittenRule:
        return WrittenRule(self._extractor.domain.folder, self._name)

    def explain(self, story: str | Story) -> Iterator[str]:
        """The lines that say where the rule fired, or else what stopped it."""
        trace, grammar, name = Trace(self._extractor, story), self._grammar, self._name
        yield f"Rule {self._cited(name)}"
        if rules := [rule for rule in grammar.all_rules.phase.rules if rule.name == name]:
            yield from self._domain_rule(trace, rules[0])
        elif roles := [role for role in grammar.roles if role.rule.name == name]:
            yield from self._role(trace, roles[0])
        else:
            yield from self._phrase_rule(trace)

    def _cited(self, rule: str) -> str:
        return f"{rule} ({located(self._grammar.places[rule])})"

    def _domain_rule(self, trace: Trace, rule: DomainRule) -> Iterator[str]:
        alone = ClausePhase([rule])
        sentences = {number: trace.document.items(number) for number in trace.sentences}
        found = [(n, match) for n, items in sentences.items() for match in alone.matches(items)]
        for number, match in found:
            yield f'Sentence {number + 1}: it matches "{trace.document.spelling(match.phrase)}".'
            yield from (f"  {line}" for line in self._fate(trace, match, trace.matches[number]))
            yield from (f"  {line}" for line in self._absent(trace, match, sentences[number]))
        if not found:
            yield from self._nearest(trace, sentences)

    def _fate(
        self, trace: Trace, match: Match[DomainRule], winners: Sequence[Match[DomainRule]]
    ) -> Iterator[str]:
        rule, anchor = match.rule, _anchor(match)
        if rule.candidate and not trace.candidates:
            yield "Not used: it is a candidate rule, and this policy takes no candidates."
            return
        for other in winners:
            if other.rule.priority > rule.priority and _anchor(other) is anchor:
                yield (
                    f'Outranked at "{trace.document.spelling(anchor)}" by '
                    f"{self._cited(other.rule.name)}, whose priority is {other.rule.priority} "
                    f"to this rule's {rule.priority}."
                )
                return
        if trace.document.sentence_of(match.phrase) >= rule.reach:
            yield f"Not used: it acts only within {rule.reach} of the story's first sentences."
            return
        made = self._grammar.act(trace.setting, match)
        if rule.blocks:
            yield "It fired. Its action is `nothing`, so it only blocks rules of lower priority."
        elif not made:
            yield "Its action made nothing: a condition was false, or every slot was empty."
            for name in match.phrase.division.captures:
                for item in match.phrase.captured(name):
                    spelt = trace.document.spelling(item)
                    yield f'  {name} = "{spelt}": {trace.wording.described(item)}'
        for template in made:
            if template.sources[0].candidate and not trace.candidates:
                yield "Not used: its template is a candidate, and this policy takes no candidates."
            elif not trace.templates:
                yield "Not used: it is a supporting rule, and no main rule made a template."
            else:
                yield f"It fired, and made {trace.name(template)}: {summary(template)}"
                yield from self._discards(trace, template)

    def _discards(self, trace: Trace, template: Template) -> Iterator[str]:
        source = template.sources[0]
        for ruling in trace.result.rulings:
            is_discard = ruling.accepted and ruling.question.startswith("discard")
            if is_discard and source in ruling.template.sources:
                fills = [each for each in ruling.about if isinstance(each, Fill)]
                if not fills or any(source.rule in fill.rules for fill in fills):
                    what = "a fill" if fills else "it"
                    yield f"The policy discarded {what}. {ruling_line(trace, ruling)}"

    def _absent(self, trace: Trace, match: Match[DomainRule], items: list[Item]) -> Iterator[str]:
        """A clause matches without a subject that fails its test, which is easily overlooked."""
        for name in self._written.captures:
            if match.phrase.captured(name):
                continue
            at = items.index(_anchor(match))
            for attempt, end in Aligner(self._written, items, WRONG_SORT - 1, name).attempts():
                faults = attempt.faults
                if attempt.start <= at < end and faults and self._is_test_of(name, faults[0]):
                    yield f"It captured no `{name}`:"
                    yield from (f"  {line}" for line in self._fault(trace, faults[0], items))
                    break

    def _is_test_of(self, capture: str, fault: Fault) -> bool:
        return fault.kind == "wrong" and self._written.is_within(fault.element, capture)

    def _phrase_rule(self, trace: Trace) -> Iterator[str]:
        sentences: dict[int, list[Item]] = {}
        lines: list[str] = []
        for number in trace.sentences:
            for step in passes(trace.document, number):
                rules = {rule.name: rule for rule in step.phase.rules}
                if self._name in rules:
                    sentences[number] = step.before
                    made = [i for i in (*step.after, *step.dropped) if i.rule in rules]
                    told = self._contests(trace, step.before, made, rules)
                    lines += (f"Sentence {number + 1}: {line}" for line in told)
        yield from lines or self._nearest(trace, sentences)

    def _contests(
        self, trace: Trace, items: list[Item], made: list[Item], rules: Mapping[str, PhraseRule]
    ) -> Iterator[str]:
        spelling, rule = trace.document.spelling, rules[self._name]
        for item in made:
            if item.rule == rule.name and rule.drops:
                yield f'it fired, and dropped "{spelling(item)}".'
            elif item.rule == rule.name:
                yield f"it fired, and made {trace.wording.bracketed([item])}."
        exact = Aligner(self._written, items, 0).attempts()
        for start, end in dict(sorted((each.start, end) for each, end in exact)).items():
            mine = joined(items[start:end])
            winner = next((item for item in made if item.start <= mine.start < item.end), None)
            if winner is None or winner.rule == rule.name:
                continue
            if winner.start < mine.start:
                why = "starts earlier"
            elif winner.end > mine.end:
                why = "is longer"
            elif rules[winner.rule].priority > rule.priority:
                why = "has a higher priority"
            else:
                why = "is as long, and comes from an earlier rule"
            yield (
                f'it matches "{spelling(mine)}", but is outranked by {self._cited(winner.rule)}, '
                f'whose match "{spelling(winner)}" {why}.'
            )

    def _role(self, trace: Trace, role: Role) -> Iterator[str]:
        if not trace.analysis.gave_roles and (trace.templates or not trace.candidates):
            yield "Not used: it is a role, and this policy rates no roles."
        searched = {template.sources[0].sentence for template in trace.templates}
        phrases = dict(role_matches(self._grammar, trace.setting, role))
        for phrase in phrases:
            number = trace.document.sentence_of(phrase)
            note = "" if number in searched else ", but no rule made a template in this sentence"
            yield f'Sentence {number + 1}: "{trace.document.spelling(phrase)}" could play it{note}.'
        for ruling in trace.result.rulings:
            added = [each for each in ruling.about if isinstance(each, Template)]
            if any(self._name in fill.rules for each in added for _, fill in each.walk()):
                yield ruling_line(trace, ruling)
        if not phrases:
            yield "No phrase both passes its test and gives its action something to make."

    def _nearest(self, trace: Trace, sentences: Mapping[int, list[Item]]) -> Iterator[str]:
        found: list[tuple[Attempt, int]] = []
        for budget in BUDGETS:
            for number, items in sentences.items():
                attempts = Aligner(self._written, items, budget).attempts()
                # Several faults with nothing right are no near miss.
                near = [each for each, _ in attempts if each.merit or len(each.faults) <= 1]
                found += [(attempt, number) for attempt in near[:1]]
            if found:
                break
        found.sort(key=lambda each: (each[0].distance, each[0].merit))
        yield "It does not match" + ("." if found else ", and nothing comes near.")
        for attempt, number in found[:MOST_MISSES]:
            if attempt.distance == found[0][0].distance:
                yield f"Nearest miss, in sentence {number + 1}:"
                yield f"  {trace.wording.bracketed(sentences[number])}"
                for fault in attempt.faults:
                    yield from (f"  {t}" for t in self._fault(trace, fault, sentences[number]))
                    yield from self._buried(trace, fault, sentences[number])
                if not attempt.faults:
                    yield "  The match would reach too far from its anchor."

    def _buried(self, trace: Trace, fault: Fault, items: list[Item]) -> Iterator[str]:
        """Words that the failed test would accept, were they the heads of their phrases."""
        if fault.element is None or (test := self._written.words_in(fault.element)) is None:
            return
        spelling = trace.document.spelling
        for item in items:
            words = [word for word in item.tokens() if test.tags & word.symbol.tags]
            if words and not test.tags & item.symbol.tags:
                yield (
                    f'  "{spelling(words[0])}" is inside "{spelling(item)}", '
                    "and a test sees only a phrase's head."
                )

    def _fault(self, trace: Trace, fault: Fault, items: list[Item]) -> Iterator[str]:
        node = fault.element
        element = f"{self._written.quoted(node)} ({located(node.place)})" if node else "An element"
        item = joined(items[fault.at : fault.at + fault.length]) if fault.at < len(items) else None
        spelt = f'"{trace.document.spelling(item)}"' if item else "the end of the sentence"
        yield {
            "wrong": f"{element} fails on {spelt},",
            "extra": f"{element} would match, but the rule does not allow {spelt} before it.",
            "missing": f"{element} finds nothing to match before {spelt}.",
            "context": f"{element} does not hold before {spelt}.",
        }[fault.kind]
        if item and fault.kind == "wrong":
            yield f"  which is {trace.wording.described(item)}."


def _anchor(match: Match[DomainRule]) -> Item:
    return match.phrase.children[match.phrase.division.head]
