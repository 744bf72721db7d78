"""What the tagger reads of a story: a row of numbers for each token, from its analysis."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence

import regex

from cascade.engine.items import Item
from cascade.engine.memo import Memo
from cascade.engine.pattern import Tags
from cascade.engine.symbols import Symbol
from cascade.extraction.discourse.document import Document
from cascade.extraction.learned_mentions import Marked
from cascade.extraction.tagger.vocabulary import Vocabulary
from cascade.text import tags
from cascade.text.lexicon import Lexicon

WORD_COLUMNS = ("word", "lemma", "suffix", "prefix", "shape", "pos", "kind", "class")
CHUNK_COLUMNS = ("chunk", "head", "phrase", "factuality", "entity")
PADDING = 3
"""Empty rows before each sentence and after the last, as far as any feature looks past its end."""
OTHER, NOUN_GROUP, VERB_GROUP = range(3)
_EDGE = "<edge>"
_RUN = regex.compile(r"(\p{Lu})+|(\p{L})+|(\d)+|(.)\4*")


class StoryTokens:
    """One story's rows. A chunk is a noun group or verb group with none inside it, or a token."""

    def __init__(self) -> None:
        self.items: list[Item | None] = []
        """`None` for padding."""
        self.words: list[tuple[int, ...]] = []
        self.spellings: list[str] = []
        self.chunks: list[tuple[int, ...]] = []
        """For each chunk: its length, its kind, its sentence, and then `CHUNK_COLUMNS`."""
        self.chunk_labels: list[str] = []
        self.names: list[tuple[int, int, str]] = []
        """The first and last row of each name, date or sum, and what it denotes."""
        self.phrases: dict[tuple[int, int], int] = {}
        """By first and last row, the rule that made each phrase."""
        self.entities: dict[Item, int] = {}
        """By its fullest name, how many others of its kind were named before each."""
        self.kinds_named = Counter[bool]()
        self.marks: list[tuple[int, int, int]] = []


class TokenReader:
    def __init__(self, vocabulary: Vocabulary, lexicon: Lexicon, own_tags: Tags) -> None:
        self.vocabulary = vocabulary
        self._lexicon = lexicon
        self._own_tags = own_tags
        self._words = Memo(self._word)
        self._chunks = Memo(self._chunk)
        self._kinds = Memo(_kind)
        self._is_group = Memo(_is_group)

    def read(self, document: Document, marked: Iterable[Marked] = ()) -> StoryTokens:
        story = StoryTokens()
        document.analyse(range(len(document.sentences)))
        for number in range(len(document.sentences)):
            self._pad(story)
            for item in document.items(number):
                self._add(story, document, item, item.symbol, number)
        self._pad(story)
        if marked := list(marked):
            rows = [(item.end, row) for row, item in enumerate(story.items) if item]
            for start, end, label in marked:
                first, last = (bisect_left(rows, (offset,)) for offset in (start + 1, end))
                if first <= last < len(rows):
                    story.marks.append((rows[first][1], rows[last][1], self.vocabulary[label]))
        return story

    def _pad(self, story: StoryTokens) -> None:
        edge = self.vocabulary[_EDGE]
        story.items += [None] * PADDING
        story.spellings += [""] * PADDING
        story.words += [(edge,) * len(WORD_COLUMNS)] * PADDING
        story.chunks.append((PADDING, OTHER, -1, *(edge,) * len(CHUNK_COLUMNS)))
        story.chunk_labels.append(_EDGE)

    def _add(
        self, story: StoryTokens, document: Document, item: Item, top: Symbol, sentence: int
    ) -> None:
        first, text = len(story.items), document.text
        if item.children and any(self._is_group[child.symbol] for child in item.children):
            for child in item.children:
                self._add(story, document, child, top, sentence)
            self._note_phrase(story, item, first)
            return
        self._add_tokens(story, text, item)
        core = item.core
        while core.children:
            core = core.children[-1]
        label, kind, *columns = self._chunks[text[core.start : core.end], item.symbol, top]
        names = document.same_names(item) if kind == NOUN_GROUP else ()
        entity = self.vocabulary[_entity(story, names) if names else ""]
        story.chunks.append((len(story.items) - first, kind, sentence, *columns, entity))
        story.chunk_labels.append(label)

    def _add_tokens(self, story: StoryTokens, text: str, item: Item) -> None:
        if not item.children:
            word = text[item.start : item.end]
            story.items.append(item)
            story.spellings.append(word.lower())
            story.words.append(self._words[word, item.symbol])
            return
        first = len(story.items)
        for child in item.children:
            self._add_tokens(story, text, child)
        self._note_phrase(story, item, first)
        if not item.division.inherits:
            story.names.append((first, len(story.items) - 1, self._kinds[item.symbol]))

    def _note_phrase(self, story: StoryTokens, item: Item, first: int) -> None:
        last, rule = len(story.items) - 1, item.division.rule
        story.phrases[first, last] = self.vocabulary[rule]
        if first < last and (opener := story.items[first]) and tags.ARTICLE in opener.symbol.tags:
            story.phrases.setdefault((first + 1, last), self.vocabulary[f"{rule} less its article"])

    def _word(self, token: tuple[str, Symbol]) -> tuple[int, ...]:
        word, symbol = token
        lower = " ".join(word.lower().split())
        shape = _RUN.sub(lambda run: run[4] or ("X" if run[1] else "x" if run[2] else "9"), word)
        values = (
            lower,
            self._lemma(word, symbol),
            lower[-3:],
            lower[:4],
            shape[:8],
            "+".join(tag for tag in tags.WORD_CLASSES if tag in symbol.tags) or lower,
            self._kinds[symbol],
            "+".join(sorted(symbol.tags & self._own_tags)),
        )
        return tuple(self.vocabulary[value] for value in values)

    def _lemma(self, word: str, symbol: Symbol) -> str:
        return self._lexicon.lemmas[word, symbol, frozenset()].lower()

    def _chunk(self, chunk: tuple[str, Symbol, Symbol]) -> tuple[str, int, int, int, int, int]:
        word, symbol, top = chunk
        if tags.VERB_GROUP in symbol.tags:
            kind, label = VERB_GROUP, f"{_first_of(tags.VERB_FORMS, symbol)} verb"
        elif tags.NOUN_GROUP in symbol.tags:
            kind, label = NOUN_GROUP, "noun"
        else:
            kind, label = OTHER, word.lower()
        number = self.vocabulary
        phrase = self._kinds[symbol] if kind == NOUN_GROUP else label if kind else ""
        head, factuality = self._lemma(word, symbol), _first_of(tags.FACTUALITIES, top)
        return label, kind, number[label], number[head], number[phrase], number[factuality]


def _entity(story: StoryTokens, names: Sequence[Item]) -> str:
    """How early in the story a named thing comes, and how often it is named."""
    is_new = names[0] not in story.entities
    if is_new:
        is_place = _kind(names[0].symbol).startswith(tags.PLACE)
        story.entities[names[0]] = story.kinds_named[is_place]
        story.kinds_named[is_place] += 1
    rank, count = min(story.entities[names[0]] + 1, 4), min(len(names), 3)
    return f"{'new' if is_new else 'known'} number {rank} of {count} mentions"


def _is_group(symbol: Symbol) -> bool:
    return tags.NOUN_GROUP in symbol.tags or tags.VERB_GROUP in symbol.tags


def _first_of(values: Sequence[str], symbol: Symbol) -> str:
    return next((value for value in values if value in symbol.tags), "")


def _kind(symbol: Symbol) -> str:
    return _first_of(tags.KINDS, symbol) + (tags.NAME if tags.NAME in symbol.tags else "")
