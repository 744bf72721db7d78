"""The lines above a story's first sentence: a headline, and perhaps a second one or a byline.

A doubtful line is left to be read. `Grammar.read` also reads a headline with an event of its own.
"""

from __future__ import annotations

import regex

from cascade.text import tags
from cascade.text.lexicon import Lexicon
from cascade.text.lines import CONTEXT, WIDEST_WRAP, is_double_spaced, runs_on
from cascade.text.spelling import TOKEN, is_cased, token_key

MOST_LINES = 5
"""More lines than this with no full stop are a list or a table, which is read."""
_LINE = regex.compile(r"""\s*+([\w"'(<$][^\r\n]{0,200}[^\s,;:-])[ \t]*\r?\n\s*+(?=\P{Ll})""")
_FULL_STOP = regex.compile(r"""([\w.]{0,30}[.!])["')]*(?:$|\s(?!\d))""")
_NARRATIVE = regex.compile(r"(?i)\b(?:said(?! to)|was|were|had|ha(?:s|ve) (?:been|\w+ed))\b")
_PREPOSITION = regex.compile(r" (?:To|At|In|As|On|After|With) ")
_PLAIN_ENDING = regex.compile(r" \p{Ll}{4,}$")
_BEFORE_NAMES = ("Person", "Organization", "Group", "Area", "gerund", tags.UNKNOWN)
_GIVEN_NAMES = ("GivenName", tags.UNKNOWN, tags.ABBREVIATION)
_IN_CLAUSES = ("past", "auxiliary", "modal")
_NAME = regex.compile(r"\b\p{Lu}\w{2,}")
_PRONOUN = regex.compile(r"(?i)(?:he|she|they|his|her)\b")
_BYLINE = regex.compile(
    r"""(?x) (?:By|BY):? (?: \ (?:(\p{Lu}[\w.'-]*)|and|de|van|von) ){2,7}
        (?: \ ?[,|(][^\r\n.]{3,40} )? [\ \t]*(?:\r?\n|$)"""
)
_DATE = regex.compile(
    r"""(?ix) (?: (?:published|updated|posted):?\ (?:on\ )? )? (?: \w+day,?\ )?
        (?: [a-z]{3,9}\.?\ \d\d?,?\ \d{4} | \d\d?\ [a-z]{3,9}\ \d{4} | \d+[-/.]\d+[-/.]\d+ )
        (?: [,\ ]+(?:at\ )?\d\d?:\d\d[\w\ .]{0,10} )? [\ \t]*(?:\r?\n|$)"""
)
_DATELINE = regex.compile(
    r"""\p{Lu}[\w\ .,']{2,50} (?: \([\w\ -]{2,30}\) | /[\w-]{2,30}/ ) \ ?[-—]
      | \p{Lu}[\p{Lu}\ ]{2,20} (?:,[\w\ .,]{2,30})? \ ?(?:--|—) \ ?\p{Lu}\p{Ll}
      | (?!NOTE) \p{Lu}{4,20} (?::|\ -) \ \p{Lu}\p{Ll}""",
    regex.VERBOSE,
)


def below_headline(text: str, lexicon: Lexicon) -> int:
    """Where the story starts below those lines, or 0 if it has none."""
    start = 0
    for _ in range(MOST_LINES + 1):
        found = _LINE.match(text, start)
        if not found or not _is_headline(found, text, lexicon):
            return start if text.find(".", start) > 0 else 0
        start = found.end()
    return 0


def _is_headline(found: regex.Match[str], text: str, lexicon: Lexicon) -> bool:
    line, below = found[1], text[found.end() : found.end() + 2 * CONTEXT]
    if _may_be_prose(line, below, lexicon) or " -- " in line or _DATELINE.match(line):
        return False
    if _DATELINE.match(below) or (is_cased(below) and _is_styled(line, lexicon)):
        return True
    if text.count("\n", found.end(1), found.end()) > 1 and not is_double_spaced(text):
        return True
    width = max(map(len, below.splitlines()))
    if below.startswith("By") and _is_byline(below, lexicon):
        return True
    if len(line) + sum(map(len, below.split()[:1])) >= width:
        return False  # The line is full, so its end may be no more than wrapping.
    if any(_is_byline(each, lexicon) or _DATE.match(each) for each in (line, below)):
        return True
    # Even a short line of wrapped text may stop in the middle of a name, if it has lost a dateline.
    return (
        width > WIDEST_WRAP
        or _starts_afresh(line, below, lexicon)
        or _is_retold(line, below, lexicon)
    )


def _may_be_prose(line: str, below: str, lexicon: Lexicon) -> bool:
    """Whether a line may be a sentence, or the start of one."""
    stands_out = not is_cased(line) and is_cased(below)
    for stop in _FULL_STOP.finditer(line):
        if tags.ABBREVIATION not in lexicon.cased[stop[1]].tags:
            return True
        if stop.end() == len(line) and not stands_out:
            return True
    if stands_out and line.isupper():
        return False
    is_told = bool(_NARRATIVE.search(line) or _PRONOUN.match(below))
    return is_told or runs_on(line, 0, len(line), lexicon)


def _is_byline(text: str, lexicon: Lexicon) -> bool:
    found = _BYLINE.match(text)
    first = found.captures(1)[:1] if found else ()
    return any(not lexicon.caseless[word].tags.isdisjoint(_GIVEN_NAMES) for word in first)


def _is_styled(line: str, lexicon: Lexicon) -> bool:
    """Whether a line has capitals that no name would account for: "Acme To Buy", "Lee Retires"."""
    if line.isupper():
        return line.count(" ") > 1
    verbs = (lexicon.caseless[word].tags for word in line.split()[1:] if word.endswith("s"))
    has_verb = any("present" in each and "noun" not in each for each in verbs)
    return not is_cased(line) and (has_verb or bool(_PREPOSITION.search(line)))


def _is_retold(line: str, below: str, lexicon: Lexicon) -> bool:
    """Whether a line in the present tense has its subject named again as the text below opens.

    "Acme names new chief" is then a headline above "Toolmaker Acme Corp said that it...".
    """
    if not (below[0].isupper() and is_cased(line) and is_cased(below)):
        return False
    words = TOKEN.findall(line)
    verbs = (at for at, word in enumerate(words) if "present" in lexicon.cased[word].tags)
    verb = next((at for at in verbs if words[at].islower() and words[at].endswith("s")), 0)
    if tags.OPENER in lexicon.cased[words[0]].tags:
        return False
    opening = _NARRATIVE.split(below.splitlines()[0])[0].partition(", ")[0]
    return not set(_NAME.findall(" ".join(words[:verb]))).isdisjoint(_NAME.findall(opening))


def _starts_afresh(line: str, below: str, lexicon: Lexicon) -> bool:
    """Whether the text below opens with a word such as "The", or with a new subject."""
    first: str = TOKEN.findall(below)[0]
    subject, *rest = TOKEN.findall(line)
    if tags.OPENER in lexicon.cased[first].tags:
        return first.istitle() and first[-1].islower()
    readings = (lexicon.caseless[word].tags for word in rest)
    if token_key(first) == token_key(subject):
        return " to " in line.lower() or any("present" in each for each in readings)
    # "Jobs go in review" cannot lead up to a name, as "The toolmaker" or "Bolt hired manager" can.
    if not (first[0].isupper() and _PLAIN_ENDING.search(line)):
        return False
    last = lexicon.cased[rest[-1]].tags
    return (
        "noun" in last
        and last.isdisjoint(_BEFORE_NAMES)
        and tags.OPENER not in lexicon.cased[subject].tags
        and all(each.isdisjoint(_IN_CLAUSES) for each in readings)
    )
