"""Results, scores and differences as one HTML page that needs nothing else."""

from cascade.report.reports import Report, of_diff, of_results, of_score

__all__ = ["Report", "of_diff", "of_results", "of_score"]
