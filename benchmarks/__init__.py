"""Measurements of speed and accuracy. `python -m benchmarks` times Cascade beside its peers."""
