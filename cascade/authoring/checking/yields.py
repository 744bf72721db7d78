"""How often each rule matches some stories, and how many of its fills their keys agree with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from cascade.authoring.checking.check import is_own
from cascade.extraction.analysis import Analysis
from cascade.extraction.domain import Domain
from cascade.extraction.extractor import Extractor
from cascade.extraction.learned_mentions import LEARNED_PHASE
from cascade.extraction.passes import all_phrases, annotation_matches
from cascade.extraction.roles import role_matches
from cascade.formats import read_stories
from cascade.formats.readers.stories import Input
from cascade.scoring.keyed import read_keyed
from cascade.scoring.metrics import PathLike
from cascade.text.story import Story

_CREDIT = {"cor": 1.0, "par": 0.5, "inc": 0.0, "spu": 0.0}


@frozen
class RuleYield:
    rule: str
    matches: int
    stories: int
    fills: int
    """The scored fills of the output that it had a part in."""
    right: float
    """A partly right fill counts a half."""

    @property
    def precision(self) -> float | None:
        return self.right / self.fills if self.fills else None


@frozen
class Yields:
    rules: Sequence[RuleYield]
    keyed: bool
    warnings: Sequence[str]

    def lines(self) -> Iterator[str]:
        width = max((len(each.rule) for each in self.rules), default=0)
        rows = [("rule", "matches", "stories", "fills", "right", "precision")]
        for r in self.rules:
            scored = ["-"] * 3
            if r.precision is not None:
                scored = [str(r.fills), f"{r.right:g}", f"{100 * r.precision:.1f}"]
            rows.append((r.rule, str(r.matches), str(r.stories), scored[0], scored[1], scored[2]))
        for name, *cells in rows:
            yield name.ljust(max(width, 4)) + "".join(
                cell.rjust(10) for cell in (cells if self.keyed else cells[:2])
            )


def rule_yields(
    extractor: Extractor, texts: Sequence[Input], keys: Sequence[PathLike] = ()
) -> Yields:
    """A row for each of the domain's own rules. Without keys, only matches are counted."""
    domain = extractor.domain
    keyed = read_keyed(domain, texts, keys) if keys else None
    matches, stories, fills = Counter[str](), Counter[str](), Counter[str]()
    right: dict[str, float] = {}
    for story in keyed.stories if keyed else read_stories(*texts):
        found = Counter(_matches(domain, story))
        matches.update(found)
        stories.update(found.keys())
        if keyed:
            answer = keyed.metric.answer(extractor.extract(story).events)
            for verdict in keyed.metric.score(story.id, keyed.keys[story.id], answer).verdicts():
                for rule in verdict.rules if verdict.outcome in _CREDIT else ():
                    fills[rule] += 1
                    right[rule] = right.get(rule, 0) + _CREDIT[verdict.outcome]
    names = [name for name, place in domain.grammar.places.items() if is_own(place, domain)]
    if domain.tagger is not None:
        names.append(LEARNED_PHASE)
    rows = [
        RuleYield(name, matches[name], stories[name], fills[name], right.get(name, 0))
        for name in names
    ]
    return Yields(rows, keyed is not None, keyed.warnings if keyed else ())


def _matches(domain: Domain, story: Story) -> Iterator[str]:
    """A rule's name for each of its matches, in any phase."""
    grammar = domain.grammar
    analysis = Analysis(grammar, story, domain.tagger)
    setting = analysis.setting
    for mention in analysis.learned_mentions:
        yield LEARNED_PHASE
        yield from (rule.name for rule in grammar.mention_rules.get(mention.type, ()))
    document = setting.document
    document.analyse(list(range(len(document.sentences))))
    yield from (match.rule.name for match in grammar.matches(setting))
    yield from (match.rule.name for match in annotation_matches(document))
    for role in grammar.roles:
        yield from (role.rule.name for _ in role_matches(grammar, setting, role))
    yield from (rule for rule, _, _ in {(p.rule, p.start, p.end) for p in all_phrases(document)})
