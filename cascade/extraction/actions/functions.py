"""The functions that actions and views can call. Editors show their docstrings."""

from __future__ import annotations

from collections.abc import Callable

import regex
from attrs import frozen

from cascade.engine.items import START, Item
from cascade.extraction.actions import dates, numerals
from cascade.extraction.actions.scope import PHRASE, TEMPLATES, Scope, Values
from cascade.extraction.discourse.anaphora import MOST_MENTIONS, mentions_after, mentions_before
from merger import DATE, TEXT, Evidence, Fill, Period, Text

SAME = "same"
"""A parameter of any type, or a result of the first argument's type."""
FILLS = "fills"
"""A parameter of any type, with phrases taken as their text."""
CLASS = "class"
COUNT = "count"
MOST_NAMES = 12
_DIGITS = regex.compile(r"[0-9]+(?:\.[0-9]+)?")
_LETTERS = regex.compile(r"\p{L}+")
CANDIDATE = Fill("candidate")


@frozen
class Function:
    run: Callable[..., Values]
    result: str
    parameters: tuple[str, ...]
    optional: int = 0
    maps: bool = False
    """Its first result comes from the first value of its first argument."""
    strict: bool = True
    """It gives nothing if its first argument is empty, and so is not called then."""


FUNCTIONS: dict[str, Function] = {}


def function(
    result: str, *parameters: str, optional: int = 0, maps: bool = False, strict: bool = True
) -> Callable[[Callable[..., Values]], Callable[..., Values]]:
    def register(run: Callable[..., Values]) -> Callable[..., Values]:
        FUNCTIONS[run.__name__] = Function(run, result, parameters, optional, maps, strict)
        return run

    return register


@function(SAME, SAME)
def first(scope: Scope, values: Values) -> Values:
    """The first value of a list."""
    return values[:1]


@function(SAME, SAME)
def last(scope: Scope, values: Values) -> Values:
    """The last value of a list."""
    return values[-1:]


@function(SAME, SAME)
def rest(scope: Scope, values: Values) -> Values:
    """All the values of a list but the first."""
    return values[1:]


@function(TEXT, SAME, strict=False)
def count(scope: Scope, values: Values) -> Values:
    """The number of values in a list."""
    return [Fill(Text(str(len(values))))]


@function(TEXT, TEMPLATES, maps=True)
def type_of(scope: Scope, templates: Values) -> Values:
    """The name of each template's type."""
    return [Fill(Text(fill.value.type), fill.evidence) for fill in templates]


@function(SAME, FILLS, FILLS, maps=True)
def tagged(scope: Scope, fills: Values, tags: Values) -> Values:
    """The first argument, with a cross-reference to the second."""
    return [Fill(fill.value, fill.evidence, tags[0]) for fill in fills] if tags else fills


@function(SAME, FILLS)
def candidate(scope: Scope, templates: Values) -> Values:
    """The template, marked as a candidate."""
    return [Fill(fill.value, fill.evidence, CANDIDATE) for fill in templates]


@function(TEXT, PHRASE, maps=True)
def text(scope: Scope, items: Values) -> Values:
    """A phrase's text."""
    return [Fill(Text(scope.document.spelling(item)), scope.evidence(item)) for item in items]


@function(TEXT, PHRASE, CLASS, optional=1, maps=True)
def lemma(scope: Scope, items: Values, among: Values = ()) -> Values:
    """The lemma of a phrase's head, preferring a reading of the given class."""
    lemma_of, wanted = scope.document.lemma, frozenset(among)
    return [Fill(Text(lemma_of(item, wanted)), scope.evidence(item)) for item in items]


def _with_text(fill: Fill, value: Text) -> Fill:
    return Fill(value, fill.evidence, fill.tag)


@function(TEXT, TEXT, TEXT, maps=True)
def keyed(scope: Scope, fills: Values, keys: Values) -> Values:
    """The text, made equal to all texts that have the same key."""
    if not keys:
        return fills
    return [_with_text(fill, Text(str(fill.value), keys[0].value.key)) for fill in fills]


@function(TEXT, TEXT, TEXT, optional=1)
def join(scope: Scope, fills: Values, between: Values = ()) -> Values:
    """The texts as one, with a space or the second argument between them."""
    whole = (str(between[0].value) if between else " ").join(str(fill.value) for fill in fills)
    evidence = tuple(sorted({each for fill in fills for each in fill.evidence}))
    return [Fill(Text(whole), evidence)]


@function(TEXT, TEXT)
def upper(scope: Scope, fills: Values) -> Values:
    """The text in capitals."""
    return [_with_text(fill, Text(str(fill.value).upper())) for fill in fills]


@function(TEXT, TEXT)
def lower(scope: Scope, fills: Values) -> Values:
    """The text in lower case."""
    return [_with_text(fill, Text(str(fill.value).lower())) for fill in fills]


@function(TEXT, TEXT)
def digits(scope: Scope, fills: Values) -> Values:
    """The first figure in a text, as written, even inside a word."""
    found = ((fill, _DIGITS.search(str(fill.value))) for fill in fills)
    return [_with_text(fill, Text(figure[0])) for fill, figure in found if figure]


@function(TEXT, TEXT)
def letters(scope: Scope, fills: Values) -> Values:
    """Each run of letters in a text."""
    found = ((fill, run) for fill in fills for run in _LETTERS.findall(str(fill.value)))
    return [_with_text(fill, Text(run)) for fill, run in found]


@function(TEXT, TEXT, TEXT)
def without(scope: Scope, fills: Values, endings: Values) -> Values:
    """The text less that ending, if it has it."""
    ending = str(endings[0].value) if endings else ""
    cut = ((fill, str(fill.value).removesuffix(ending)) for fill in fills)
    return [_with_text(fill, Text(rest)) for fill, rest in cut if rest]


@function(PHRASE, PHRASE, maps=True)
def core(scope: Scope, items: Values) -> Values:
    """A phrase's head word or name."""
    return [item.core for item in items]


@function(PHRASE, PHRASE)
def tokens(scope: Scope, items: Values) -> Values:
    """A phrase's tokens."""
    found: list[Item] = []
    known = scope.setting.tokens
    for item in items:
        if (its := known.get(item)) is None:
            its = known[item] = item.tokens()
        found += its
    return found


@function(PHRASE, PHRASE)
def phrases(scope: Scope, items: Values) -> Values:
    """A phrase, and the phrases inside it."""
    return [phrase for item in items for phrase in item.phrases()]


@function(PHRASE, PHRASE)
def span(scope: Scope, items: Values) -> Values:
    """One phrase that runs from the first of these to the last."""
    if len(items) == 1:
        return items
    ordered = sorted(items, key=START)
    return [Item(ordered[-1].symbol, ordered[0].start, max(item.end for item in items), ordered)]


@function(PHRASE, PHRASE)
def referent(scope: Scope, items: Values) -> Values:
    """The fullest mention of what a phrase refers to."""
    return [scope.setting.anaphora.referent(item) for item in items]


@function(PHRASE, PHRASE)
def names(scope: Scope, items: Values) -> Values:
    """The names of what a phrase refers to, fullest first."""
    same_names = scope.document.same_names
    return [name for item in referent(scope, items) for name in same_names(item)[:MOST_NAMES]]


@function(PHRASE, PHRASE)
def mentions(scope: Scope, items: Values) -> Values:
    """The phrases around the names of what a phrase refers to."""
    named = map(scope.document.enclosing, names(scope, items))
    return list(dict.fromkeys([*items, *referent(scope, items), *named]))


def _mentions_in(scope: Scope, sentences: range) -> list[Item]:
    document = scope.document
    inside = range(max(sentences.start, 0), min(sentences.stop, len(document.sentences)))
    found: list[Item] = []
    for sentence in inside:
        found += document.mentions(sentence)[:MOST_MENTIONS]
    return found


@function(PHRASE, PHRASE, COUNT, optional=1)
def before(scope: Scope, items: Values, sentences: Values = (0,)) -> Values:
    """The earlier phrases of its sentence and of that many more, nearest first."""
    item = items[0]
    here = scope.document.sentence_of(item)
    near = [each for each in mentions_before(scope.document, here, item) if each.end <= item.start]
    return (_mentions_in(scope, range(here - sentences[0], here)) + near)[::-1]


@function(PHRASE, PHRASE, COUNT, optional=1)
def after(scope: Scope, items: Values, sentences: Values = (0,)) -> Values:
    """The later phrases of its sentence and of that many more, nearest first."""
    here = scope.document.sentence_of(items[0])
    near = mentions_after(scope.document, here, items[0])
    return near + _mentions_in(scope, range(here + 1, here + 1 + sentences[0]))


@function(PHRASE, COUNT, strict=False)
def opening(scope: Scope, sentences: Values) -> Values:
    """The phrases of the story's first sentences."""
    return _mentions_in(scope, range(sentences[0]))


@function(PHRASE, PHRASE, COUNT, optional=1)
def sentence(scope: Scope, items: Values, following: Values = (0,)) -> Values:
    """The phrases of its sentence and of that many after it, in order."""
    here = scope.document.sentence_of(items[0])
    return _mentions_in(scope, range(here, here + 1 + following[0]))


@function(PHRASE, COUNT, strict=False)
def set_aside(scope: Scope, sentences: Values) -> Values:
    """The phrases that were set aside from the story's first sentences."""
    return scope.document.set_aside(range(min(sentences[0], len(scope.document.sentences))))


@function(PHRASE, PHRASE, CLASS, optional=1)
def set_aside_after(scope: Scope, items: Values, passing: Values = ()) -> Values:
    """The phrases set aside straight after a phrase, or after following words of that class."""
    after_each = (scope.document.set_aside_after(item, frozenset(passing)) for item in items)
    return [phrase for found in after_each for phrase in found]


@function(TEXT, CLASS, TEXT, optional=1)
def headline(scope: Scope, wanted: Values, part: Values = ()) -> Values:
    """The headline's phrases of a class, or a part of each, as texts.

    A title has no offsets in the story, so the evidence is the same words in the text below, or
    else the match in hand.
    """
    document = scope.document.headline
    mentions = (item for n in range(len(document.sentences)) for item in document.mentions(n))
    largest = dict.fromkeys(map(document.enclosing, mentions))
    found = [item for item in largest if not item.symbol.tags.isdisjoint(wanted)]
    if part:
        name = str(part[0].value)
        found = [
            p for item in found for p in item.part(name) or document.annotated_part(item, name)
        ]
    fills = []
    for words in map(document.spelling, found):
        whole_words = rf"(?<!\w){regex.escape(words)}(?!\w)"
        same = regex.search(whole_words, scope.document.original, pos=len(scope.document.unread))
        evidence = (Evidence(*same.span(), scope.rule),) if same else scope.origin
        fills.append(Fill(Text(words), evidence))
    return fills


@function(TEXT, PHRASE)
def number(scope: Scope, items: Values) -> Values:
    """The value of a phrase's figures and number words."""
    found = ((numerals.number(scope.document, item), item) for item in items)
    return [Fill(Text(f"{n:f}"), scope.evidence(item)) for n, item in found if n is not None]


@function(TEXT, PHRASE)
def bounds(scope: Scope, items: Values) -> Values:
    """The values of both ends of a range."""
    found = ((n, item) for item in items for n in numerals.bounds(scope.document, item))
    return [Fill(Text(f"{n:f}"), scope.evidence(item)) for n, item in found]


def _dates(scope: Scope, items: Values, *, past: bool) -> Values:
    known = scope.setting.periods
    fills = []
    for item in items:
        if (item, past) not in known:
            known[item, past] = dates.period(scope.document, item, past=past)
        if period := known[item, past]:
            fills.append(Fill(period, scope.evidence(item)))
    return fills


@function(DATE, PHRASE)
def date(scope: Scope, items: Values) -> Values:
    """A phrase's days, nearest to the story's date or as the tense of its verb suggests."""
    return _dates(scope, items, past=False)


@function(DATE, PHRASE)
def past_date(scope: Scope, items: Values) -> Values:
    """A phrase's days, taken to be no later than the story's date."""
    return _dates(scope, items, past=True)


@function(DATE, COUNT, optional=1, strict=False)
def today(scope: Scope, days: Values = (0,)) -> Values:
    """The story's date, shifted by some days."""
    day = scope.document.date and dates.shifted(scope.document.date, days[0])
    return [Fill(Period(day, day))] if day else ()


@function(DATE, DATE, DATE, strict=False)
def period(scope: Scope, starts: Values, ends: Values) -> Values:
    """A stretch of days, with either end open."""
    start = starts[0].value.first if starts else None
    end = ends[0].value.last if ends else None
    if (start is None and end is None) or (start and end and end < start):
        return ()
    evidence = {each for fill in (*starts[:1], *ends[:1]) for each in fill.evidence}
    return [Fill(Period(start, end), tuple(sorted(evidence)))]
