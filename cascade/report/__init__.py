"""Results, scores, differences and linked tables as one HTML page that needs nothing else."""

from cascade.report.linked import of_linked
from cascade.report.reports import Report, of_diff, of_results, of_score

__all__ = ["Report", "of_diff", "of_linked", "of_results", "of_score"]
