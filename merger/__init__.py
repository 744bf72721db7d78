"""Templates, their unification, and the policies that decide which to merge."""

from merger.clustering import Clustering
from merger.constraints import MAX_SIZE, combine
from merger.incremental import Baseline, Gated
from merger.pairs import nearby_pairs
from merger.policy import Decision, Merged, Policy, Ruling
from merger.provenance import MAX_RECORDS, all_sources
from merger.sameness import Sameness, entities_in
from merger.schema import (
    DATE,
    TEXT,
    YES,
    YES_OR_NO,
    ClosedSet,
    Constraint,
    Schema,
    Slot,
    SlotKind,
    TemplateType,
)
from merger.tally import Tally, tallied
from merger.template import Evidence, Fill, Period, Source, Template, Text, Value
from merger.unification import Clash, distinct, unify
from merger.visibility import public_part
from merger.wrapup import WrapUp

__all__ = [
    "DATE",
    "MAX_RECORDS",
    "MAX_SIZE",
    "TEXT",
    "YES",
    "YES_OR_NO",
    "Baseline",
    "Clash",
    "ClosedSet",
    "Clustering",
    "Constraint",
    "Decision",
    "Evidence",
    "Fill",
    "Gated",
    "Merged",
    "Period",
    "Policy",
    "Ruling",
    "Sameness",
    "Schema",
    "Slot",
    "SlotKind",
    "Source",
    "Tally",
    "Template",
    "TemplateType",
    "Text",
    "Value",
    "WrapUp",
    "all_sources",
    "combine",
    "distinct",
    "entities_in",
    "nearby_pairs",
    "public_part",
    "tallied",
    "unify",
]
