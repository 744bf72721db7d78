"""Ordinary letter case for sentences in capitals, where nothing else shows where a name ends.

Three linear classifiers read each word in its context. The first gives the odds of a capital. The
second revises them by the odds of the word's neighbours and of its other mentions in the story. The
third picks out acronyms. `tools/case_model.py` trains them.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

import regex

from cascade.files.locations import CASE_MODEL
from cascade.text.case_features import OPENING, WORD, Describer, Vocabulary, odds, pooled
from cascade.text.lexicon import Lexicon
from cascade.text.spelling import is_cased

LEAST_ODDS = -0.75
"""Under even, since a name cut short costs more facts than a needless capital does."""
LONGEST_HEADING = 12
"""Up to this many words with no full stop would be in capitals in any story, and are left so."""
_LOWER_CASE = regex.compile(r"\p{Ll}{3}")
_FULL_STOP = regex.compile(r"""(?r)[.!?]["')]*""")
_CODE = regex.compile(r"[(<][\w.]{1,8}[)>]|\b\w+\.\w{1,2}\b")


class CaseRestorer:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def _describer(self) -> Describer:
        return Describer(self._lexicon, Vocabulary(**_model()["vocabulary"]))

    def restored(self, text: str, sentences: Iterable[tuple[int, int, int]]) -> str:
        """The text in ordinary case, with each character in its place."""
        spans = [(start, end) for start, end, _ in sentences if _is_in_capitals(text, start, end)]
        if not spans:
            return text
        split = [WORD.split(text[start:end]) for start, end in spans]
        words = self._words(split)
        characters = list(text)
        for (start, end), parts in zip(spans, split, strict=True):
            parts[1::2] = [next(words) for _ in parts[1::2]]
            characters[start:end] = "".join(parts)
            # A ticker or a bracketed acronym is known by its shape, and not by its letters.
            for code in _CODE.finditer(text, start, end):
                characters[code.start() : code.end()] = code[0]
        return "".join(characters)

    def _words(self, sentences: Sequence[Sequence[str]]) -> Iterator[str]:
        model, columns = _model(), self._describer.columns(sentences)
        columns |= pooled(columns, odds(columns, model["first"]))
        words = [word for parts in sentences for word in parts[1::2]]
        verdicts = odds(columns, model["second"]), odds(columns, model["acronyms"])
        return map(_cased, words, columns["gap"], *verdicts)


@cache
def _model() -> Any:
    return json.loads(CASE_MODEL.read_bytes())


def _is_in_capitals(text: str, start: int, end: int) -> bool:
    """A few small letters, as in "McLEAN" or "1990s", make no difference."""
    if _LOWER_CASE.search(text, start, end) or is_cased(text[start:end]):
        return False
    words = len(WORD.findall(text, start, end))
    return words > (1 if _FULL_STOP.match(text, start, end) else LONGEST_HEADING)


def _cased(word: str, gap: str, capital: float, acronym: float) -> str:
    if capital < LEAST_ODDS and gap != OPENING:
        cased = word.lower()
    else:
        cased = word if acronym > 0 else word.capitalize()
    return cased if len(cased) == len(word) else word
