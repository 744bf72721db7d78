"""Regular English inflection, for the lemmas that a grammar names and the lexicon lacks."""

from collections.abc import Iterator

import regex

_SIBILANT = regex.compile(r"(s|x|z|ch|sh)$")
_CONSONANT_Y = regex.compile(r"[^aeiou]y$")
_SHORT_VOWEL = regex.compile(r"[^aeiou][aeiou][^aeiouwxy]$")


def inflections(lemma: str, pos: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each form of a one-word lemma, with its tags."""
    if pos == "noun":
        yield lemma, ("singular",)
        yield lemma[:-2] + "en" if lemma.endswith("man") else _with_s(lemma), ("plural",)
    elif pos == "verb":
        yield lemma, ("base",)
        yield _with_s(lemma), ("present",)
        stem = lemma.removesuffix("e")
        # Doubling depends on stress and on dialect, so both spellings are let in.
        for each in (stem, lemma + lemma[-1]) if _SHORT_VOWEL.search(lemma) else (stem,):
            past = each[:-1] + "ied" if _CONSONANT_Y.search(lemma) else each + "ed"
            yield past, ("past", "participle")
            yield (lemma if lemma.endswith("ee") else each) + "ing", ("gerund",)
    else:
        yield lemma, ()


def inflected_word(words: list[str], pos: str) -> int:
    """Which word of a multi-word takes the ending: "stepped down", "chiefs of staff"."""
    if pos == "verb":
        return 0
    return words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1


def _with_s(word: str) -> str:
    if _CONSONANT_Y.search(word):
        return word[:-1] + "ies"
    return word + ("es" if _SIBILANT.search(word) else "s")
