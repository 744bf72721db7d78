"""Where sentences and paragraphs end. It reads only the words around each candidate break."""

from __future__ import annotations

from collections.abc import Iterator

import regex

from cascade.text import tags
from cascade.text.lexicon import Lexicon
from cascade.text.lines import CONTEXT, is_double_spaced, runs_on, starts_paragraph
from cascade.text.spelling import TOKEN

_BREAK = regex.compile(
    r"""[.!?][.!?"')\]]{0,20}+(?P<space>\s+)|(?P<space>\n[^\S\n]*\n\s*|\n[ \t]+)"""
)
_LAST_WORD = regex.compile(r"(?r)[\w.&-]*")


def sentences(text: str, lexicon: Lexicon, paragraph: int = 0) -> Iterator[tuple[int, int, int]]:
    """The start, end and paragraph number of each sentence."""
    start = len(text) - len(text.lstrip())
    double_spaced = is_double_spaced(text)
    for found in _BREAK.finditer(text, start):
        end, following = found.span("space")
        if following == len(text):
            break
        new_paragraph = starts_paragraph(text, end, following)
        if double_spaced and text.count("\n", end, following) == 2:
            new_paragraph = False
        if text[following].islower() and not (new_paragraph and found.start() < end):
            continue
        if found.start() < end:
            ends = new_paragraph or _ends_sentence(text, start, found.start(), following, lexicon)
        else:
            ends = new_paragraph and not runs_on(text, start, end, lexicon)
        if ends:
            yield start, end, paragraph
            start = following
            paragraph += new_paragraph
    if start < (end := len(text.rstrip())):
        yield start, end, paragraph


def _is_inside_company_name(text: str, stop: int, following: int, lexicon: Lexicon) -> bool:
    """Whether the mark is an exclamation mark in a name such as "Zing! Foods Inc"."""
    if text[stop:following] != "! ":
        return False
    last = _LAST_WORD.match(text, max(0, stop - 30), stop)
    if not last or not last[0][:1].isupper():
        return False
    for word in TOKEN.findall(text[following : following + 80])[:3]:
        its_tags = lexicon.cased[word].tags
        if tags.COMPANY_ENDING in its_tags:
            return True
        if not word[0].isupper() or tags.OPENER in its_tags or tags.UNKNOWN in its_tags:
            return False
    return False


def _ends_sentence(text: str, start: int, stop: int, following: int, lexicon: Lexicon) -> bool:
    if text[stop] != ".":
        return not _is_inside_company_name(text, stop, following, lexicon)
    last = _LAST_WORD.match(text, max(start, stop - 30), stop + 1)
    before = lexicon.cased[last[0] if last else "."].tags
    if tags.ABBREVIATION not in before:
        return not (tags.NUMBER_ABBREVIATION in before and text[following].isdigit())
    if tags.LEADING_ABBREVIATION in before:
        return False
    ahead = [w for w in TOKEN.findall(text[following : following + 80]) if w not in "\"'``"][:6]
    if not ahead:
        return True
    following_tags = [lexicon.cased[word].tags for word in ahead]
    if tags.OPENER in following_tags[0] and not ahead[0].endswith("."):
        # In capitals, "CORP. THE" may well go on; but a typist's two spaces end a sentence.
        return not text[max(start, stop - CONTEXT) : following + 20].isupper() or (
            following - stop > 2 or tags.CERTAIN_OPENER in following_tags[0]
        )
    if last and last[0].count(".") > 1 and last[0].isupper():
        return False  # "A.W. Clausen said" and "U.S. Steel said" look like new sentences.
    earlier = text[max(start, stop - CONTEXT) : stop]
    if not any(tags.FINITE in lexicon.cased[word].tags for word in TOKEN.findall(earlier)):
        return False
    return _opens_clause(ahead, following_tags, earlier)


def _opens_clause(words: list[str], word_tags: list[frozenset[str]], earlier: str) -> bool:
    """Whether the words are a name and its verb: "Smith replaces", but not "Mayor Lee said"."""
    for at, (word, each) in enumerate(zip(words, word_tags, strict=True)):
        if at and (tags.FINITE in each or word == ",") and not word.istitle():
            return True
        if word.endswith(".") and tags.ABBREVIATION not in each:
            return False
        is_name = tags.UNKNOWN in each or tags.LEADING_ABBREVIATION in each or word in earlier
        if not word[0].isupper() or not (is_name or at):
            return False
    return False
