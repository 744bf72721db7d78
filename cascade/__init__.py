"""Cascade: finite-state information extraction, from news text to templates."""

from cascade.errors import CascadeError, GrammarError, InputError
from cascade.extractor import Extractor, load
from cascade.result import Result
from cascade.story import Story

__all__ = ["CascadeError", "Extractor", "GrammarError", "InputError", "Result", "Story", "load"]
