"""Rules that are anchored on an event's triggers, each of which can fill several slots.

A frame is a general pattern round a trigger, with positions such as its subject and its object.
The frames run once over the stories. Triggers that put the same slot in a frame's main position
then share a rule, which takes each slot from the positions where it was right often enough.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cascade.engine.items import Item
from cascade.extraction.discourse.document import Document
from cascade.extraction.grammar import Grammar
from cascade.language.grammar_files import GrammarFiles
from cascade.language.parser import quoted
from cascade.learning.rules.evidence import Watch, with_text
from cascade.learning.rules.forms import CLASSES
from cascade.learning.rules.frames import FRAMES, TAKINGS, Frame, positions_of
from cascade.learning.rules.lessons import Lesson, comparable
from cascade.learning.rules.routes import Route
from cascade.learning.rules.selection import DOUBT
from cascade.learning.rules.shapes import shape_of
from cascade.learning.rules.writing import Draft, Names
from cascade.learning.tagger.locating import occurrences

_PROBE = "learning_probe"


class Source(NamedTuple):
    """Where a rule takes a fill from."""

    position: str
    tag: str
    taking: int
    """Its place in `TAKINGS`."""


Found = dict[Source, set[tuple[int, str]]]
"""The values that each source gives, with the numbers of their stories."""


class TriggerWord(NamedTuple):
    part_of_speech: str
    lemma: str


class AnchoredLearner:
    """`routes` lead to the slots of text of the types whose keys have triggers."""

    def __init__(
        self, lessons: Sequence[Lesson], routes: Mapping[str, Route], support: int, precision: float
    ) -> None:
        self._lessons = lessons
        self._routes = routes
        self._support = support
        self._precision = precision
        self._wanted = {
            path: {(n, text) for n, lesson in enumerate(lessons) for text in lesson.wanted(path)}
            for path in routes
        }

    def drafts(
        self, files: GrammarFiles, plain: Grammar, names: Names, watch: Watch
    ) -> Iterator[Draft]:
        triggers = self._trigger_words(plain, watch)
        shapes = {names.new(f"{stem}_shape"): shape for shape, stem in self._shapes().items()}
        found = self._probe(files, set().union(*triggers.values()), shapes, watch)
        declared: set[str] = set()
        for event_type, words in sorted(triggers.items()):
            for (frame, main), lemmas in self._groups(event_type, words, found).items():
                pooled: Found = defaultdict(set)
                for source, values in (e for x in lemmas for e in found[frame.name, x].items()):
                    pooled[source] |= values
                if chosen := self._choose(event_type, pooled):
                    used = sorted({s.position for s, _ in chosen} & shapes.keys() - declared)
                    declared.update(used)
                    lines = [f"let {name} = /{shapes[name]}/" for name in used]
                    stem = "_".join(filter(None, [event_type.lower(), frame.name, main]))
                    yield self._draft(names, stem, frame, lemmas, chosen, lines)

    def _trigger_words(self, grammar: Grammar, watch: Watch) -> dict[str, set[TriggerWord]]:
        """For each type, the verbs and nouns that head its triggers often enough."""
        types = {route[0].type.name for route in self._routes.values()}
        seen: Counter[TriggerWord] = Counter()
        right: Counter[tuple[str, TriggerWord]] = Counter()
        for story, _, events in watch("Finding the triggers", self._lessons):
            document = grammar.read(story.text, story.date, story.title).document
            places = [
                (event.type, place)
                for event in events
                if event.type in types
                for text, start, end in event.triggers
                for place in (
                    occurrences(text, story.text)
                    if start is None or end is None
                    else [(start, end)]
                )
            ]
            for word, head in _heads(document):
                seen[word] += 1
                kinds = {kind for kind, (start, end) in places if start <= head.start < end}
                right.update((kind, word) for kind in kinds)
        found = defaultdict(set)
        for (kind, word), count in right.items():
            if count >= self._support and count / (seen[word] + DOUBT) >= self._precision:
                found[kind].add(word)
        return found

    def _shapes(self) -> dict[str, str]:
        """The shapes that several different fills of a slot have, each with that slot's name."""
        counts = Counter(
            (shape_of(text), route[-1].slot.lower())
            for path, route in self._routes.items()
            for text in sorted({text for e in self._lessons for text in e.fills.get(path, ())})
        )
        return {shape: slot for (shape, slot), n in counts.items() if shape and n >= self._support}

    def _probe(
        self, files: GrammarFiles, words: set[TriggerWord], shapes: Mapping[str, str], watch: Watch
    ) -> dict[tuple[str, str], Found]:
        """What each position would give, by the frame's name and the trigger's lemma."""
        grammar = with_text(files, "\n".join(_probe_grammar(words, shapes)))
        found: dict[tuple[str, str], Found] = defaultdict(lambda: defaultdict(set))
        for number, lesson in enumerate(watch("Trying patterns", self._lessons)):
            setting = grammar.read(lesson.story.text, lesson.story.date, lesson.story.title)
            for match in grammar.matches(setting):
                if not match.rule.name.startswith(_PROBE):
                    continue
                phrase, frame = match.phrase, match.rule.name.removeprefix(f"{_PROBE}_")
                head = phrase.children[phrase.division.head]
                its = found[frame, setting.document.lemma(head).lower()]
                for slot, fill in (e for made in grammar.act(setting, match) for e in made.walk()):
                    position, _, taking = slot.removeprefix("at_").rpartition("_")
                    items = phrase.captured(position) or head.part(position)
                    tags = {tag for item in items[:1] for tag in item.symbol.tags}
                    for tag in ["", *filter(tags.__contains__, CLASSES[1:])]:
                        value = number, comparable(str(fill.value))
                        its[Source(position, tag, int(taking))].add(value)
        return found

    def _groups(
        self, event_type: str, words: Iterable[TriggerWord], found: Mapping[tuple[str, str], Found]
    ) -> dict[tuple[Frame, str], list[str]]:
        """The lemmas, by their most useful frame and the slot that its main position fills."""
        groups = defaultdict(list)
        for part_of_speech, lemma in sorted(words):
            frames = [each for each in FRAMES if each.part_of_speech == part_of_speech]
            chosen = {each: self._choose(event_type, found[each.name, lemma]) for each in frames}
            frame = max(frames, key=lambda each: sum(chosen[each].values()))
            main = (path for source, path in chosen[frame] if source.position == frame.main)
            groups[frame, next(main, "").rpartition(".")[2]].append(lemma)
        return groups

    def _choose(self, event_type: str, found: Found) -> dict[tuple[Source, str], int]:
        """Sources for the type's slots, most precise first, with the right fills that each adds."""
        paths = [path for path, route in self._routes.items() if route[0].type.name == event_type]
        left = {(source, path): found[source] for source in sorted(found) for path in paths}
        chosen: dict[tuple[Source, str], int] = {}
        while True:
            right = {option: len(its & self._wanted[option[1]]) for option, its in left.items()}
            left = {option: its for option, its in left.items() if right[option] >= self._support}
            rank = {option: right[option] / (len(its) + DOUBT) for option, its in left.items()}
            if not rank or rank[best := max(rank, key=rank.__getitem__)] < self._precision:
                return chosen
            chosen[best] = right[best]
            taken = left[best]
            left = {
                option: its - taken
                for option, its in left.items()
                if not _overlap(option[0], best[0])
            }

    def _draft(
        self,
        names: Names,
        stem: str,
        frame: Frame,
        lemmas: Sequence[str],
        chosen: Iterable[tuple[Source, str]],
        declarations: Sequence[str],
    ) -> Draft:
        values: dict[str, list[str]] = defaultdict(list)
        for (position, tag, taking), path in chosen:
            phrase = frame.expression(position) + (f"[{tag}]" if tag else "")
            values[path].append(TAKINGS[taking].format(phrase))
        routes = {path: route for path, route in self._routes.items() if path in values}
        event_type = next(iter(routes.values()))[0].type.name
        slots = [
            f"{route[0].slot} = {values[path][0]}"
            if len(values[path]) == 1
            else f"{route[0].slot} = [{', '.join(values[path])}]"
            for path, route in routes.items()
        ]
        name, words = names.new(stem), names.new(f"{stem}_words")
        pattern = frame.pattern(words, {source.position for source, _ in chosen})
        listed = f"let {words} = {frame.part_of_speech}({', '.join(map(quoted, lemmas))})"
        action = f"{event_type}(\n        " + ",\n        ".join(slots) + ")"
        text = f"rule {name}\n    {pattern}\n    => {action}"
        return Draft(name, text, f"the type '{event_type}'", [*routes], [*declarations, listed])


def _overlap(one: Source, other: Source) -> bool:
    """Whether two sources would mostly give the same phrases."""
    return one.position == other.position and (one.tag == other.tag or "" in (one.tag, other.tag))


def _heads(document: Document) -> Iterator[tuple[TriggerWord, Item]]:
    """The head word of each verb group, and of each noun group that is not a name.

    Unknown words are left out. Listing one would give it a part of speech, and so change the parse.
    """
    for sentence in range(len(document.sentences)):
        for item in document.items(sentence):
            tags = item.symbol.tags
            if "unknown" in item.core.symbol.tags:
                continue
            is_noun = "NG" in tags and "noun" in tags and "Name" not in tags
            if ("VG" in tags or is_noun) and (lemma := document.lemma(item).lower()).isalpha():
                yield TriggerWord("noun" if is_noun else "verb", lemma), item.core


def _probe_grammar(words: set[TriggerWord], shapes: Mapping[str, str]) -> Iterator[str]:
    yield "import english"
    yield from (f"let {name} = /{shape}/" for name, shape in shapes.items())
    yield f"template {_PROBE}"
    for position in [*positions_of(FRAMES), *shapes]:
        yield from (f"    at_{position}_{n}: many text" for n in range(len(TAKINGS)))
    yield "phase domain"
    for frame in FRAMES:
        if lemmas := sorted(lemma for part, lemma in words if part == frame.part_of_speech):
            positions = positions_of([frame])
            listed = f"{frame.part_of_speech}({', '.join(map(quoted, lemmas))})"
            fills = ", ".join(
                f"at_{position}_{n} = {taking.format(frame.expression(position))}"
                for position in [*positions, *shapes]
                for n, taking in enumerate(TAKINGS[:1] if position in shapes else TAKINGS)
            )
            pattern = frame.pattern(listed, set(positions))
            yield f"rule {_PROBE}_{frame.name} {pattern} => {_PROBE}({fills})"
