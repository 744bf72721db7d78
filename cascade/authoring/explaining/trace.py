"""One story's run, with the steps that extraction does not keep."""

from __future__ import annotations

from functools import cached_property

from attrs import evolve

from cascade.authoring.explaining.wording import Wording
from cascade.engine.clauses import Match
from cascade.extraction.analysis import Analysis
from cascade.extraction.extractor import Extractor
from cascade.extraction.grammar import DomainRule
from cascade.extraction.learned_mentions import LearnedMention
from cascade.extraction.learned_templates import phrase_at
from cascade.text.invisible import visible
from cascade.text.story import Story, as_story
from merger import Fill, Source, Template, Text


class Trace:
    def __init__(self, extractor: Extractor, story: str | Story, only: range | None = None) -> None:
        story = as_story(story)
        story.check_length()
        self.policy = extractor.policy
        self.grammar = extractor.domain.grammar
        as_read = evolve(story, text=visible(story.text))
        self.analysis = Analysis(self.grammar, as_read, extractor.domain.tagger)
        self.result = extractor.merge(self.analysis)
        """Its offsets agree with those of the document, which has no invisible characters."""
        takes_candidates = bool(getattr(self.policy, "takes_candidates", False))
        self.candidates = takes_candidates or self.analysis.gave_candidates
        """Whether the templates of candidate rules were used."""
        self.setting = self.analysis.setting
        self.document = self.setting.document
        self.sentences = range(len(self.document.sentences))
        self.chosen = [number for number in self.sentences if only is None or number in only]
        """The sentences in which a rule is explained."""
        self.wording = Wording(self.document)
        self.templates = self.analysis.templates(candidates=self.candidates)
        """As the policy got them."""
        self._numbers: dict[Source, list[int]] = {}
        for number, template in enumerate(self.templates, 1):
            self._numbers.setdefault(template.sources[0], []).append(number)

    @cached_property
    def matches(self) -> list[list[Match[DomainRule]]]:
        """For each sentence."""
        phase = self.grammar.rules(candidates=self.candidates).phase
        sites = (phase.sites(self.document.items(number)) for number in self.sentences)
        winners = self.grammar.winners
        return [[m for site in each for m in winners(self.setting, site)] for each in sites]

    @cached_property
    def mentions(self) -> dict[int, list[LearnedMention]]:
        """What the learned phase found, by sentence."""
        found: dict[int, list[LearnedMention]] = {}
        for mention in self.analysis.learned_mentions:
            sentence = self.document.sentence_of(phrase_at(self.document, *mention.anchor))
            found.setdefault(sentence, []).append(mention)
        return found

    def name(self, template: Template) -> str:
        """A template by its number, and a merged one by those of its parts: T1+T3."""
        numbers: set[int] = set()
        for source in template.sources:
            # One match can make several templates, which only their contents tell apart.
            made = {n: self.templates[n - 1] for n in self._numbers.get(source, ())}
            same = [n for n, each in made.items() if each.slots == template.slots]
            within = [n for n, each in made.items() if _words(each) <= _words(template)]
            typed = [n for n, each in made.items() if each.type == template.type]
            numbers.update(same[:1] or [n for n in typed if n in within] or typed or made)
        return "+".join(f"T{number}" for number in sorted(numbers)) or brief(template)


def _words(template: Template) -> set[tuple[str, str]]:
    return {(p, str(f.value)) for p, f in template.leaves()}


def brief(value: object) -> str:
    """As `summary`, but a template goes by the first fill of its first slots."""
    inner = value.value if isinstance(value, Fill) else value
    if not isinstance(inner, Template):
        return summary(value)
    shown = [brief(fills[0]) for fills in inner.slots.values() if fills]
    return f"{inner.type}({', '.join(shown[:2] + ['...'] * (len(shown) > 2))})"


def summary(value: object) -> str:
    """A template, a fill or a value on one line."""
    if isinstance(value, Fill):
        return summary(value.value) + (f": {summary(value.tag)}" if value.tag else "")
    if isinstance(value, Template):
        slots = (f"{n} = {' & '.join(map(summary, fills))}" for n, fills in value.slots.items())
        return f"{value.type}({', '.join(slots)})"
    return f'"{value}"' if isinstance(value, Text) else str(value)
