"""Where sentences and paragraphs end. It reads only the words around each candidate break."""

from __future__ import annotations

from collections.abc import Iterator

import regex

from cascade.text import tags
from cascade.text.crossheads import after_crosshead
from cascade.text.lexicon import Lexicon
from cascade.text.lines import CONTEXT, CONTINUATION, is_double_spaced, runs_on, starts_paragraph
from cascade.text.spelling import TOKEN

_BREAK = regex.compile(
    r"""(?x) [.!?] [.!?"')\]]{0,20}+ (?P<space> \s+ | (?=\p{Lu}\p{Ll}*+[\s,]) (?<=\w\w\W{1,2}) )
      | (?P<space> \n[^\S\n]*\n\s* | \n[ \t]+ | \n(?=-\ ) )
      | [*•▪●◦‣] (?P<space>) (?<=\s.)"""
)
_LAST_WORD = regex.compile(r"(?r)[\w.&-]*")
_WORD = regex.compile(r"\w*")
_BULLET = regex.compile(r"[*•▪●◦‣-][ \t]")
_CAMEL_CASE = regex.compile(r"\p{Ll}{1,2}\p{Lu}\p{Ll}")
_WITHOUT_VOWELS = regex.compile(r"[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{2,4}\.")
_TICKER = regex.compile(r"[A-Z\d]{2,8}[a-z]{0,2}\.[A-Z]{1,2}\b")
LONGEST_ABBREVIATION = 5
"""In characters, with the stop, for one that no list has."""


def sentences(text: str, lexicon: Lexicon, paragraph: int = 0) -> Iterator[tuple[int, int, int]]:
    """The start, end and paragraph number of each sentence."""
    start = len(text) - len(text.lstrip())
    double_spaced, has_case = is_double_spaced(text), not text.isupper()
    for found in _BREAK.finditer(text, start):
        stop, (end, following) = found.start(), found.span("space")
        if following == len(text):
            break
        if stop < start:
            continue
        new_paragraph = starts_paragraph(text, end, following)
        if double_spaced and text.count("\n", end, following) == 2:
            new_paragraph = False
        if text[stop] in ".!?":
            if end == following:
                ends = _lacks_space(text, start, stop, following, lexicon)
            else:
                ends = _ends_at_stop(text, start, found, lexicon, new_paragraph=new_paragraph)
        elif stop < end:
            end, following = start + len(text[start:stop].rstrip()), stop
            ends = new_paragraph = start < end and _opens_list_item(text, start, end, stop)
        elif _BULLET.match(text, following):
            ends = new_paragraph = new_paragraph or _opens_list_item(text, start, end, following)
        else:
            goes_on = text[following].islower() or CONTINUATION.match(text, following)
            ends = new_paragraph and not goes_on and not runs_on(text, start, end, lexicon)
        if ends:
            yield start, end, paragraph
            start = following
            paragraph += new_paragraph
            may_be_crosshead = has_case and text[start : start + 3].isupper()
            if may_be_crosshead and (below := after_crosshead(text, start, lexicon)):
                yield start, below[0], paragraph
                start = below[1]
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


def _word_before(text: str, start: int, stop: int) -> str:
    """The word that ends in the full stop at `stop`."""
    last = _LAST_WORD.match(text, max(start, stop - 30), stop + 1)
    return last[0] if last and last[0] else "."


def _opens_list_item(text: str, start: int, end: int, mark: int) -> bool:
    """Whether a mark is a bullet, and not a dash or a sign of multiplication."""
    if text[mark] not in "*-":
        return True
    if not _BULLET.match(text, mark):
        return False
    is_in_list = text[start] == text[mark] or text[end - 1] == ":"
    return is_in_list or (text[mark] == "*" and text[mark + 2 : mark + 3].isupper())


def _lacks_space(text: str, start: int, stop: int, following: int, lexicon: Lexicon) -> bool:
    """Whether a stop inside a token ends a sentence: "president.She", but not "Trojan.Agent"."""
    word, next_word = (
        _word_before(text, start, stop),
        _WORD.findall(text, following, following + 30)[0],
    )
    before = lexicon.cased[word].tags
    is_address = word.count(".") > 1 or text[stop - len(word)] in "/@\\"
    if is_address or tags.LEADING_ABBREVIATION in before:
        return False
    if tags.OPENER in lexicon.cased[next_word].tags:
        return len(next_word) > 1 or word.islower()
    is_ordinary = word.islower() and before.isdisjoint((tags.UNKNOWN, tags.ABBREVIATION))
    return is_ordinary and len(next_word) > 1


def _ends_at_stop(
    text: str, start: int, found: regex.Match[str], lexicon: Lexicon, *, new_paragraph: bool
) -> bool:
    stop, following = found.start(), found.end()
    if text[following].islower() or CONTINUATION.match(text, following):
        word = _word_before(text, start, stop)
        its = lexicon.cased[word].tags
        if tags.ABBREVIATION in its or _WITHOUT_VOWELS.fullmatch(word):
            return False
        if new_paragraph:
            return True
        if text[following] in "(<":
            return _ends_sentence(text, start, stop, following, lexicon)
        # Lower case opens a sentence only in a name such as "eBay", or after a tab or a line break.
        is_set_off = found["space"].strip(" ") or _CAMEL_CASE.match(text, following)
        is_whole = len(word) > LONGEST_ABBREVIATION or tags.UNKNOWN not in its or word.istitle()
        is_plain_stop = found.start("space") == stop + 1 and word[0].isalpha()
        return bool(is_set_off) and is_plain_stop and is_whole and text[following].islower()
    return new_paragraph or _ends_sentence(text, start, stop, following, lexicon)


def _ends_sentence(text: str, start: int, stop: int, following: int, lexicon: Lexicon) -> bool:
    if text[stop] != ".":
        return not _is_inside_company_name(text, stop, following, lexicon)
    last = _word_before(text, start, stop)
    before = lexicon.cased[last].tags
    if tags.NUMBER_ABBREVIATION in before and text[following].isdigit():
        return False
    is_unlisted = tags.NAME_FILLER not in before and _WITHOUT_VOWELS.fullmatch(last)
    ends_slashed_name = len(last) == 2 and text[stop - 2 : stop - 1] == "/"  # "A/B/C."
    if (tags.ABBREVIATION not in before and not is_unlisted) or ends_slashed_name:
        return True
    if tags.LEADING_ABBREVIATION in before or _TICKER.match(text, following):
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
    if last.count(".") > 1 and last.isupper() and not _TICKER.match(last):
        return False  # "A.W. Clausen said" and "U.S. Steel said" look like new sentences.
    earlier = text[max(start, stop - CONTEXT) : stop]
    if not any(tags.FINITE in lexicon.cased[word].tags for word in TOKEN.findall(earlier)):
        return False
    if tags.COMPANY_ENDING in before and _opens_with_plural(ahead, following_tags):
        return True
    return _opens_clause(ahead, following_tags, earlier)


def _opens_with_plural(words: list[str], word_tags: list[frozenset[str]]) -> bool:
    """Whether the words begin as "Terms were" and "Shares of" do."""
    if len(words) < 2 or tags.PLURAL not in word_tags[0] or not words[0].istitle():
        return False
    return words[1].islower() and not word_tags[1].isdisjoint((tags.FINITE, tags.NAME_FILLER))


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
