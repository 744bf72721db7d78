"""What the annotate phase did in a story."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from cascade.authoring.explaining.conditions import listed_values
from cascade.authoring.explaining.trace import Trace
from cascade.authoring.explaining.wording import anchor_of, located
from cascade.engine.clauses import ClausePhase, Match
from cascade.engine.items import Item
from cascade.engine.phrases import apply_all
from cascade.extraction.discourse.annotation import AnnotationRule, Annotator
from cascade.extraction.discourse.document import Document
from cascade.extraction.passes import annotation_matches
from cascade.language.conditions import factualities


class Annotations:
    """The annotation rules that took effect on each item of a story."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._alphabet = trace.document.lexicon.alphabet
        self._by_start: dict[int, list[Match[AnnotationRule]]] = {}
        for match in annotation_matches(self._unanalysed()):
            self._by_start.setdefault(anchor_of(match).start, []).append(match)

    def _unanalysed(self) -> Document:
        """The story afresh, since annotating a sentence changes its items."""
        old = self._trace.document
        return Document(old.analyser, old.original, old.date, with_headline=not old.unread)

    def at(self, item: Item) -> list[Match[AnnotationRule]]:
        """Pass by pass, and within a pass the highest priority first."""
        return self._by_start.get(item.start, [])

    def factuality(self, item: Item) -> str | None:
        """The narrowest value of that feature which an item has."""
        hierarchy = self._alphabet.hierarchy
        values = sorted(item.symbol.tags & factualities(hierarchy))
        return max(values, key=lambda value: len(hierarchy.ancestors[value]), default=None)

    def summaries(self, sentence: int) -> Iterator[str]:
        """For each item that was given tags, those tags and the first rule that gave each."""
        for item in self._trace.document.items(sentence):
            givers: dict[str, str] = {}
            for match in self.at(item):
                for tag in sorted(match.rule.tags):
                    givers.setdefault(tag, match.rule.name)
            if givers:
                given = ", ".join(f"{tag} ({rule})" for tag, rule in givers.items())
                yield f"[{self._trace.document.spelling(item)}] {given}"

    def seen_by(
        self, rule: AnnotationRule, passes: Mapping[int, Sequence[AnnotationRule]]
    ) -> dict[int, list[Item]]:
        """Each sentence with the tags of the passes before the rule's.

        A rule that gives only parts runs when they are read, and so sees the tags of every pass.
        """
        own = next(n for n, rules in passes.items() if any(r.name == rule.name for r in rules))
        earlier = [rules for number, rules in passes.items() if number < own or not rule.tags]
        annotator, document = Annotator(earlier, self._alphabet), self._unanalysed()
        sentences = apply_all(
            document.analyser.later, map(document.preprocessed, self._trace.sentences)
        )
        for items in sentences:
            annotator.annotate(items)
        return dict(enumerate(sentences))

    def outcomes(self, rule: AnnotationRule, sentences: Mapping[int, list[Item]]) -> Iterator[str]:
        """What became of each match of one rule."""
        alone, spelling = ClausePhase([rule]), self._trace.document.spelling
        for number, items in sentences.items():
            for match in alone.matches(items):
                yield f'Sentence {number + 1}: it matches "{spelling(match.phrase)}".'
                yield from (f"  {line}" for line in self._outcome(match))

    def _outcome(self, match: Match[AnnotationRule]) -> Iterator[str]:
        trace, rule, anchor = self._trace, match.rule, anchor_of(match)
        words = trace.document.spelling(anchor)
        hierarchy = self._alphabet.hierarchy
        displacing = hierarchy.displaced(hierarchy.implied(rule.tags))
        others = [each.rule for each in self.at(anchor) if each.rule.tags & displacing]
        if others:
            winner = others[0]
            yield (
                f'Outranked at "{words}" by {winner.name} '
                f"({located(trace.grammar.places[winner.name])}), "
                f"which marks it {', '.join(sorted(winner.tags))}."
            )
        elif rule.tags:
            yield f'It fired, and marked "{words}" {", ".join(sorted(rule.tags))}.'
        else:
            yield f'It fired, at "{words}".'
        for part in sorted(rule.parts):
            if captured := match.phrase.captured(part):
                yield f"  {part} = {listed_values(trace, captured)}"
