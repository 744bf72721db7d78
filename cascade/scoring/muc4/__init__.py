"""MUC-4 scoring, count for count as the official scorer does it without a judge."""

from cascade.scoring.muc4.measures import OfficialMeasures, official_measures
from cascade.scoring.muc4.metric import SlotMetric

__all__ = ["OfficialMeasures", "SlotMetric", "official_measures"]
