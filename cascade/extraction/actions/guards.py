"""Guards: named reasons for a domain rule not to act on a match."""

from __future__ import annotations

from attrs import frozen

from cascade.errors import Place
from cascade.extraction.actions.program import Action
from cascade.extraction.actions.scope import Scope, Values


@frozen
class Guard:
    """A guard, as one rule uses it."""

    name: str
    reason: str
    place: Place
    """Where the guard is declared."""
    action: Action
    """Gives what sets the guard off in a match, or nothing."""


def guarded_words(scope: Scope, items: Values, guard: Values) -> Values:
    """For each phrase at which a guard's pattern matches, all the words of that match.

    `guard` holds the guard's name, and then may hold the place of the one alternative to try.
    One automaton holds every guard's pattern, so a phrase is looked at once for all of them.
    """
    setting, found = scope.setting, []
    name, *places = guard
    for item in items:
        if item not in setting.guard_sites:
            sentence, at = scope.document.position(item)
            site = setting.guard_patterns.site_at(sentence, at) if at >= 0 else None
            setting.guard_sites[item] = site
        if site := setting.guard_sites[item]:
            for pattern in site.rules:
                if pattern.name == name and (not places or pattern.place in places):
                    found.append(site.match(pattern).phrase)
                    break
    return found
