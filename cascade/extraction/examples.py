"""Runs the examples and counterexamples of rules, guards and definitions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from cascade.engine.clauses import Match
from cascade.engine.items import Division, Item, joined
from cascade.engine.symbols import EDGE
from cascade.errors import Problem
from cascade.extraction.actions.scope import NOTHING, Scope, Setting, Values
from cascade.extraction.discourse.document import Document
from cascade.extraction.grammar import DomainRule, Example, Grammar
from cascade.extraction.passes import all_phrases, annotation_matches
from cascade.extraction.roles import role_matches
from cascade.text.spelling import single_spaced
from merger import Evidence, Fill, Template


def check_example(grammar: Grammar, example: Example) -> Problem | None:
    """What is wrong with an example, if anything."""
    return check_example_in(grammar, grammar.read(example.text, example.date), example)


def check_example_in(grammar: Grammar, setting: Setting, example: Example) -> Problem | None:
    """The same, where `setting` is the example's text as the grammar has read it."""
    check = {"rule": _check_rule, "guard": _check_guard, "definition": _check_definition}
    fault = check[example.kind](grammar, setting, example)
    kind = "" if example.kind == "rule" else f"The {example.kind} "
    return Problem(f"{kind}'{example.rule}' {fault}", example.place) if fault else None


def _bracketed(document: Document) -> str:
    return " ".join(map(document.bracketed, range(len(document.sentences))))


def _check_rule(grammar: Grammar, setting: Setting, example: Example) -> str | None:
    document = setting.document
    found = list(firings(grammar, setting, example.rule))
    if not example.matches:
        return f"matches {document.spelling(found[0][0])!r}." if found else None
    if not found:
        return f"does not fire on {_bracketed(document)}{_stopped_by(grammar, setting, example)}"
    nearest = min((list(_misses(example, document, *each)) for each in found), key=len)
    return f"gives {'; '.join(nearest)}." if nearest else None


def firings(
    grammar: Grammar, setting: Setting, rule: str
) -> Iterator[tuple[Item, Template | None]]:
    """Each phrase that a rule of any kind acts on, with each template that it makes there."""
    document = setting.document
    if roles := [role for role in grammar.roles if role.rule.name == rule]:
        yield from role_matches(grammar, setting, roles[0])
    elif any(each.name == rule for each in grammar.every_rule.rules):
        for match in grammar.matches(setting):
            if match.rule.name == rule:
                made = [None] if match.rule.blocks else grammar.act(setting, match)
                yield from ((match.phrase, template) for template in made)
    elif any(each.name == rule for each in grammar.analyser.annotator.rules):
        for annotation in annotation_matches(document):
            if annotation.rule.name == rule:
                # What such a rule gives is its anchor, and not all that it matched.
                phrase = annotation.phrase
                anchor = phrase.children[phrase.division.head]
                yield evolve(phrase, symbol=anchor.symbol, start=anchor.start, end=anchor.end), None
    else:
        yield from ((item, None) for item in all_phrases(document) if item.rule == rule)


def _all_matches(grammar: Grammar, document: Document) -> Iterator[Match[DomainRule]]:
    """The matches of the domain rules, whether or not they are stopped or outranked."""
    for number in range(len(document.sentences)):
        for site in grammar.every_rule.sites(document.items(number)):
            yield from map(site.match, site.rules)


def _stopped_by(grammar: Grammar, setting: Setting, example: Example) -> str:
    for match in _all_matches(grammar, setting.document):
        if match.rule.name == example.rule:
            for obstacle in grammar.obstacles(setting, match):
                cause = f"'{obstacle.guard.name}'" if obstacle.guard else "the clause's factuality"
                return f" It is stopped by {cause}."
    return ""


def _check_guard(grammar: Grammar, setting: Setting, example: Example) -> str | None:
    """A guard's example is a text on which some rule would act, but for that guard alone."""
    document = setting.document
    setting_off: list[str] = []
    stops = False
    others: list[str] = []
    for match in _all_matches(grammar, document):
        obstacles = list(grammar.obstacles(setting, match))
        own = [each for each in obstacles if each.guard and each.guard.name == example.rule]
        if own and (match.rule.blocks or grammar.act(setting, match)):
            others += [o.guard.name if o.guard else "factuality" for o in obstacles if o not in own]
            if len(own) == len(obstacles):
                stops = True
                setting_off += (words for each in own for words in _spelt(document, each.found))
    if not example.matches:
        return f"stops a rule here, by {setting_off[0]!r}." if stops else None
    if not stops and others:
        return f"is not needed here, since the rule is also stopped by '{others[0]}'."
    if not stops:
        return f"stops no rule that would act on {_bracketed(document)}"
    return _missing(example, setting_off)


def _check_definition(grammar: Grammar, setting: Setting, example: Example) -> str | None:
    assert example.call
    document = setting.document
    phrases = []
    for _, words in example.arguments:
        if (phrase := _phrase_of(document, words)) is None:
            return f"needs the phrase {words!r}, and there is none in {_bracketed(document)}"
        phrases.append(phrase)
    captures = {name: [(at, at + 1)] for at, (name, _) in enumerate(example.arguments)}
    match = Item(EDGE, 0, len(example.text), phrases, Division(example.rule, 0, captures))
    found = example.call.evaluate(Scope(setting, Evidence(0, 0, example.rule), match))
    values = list(_spelt(document, found))
    if not example.matches:
        return f"gives {values}." if found else None
    return _missing(example, values) if found else f"gives nothing on {_bracketed(document)}"


def _phrase_of(document: Document, words: str) -> Item | None:
    """The first phrase that is those words, or else has them as its head, or else spans them."""
    sentences = range(len(document.sentences))
    mentions = [each for number in sentences for each in document.mentions(number)]
    exact = [item for item in mentions if document.spelling(item) == words]
    if found := exact or [item for item in mentions if document.spelling(item.core) == words]:
        return found[0]
    start = document.original.find(words)
    items = (item for number in sentences for item in document.items(number))
    inside = [item for item in items if 0 <= start <= item.start and item.end <= start + len(words)]
    return joined(inside) if inside else None


def _spelt(document: Document, values: Values) -> Iterator[str]:
    for value in values:
        yield from _texts(value) if isinstance(value, Fill) else [document.spelling(value)]


def _missing(example: Example, values: Sequence[str]) -> str | None:
    for _, wanted in example.gives:
        if _comparable(wanted or "") not in map(_comparable, values):
            return f"gives {list(values)}, not {wanted!r}."
    return None


def _misses(
    example: Example, document: Document, item: Item, template: Template | None
) -> Iterator[str]:
    for path, wanted in example.gives:
        if wanted is None:
            if path not in item.symbol.tags:
                yield f"a phrase that is not {path}"
            continue
        if not path:
            values = [document.spelling(item)]
        elif template is None:
            values = [document.spelling(part) for part in item.part(path)]
        else:
            values = [text for fill in template.fills(path) for text in _texts(fill)]
        if wanted == NOTHING and not values:
            continue
        if _comparable(wanted) not in map(_comparable, values):
            yield f"{path or 'the match'} = {values or 'nothing'}, not {wanted!r}"


def _texts(fill: Fill) -> list[str]:
    """An entity, or any other nested template, goes by each of its own fills."""
    if isinstance(fill.value, Template):
        return [str(leaf.value) for _, leaf in fill.value.leaves()]
    return [str(fill.value)]


def _comparable(text: str) -> str:
    return single_spaced(text.replace("_", " ")).casefold()
