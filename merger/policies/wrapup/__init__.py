"""Wrap-Up (Soderland and Lehnert 1994): a discourse stage that is learned entirely from keys."""

from merger.policies.wrapup.policy import WrapUp

__all__ = ["WrapUp"]
