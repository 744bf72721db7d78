"""The workbench: one page in a browser on which to write rules, label stories and retrain."""

from cascade.workbench.serving import running, serve

__all__ = ["running", "serve"]
