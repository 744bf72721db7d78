"""The calls that the Rules view's page makes. `texts` are always its unsaved ones, by file name."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from attrs import asdict
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from cascade.authoring import highlighting
from cascade.authoring.explaining import RuleExplainer
from cascade.errors import StoryError
from cascade.page.view_model import Data, view_model
from cascade.workbench.api import api_route
from cascade.workbench.rules.drafts import Drafts
from cascade.workbench.rules.edit_loop import EditLoop
from cascade.workbench.rules.files import DomainFiles
from cascade.workbench.rules.rule_drafting import draft_rule
from cascade.workbench.rules.selection import Selection
from cascade.workbench.rules.trial import Trial
from cascade.workbench.session import Session


def rules_routes(session: Session) -> list[BaseRoute]:
    files = DomainFiles(session.folder)
    editing, trying = _Editing(session, files), _Trying(session, files)
    calls: list[Callable[..., object]] = [
        *(editing.files, editing.read, editing.keep_draft, editing.drop_draft, editing.save),
        *(trying.step, trying.story, trying.phases, trying.why, trying.draft_rule),
    ]
    static = StaticFiles(directory=Path(__file__).parent / "static", follow_symlink=True)
    return [*(api_route(f"rules/{call.__name__}", call) for call in calls), Mount("/rules", static)]


class _Editing:
    """None of these calls but `save` waits for the session's lock, so typing is never held up."""

    def __init__(self, session: Session, files: DomainFiles) -> None:
        self._session = session
        self._files = files
        self._drafts = Drafts(files)

    def files(self) -> Data:
        return {
            "own": self._files.names(),
            "general": self._files.general_names(),
            "built_in": self._files.is_built_in,
            "drafts": [asdict(draft) for draft in self._drafts.all()],
            "statements": highlighting.STATEMENTS,
            "keywords": highlighting.KEYWORDS + highlighting.CONSTANTS,
        }

    def read(self, name: str) -> Data:
        return asdict(self._files.read(name)) | {"read_only": self._files.why_read_only(name)}

    def keep_draft(self, name: str, text: str, version: str | None, replaces: str | None) -> str:
        id = self._drafts.keep(name, text, version)
        if replaces and replaces != id:
            self._drafts.drop(replaces)
        return id

    def drop_draft(self, id: str) -> None:
        self._drafts.drop(id)

    def save(self, name: str, text: str, version: str | None) -> Data:
        """Whether the text was written, and the file as it now is."""
        is_written = self._files.save(name, text, version)
        now = self.read(name)
        self._session.look_for_changes()
        return now | {"written": is_written}


class _Trying:
    def __init__(self, session: Session, files: DomainFiles) -> None:
        self._session = session
        self._files = files
        self._loop = EditLoop(session, files)

    def step(self, texts: dict[str, str], rule: str, done: int) -> Data:
        with self._session.lock:
            return self._loop.step(texts, rule, done)

    def story(self, texts: dict[str, str], story: str) -> Data:
        """A story's view model, and where each rule that it names is written."""
        with self._session.lock:
            trial = self._loop.trial(texts)
            result = trial.result(self._session.story(story))
        if isinstance(result, StoryError):
            raise result
        model = view_model(result)
        return {"story": model, "places": self._places(trial, {s[2] for s in model["spans"]})}

    def phases(self, texts: dict[str, str], story: str, start: int, end: int) -> Data:
        with self._session.lock:
            trial = self._loop.trial(texts)
            phases = Selection(trial.grammar, self._session.story(story), start, end).phases()
        rules = {item["rule"] for phase in phases for item in phase["items"]}
        return {"phases": phases, "places": self._places(trial, rules)}

    def why(self, texts: dict[str, str], story: str, start: int, end: int, rule: str) -> list[str]:
        """Why a rule did or did not act in the sentence of some words."""
        with self._session.lock:
            trial, chosen = self._loop.trial(texts), self._session.story(story)
            sentence = Selection(trial.grammar, chosen, start, end).sentence
            explainer = RuleExplainer(trial.extractor, rule, trial.unsaved)
            lines = list(explainer.explain(chosen, range(sentence, sentence + 1)))
        return [line.replace(f"{self._files.folder}{os.sep}", "") for line in lines]

    def draft_rule(self, texts: dict[str, str], story: str, start: int, end: int, name: str) -> str:
        """A rule for some words, to append to the file `name`."""
        self._files.check_writable(name)
        text = texts[name] if name in texts else self._files.read(name).text
        with self._session.lock:
            grammar = self._loop.trial(texts).grammar
            selection = Selection(grammar, self._session.story(story), start, end)
            return draft_rule(
                selection, text, lambda longer: self._loop.trial({**texts, name: longer}).grammar
            )

    def _places(self, trial: Trial, rules: set[str]) -> Data:
        places = trial.grammar.places
        return {
            rule: {"file": self._files.name_of(places[rule].file), "line": places[rule].line}
            for rule in rules & places.keys()
        }
