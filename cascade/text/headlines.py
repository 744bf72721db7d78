"""The lines above a story's first sentence: a headline, and perhaps a second one or a byline.

A doubtful line is left to be read. `Grammar.read` also reads a headline with an event of its own.
"""

from __future__ import annotations

from itertools import pairwise

import regex

from cascade.text import tags
from cascade.text.front_matter import FrontMatter
from cascade.text.lexicon import Lexicon
from cascade.text.lines import CONTEXT, CONTINUATION, WIDEST_WRAP, is_double_spaced, runs_on
from cascade.text.spelling import TOKEN, is_cased, token_key

MOST_LINES = 5
"""More lines than this with no full stop are a list or a table, which is read."""
_LINE = regex.compile(r"""\s*+([\w"'(<$][^\r\n]{0,200}[^\s,;:-])[ \t]*\r?\n\s*+(?=\P{Ll})""")
_FULL_STOP = regex.compile(r"""([\w.]{0,30}[.!])["')]*(?:$|\s(?!\d))""")
_PLAIN_ENDING = regex.compile(r" \p{Ll}{4,}$")
_NAME = regex.compile(r"\b\p{Lu}\w{2,}")
_WORD = regex.compile(r"\w+")
_BEFORE_NAMES = (*tags.NAME_DESCRIPTIONS, tags.GERUND, tags.UNKNOWN)
_IN_CLAUSES = (tags.PAST, tags.AUXILIARY, tags.MODAL)


def below_headline(text: str, front: FrontMatter) -> int:
    """Where the story starts below those lines, or 0 if it has none."""
    start = 0
    for _ in range(MOST_LINES + 1):
        found = _LINE.match(text, start)
        if not found or not _is_headline(found, text, front):
            return start if text.find(".", start) > 0 else 0
        start = found.end()
    return 0


def _is_headline(found: regex.Match[str], text: str, front: FrontMatter) -> bool:
    lexicon = front.lexicon
    line, below = found[1], text[found.end() : found.end() + 2 * CONTEXT]
    if _may_be_prose(line, below, lexicon) or " -- " in line or front.opens_story(line):
        return False
    if front.opens_story(below) or (is_cased(below) and _is_styled(line, lexicon)):
        return True
    if text.count("\n", found.end(1), found.end()) > 1 and not is_double_spaced(text):
        return True
    width = max(map(len, below.splitlines()))
    if is_cased(below) and front.is_byline(below):
        return True
    if len(line) + sum(map(len, below.split()[:1])) >= width:
        return False  # The line is full, so its end may be no more than wrapping.
    if any(front.is_byline(each) or front.is_timestamp(each) for each in (line, below)):
        return True
    # Even a short line of wrapped text may stop in the middle of a name, if it has lost a dateline.
    return (
        width > WIDEST_WRAP
        or _starts_afresh(line, below, lexicon)
        or _is_retold(line, below, lexicon)
    )


def _may_be_prose(line: str, below: str, lexicon: Lexicon) -> bool:
    """Whether a line may be a sentence, or the start of one."""
    if CONTINUATION.match(below):
        return True
    stands_out = not is_cased(line) and is_cased(below)
    for stop in _FULL_STOP.finditer(line):
        if tags.ABBREVIATION not in lexicon.cased[stop[1]].tags:
            return True
        if stop.end() == len(line) and not stands_out:
            return True
    if stands_out and line.isupper():
        return False
    if (first := _WORD.match(below)) and tags.CONTINUING_PRONOUN in lexicon.caseless[first[0]].tags:
        return True
    return _before_narrative_verb(line, lexicon) != line or runs_on(line, 0, len(line), lexicon)


def _before_narrative_verb(line: str, lexicon: Lexicon) -> str:
    """The line up to a verb such as "said" or "has named", or all of it if there is none."""
    words = list(_WORD.finditer(line))
    readings = [lexicon.caseless[word[0]].tags for word in words]
    for word, (its, following) in zip(words, pairwise([*readings, frozenset()]), strict=True):
        if not line.startswith(" ", word.end()):
            following = frozenset()
        is_hearsay = tags.HEARSAY_VERB in its and tags.INFINITIVE_MARKER in following
        is_perfect = tags.HAVE in its and tags.PRESENT in its and tags.PARTICIPLE in following
        if is_perfect or (tags.NARRATIVE_VERB in its and not is_hearsay):
            return line[: word.start()]
    return line


def _is_third_person(readings: frozenset[str]) -> bool:
    """Whether a word may be a verb such as "retires"."""
    return tags.PRESENT in readings and tags.BASE not in readings


def _is_styled(line: str, lexicon: Lexicon) -> bool:
    """Whether a line has capitals that no name would account for: "Acme To Buy", "Lee Retires"."""
    if line.isupper():
        return line.count(" ") > 1
    if is_cased(line):
        return False
    words, known = line.split()[1:], lexicon.caseless
    if any(tags.HEADLINE_PREPOSITION in known[w].tags for w in words[:-1] if w.istitle()):
        return True
    return any(_is_third_person(known[w].tags) and tags.NOUN not in known[w].tags for w in words)


def _is_retold(line: str, below: str, lexicon: Lexicon) -> bool:
    """Whether a line in the present tense has its subject named again as the text below opens.

    "Acme names new chief" is then a headline above "Toolmaker Acme Corp said that it...".
    """
    if not (below[0].isupper() and is_cased(line) and is_cased(below)):
        return False
    words = TOKEN.findall(line)
    verbs = (at for at, word in enumerate(words) if _is_third_person(lexicon.cased[word].tags))
    verb = next((at for at in verbs if words[at].islower()), 0)
    if tags.OPENER in lexicon.cased[words[0]].tags:
        return False
    opening = _before_narrative_verb(below.splitlines()[0], lexicon).partition(", ")[0]
    return not set(_NAME.findall(" ".join(words[:verb]))).isdisjoint(_NAME.findall(opening))


def _starts_afresh(line: str, below: str, lexicon: Lexicon) -> bool:
    """Whether the text below opens with a word such as "The", or with a new subject."""
    first: str = TOKEN.findall(below)[0]
    subject, *rest = TOKEN.findall(line)
    if tags.OPENER in lexicon.cased[first].tags:
        return first.istitle() and first[-1].islower()
    readings = (lexicon.caseless[word].tags for word in rest)
    if token_key(first) == token_key(subject):
        return any(tags.INFINITIVE_MARKER in each or tags.PRESENT in each for each in readings)
    # "Jobs go in review" cannot lead up to a name, as "The toolmaker" or "Bolt hired manager" can.
    if not (first[0].isupper() and _PLAIN_ENDING.search(line)):
        return False
    last = lexicon.cased[rest[-1]].tags
    return (
        tags.NOUN in last
        and last.isdisjoint(_BEFORE_NAMES)
        and tags.OPENER not in lexicon.cased[subject].tags
        and all(each.isdisjoint(_IN_CLAUSES) for each in readings)
    )
