"""Says which elements of a pattern kept it from matching a sentence."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from cascade.authoring.explaining.alignment import WRONG_SORT, Aligner, Attempt, Fault
from cascade.authoring.explaining.trace import Trace
from cascade.authoring.explaining.wording import anchor_of, located
from cascade.authoring.explaining.written import WrittenRule
from cascade.engine.clauses import Match
from cascade.engine.items import Item, joined
from cascade.extraction.grammar import DomainRule

BUDGETS = (26, 48)
"""The most that an alignment may cost. The first is searched much faster, and is usually enough."""
MOST_MISSES = 2


class NearMisses:
    def __init__(self, written: WrittenRule, trace: Trace) -> None:
        self._written = written
        self._trace = trace

    def nearest(self, sentences: Mapping[int, list[Item]]) -> Iterator[str]:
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
                yield f"  {self._trace.wording.bracketed(sentences[number])}"
                for fault in attempt.faults:
                    yield from (f"  {t}" for t in self._fault(fault, sentences[number]))
                    yield from self._words_inside_phrases(fault, sentences[number])
                if not attempt.faults:
                    yield "  The match would reach too far from its anchor."

    def _words_inside_phrases(self, fault: Fault, items: list[Item]) -> Iterator[str]:
        """Words that the failed test would accept, were they the heads of their phrases."""
        if fault.element is None or (test := self._written.words_in(fault.element)) is None:
            return
        spelling = self._trace.document.spelling
        for item in items:
            words = [word for word in item.tokens() if test.tags & word.symbol.tags]
            if words and not test.tags & item.symbol.tags:
                yield (
                    f'  "{spelling(words[0])}" is inside "{spelling(item)}", '
                    "and a test sees only a phrase's head."
                )

    def _fault(self, fault: Fault, items: list[Item]) -> Iterator[str]:
        node = fault.element
        element = f"{self._written.quoted(node)} ({located(node.place)})" if node else "An element"
        item = joined(items[fault.at : fault.at + fault.length]) if fault.at < len(items) else None
        spelt = f'"{self._trace.document.spelling(item)}"' if item else "the end of the sentence"
        yield {
            "wrong": f"{element} fails on {spelt},",
            "extra": f"{element} would match, but the rule does not allow {spelt} before it.",
            "missing": f"{element} finds nothing to match before {spelt}.",
            "context": f"{element} does not hold before {spelt}.",
        }[fault.kind]
        if item and fault.kind == "wrong":
            yield f"  which is {self._trace.wording.described(item)}."

    def missing_captures(self, match: Match[DomainRule], items: list[Item]) -> Iterator[str]:
        """A clause matches without a subject that fails its test, which is easily overlooked."""
        for name in self._written.captures:
            if match.phrase.captured(name):
                continue
            at = items.index(anchor_of(match))
            for attempt, end in Aligner(self._written, items, WRONG_SORT - 1, name).attempts():
                faults = attempt.faults
                if attempt.start <= at < end and faults and self._is_test_of(name, faults[0]):
                    yield f"It captured no `{name}`:"
                    yield from (f"  {line}" for line in self._fault(faults[0], items))
                    break

    def _is_test_of(self, capture: str, fault: Fault) -> bool:
        return fault.kind == "wrong" and self._written.is_within(fault.element, capture)
