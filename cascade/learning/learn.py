"""Learning a domain from keyed stories: its learned phase, and readable rules."""

from __future__ import annotations

import importlib.util
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from attrs import evolve, frozen

from cascade.errors import InputError
from cascade.extraction.grammar import Grammar
from cascade.files.locations import is_installed
from cascade.files.reading import read_text
from cascade.files.writing import PathLike, write_output
from cascade.formats.keys.annotated import AnnotatedStory
from cascade.formats.readers.stories import Input
from cascade.language.domain import grammar_files, load_domain
from cascade.language.tagger_file import tagger_path
from cascade.learning.rules.evidence import with_text
from cascade.learning.rules.proposing import ProposedRule, ProposedRules, propose_rules
from cascade.scoring.keyed import read_keyed
from merger import TEXT, Schema

if TYPE_CHECKING:
    from cascade.learning.tagger.learned_phase import LearnedPhase

LEARNED = "learned.grammar"
PRECISION = 0.2
STORIES_FOR_A_TAGGER = 20
"""With fewer that have events, a tagger is trained only if it alone is asked for."""
_SURE_RULE = re.compile(r"(?m)^rule ")
_RULES_SHARE = 0.25
"""Roughly their part of the time, when a tagger is trained too."""


@frozen
class Learned:
    """What `learn` found. Nothing is written until `save` is called."""

    folder: Path
    """The domain's."""
    rules: ProposedRules | None
    phase: LearnedPhase | None
    warnings: Sequence[str]

    @property
    def proposals(self) -> Sequence[ProposedRule]:
        return self.rules.proposals if self.rules else ()

    @property
    def text(self) -> str:
        """The rules, as a grammar file of the domain. Beside a tagger they are candidates."""
        has_tagger = self.phase is not None or tagger_path(self.folder).is_file()
        return self.rules.text(candidates=has_tagger) if self.rules else ""

    def save(self, path: PathLike | None = None) -> dict[str, Path]:
        """Store the rules and the learned phase. If either cannot be written, neither is.

        Args:
            path: Where the rules go, if not to the domain's `learned.grammar`. With a path outside
                the domain, they are rules that work alone, and the domain is left as it is.

        Returns:
            The files that were written, by what they hold.
        """
        path = Path(path or self.folder / LEARNED)
        if self.rules is None:
            return self._save_phase()
        inside = _is_inside(path, self.folder)
        with write_output(path, "grammar") as stream:
            stream.write(self.text if inside else self.rules.text(candidates=False))
            stream.flush()
            return {"rules": path} | (self._save_phase() if inside else {})

    def _save_phase(self) -> dict[str, Path]:
        if self.phase is None:
            return {}
        self.phase.save(path := tagger_path(self.folder))
        return {"learned phase": path}

    def lines(self) -> Iterator[str]:
        if self.rules:
            yield from self.rules.lines()
        if self.phase:
            yield from self.phase.lines()


def learn(
    domain: PathLike,
    texts: Iterable[Input] = (),
    keys: Iterable[PathLike] = (),
    *,
    only: Literal["rules", "tagger"] | None = None,
    support: int | None = None,
    precision: float = PRECISION,
    replacing: PathLike | None = None,
    progress: Callable[[str, float], object] | None = None,
) -> Learned:
    """Train a domain's learned phase, and propose rules.

    Args:
        domain: A domain's folder, or the name of a built-in one.
        texts: The stories. Annotated stories need none.
        keys: Files or folders of keys.
        only: Learn just the rules, or just the tagger.
        support: The fewest right fills that a rule, or a part of one, must add.
        precision: The lowest share of right fills among those.
        replacing: The file that the rules are for, whose present rules are left out.
        progress: Is told what is being done, and the share of the work that is done.

    Returns:
        What was learned, to `save`. Its `warnings` say why, if no tagger could be trained.
    """
    if only not in (None, "rules", "tagger"):
        raise InputError(f"'only' is 'rules' or 'tagger', and not {only!r}.")
    report = progress or (lambda *_: None)
    loaded = load_domain(domain)
    keyed = read_keyed(loaded, texts, keys)
    path = Path(replacing or loaded.folder / LEARNED)
    annotated: Sequence[AnnotatedStory] = ()
    obstacle = None
    try:
        annotated = keyed.annotated()
        _check_tagger_applies(loaded.grammar, annotated)
        if not _is_inside(path, loaded.folder) or is_installed(loaded.folder):
            raise InputError("It is stored in the domain, and this run leaves the domain as it is.")
        if not only and sum(bool(each.events) for each in annotated) < STORIES_FOR_A_TAGGER:
            raise InputError(f"It needs {STORIES_FOR_A_TAGGER} stories with events.")
    except InputError as error:
        if only == "tagger":
            raise InputError(f"The learned phase cannot be trained. {error}") from None
        obstacle = error
    trains = only != "rules" and obstacle is None
    share = 0.0 if only == "tagger" else _RULES_SHARE if trains else 1.0
    warnings, grammar = list(keyed.warnings), loaded.grammar
    rules = phase = no_rules = None
    if only != "tagger":
        files = grammar_files(loaded.folder)
        files = evolve(files, paths=tuple(p for p in files.paths if p.resolve() != path.resolve()))
        try:
            rules = propose_rules(
                files, keyed, annotated, support, precision, lambda a, s: report(a, s * share)
            )
        except InputError as error:
            rules, no_rules = ProposedRules(), error
        if trains:
            grammar = with_text(files, rules.text(candidates=True))
    if trains:
        from cascade.learning.tagger.learned_phase import learn_phase

        try:
            phase = learn_phase(grammar, annotated, lambda a, s: report(a, share + s * (1 - share)))
        except InputError as error:
            if only:
                raise
            obstacle = error
    if phase is None:
        if no_rules:
            raise no_rules
        warnings += rules.warnings if rules else ()
        if not only:
            warnings.append(f"The learned phase was not trained. {obstacle}")
        if tagger_path(loaded.folder).is_file() and _is_inside(path, loaded.folder):
            warnings.append(
                "The domain keeps its earlier learned phase, so the rules are candidates."
            )
        elif others := _not_learned(loaded.schema):
            warnings.append(f"Dates and closed sets are not learned. Write rules for: {others}.")
    elif no_rules:
        warnings.append(f"No rules were found. {no_rules}")
    elif only and path.is_file() and _SURE_RULE.search(read_text(path)):
        warnings.append(
            f"warning: the rules in {path} outrank the tagger. "
            "Learn both again, with --force, to make them candidates."
        )
    return Learned(loaded.folder, rules, phase, warnings)


def _is_inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def _check_tagger_applies(grammar: Grammar, stories: Sequence[AnnotatedStory]) -> None:
    """Raise `InputError` unless a tagger can be trained, and its mentions can become events."""
    types = grammar.schema.types
    for event in (event for story in stories for event in story.events):
        if event.type in grammar.mention_rules:
            continue
        if event.type not in types or (grammar.views and event.type not in grammar.views):
            raise InputError(
                f"The keys' type '{event.type}' is not one of the domain's working templates. "
                f"Write a rule with the pattern 'learned({event.type}, ...)'."
            )
        for slot in types[event.type].public_slots.values():
            if slot.type in types and not types[slot.type].entity:
                raise InputError(f"It makes flat templates, and '{event.type}.{slot.name}' nests.")
    if not all(map(importlib.util.find_spec, ("sklearn", "scipy"))):
        raise InputError("It needs scikit-learn: install Cascade's extra 'train'.")


def _not_learned(schema: Schema) -> str:
    slots = (slot for each in schema.types.values() for slot in each.public_slots.values())
    names = (slot.name for slot in slots if slot.type != TEXT and slot.type not in schema.types)
    return ", ".join(dict.fromkeys(names))
