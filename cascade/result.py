"""What was extracted from one story."""

from __future__ import annotations

from typing import Any

from attrs import asdict, frozen

from cascade.story import Story
from merger import Decision, Fill, Template


@frozen
class Result:
    story: Story
    templates: tuple[Template, ...] = ()
    """The working templates, after merging."""
    decisions: tuple[Decision, ...] = ()
    """Each merge that was made or refused."""
    events: tuple[Template, ...] = ()
    """The output view's top-level objects, or `templates` if the domain has no view."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data, with offsets into `story.text` and the rule behind each fill."""
        story = self.story
        return {
            "id": story.id,
            "title": story.title,
            "date": story.date.isoformat() if story.date else None,
            "events": [_template_data(event) for event in self.events],
            "templates": [_template_data(template) for template in self.templates],
        }


def _template_data(template: Template) -> dict[str, Any]:
    slots = {name: [_fill_data(fill) for fill in fills] for name, fills in template.slots.items()}
    data: dict[str, Any] = {"type": template.type, "slots": slots}
    if template.identity:
        data["identity"] = sorted(template.identity)
    if template.sources:
        data["sources"] = [asdict(source) for source in template.sources]
    return data


def _fill_data(fill: Fill) -> dict[str, Any]:
    value = fill.value
    data: dict[str, Any] = {
        "value": _template_data(value) if isinstance(value, Template) else str(value),
        "evidence": [{"start": e.start, "end": e.end, "rule": e.rule} for e in fill.evidence],
    }
    if fill.tag:
        data["tag"] = _fill_data(fill.tag)
    return data
