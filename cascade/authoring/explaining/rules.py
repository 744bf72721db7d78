"""Explains why one rule, role or guard did or did not act in a story."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from cascade.authoring.explaining.alignment import Aligner
from cascade.authoring.explaining.annotations import Annotations
from cascade.authoring.explaining.conditions import Conditions, listed_values
from cascade.authoring.explaining.explanation import ruling_line
from cascade.authoring.explaining.learned import mention_lines, mention_matches, overruled_by
from cascade.authoring.explaining.near_misses import NearMisses
from cascade.authoring.explaining.obstacles import all_matches, obstacle_lines
from cascade.authoring.explaining.trace import Trace, summary
from cascade.authoring.explaining.wording import anchor_of, located
from cascade.authoring.explaining.written import WrittenRule
from cascade.engine.clauses import ClausePhase, Match
from cascade.engine.items import Item, joined
from cascade.engine.phrases import PhraseRule
from cascade.errors import InputError, suggestion
from cascade.extraction.discourse.annotation import AnnotationRule
from cascade.extraction.extractor import Extractor
from cascade.extraction.grammar import DomainRule, Role
from cascade.extraction.learned_mentions import LEARNED_PHASE
from cascade.extraction.passes import passes
from cascade.extraction.roles import role_matches
from cascade.text.story import Story
from merger import Action, Fill, Template


class RuleExplainer:
    """Explains one rule of any phase, one role or one guard, in any number of stories.

    `rule` is its name. If the domain has nothing of that name, an `InputError` is raised.
    `unsaved` has the texts, by resolved path, that the domain was compiled from in place of files.
    """

    def __init__(
        self, extractor: Extractor, rule: str, unsaved: Mapping[Path, str] | None = None
    ) -> None:
        self._unsaved = unsaved or {}
        self._extractor = extractor
        self._name = rule
        self._grammar = grammar = extractor.domain.grammar
        guards = {g.name: g for each in grammar.domain_rules for g in each.guards}
        names = [*grammar.places, *([LEARNED_PHASE] if extractor.domain.tagger else [])]
        self._guard = guards.get(rule)
        if rule not in names and self._guard is None:
            hint = suggestion(rule, [*names, *guards])
            raise InputError(f"There is no rule '{rule}', and no rule has such a guard.{hint}")

    @cached_property
    def _conditions(self) -> Conditions:
        return Conditions(self._extractor.domain, self._unsaved)

    @cached_property
    def _written(self) -> WrittenRule:
        return WrittenRule(self._extractor.domain.folder, self._name, self._unsaved)

    def explain(self, story: str | Story, only: range | None = None) -> Iterator[str]:
        """The lines that say where the rule fired, or else what stopped it.

        `only` has the numbers of the sentences to look in, counted from 0. The default is all.
        """
        trace = Trace(self._extractor, story, only)
        if self._name in self._grammar.places:
            yield from self._rule(trace)
            yield from overruled_by(trace, self._name)
        if self._name == LEARNED_PHASE:
            yield from list(mention_lines(trace, True)) or ["The learned phase finds no trigger."]
        if guard := self._guard:
            yield f"Guard {guard.name} ({located(guard.place)}): {guard.reason}"
            yield from list(self._guard_uses(trace)) or ["No rule that has it matches."]

    def _rule(self, trace: Trace) -> Iterator[str]:
        grammar, name = self._grammar, self._name
        yield f"Rule {self._cited(name)}"
        if rules := [rule for rule in grammar.every_rule.rules if rule.name == name]:
            if rules[0] in grammar.all_rules.phase.rules:
                yield from self._domain_rule(trace, rules[0])
            else:
                yield "It does not run, since only another view reads its templates."
        elif types := [
            t for t, its in grammar.mention_rules.items() if any(r.name == name for r in its)
        ]:
            yield from self._mention_rule(trace, types[0])
        elif roles := [role for role in grammar.roles if role.rule.name == name]:
            yield from self._role(trace, roles[0])
        elif marking := [rule for rule in grammar.analyser.annotator.rules if rule.name == name]:
            yield from self._annotation_rule(trace, marking[0])
        else:
            yield from self._phrase_rule(trace)

    def _guard_uses(self, trace: Trace) -> Iterator[str]:
        for sentence in trace.chosen:
            for match in all_matches(trace, sentence):
                obstacles = list(self._grammar.obstacles(trace.setting, match))
                words = trace.document.spelling(match.phrase)
                for number, guard in enumerate(match.rule.guards):
                    if guard.name != self._name:
                        continue
                    found = [each.found for each in obstacles if each.guard is guard]
                    verb = "stops" if found else "does not stop"
                    cited = self._cited(match.rule.name)
                    yield f'Sentence {sentence + 1}: it {verb} {cited} at "{words}".'
                    yield from (f"  Set off by {listed_values(trace, each)}." for each in found)
                    yield from (f"  {t}" for t in self._conditions.of_guard(trace, match, number))

    def _annotation_rule(self, trace: Trace, rule: AnnotationRule) -> Iterator[str]:
        annotations = Annotations(trace)
        sentences = annotations.seen_by(rule, self._conditions.resolved.phrase_rules.annotation)
        sentences = {number: sentences[number] for number in trace.chosen}
        lines = list(annotations.outcomes(rule, sentences))
        yield from lines or NearMisses(self._written, trace).nearest(sentences)

    def _cited(self, rule: str) -> str:
        return f"{rule} ({located(self._grammar.places[rule])})"

    def _domain_rule(self, trace: Trace, rule: DomainRule) -> Iterator[str]:
        alone = ClausePhase([rule])
        sentences = {number: trace.document.items(number) for number in trace.chosen}
        found = [(n, match) for n, items in sentences.items() for match in alone.matches(items)]
        for number, match in found:
            yield f'Sentence {number + 1}: it matches "{trace.document.spelling(match.phrase)}".'
            yield from (f"  {line}" for line in self._outcome(trace, match, trace.matches[number]))
            missing = NearMisses(self._written, trace).missing_captures(match, sentences[number])
            yield from (f"  {line}" for line in missing)
        if not found:
            yield from NearMisses(self._written, trace).nearest(sentences)

    def _mention_rule(self, trace: Trace, type: str) -> Iterator[str]:
        matches = ((n, match) for n in trace.mentions for match in mention_matches(trace, n))
        found = [(n, match) for n, match in matches if match.rule.name == self._name]
        for number, match in found:
            yield f'Sentence {number + 1}: it matches "{trace.document.spelling(match.phrase)}".'
            yield from (f"  {line}" for line in self._outcome(trace, match, ()))
        if trace.analysis.tagger is None:
            yield "It does not match: the domain has no learned phase."
        elif not found:
            yield f"It does not match: the learned phase finds no {type}, or a rule blocks it."

    def _outcome(
        self, trace: Trace, match: Match[DomainRule], winners: Sequence[Match[DomainRule]]
    ) -> Iterator[str]:
        rule, anchor = match.rule, anchor_of(match)
        if rule.candidate and not trace.candidates:
            yield "Not used: it is a candidate rule, and this policy takes no candidates."
            return
        if obstacles := list(self._grammar.obstacles(trace.setting, match)):
            annotations = Annotations(trace)
            for obstacle in obstacles:
                yield from obstacle_lines(trace, annotations, match, obstacle)
                if obstacle.guard:
                    number = rule.guards.index(obstacle.guard)
                    yield from (f"  {t}" for t in self._conditions.of_guard(trace, match, number))
            return
        for other in winners:
            if other.rule.priority > rule.priority and anchor_of(other) is anchor:
                yield (
                    f'Outranked at "{trace.document.spelling(anchor)}" by '
                    f"{self._cited(other.rule.name)}, whose priority is {other.rule.priority} "
                    f"to this rule's {rule.priority}."
                )
                return
        if trace.document.sentence_of(match.phrase) - trace.document.lead >= rule.reach:
            yield f"Not used: it acts only within {rule.reach} of the story's first sentences."
            return
        made = self._grammar.act(trace.setting, match)
        if rule.blocks:
            yield "It fired. Its action is `nothing`, so it only blocks rules of lower priority."
        elif not made:
            causes = list(self._conditions.of_action(trace, match))
            yield "Its action made nothing" + (":" if causes else ", since every slot was empty.")
            yield from (f"  {line}" for line in causes)
            for name in match.phrase.division.captures:
                for item in match.phrase.captured(name):
                    spelt = trace.document.spelling(item)
                    yield f'  {name} = "{spelt}": {trace.wording.described(item)}'
        if not rule.anchors and made:
            # The templates of a learned(...) rule stand at the trigger, and may be outranked.
            anchor = anchor_of(match)
            made = [
                each
                for each in trace.templates
                if (source := each.sources[0]).rule == rule.name
                and source.start < anchor.end
                and anchor.start < source.end
            ]
            if not made:
                yield "Not used: a rule with a pattern outranks the mention."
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
            is_discard = ruling.accepted and ruling.asked.action is Action.DISCARD
            if is_discard and source in ruling.template.sources:
                fills = [each for each in ruling.about if isinstance(each, Fill)]
                if not fills or any(source.rule in fill.rules for fill in fills):
                    what = "a fill" if fills else "it"
                    yield f"The policy discarded {what}. {ruling_line(trace, ruling)}"

    def _phrase_rule(self, trace: Trace) -> Iterator[str]:
        sentences: dict[int, list[Item]] = {}
        lines: list[str] = []
        for number in trace.chosen:
            for step in passes(trace.document, number):
                rules = {rule.name: rule for rule in step.phase.rules}
                if self._name in rules:
                    sentences[number] = step.before
                    made = [i for i in (*step.after, *step.dropped) if i.rule in rules]
                    told = self._competing_matches(trace, step.before, made, rules)
                    lines += (f"Sentence {number + 1}: {line}" for line in told)
        yield from lines or NearMisses(self._written, trace).nearest(sentences)

    def _competing_matches(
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
