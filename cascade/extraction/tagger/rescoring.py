"""The features of the last stage, which weighs each fill again beside all the others."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from heapq import nlargest

import numpy as np
from attrs import define

from cascade.extraction.tagger.features import Features, Values, percent
from cascade.extraction.tagger.table import Floats, Ints, Table

MOST_RIVALS = 40
"""How many of a sentence's likeliest fills each is compared with."""


@define(eq=False, weakref_slot=False)
class Proposal:
    """A span as a fill for some type of event, under the trigger that suits it best."""

    pair: int
    type: int
    role: int
    first: int
    last: int
    chance: float
    others: list[tuple[int, float]]
    """The other pairs that put the span in the same role, with their chances."""
    support: float = 0.0
    """The summed chances that all other triggers of the type give it, in any role."""


def rescoring_features(
    table: Table, proposals: Sequence[Proposal], role_names: Ints, odds: dict[str, Floats]
) -> Features:
    """`odds` has the log odds that earlier stages gave each proposal."""
    columns = {"% role": [each.chance for each in proposals]}
    columns["% from other triggers"] = [each.support for each in proposals]
    columns |= _in_sentence(table, proposals) | _in_story(table, proposals)
    role = role_names[[each.role for each in proposals]]
    exact: dict[str, Values] = {"role": role}
    for name, chances in columns.items():
        exact[name] = percent(np.array(chances))
    chance = np.clip(np.array(columns["% role"]), 1e-4, 1 - 1e-4)
    for name in ("% overlapping", "% same role beside", "% same role elsewhere"):
        outdone = (np.array(columns[name]) > chance).astype(np.int64)
        exact[f"role & beaten by {name[2:]}"] = role, outdone
    return Features(exact, amounts={"role's odds": np.log(chance / (1 - chance)), **odds})


def _grouped(keys: Iterable[Hashable], proposals: Sequence[Proposal]) -> list[list[Proposal]]:
    """For each proposal, the likeliest of those that have its key."""
    keys = list(keys)
    groups: dict[Hashable, list[Proposal]] = defaultdict(list)
    for key, proposal in zip(keys, proposals, strict=True):
        groups[key].append(proposal)
    best = {key: nlargest(MOST_RIVALS, its, key=_chance) for key, its in groups.items()}
    return [best[key] for key in keys]


def _chance(proposal: Proposal) -> float:
    return proposal.chance


def _in_sentence(table: Table, proposals: Sequence[Proposal]) -> dict[str, list[float]]:
    names = ["overlapping", "overlapping, of another type"]
    names += ["same role beside", "other role beside", "other type beside"]
    sentences = table.sentence[[each.first for each in proposals]].tolist()
    rows = []
    for one, rivals in zip(proposals, _grouped(sentences, proposals), strict=True):
        best = [0.0] * len(names)
        for other in reversed(rivals):
            if other is not one:
                if other.first <= one.last and one.first <= other.last:
                    best[other.type != one.type] = other.chance
                else:
                    best[4 if other.type != one.type else 2 + (other.role != one.role)] = (
                        other.chance
                    )
        rows.append(best)
    return {f"% {name}": [row[at] for row in rows] for at, name in enumerate(names)}


def _in_story(table: Table, proposals: Sequence[Proposal]) -> dict[str, list[float]]:
    """The best chance of the same word, and of the same role, in the story's other sentences."""
    stories = table.story[[each.first for each in proposals]].tolist()
    sentence = dict(
        zip(proposals, table.sentence[[p.first for p in proposals]].tolist(), strict=True)
    )
    heads = [table.spellings[each.last] for each in proposals]
    texts = [table.text(each.first, each.last) for each in proposals]
    roles = [each.role for each in proposals]

    def best(*keys: Sequence[Hashable], other_role: bool = False) -> list[float]:
        found = []
        for one, rivals in zip(
            proposals, _grouped(zip(stories, *keys, strict=True), proposals), strict=True
        ):
            for other in rivals:
                if sentence[other] != sentence[one] and (other.role != one.role) == other_role:
                    found.append(other.chance)
                    break
            else:
                found.append(0.0)
        return found

    return {
        "% same word and role elsewhere": best(heads, roles),
        "% same word in another role": best(heads, other_role=True),
        "% same words and role elsewhere": best(texts, roles),
        "% same role elsewhere": best(roles),
    }
