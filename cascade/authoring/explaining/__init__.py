"""Explanations of what a domain did with a story, and of why a rule did or did not fire."""

from cascade.authoring.explaining.explanation import explain
from cascade.authoring.explaining.rules import RuleExplainer

__all__ = ["RuleExplainer", "explain"]
