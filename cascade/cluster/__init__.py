"""Extracting on a Dask cluster whose machines share a file system."""

from cascade.cluster.run import Summary, extract_on_cluster

__all__ = ["Summary", "extract_on_cluster"]
