"""Scoring the linked objects of MUC-5, MUC-6 and MUC-7."""

from cascade.scoring.objects.metric import ObjectMetric

__all__ = ["ObjectMetric"]
