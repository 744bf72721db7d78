"""Cascade: finite-state information extraction, from news text to templates."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cascade.authoring.checking.check import check
    from cascade.authoring.checking.coverage import coverage
    from cascade.authoring.explaining import explain
    from cascade.authoring.scaffold import new_domain
    from cascade.conversion.convert import convert
    from cascade.errors import CascadeError, GrammarError, InputError, StoryError
    from cascade.extraction.extractor import Extractor
    from cascade.extraction.result import Result
    from cascade.language.loading import load
    from cascade.learning.learn import learn
    from cascade.learning.policies.train import train
    from cascade.learning.train_confidence import train_confidence
    from cascade.linking.linker import link
    from cascade.linking.training import train_linker
    from cascade.scoring.diff import diff
    from cascade.scoring.event_score import score_table
    from cascade.scoring.score import score
    from cascade.text.story import Story

__all__ = [
    "CascadeError",
    "Extractor",
    "GrammarError",
    "InputError",
    "Result",
    "Story",
    "StoryError",
    "check",
    "convert",
    "coverage",
    "diff",
    "explain",
    "learn",
    "link",
    "load",
    "new_domain",
    "score",
    "score_table",
    "train",
    "train_confidence",
    "train_linker",
]

# Imported on first use, so that no command, and no run of pytest, pays for what it does not need.
_HOMES = {
    "authoring.checking.check": ("check",),
    "authoring.checking.coverage": ("coverage",),
    "authoring.explaining": ("explain",),
    "learning.learn": ("learn",),
    "authoring.scaffold": ("new_domain",),
    "conversion.convert": ("convert",),
    "errors": ("CascadeError", "GrammarError", "InputError", "StoryError"),
    "extraction.extractor": ("Extractor",),
    "language.loading": ("load",),
    "extraction.result": ("Result",),
    "linking.linker": ("link",),
    "linking.training": ("train_linker",),
    "scoring.diff": ("diff",),
    "scoring.score": ("score",),
    "text.story": ("Story",),
    "learning.policies.train": ("train",),
    "learning.train_confidence": ("train_confidence",),
    "scoring.event_score": ("score_table",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"cascade.{module}"), name)
        raise AttributeError(f"module 'cascade' has no attribute {name!r}")
