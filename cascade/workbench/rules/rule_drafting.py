"""Drafts a domain rule for some selected words, with their sentence as its example."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import count, pairwise

from attrs import evolve

from cascade.engine.items import Item
from cascade.errors import GrammarError, InputError
from cascade.extraction.examples import check_example, firings
from cascade.extraction.grammar import Grammar
from cascade.language.parser import quoted
from cascade.text import tags
from cascade.text.spelling import single_spaced
from cascade.workbench.rules.selection import Selection
from merger import TEXT

_CLASSES = (*tags.NAME_KINDS, "Money", "Percentage", "Date")
"""A noun group of one of these classes is generalised to it, and any other to all noun groups."""
_SPEECH = "Speech"
_AGENT = "by"
_MOST_CAPTURES = 8


def draft_rule(selection: Selection, text: str, compile: Callable[[str], Grammar]) -> str:
    """What to append to the grammar file that holds `text`. It compiles, and its example passes.

    `compile` gives the grammar in which that file has some other text.
    """
    if not selection.items:
        raise InputError("Select some words of the story first.")
    writer = _RuleWriter(selection)
    opening = _opening(text)
    failure = ""
    for pattern in writer.patterns():
        draft = opening + writer.rule(pattern)
        try:
            grammar = compile(f"{text}{draft}\n")
        except GrammarError as error:
            failure = error.problems[0].message
            continue
        example = next(each for each in grammar.examples if each.rule == writer.name)
        if problem := check_example(grammar, example):
            failure = problem.message
            continue
        _, template = next(firings(grammar, grammar.read(example.text), writer.name))
        fills = template.leaves() if template else ()
        made = [(slot, str(fill.value)) for slot, fill in fills if slot in writer.captures.values()]
        gives = [
            f"{slot} = {quoted(value)}"
            for slot, value in made
            if not check_example(grammar, evolve(example, gives=((slot, value),)))
        ]
        return draft + (f"\n        gives {', '.join(gives)}\n" if gives else "\n")
    raise InputError(f"No rule could be drafted for these words. The last try failed: {failure}")


def _opening(text: str) -> str:
    """A blank line, and the start of the domain phase unless the text ends in it."""
    blank = "\n" * max(0, 2 - len(text) + len(text.rstrip("\n"))) if text else ""
    phases = re.findall(r"^phase\s+(\w+)", text, re.MULTILINE)
    return blank if phases[-1:] == ["domain"] else f"{blank}phase domain\n\n"


def _is(item: Item, tag: str) -> bool:
    return tag in item.symbol.tags


def _reported(items: Sequence[Item]) -> Sequence[Item]:
    """Of "Acme said on Monday it cut jobs", the clause that is reported. Other words stay whole."""
    verbs = [at for at, item in enumerate(items) if _is(item, tags.VERB_GROUP)]
    if len(verbs) < 2 or not _is(items[verbs[0]], _SPEECH):
        return items
    subjects = (at for at in range(verbs[0] + 1, verbs[1]) if _could_fill(items[at]))
    return items[next(subjects, 0) :]


def _could_fill(item: Item) -> bool:
    """A date is seldom what a slot for text is meant to hold."""
    return _is(item, tags.NOUN_GROUP) and not _is(item, tags.DATE)


class _RuleWriter:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._grammar, self._document = selection.grammar, selection.document
        self._items = items = _reported(selection.items)
        self._verb = next((item for item in items if _is(item, tags.VERB_GROUP)), None)
        self._anchor = self._verb or items[0]
        word = re.sub(r"\W+", "_", self._document.lemma(self._anchor).lower()).strip("_")
        self.name = _unused(f"draft_{word}".rstrip("_"), self._grammar.places)
        self.captures: dict[Item, str] = {}
        """Each captured item with its name, which is that of the slot that it fills."""
        self._skipped_slots = 0
        self._type, self._slots = self._template_type()

    def _template_type(self) -> tuple[str, list[str]]:
        """Of the types with slots for text, the one that most rules make. Or else a new one."""
        types = self._grammar.schema.types
        made = Counter(rule.makes for rule in self._grammar.domain_rules)
        for name in sorted(types, key=lambda name: -made[name]):
            slots = [each.name for each in types[name].public_slots.values() if each.type == TEXT]
            if slots and not types[name].entity and (made[name] or not made):
                return name, slots
        return _unused("Draft", types), []

    def patterns(self) -> Iterator[str]:
        """The most general first. `captures` is that of the pattern which was given last."""
        for make in (self._clause, self._sequence, self._literals, self._anchor_alone):
            self.captures, self._skipped_slots = {}, 0
            if pattern := make():
                yield pattern

    def _clause(self) -> str:
        if self._verb is None:
            return ""
        at = self._items.index(self._verb)
        before, after = self._items[:at], self._items[at + 1 :]
        if any(_is(item, tags.VERB_GROUP) for item in after):
            return ""
        subject = next(filter(_could_fill, before), None)
        object = after[0] if after and _is(after[0], tags.NOUN_GROUP) else None
        complements = {
            self._document.spelling(word).lower(): group
            for word, group in pairwise(after)
            if not word.children and _is(group, tags.NOUN_GROUP)
        }
        if _is(self._verb, tags.PASSIVE):
            subject, object = complements.pop(_AGENT, None), subject
        if not (subject or object):
            return ""
        # A template's first slot is more often for a subject than for an object.
        self._skipped_slots = int(not subject and len(self._slots) > 1)
        arguments = [f"subject = {self._captured(subject)}"] if subject else []
        arguments.append(f"verb = {self._lemma(self._verb)}")
        arguments += [f"object = {self._captured(object)}"] if object else []
        extras = [f"{quoted(word)} {self._captured(group)}" for word, group in complements.items()]
        extra = f",\n        extra = {' | '.join(extras)}" if extras else ""
        return f"clause({', '.join(arguments)}{extra})"

    def _sequence(self) -> str:
        def element(item: Item) -> str:
            if _is(item, tags.VERB_GROUP):
                return f"{tags.VERB_GROUP}[{self._lemma(item)}]"
            if _is(item, tags.NOUN_GROUP) and item is not self._anchor:
                return self._captured(item)
            return self._captured(item, self._head_word(item))

        return self._anchored([element(item) for item in self._items])

    def _literals(self) -> str:
        return self._anchored([self._captured(each, self._head_word(each)) for each in self._items])

    def _anchor_alone(self) -> str:
        """The last resort, for words that are read differently once a pattern has named them."""
        return f"head:{self._captured(self._anchor, self._head_word(self._anchor))}"

    def _anchored(self, elements: Sequence[str]) -> str:
        pairs = zip(self._items, elements, strict=True)
        return " ".join(f"head:{text}" if item is self._anchor else text for item, text in pairs)

    def _head_word(self, item: Item) -> str:
        """A name has no head, so it is tested by its class."""
        return (
            self._class(item)
            if item.core.children
            else quoted(self._document.spelling(item.core).lower())
        )

    def _class(self, item: Item) -> str:
        return next((name for name in (*_CLASSES, tags.NOUN_GROUP) if _is(item, name)), "any")

    def _lemma(self, verb: Item) -> str:
        lemma = self._document.lemma(verb)
        return f"verb({lemma if lemma.isalpha() else quoted(lemma)})"

    def _captured(self, item: Item, test: str = "") -> str:
        """The test of an item. A noun group is captured too, while there is a slot for it."""
        test = test or self._class(item)
        number = self._skipped_slots + len(self.captures)
        if not _could_fill(item) or number >= (len(self._slots) or _MOST_CAPTURES):
            return test
        self.captures[item] = self._slots[number] if self._slots else f"phrase{number + 1}"
        return f"{self.captures[item]}:{test}"

    def rule(self, pattern: str) -> str:
        """The rule's text, which ends with its example."""
        fills = {
            name: f"referent({name})" if _is(item, tags.PRONOUN) else name
            for item, name in self.captures.items()
        }
        fills = fills or {(self._slots or ["words"])[0]: "match"}
        lines = []
        if not self._slots:
            lines += [f"template {self._type}", *(f"    {slot}: text" for slot in fills), ""]
        lines += [f"rule {self.name}{self._priority()}", f"    {pattern}"]
        if _is(self._anchor, tags.NONFACTUAL):
            lines.append(f"    even if {tags.NONFACTUAL}")
        start, end, _ = self._document.sentences[self._selection.sentence]
        lines += [
            f"    => {self._type}({', '.join(f'{a} = {b}' for a, b in fills.items())})",
            f"    example {quoted(single_spaced(self._document.original[start:end]))}",
        ]
        return "\n".join(lines)

    def _priority(self) -> str:
        """Enough that no rule which acts at the same anchor outranks the draft."""
        site = self._grammar.every_rule.site_at(*self._document.position(self._anchor))
        winners = self._grammar.winners(self._selection.setting, site) if site else []
        highest = max((match.rule.priority for match in winners), default=0)
        return f" priority {highest}" if highest > 0 else ""


def _unused(name: str, taken: Container[str]) -> str:
    names = (f"{name}{number if number > 1 else ''}" for number in count(1))
    return next(each for each in names if each not in taken)
