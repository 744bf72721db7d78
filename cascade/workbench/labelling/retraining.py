"""Running the trainer in a process of its own, and installing its models if it succeeds."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import Any

from cascade.errors import CascadeError, InputError
from cascade.extraction.domain import Domain
from cascade.files.locations import DOMAINS, MODELS, is_installed
from cascade.files.writing import writing
from cascade.language.default_policy import set_default_policy
from cascade.language.grammar_files import own_file
from cascade.language.models import UNTRAINED
from cascade.language.tagger_file import StoredTagger, story_digest
from cascade.text.invisible import visible
from cascade.workbench.labelling.key_file import Entry

STORIES_FOR_A_TAGGER = 5
STORIES_FOR_A_POLICY = 20
"""Both count only the stories that have events."""
KEYS = "keys.jsonl"
"""The trainer's copy of the key file, which stays the same while labelling goes on."""


def obstacle(domain: Domain, entries: Iterable[Entry]) -> str | None:
    """Why the domain cannot be retrained yet, if it cannot."""
    if is_installed(domain.folder) or domain.folder.resolve().is_relative_to(DOMAINS.resolve()):
        return (
            "A built-in domain is never changed. To retrain it, make a copy with "
            f"'cascade new DIR --from {domain.name}'."
        )
    if (lacking := STORIES_FOR_A_TAGGER - sum(bool(each.events) for each in entries)) > 0:
        return f"Retraining needs {STORIES_FOR_A_TAGGER} stories with events: {lacking} to go."
    return None


def loss(domain: Domain, entries: Iterable[Entry]) -> str | None:
    """What retraining would replace that these stories cannot make again, if anything."""
    if isinstance(domain.tagger, StoredTagger):
        digests = {story_digest(visible(each.story.text)) for each in entries}
        if others := len(domain.tagger.trained_on - digests):
            return (
                f"The learned phase was trained on {others:,} stories that are not in the key "
                "file. Retraining replaces it, and forgets them."
            )
    elif domain.policy not in UNTRAINED:
        return f"Retraining may replace the policy '{domain.policy}', which was trained earlier."
    return None


class Retraining:
    """At most one run at a time. `status` is what the page shows of the latest."""

    def __init__(self, on_installed: Callable[[], object]) -> None:
        self.status: dict[str, Any] = {"state": "idle"}
        self._on_installed = on_installed
        self._lock = Lock()
        self._process: subprocess.Popen[str] | None = None
        self._thread: Thread | None = None
        self._is_cancelled = False

    def start(self, domain: Domain, keys: Path) -> None:
        with self._lock:
            if self.status["state"] == "running":
                raise InputError("Retraining is already under way.")
            self._is_cancelled = False
            self.status = {"state": "running", "activity": "Starting", "share": 0}
            self._thread = Thread(target=self._run, args=(domain, keys), daemon=True)
            self._thread.start()

    def cancel(self) -> None:
        """Stop the run and wait for it, unless its models are already being installed."""
        with self._lock:
            self._is_cancelled = True
            if self._process:
                self._process.kill()
        if self._thread:
            self._thread.join()

    def _run(self, domain: Domain, keys: Path) -> None:
        status: dict[str, Any] = {"state": "failed", "error": "Retraining stopped unexpectedly."}
        try:
            # The folder is hidden from the grammar, and on the same disk as the models.
            with (
                writing(str(domain.folder)),
                TemporaryDirectory(prefix=".retraining-", dir=domain.folder) as name,
            ):
                staging = Path(name)
                shutil.copyfile(keys, staging / KEYS)
                last = self._train(domain.folder, staging)
                if self._is_cancelled:
                    status = {"state": "cancelled"}
                elif "outcome" in last:
                    _install(domain, staging, last["outcome"]["policy"])
                    self._on_installed()
                    status = {"state": "done", **last["outcome"]}
                elif "error" in last:
                    status["error"] = last["error"].replace(str(staging / KEYS), str(keys))
        except CascadeError as error:
            status["error"] = str(error)
        finally:
            self.status = status

    def _train(self, folder: Path, staging: Path) -> dict[str, Any]:
        """Follow the trainer's progress, and give its last message."""
        # With -P, a Python file in the working folder cannot stand in for a library.
        command = [sys.executable, "-P", "-m", f"{__package__}.trainer"]
        command += [str(folder.absolute()), str(staging.absolute())]
        message: dict[str, Any] = {}
        with self._lock:
            if self._is_cancelled:
                return message
            pipe = subprocess.PIPE
            process = self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        with process:
            for line in process.stdout or ():
                if line.startswith("{") and "share" in (message := json.loads(line)):
                    self.status = {"state": "running", **message}
        return message


def _install(domain: Domain, staging: Path, policy: str | None) -> None:
    """Move the new models into the domain. If any step fails, the earlier ones are put back."""
    with ExitStack() as undo:
        for model in sorted((staging / MODELS).rglob("*.json")):
            target = own_file(domain.folder, domain.folder / model.relative_to(staging))
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.exists():
                backup = model.with_suffix(".earlier")
                shutil.copy2(target, backup)
                undo.callback(backup.replace, target)
            else:
                undo.callback(target.unlink, missing_ok=True)
            model.replace(target)
        if policy and policy != domain.policy:
            set_default_policy(domain, policy)
        undo.pop_all()
