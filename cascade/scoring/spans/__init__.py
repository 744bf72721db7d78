"""Scoring by spans of the text, for keys that are annotated stories."""

from cascade.scoring.spans.metric import SpanMetric

__all__ = ["SpanMetric"]
