"""Regular English inflection, for the lemmas that a grammar names and the lexicon lacks."""

from collections.abc import Iterator

import regex

_SIBILANT = regex.compile(r"(s|x|z|ch|sh)$")
_CONSONANT_Y = regex.compile(r"[^aeiou]y$")
_SHORT_VOWEL = regex.compile(r"[^aeiou][aeiou][^aeiouwxy]$")


def inflections(lemma: str, pos: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each form of a one-word lemma, with its tags. Where spelling alone cannot tell, both."""
    if pos == "noun":
        yield lemma, ("singular",)
        yield from ((form, ("plural",)) for form in _with_s(lemma))
        if lemma.endswith("man"):
            yield lemma[:-2] + "en", ("plural",)
    elif pos == "verb":
        yield lemma, ("base",)
        yield from ((form, ("present",)) for form in _with_s(lemma))
        for stem in _stems(lemma):
            past = stem[:-1] + "ied" if _CONSONANT_Y.search(lemma) else stem + "ed"
            yield past, ("past", "participle")
            yield _before_ing(lemma, stem) + "ing", ("gerund",)
    else:
        yield lemma, ()


def inflected_word(words: list[str], pos: str) -> int:
    """Which word of a multi-word takes the ending: "stepped down", "chiefs of staff"."""
    if pos == "verb":
        return 0
    return words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1


def _with_s(word: str) -> list[str]:
    if _CONSONANT_Y.search(word):
        return [word[:-1] + "ies"]
    if word.endswith("o"):
        return [word + "s", word + "es"]
    return [word + ("es" if _SIBILANT.search(word) else "s")]


def _stems(lemma: str) -> list[str]:
    """Doubling depends on stress and on dialect: "cancelled", "canceled", "trafficked"."""
    doubled = [lemma + lemma[-1].replace("c", "k")] if _SHORT_VOWEL.search(lemma) else []
    return [lemma.removesuffix("e"), *doubled]


def _before_ing(lemma: str, stem: str) -> str:
    if lemma.endswith("ie"):
        return lemma[:-2] + "y"
    return lemma if lemma.endswith(("ee", "oe", "ye")) else stem
