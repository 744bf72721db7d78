"""Every reading that the dictionaries allow, however unlikely."""

import gzip
from collections.abc import Iterator
from importlib.resources import files

from .files import Reading
from .news_words import NEWS_WORDS
from .wordnet import WordNet

PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
Table = dict[tuple[str, str], list[list[str]]]

VERB_TAGS = ("verb past", "verb participle", "verb gerund", "verb present")
UNCHANGED_PLURALS = "aircraft spacecraft series species headquarters barracks means sheep fish"
ONLY_PLURAL = "people police personnel cattle clergy earnings proceeds clothes outskirts belongings"


def read_table() -> Table:
    """LemmInflect's spellings of each inflection, by lemma and part of speech."""
    packed = files("lemminflect").joinpath("resources/infl_lu.csv.gz").read_bytes()
    table: Table = {}
    for line in gzip.decompress(packed).decode().splitlines():
        lemma, part, *cells = line.split(",")
        if lemma.islower() and part in PARTS:
            table[lemma, PARTS[part]] = [cell.split("/") if cell else [] for cell in cells]
    return table


def candidates(table: Table, wordnet: WordNet, spellings: set[str]) -> Iterator[Reading]:
    for lemma, part in table.keys() | wordnet.senses.keys() | NEWS_WORDS:
        cells = table.get((lemma, part)) or _regular(lemma, part, spellings)
        if part == "noun":
            yield from _nouns(lemma, cells[0] or _regular(lemma, part, spellings)[0], spellings)
        elif part == "verb":
            yield Reading(lemma, "verb base", lemma)
            past, participle, gerund, present = cells
            for tags, forms in zip(
                VERB_TAGS, (past, participle or past, gerund, present), strict=True
            ):
                yield from (Reading(form, tags, lemma) for form in forms)
        else:
            yield Reading(lemma, part, lemma)
            yield from (Reading(form, part, lemma) for cell in cells for form in cell)


def _nouns(lemma: str, plurals: list[str], spellings: set[str]) -> Iterator[Reading]:
    if lemma not in ONLY_PLURAL.split():
        yield Reading(lemma, "noun singular", lemma)
    if lemma in f"{ONLY_PLURAL} {UNCHANGED_PLURALS}".split():
        yield Reading(lemma, "noun plural", lemma)
    # The table repeats the lemma as the plural of a mass noun.
    forms = [form for form in plurals if form != lemma]
    if not forms and not lemma.endswith("s") and _with_s(lemma) in spellings:
        forms = [_with_s(lemma)]
    yield from (Reading(form, "noun plural", lemma) for form in forms)


def _with_s(lemma: str) -> str:
    if lemma.endswith("y") and lemma[-2:-1] not in "aeiou":
        return lemma[:-1] + "ies"
    return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _regular(lemma: str, part: str, spellings: set[str]) -> list[list[str]]:
    """Inflections by rule, as far as the spelling lists confirm them."""
    stems = [lemma.removesuffix("e"), lemma + lemma[-1]]
    if part == "noun":
        cells = [[lemma[:-3] + "men" if lemma.endswith("man") else _with_s(lemma)]]
    elif part == "verb":
        if (lemma, part) in NEWS_WORDS:
            return [[stems[0] + "ed"], [], [stems[0] + "ing"], [_with_s(lemma)]]
        past = [lemma[:-1] + "ied"] * lemma.endswith("y") + [stem + "ed" for stem in stems]
        cells = [past, [], [stem + "ing" for stem in stems], [_with_s(lemma)]]
    else:
        cells = []
    if (lemma, part) in NEWS_WORDS:
        return cells
    return [[form for form in cell if form in spellings] for cell in cells]
