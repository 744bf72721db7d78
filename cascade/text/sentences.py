"""Where sentences and paragraphs end. It reads only the words around each candidate break."""

from __future__ import annotations

from collections.abc import Iterator

import regex

from cascade.text import tags
from cascade.text.lexicon import Lexicon
from cascade.text.spelling import TOKEN, is_cased

_BREAK = regex.compile(
    r"""[.!?][.!?"')\]]{0,20}+(?P<space>\s+)|(?P<space>\n[^\S\n]*\n\s*|\n[ \t]+)"""
)
_LAST_WORD = regex.compile(r"(?r)[\w.&-]*")
_INDENT = regex.compile(r"[ \t]*")
_FIRST_LINE = regex.compile(r"(\S{1,40} \S{1,40} [^\r\n]{0,120}\w)[ \t]*\r?\n(?=[\p{Lu}\"])")
_TOP_LINE = regex.compile(r"([^\r\n]{0,150}\S)[ \t]*\r?\n\s*+(?=[\p{Lu}\d\"<(])")
WIDEST_WRAP = 100
CONTEXT = 200
"""How many characters on each side can bear on a break."""


def sentences(
    text: str, lexicon: Lexicon, skip_headline: bool = False
) -> Iterator[tuple[int, int, int]]:
    """The start, end and paragraph number of each sentence."""
    start = len(text) - len(text.lstrip())
    paragraph = 0
    if skip_headline and (body := _below_headline(text, start, lexicon)):
        start, text = body, " " * body + text[body:]
    elif headline := _headline(text, start):
        yield start, headline.end(1), paragraph
        start, paragraph = headline.end(), 1
    double_spaced = _is_double_spaced(text)
    for found in _BREAK.finditer(text, start):
        end, following = found.span("space")
        if following == len(text):
            break
        new_paragraph = _starts_paragraph(text, end, following)
        if double_spaced and text.count("\n", end, following) == 2:
            new_paragraph = False
        if text[following].islower() and not (new_paragraph and found.start() < end):
            continue
        if found.start() < end:
            ends = new_paragraph or _ends_sentence(text, start, found.start(), following, lexicon)
        else:
            ends = new_paragraph and not _runs_on(text, start, end, lexicon)
        if ends:
            yield start, end, paragraph
            start = following
            paragraph += new_paragraph
    if start < (end := len(text.rstrip())):
        yield start, end, paragraph


def _headline(text: str, start: int) -> regex.Match[str] | None:
    """A first line in capitals or Title Case that runs straight on to ordinary text."""
    found = _FIRST_LINE.match(text, start)
    if not found or is_cased(found[1]):
        return None
    body = text[found.end() : found.end() + CONTEXT].partition("\n")[0]
    # In wrapped text, a line in Title Case may be no more than the start of a long name.
    return found if is_cased(body) and (found[1].isupper() or len(body) > WIDEST_WRAP) else None


def _below_headline(text: str, start: int, lexicon: Lexicon) -> int | None:
    """Where the story goes on, if its first line is no sentence and no part of one."""
    found = _TOP_LINE.match(text, start)
    if not found or len(text) - found.end() < len(found[1]):
        return None
    line, end, body = found[1], found.end(1), text[found.end() : found.end() + CONTEXT]
    in_title_case = not is_cased(line) and is_cased(body)
    if _runs_on(text, start, end, lexicon) or (". " in line and not in_title_case):
        return None
    if line.rstrip("\"')").endswith(".") and not in_title_case:
        return None
    apart = text.count("\n", end, found.end()) > 1 and not _is_double_spaced(text)
    # In wrapped text, a short first line may be no more than the start of a long name.
    unwrapped = len(body.partition("\n")[0]) > max(WIDEST_WRAP, len(line))
    return found.end() if apart or unwrapped or (in_title_case and line.isupper()) else None


def _is_double_spaced(text: str) -> bool:
    """Whether blank lines stand between wrapped lines, and so say nothing of paragraphs."""
    if "\n\n" not in text and "\n\r\n" not in text:
        return False
    lines = text[: 10 * CONTEXT].lstrip().splitlines()
    wrapped = [line for line in lines[:-1:2] if line.rstrip()[-1:].isalnum()]
    return (
        len(wrapped) > 1
        and not any(line.strip() for line in lines[1::2])
        and all(len(line) <= WIDEST_WRAP for line in lines)
    )


def _starts_paragraph(text: str, end: int, following: int) -> bool:
    """A blank line, or a line that is indented further than the one before."""
    lines = text.count("\n", end, following)
    if lines != 1:
        return lines > 1
    line = text.rfind("\n", max(0, end - CONTEXT), end) + 1
    indent = _INDENT.match(text, line)
    return following - text.rfind("\n", end, following) - 1 > (len(indent[0]) if indent else 0)


def _runs_on(text: str, start: int, end: int, lexicon: Lexicon) -> bool:
    """Whether a line stops on a comma, or on a word such as "of"."""
    last = TOKEN.findall(text[max(start, end - 20) : end])[-1:]
    return last == [","] or any(tags.OPENER in lexicon.cased[word].tags for word in last)


def _ends_sentence(text: str, start: int, stop: int, following: int, lexicon: Lexicon) -> bool:
    if text[stop] != ".":
        return True
    last = _LAST_WORD.match(text, max(start, stop - 30), stop + 1)
    before = lexicon.cased[last[0] if last else "."].tags
    if tags.ABBREVIATION not in before:
        return not (last and last[0].lower() == "no." and text[following].isdigit())
    if tags.LEADING_ABBREVIATION in before:
        return False
    ahead = [w for w in TOKEN.findall(text[following : following + 80]) if w not in "\"'``"][:6]
    if not ahead:
        return True
    following_tags = [lexicon.cased[word].tags for word in ahead]
    if tags.OPENER in following_tags[0] and not ahead[0].endswith("."):
        # In capitals, "CORP. THE" may well go on; two spaces are the typist's own verdict.
        return not text[max(start, stop - CONTEXT) : following + 20].isupper() or (
            following - stop > 2 or ahead[0] in ("THE", "HE", "SHE", "IT")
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
