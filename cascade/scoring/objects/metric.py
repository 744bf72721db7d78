"""The linked-object metric: a story's rows, from its aligned objects."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import zip_longest

from cascade.errors import Place, Problem, suggestion
from cascade.extraction.domain import Domain
from cascade.formats.keys.objects import ROOT, LinkedObject, ObjectEntry, linked, read, written
from cascade.scoring.metric import ALL_TEMPLATES, TEXT_FILTERING, Answers, check_size
from cascade.scoring.objects.alignment import Alignment
from cascade.scoring.objects.graph import EMPTY, Field, Graph, ObjectNode, graph
from cascade.scoring.objects.settings import Settings
from cascade.scoring.verdicts import Counts, Outcome, Pairing, StoryScore, Verdict, summed
from merger import Tally, Template


class ObjectMetric:
    def __init__(self, domain: Domain, slots: Iterable[str] | None = None) -> None:
        """`slots`, each as `TYPE.SLOT`, are scored in place of those that the manifest lists."""
        self.schema = domain.schema
        self._settings = Settings(domain, slots)
        self._met: dict[str, None] = {}
        self.signature = f"metric:objects|domain:{domain.name}|{self._settings.signature}"

    @property
    def rows(self) -> Sequence[Sequence[str]]:
        """Where no list says which slots are scored, those of the types that have been met."""
        settings = self._settings
        types = {row.partition(".")[0] for row in self._met}
        declared = [row for row in settings.declared if row.partition(".")[0] in types]
        met = filter(settings.is_scored, dict.fromkeys([*declared, *self._met]))
        return [settings.listed or list(met), [ALL_TEMPLATES], [TEXT_FILTERING]]

    def read(self, path: str | os.PathLike[str], *, is_key: bool) -> Answers[Graph]:
        file = read(path, is_key=is_key)
        stories = {
            story: self._graph(objects, story, path) for story, objects in file.stories.items()
        }
        place = Place(os.fspath(path))
        strange = [Problem(message, place) for message in self._undeclared(stories.values())]
        return Answers(stories, [*file.warnings, *strange])

    def _undeclared(self, graphs: Collection[Graph]) -> Iterator[str]:
        known = {ROOT, *map(str.upper, self.schema.types)}
        types = {kind for each in graphs for kind in each.types}
        if lacking := sorted(types - known):
            advice = " Is this another domain's file?" if types & known <= {ROOT} else ""
            yield f"The domain's schema lacks these types: {', '.join(lacking)}.{advice}"
        declared = self._settings.declared
        rows = {row for each in graphs for node in each.nodes for row in node.fields}
        for row in sorted(rows.difference(declared)):
            kind, _, slot = row.partition(".")
            if kind in known:
                its = [each.partition(".")[2] for each in declared if each.startswith(f"{kind}.")]
                fate = (
                    "no rule can fill it" if self._settings.is_scored(row) else "it is not scored"
                )
                yield f"The domain's schema lacks {row}, so {fate}.{suggestion(slot, its)}"

    def answer(self, events: Sequence[Template]) -> Graph:
        return self._graph(linked(events, self.schema))

    def strings(self, key: Graph) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for name, slot in (each for node in key.nodes for each in node.source.slots.items()):
            texts = (e.value for entries in slot.lists for e in entries if e.kind != "pointer")
            found.setdefault(name.lower(), set()).update(texts)
        return found

    def tally(self, key: Graph | None, response: Graph | None) -> Tally:
        key, response = key or EMPTY, response or EMPTY
        right, possible = Alignment(key, response).totals()
        return Tally(right, possible, right, response.actual)

    def score(self, story: str, key: Graph | None, response: Graph | None) -> StoryScore:
        key, response = key or EMPTY, response or EMPTY
        alignment = Alignment(key, response)
        partners = {wanted: response.nodes[given] for given, wanted in alignment.partners.items()}
        pairings = []
        for kind in dict.fromkeys([*reversed(list(key.types)), *reversed(list(response.types))]):
            pairs: list[tuple[ObjectNode | None, ObjectNode | None]] = [
                (key.nodes[index], partners.get(index))
                for index in key.types.get(kind, ())
                if index not in alignment.excused
            ]
            unaligned = (i for i in response.types.get(kind, ()) if i not in alignment.partners)
            pairs += [(None, response.nodes[index]) for index in unaligned]
            found = [_pairing(story, kind, alignment, *pair) for pair in pairs]
            pairings += [pairing for pairing in found if pairing.verdicts or kind != ROOT]
        outcomes: dict[str, Counter[str]] = {}
        for pairing in pairings:
            for verdict in pairing.verdicts:
                outcomes.setdefault(verdict.slot, Counter())[verdict.outcome] += 1
        rows = {row: Counts(**counts) for row, counts in outcomes.items()}
        rows[ALL_TEMPLATES] = total = summed(rows.values())
        rows[TEXT_FILTERING] = _filtering(key, response)
        return StoryScore(story, total.tally, rows, pairings)

    def _graph(
        self,
        objects: Sequence[LinkedObject],
        story: str = "",
        path: str | os.PathLike[str] | None = None,
    ) -> Graph:
        check_size(max(Counter(one.type for one in objects).values(), default=0), story, path)
        made = graph(objects, self._settings)
        if not self._settings.listed:
            self._met.update({row: None for node in made.nodes for row in node.fields})
        return made


def _pairing(
    story: str, kind: str, alignment: Alignment, key: ObjectNode | None, response: ObjectNode | None
) -> Pairing:
    keys, responses = key.fields if key else {}, response.fields if response else {}
    verdicts = [
        Verdict(
            row,
            outcome,
            written(wanted, story) if wanted else "",
            written(given, story) if given else "",
            given.fill if given else None,
        )
        for row, field in {**keys, **responses}.items()
        if field.scored
        for outcome, wanted, given in _matches(alignment, keys.get(row), responses.get(row))
    ]
    return Pairing(
        kind,
        key.source.number if key else None,
        response.source.number if response else None,
        verdicts,
        response.source.event if response else None,
    )


def _matches(
    alignment: Alignment, key: Field | None, response: Field | None
) -> Iterator[tuple[Outcome, ObjectEntry | None, ObjectEntry | None]]:
    left = {}
    if key:
        *_, chosen = alignment.best_list(key, alignment.translated(response) if response else None)
        if chosen >= 0:
            left = {t: e for t, e in key.entries[chosen].items() if t not in alignment.excused}
    wrong = []
    for token, entry in response.entries[0].items() if response else ():
        meant = alignment.partners.get(token) if isinstance(token, int) else token
        if meant is not None and meant in left:
            yield "cor", left.pop(meant), entry
        else:
            wrong.append(entry)
    for wanted, given in zip_longest(left.values(), wrong):
        yield ("inc" if wanted and given else "mis" if wanted else "spu"), wanted, given


def _filtering(key: Graph, response: Graph) -> Counts:
    if response.content:
        return Counts(cor=1) if key.content else Counts(spu=1)
    return Counts(non=1) if key.optional.issuperset(key.content) else Counts(mis=1)
