"""CEAF-RME with the similarity phi-3, which counts the mentions that two entities share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cascade.extraction.domain import Domain
from cascade.scoring.ceaf import (
    TYPE,
    CeafMetric,
    Entity,
    Event,
    best_pairs,
    entity,
    matches,
    normalised,
)
from cascade.scoring.metric import ALL_TEMPLATES
from cascade.scoring.verdicts import Verdict
from merger import Fill


class CeafRmeMetric(CeafMetric):
    """Templates must agree in type to be paired, but the type is no mention and earns nothing."""

    name = "ceaf-rme"

    def __init__(self, domain: Domain) -> None:
        super().__init__(domain)
        self._scored = [role for role in self._roles if role != TYPE]
        self.rows = [self._scored, [ALL_TEMPLATES]]

    def _entity(self, strings: Iterable[str], fill: Fill | None) -> Entity:
        return entity(dict.fromkeys([*strings, *(_other_names(fill) if fill else ())]), fill)

    def _size(self, event: Event) -> int:
        return sum(len(each.mentions) for role in self._scored for each in event.roles[role])

    def _credit(self, key: Event, response: Event) -> tuple[int, int]:
        """The shared mentions count alike towards recall and precision."""
        if not matches(key, response, TYPE):
            return 0, 0
        shared = 0
        for role in self._scored:
            wanted, given = key.roles[role], response.roles[role]
            pairs = best_pairs(wanted, given, _phi3)
            shared += sum(_phi3(wanted[k], given[r]) for k, r in pairs.items())
        return shared, shared

    def _verdicts(self, key: Event, response: Event) -> Iterator[Verdict]:
        """One for each mention."""
        for role in self._scored:
            wanted, given = key.roles.get(role, []), response.roles.get(role, [])
            pairs = best_pairs(wanted, given, _phi3)
            found = {k: wanted[k].mentions & given[r].mentions for k, r in pairs.items()}
            right = {r: found[k] for k, r in pairs.items()}
            for r, each in enumerate(given):
                for text in sorted(each.mentions):
                    if text in right.get(r, ()):
                        yield Verdict(role, "cor", text, text, each.fill)
                    else:
                        yield Verdict(role, "spu", "", text, each.fill)
            for k, each in enumerate(wanted):
                missed = each.mentions.difference(found.get(k, ()))
                yield from (Verdict(role, "mis", text) for text in sorted(missed))


def _phi3(key: Entity, response: Entity) -> int:
    return len(key.mentions & response.mentions)


def _other_names(fill: Fill) -> list[str]:
    """Those of a fill's mentions that a key would list beside its text.

    A key lists the strings that would do as the fill. An acronym or a fuller name would, but a
    surname alone, a title or "the group" would not.
    """
    own = set(normalised(str(fill.value)).split())
    names = (each.text for each in fill.mentions if each.kind == "name")
    return [name for name in names if not set(normalised(name).split()) <= own]
