"""Templates, their unification, and the policies that decide which to merge."""

from merger.analysis import AnalysedText, analysis_of
from merger.comparison.pairs import nearby_pairs
from merger.constraints import MAX_SIZE, combine
from merger.equivalence import Equivalence, entities_in
from merger.policies.clustering import Clustering
from merger.policies.incremental import Baseline, Gated, NoMerging
from merger.policies.protocol import Action, Decision, Merged, Policy, Ruling
from merger.policies.wrapup import WrapUp
from merger.provenance import MAX_RECORDS, all_sources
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
from merger.template import (
    Evidence,
    Fill,
    Mention,
    MentionKind,
    Period,
    Source,
    Template,
    Text,
    Value,
)
from merger.unification import Clash, distinct, unify
from merger.visibility import public_part

__all__ = [
    "DATE",
    "MAX_RECORDS",
    "MAX_SIZE",
    "TEXT",
    "YES",
    "YES_OR_NO",
    "Action",
    "AnalysedText",
    "Baseline",
    "Clash",
    "ClosedSet",
    "Clustering",
    "Constraint",
    "Decision",
    "Equivalence",
    "Evidence",
    "Fill",
    "Gated",
    "Mention",
    "MentionKind",
    "Merged",
    "NoMerging",
    "Period",
    "Policy",
    "Ruling",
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
    "analysis_of",
    "combine",
    "distinct",
    "entities_in",
    "nearby_pairs",
    "public_part",
    "tallied",
    "unify",
]
