"""A heading in capitals that has run into the paragraph below it: "PRICE WORRIES Acme said"."""

from __future__ import annotations

import regex

from cascade.text import tags
from cascade.text.lexicon import Lexicon

_CAPITALS = regex.compile(
    r"""(?x) (?: (?P<words> ["']? [\p{Lu}\d$&] [\p{Lu}\d&.,'"/%-]{0,25}+ ) [ ]{1,4}+ ){1,10}
        ["']? (?P<following> \p{Lu}?\p{Ll} \w*+ )"""
)
_PUNCTUATION = "\"',"
SHORTEST_WORD = 4
"""A shorter word in capitals may well be an acronym, even if the dictionary has it."""


def after_crosshead(text: str, start: int, lexicon: Lexicon) -> tuple[int, int] | None:
    """If a crosshead opens the sentence at `start`, its end and the start of the text below."""
    found = _CAPITALS.match(text, start)
    if not found:
        return None
    words, following = found.captures("words"), found["following"]
    readings = [lexicon.cased[word.strip(_PUNCTUATION)].tags for word in words]
    ordinary = [
        at
        for at, (word, its) in enumerate(zip(words, readings, strict=True))
        if len(word) >= SHORTEST_WORD and word.isupper() and tags.UNKNOWN not in its
    ]
    if not ordinary:
        return None
    next_tags = lexicon.cased[following].tags
    opens_with_acronym = following[0].islower() or _continues_name(next_tags)
    last = len(words) - 1
    if last and words[last] == "A":
        last -= 1
    elif following[0].isupper() and tags.OPENER in next_tags:
        pass
    elif len(ordinary) < 2 and (opens_with_acronym or ordinary != [last] or not last):
        return None
    elif opens_with_acronym:
        # In "PRICE WORRIES IBM said", the paragraph begins with the first word that is a name.
        last = ordinary[-1]
        if last == len(words) - 1 or tags.UNKNOWN not in readings[last + 1]:
            return None
        if any(map(_continues_name, readings[last:])):
            return None
    if words[last].endswith(","):
        return None
    end = found.ends("words")[last]
    return end, end + len(gap := text[end : end + 5]) - len(gap.lstrip())


def _continues_name(readings: frozenset[str]) -> bool:
    """Whether a legal form, a title or the like shows that the capitals before it are a name."""
    if tags.OPENER in readings:
        return False
    is_title = tags.TITLE in readings and "plural" not in readings
    return is_title or tags.NAME_FILLER in readings or tags.ORGANIZATION_WORD in readings
