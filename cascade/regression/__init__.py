"""Holding a domain to its rule examples, and its keyed stories to a saved baseline."""

from cascade.regression.suite import Suite, SuiteRun

__all__ = ["Suite", "SuiteRun"]
