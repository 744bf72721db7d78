"""Recognises bylines, timestamps and datelines, with the grammar's own words and rules."""

from __future__ import annotations

from collections.abc import Sequence

import regex

from cascade.engine.items import Item
from cascade.engine.phrases import PhrasePhase, apply_all
from cascade.text import tags
from cascade.text.lexicon import Lexicon
from cascade.text.tokens import Tokenizer

LONGEST_DATELINE = 120
LONGEST_TIMESTAMP = 70
"""Both are in characters."""
_BYLINE = regex.compile(
    r"""(?x) (?P<opener>\p{Lu}\w*+) :? (?: \ (?P<words>\p{L}[\w.'-]*+) ){2,7}
        (?: \ ?[,|(][^\r\n.]{3,40} )? [\ \t]*(?:\r?\n|$)"""
)
_LABEL = regex.compile(r"(\p{Lu}{4,20}): \p{Lu}\p{Ll}")
_DASH_OR_BRACKET = regex.compile(r"[-—)]")
_DIGITS = regex.compile(r"\d\d")
_GIVEN_NAMES = (tags.GIVEN_NAME, tags.UNKNOWN, tags.ABBREVIATION)
_BESIDE_A_DATE = (tags.TIMESTAMP_WORD, tags.DATE)


class FrontMatter:
    """Each method takes some text, and asks how its first line begins."""

    def __init__(self, tokenizer: Tokenizer, preprocess: Sequence[PhrasePhase]) -> None:
        self.lexicon: Lexicon = tokenizer.lexicon
        self._tokenizer = tokenizer
        self._preprocess = preprocess

    def is_byline(self, text: str) -> bool:
        """Whether the line is like "By Ann Lee, Business Reporter"."""
        found, known = _BYLINE.match(text), self.lexicon.caseless
        if not found or tags.BYLINE_OPENER not in known[found["opener"]].tags:
            return False
        words = found.captures("words")
        names = [word for word in words if word[0].isupper()]
        if not names or any(
            tags.BYLINE_JOINER not in known[w].tags for w in words if w not in names
        ):
            return False
        return not known[names[0]].tags.isdisjoint(_GIVEN_NAMES)

    def is_timestamp(self, text: str) -> bool:
        """Whether the line has only a full date, and perhaps a time: "Updated 3 May 2024, 9:15"."""
        line = text.partition("\n")[0]
        if len(line) > LONGEST_TIMESTAMP or not _DIGITS.search(line):
            return False
        has_date = False
        for item in apply_all(self._preprocess, [self._tokens(line)])[0]:
            its = item.symbol.tags
            if tags.TIME in its:
                break  # A time zone may follow.
            if _is_full_date(item):
                has_date = True
            elif line[item.start].isalnum() and its.isdisjoint(_BESIDE_A_DATE):
                return False
        return has_date

    def opens_story(self, text: str) -> bool:
        """Whether the text opens with a dateline, or with a label in capitals such as "OSLO:"."""
        if label := _LABEL.match(text):
            return tags.REMARK_LABEL not in self.lexicon.caseless[label[1]].tags
        opening = text[:LONGEST_DATELINE].partition("\n")[0]
        if not _DASH_OR_BRACKET.search(opening):
            return False  # Every dateline ends with one, and this test saves running the rules.
        set_aside: list[Item] = []
        # A line of names, such as "OSLO (Newsline) - Acme Corp.", only looks like Title Case.
        tokens = self._tokens(opening, cased=")" in opening)
        apply_all(self._preprocess[:1], [tokens], set_aside)
        return any(tags.STORY_OPENING in i.symbol.tags and i.part(tags.ORIGIN) for i in set_aside)

    def _tokens(self, text: str, *, cased: bool = False) -> list[Item]:
        return self._tokenizer.tokens(text, 0, len(text), cased=cased)


def _is_full_date(item: Item) -> bool:
    if tags.DATE in item.symbol.tags and item.part(tags.YEAR) and item.part(tags.DAY):
        return True
    return any(tags.TIMESTAMP_FIGURES in token.symbol.tags for token in item.tokens())
