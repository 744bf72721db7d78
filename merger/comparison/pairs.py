"""The pairs of templates that a policy may consider: at most `window + reach` for each."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import chain

from merger.equivalence import entities_in
from merger.template import Template

WINDOW = 16
REACH = 16


def nearby_pairs(
    templates: Sequence[Template], window: int = WINDOW, reach: int = REACH
) -> Iterator[tuple[int, int]]:
    """Pairs of indices `(earlier, later)`, by `later`, and for each the nearest `earlier` first.

    The templates are in text order. Each is paired with the `window` templates before it, and
    beyond those with the nearest `reach` that share an entity with it.
    """
    identities = [_identities(template) for template in templates]
    mentions: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=reach))
    for later, members in enumerate(identities):
        beyond = later - window - 1
        for earlier in range(later - 1, max(beyond, -1), -1):
            yield earlier, later
        if beyond >= 0:
            for member in identities[beyond]:
                mentions[member].append(beyond)
            sharing = {index for member in members for index in mentions.get(member, ())}
            for earlier in sorted(sharing, reverse=True)[:reach]:
                yield earlier, later


def _identities(template: Template) -> frozenset[str]:
    entities = entities_in(chain.from_iterable(template.slots.values()))
    return template.identity.union(*[entity.identity for entity in entities])
