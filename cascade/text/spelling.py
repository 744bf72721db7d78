"""Tokens, and the spellings that count as the same word."""

import re
import unicodedata
from typing import Literal

import regex

from cascade.files.locations import TITLE_CASE_WORDS
from cascade.text.invisible import visible

TOKEN = regex.compile(
    r"""(
        \w++(?=[ \n])  # Most tokens: no other branch could match more.
      | (?=[\w.+-]{0,64}+[@:/])(?:  # A URL, an e-mail address or a handle.
            (?:[a-zA-Z]{2,8}://|(?:[a-z\d-]{1,63}+\.){1,4}[a-z]{2,6}/)[\w/.?&=%#~+:@-]*[\w/=]
          | \w[\w.+-]{0,63}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+)+
          | (?<!\w)@[a-zA-Z_]\w+
        )
      | \d+(?:[.,:/]\d+)+\w*(?:(?:-|(?<=\d)[.,](?=\d))\w+)*
      | [A-Z]{1,3}[$£¥₵]  # A currency's sign with its country's letters.
      | \w+(?:(?:[-&.]|\.-|(?<=\d),(?=\d{1,3}(?!\d))
              |'(?!(?i:[sdm]|re|ve|ll)\b)|(?<=\b\w)/(?=\w\b))\w+)*(?:\.(?!\.))?
      | ''?[sS]\b | (?<=\w)'(?i:[dm]|re|ve|ll)\b | --+ | \.\.+ | `` | '' | \S
    )""",
    regex.VERBOSE,
)
# The standard library is quicker, and agrees with `regex` on what an ASCII character is.
_ASCII_TOKEN = re.compile(TOKEN.pattern, re.VERBOSE | re.ASCII)

# One character for one, so that offsets into the plain text hold in the original.
_PLAIN = (
    dict.fromkeys("\u2018\u2019\u201a\u2032\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u00a0\u2007\u202f", " ")
)
_TYPOGRAPHIC = re.compile(f"[{''.join(_PLAIN)}]")
# Title Case leaves a few words in lower case; any other shows that capitals mean something.
_SMALL_WORDS = "|".join(TITLE_CASE_WORDS.read_text("utf-8").split())
_CASED_WORD = regex.compile(rf"(?<![\w'.-])(?!(?:{_SMALL_WORDS})\b)\p{{Ll}}")
_CLITICS = ("'d", "'m", "'re", "'ve", "'ll")
_LONE_RETURN = re.compile(r"\r(?!\n)")
_MARKS = regex.compile(r"\p{Mn}+")
_MOST_MARKS = 30
"""Unicode's stream-safe limit on the combining marks in a row. No language needs more."""
_MARK_RUN = regex.compile(rf"([\p{{M}}\uff9e\uff9f]{{{_MOST_MARKS}}})")
_SIGN = regex.compile(r"[^\x00-\x7f\w]")
_BARE_ASCII = bytes(
    code if code > 127 or chr(code).isalnum() else 32 for code in range(256)
).lower()


def split_at_tokens(text: str) -> list[str]:
    """The space before the first token, that token, the space after it, and so on."""
    return _ASCII_TOKEN.split(text) if text.isascii() else TOKEN.split(text)


def plain(text: str) -> str:
    """The text with typographic quotes, dashes, spaces and line ends in their ASCII forms."""
    if "\r" in text:
        text = _LONE_RETURN.sub("\n", text)
    return text if text.isascii() else _TYPOGRAPHIC.sub(lambda found: _PLAIN[found[0]], text)


def is_cased(text: str) -> bool:
    """False for text in capitals or in Title Case."""
    return not text.isupper() and bool(_CASED_WORD.search(text))


def _normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Normalising sorts each run of marks in quadratic time, so a long run is taken in parts."""
    if len(text) <= _MOST_MARKS:
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, part) for part in _MARK_RUN.split(text))


def fold(text: str) -> str:
    """The text without letter case or accents. Its length may change."""
    if text.isascii():
        return text.lower()
    return _MARKS.sub("", _normalized("NFKD", text.replace("\u2014", "--"))).casefold()


def token_key(token: str) -> str:
    """What a token is looked up by: `Corp.` is `corp`, and `Vice-President` is `vice president`."""
    key = fold(token)
    return key.removesuffix(".").replace("-", " ") if key[:1].isalnum() else key


def phrase_key(phrase: str) -> str:
    # On its own, "'ll" would be split as if its apostrophe opened a quotation.
    if (phrase.isascii() and phrase.isalpha()) or phrase.lower() in _CLITICS:
        return phrase.lower()
    return " ".join(map(token_key, split_at_tokens(plain(visible(phrase)))[1::2]))


def blanked(text: str) -> str:
    """The folded text, with spaces in place of whatever lies between its words."""
    if not text.isascii():
        # A sign such as "²" is a token of its own, though it folds to part of a word.
        text = _SIGN.sub(" ", fold(_SIGN.sub(r" \g<0> ", plain(visible(text))).upper()))
    return text.encode().translate(_BARE_ASCII).decode()


def bare_words(text: str) -> str:
    """The same, with one space between each two words."""
    return " ".join(blanked(text).split())


def single_spaced(text: str) -> str:
    """A stretch of text as it goes into a fill."""
    return " ".join((text if text.isascii() else _normalized("NFC", visible(text))).split())
