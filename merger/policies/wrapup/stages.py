"""Wrap-Up's stages, in the order in which they run and are trained."""

from __future__ import annotations

from merger.policies.wrapup.defaults import SlotDefaults
from merger.policies.wrapup.filters import MentionFilter, SlotFilter, TemplateFilter
from merger.policies.wrapup.links import Links, LinksOfInferredParents, level_of
from merger.policies.wrapup.mentions import MentionRating, SlotMerge
from merger.policies.wrapup.orphans import Orphans
from merger.policies.wrapup.role_filling import RoleFilling
from merger.policies.wrapup.splitting import LinksMerge
from merger.policies.wrapup.stage import Stage
from merger.schema import Schema


def stages_of(schema: Schema, *, links: bool = True) -> list[Stage]:
    """Every stage. The linking ones run once for each level of the schema, the lowest first."""
    depth = max((level_of(schema, name) for name in schema.types), default=0) if links else 0
    return [
        MentionRating(schema),
        MentionFilter(schema),
        SlotMerge(schema),
        RoleFilling(schema),
        # Fills are filtered after the merge, when each has all its mentions.
        SlotFilter(schema),
        TemplateFilter(schema),
        *[
            stage(schema, level)
            for level in range(1, depth + 1)
            for stage in (Links, Orphans, LinksOfInferredParents, LinksMerge)
        ],
        SlotDefaults(schema),
    ]
