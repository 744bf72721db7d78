"""Chooses the open-class readings that are plausible in news."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from .closed_classes import is_closed
from .files import Reading
from .inflections import candidates, read_table
from .news_words import NEWS_WORDS, USUALLY_NOUNS
from .usage import Usage
from .wordnet import WordNet

WORD = re.compile(r"[a-z]{2,}(-[a-z]+)*")
SHORT_WORDS = {"ad", "ax", "go", "ox", "so", "ex"}
MOSTLY = 0.75
WELL_ATTESTED = 100  # Enough uses in the corpus for a missing reading to be telling.
CORPUS_WEIGHT = 3  # The corpus is news and counts forms; WordNet is neither.
# The rough share of a lemma's uses that each inflection takes.
SHARES = {
    "noun singular": 0.7,
    "noun plural": 0.3,
    "verb base": 0.3,
    "verb present": 0.08,
    "verb past": 0.22,
    "verb participle": 0.22,
    "verb gerund": 0.15,
}
# Everyday words of news that the counts would take for names.
NOT_NAMES = """
    baker barber bishop butler carpenter cook dean gene hull lynch marsh marshal mayor pope priest
    shepherd steward wolf
"""
# Names whose counts as words are too high for the general test.
NAMES = "smith john jones bob maria ford jack peter lee harry sally tom billy mike ben"


def part_of(reading: Reading) -> str:
    return reading.tags.partition(" ")[0]


class English:
    def __init__(
        self, wordnet: WordNet, usage: Usage, spellings: set[str], names: set[str]
    ) -> None:
        self.wordnet = wordnet
        self.usage = usage
        self.spellings = spellings
        self.names = names
        self.table = read_table()
        self.forms: dict[str, set[Reading]] = defaultdict(set)
        for reading in candidates(self.table, wordnet, spellings):
            if self._is_current(reading):
                self.forms[reading.form].add(reading)
        self.lemma_counts = Counter(wordnet.counts)
        for form, readings in self.forms.items():
            for lemma, part in {(reading.lemma, part_of(reading)) for reading in readings}:
                self.lemma_counts[lemma, part] += usage.by_part[form, part]

    def readings(self) -> Iterator[Reading]:
        for form, readings in self.forms.items():
            if not self._is_name(form, readings):
                yield from self._tagged(self._plausible(self._best_lemmas(readings)))
        for (form, part), count in self.usage.by_part.items():
            compound = "-" in form and WORD.fullmatch(form) and form not in self.forms
            if compound and part == "adjective" and count >= 3:
                yield Reading(form, part, form)

    def _is_current(self, reading: Reading) -> bool:
        form, _, lemma = reading
        part = part_of(reading)
        if not WORD.fullmatch(form) or is_closed(form, part):
            return False
        if len(lemma) < 3 and lemma not in SHORT_WORDS:
            return False
        if form != lemma and is_closed(lemma, part) and lemma not in ("down", "near", "can"):
            return False
        if (lemma, part) in NEWS_WORDS:
            return True
        in_table = (lemma, part) in self.table
        counted = self.wordnet.counts[lemma, part] > (0 if in_table and part == "verb" else 1)
        seen = self.usage.as_word[form] > 0
        return form in self.spellings or seen or (counted and (in_table or "-" in form))

    def _is_name(self, form: str, readings: set[Reading]) -> bool:
        if form in NAMES.split():
            return True
        if (form, "noun") in NEWS_WORDS:
            return False
        if form not in self.names or form in NOT_NAMES.split():
            return False
        uses = sum(self.lemma_counts[key] for key in {(r.lemma, part_of(r)) for r in readings})
        return uses <= 1 and not self.usage.as_word[form]

    def _best_lemmas(self, readings: set[Reading]) -> set[Reading]:
        """One lemma for each tag, and no singular for a plain plural such as "troops"."""
        best: dict[str, Reading] = {}
        for reading in sorted(readings, key=self._lemma_rank):
            best[reading.tags] = reading
        plural, singular = best.get("noun plural"), best.get("noun singular")
        if plural and singular and plural.lemma != singular.lemma:
            plain = plural.form.endswith(("s", "men")) and not plural.form.endswith(("ss", "ics"))
            if plain and plural.form != "news":
                del best["noun singular"]
        return set(best.values())

    def _lemma_rank(self, reading: Reading) -> tuple[bool, int, bool, str]:
        key = (reading.lemma, part_of(reading))
        own = reading.form == reading.lemma and key in self.table and key[1] != "noun"
        own = own or reading.form == reading.lemma + "s"
        return own, self.lemma_counts[key], key in self.table, reading.lemma

    def _weights(self, readings: set[Reading]) -> dict[str, float]:
        weights: dict[str, float] = {}
        for reading in sorted(readings):
            part = part_of(reading)
            share = SHARES.get(reading.tags, 1 if reading.form == reading.lemma else 0.05)
            weights.setdefault(part, CORPUS_WEIGHT * self.usage.by_part[reading.form, part])
            weights[part] += share * (self.wordnet.counts[reading.lemma, part] + 0.5)
        return weights

    def _plausible(self, readings: set[Reading]) -> set[Reading]:
        weights = self._weights(readings)
        total = sum(weights.values())
        is_participle = any(r.tags in ("verb participle", "verb gerund") for r in readings)

        def is_plausible(reading: Reading) -> bool:
            part = part_of(reading)
            if part == "noun" and reading.lemma in USUALLY_NOUNS:
                return True
            share = weights[part] / total
            seen = self.usage.by_part[reading.form, part]
            attested = self.usage.as_word[reading.form]
            if attested >= WELL_ATTESTED and seen < 0.02 * attested:
                return part == "verb" and self.lemma_counts[reading.lemma, part] >= 3
            uses = self.lemma_counts[reading.lemma, part]
            if part == "adjective" and is_participle:
                return share >= 0.2 or seen >= 3
            if seen or uses >= 3:
                return share >= 0.004 or (part == "verb" and uses >= 3)
            if (reading.lemma, part) not in self.table:
                return share >= 0.1
            return share >= (0.005 if uses or part == "noun" else 0.01)

        return set(filter(is_plausible, readings))

    def _tagged(self, readings: set[Reading]) -> Iterator[Reading]:
        weights = self._weights(readings)
        total = sum(weights.values())
        if any(part_of(each) == "noun" and each.lemma in USUALLY_NOUNS for each in readings):
            total = max(total, 2)
            weights = dict.fromkeys(weights, 0.0) | {"noun": total}
        is_participle = any(reading.tags == "verb participle" for reading in readings)
        for reading in readings:
            form, tags, lemma = reading
            if tags == "verb participle" and (form, "verb past", lemma) in readings:
                continue
            if tags == "verb past" and (form, "verb participle", lemma) in readings:
                tags = "verb past participle"
            part = part_of(reading)
            # WordNet's taggers often counted a passive verb as an adjective.
            doubtful = part == "adjective" and is_participle and self.usage.by_part[form, part] < 3
            if len(weights) > 1 and total >= 2 and not doubtful and weights[part] >= MOSTLY * total:
                tags += f" mostly_{part}"
            yield Reading(form, tags, lemma)
