"""What was extracted from one story."""

from __future__ import annotations

from datetime import date
from operator import index
from typing import Any

from attrs import frozen

from cascade.extraction.learned_mentions import Overruled
from cascade.text.story import Story
from merger import Decision, Evidence, Fill, Mention, Period, Ruling, Source, Template, Text, Value

FORMAT = 1
"""The version of the data that `Result.to_dict` gives, and so of JSON Lines results."""
_KINDS = {Template: "template", Text: "text", Period: "date", str: "set"}


@frozen
class Result:
    """What was extracted from one story. A notebook shows it as a page.

    Example:
        >>> import cascade
        >>> extractor = cascade.load("succession")
        >>> result = extractor.extract("Ann Lee was named president of Acme Corp.")
        >>> str(result.events[0].fills("post")[0].value)
        'president'
    """

    story: Story
    templates: tuple[Template, ...] = ()
    """The working templates, after merging."""
    decisions: tuple[Decision, ...] = ()
    """Each merge that was made or refused."""
    events: tuple[Template, ...] = ()
    """The output view's top-level objects, or `templates` if the domain has no view."""
    rulings: tuple[Ruling, ...] = ()
    """The policy's other decisions: what it discarded, linked, split and filled."""
    overruled: tuple[Overruled, ...] = ()
    """The learned triggers and fills that a rule blocked or outranked."""
    sentences: tuple[Evidence, ...] = ()
    """Under a named view, the sentence that says each event."""
    confidences: tuple[float, ...] = ()
    """The probability that each event is right, if the domain has a model of that."""

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data, which is what a line of JSON Lines output holds.

        Returns:
            The story's `id`, `title` and `date`, its `events` and `templates`, and the `format`'s
            version. Each fill has its offsets into `story.text`, and the rule that made it.
            Each event has its `confidence`, if the domain has a model of that.

        Example:
            >>> import cascade
            >>> extractor = cascade.load("succession")
            >>> result = extractor.extract("Ann Lee was named president of Acme Corp.")
            >>> list(result.to_dict())
            ['id', 'title', 'date', 'events', 'templates', 'format']
        """
        story = self.story
        events = [_template_data(event) for event in self.events]
        for event, confidence in zip(events, self.confidences, strict=False):
            event["confidence"] = confidence
        return {
            "id": story.id,
            "title": story.title,
            "date": story.date.isoformat() if story.date else None,
            "events": events,
            "templates": [_template_data(template) for template in self.templates],
            "format": FORMAT,
        }

    def _repr_html_(self) -> str:
        # Imported here because Jinja is slow to load, and only a notebook needs it.
        from cascade.page.rendering import in_frame, render_page
        from cascade.page.view_model import view_model

        return in_frame(render_page([view_model(self)]))


def _template_data(template: Template) -> dict[str, Any]:
    slots = {name: [_fill_data(fill) for fill in fills] for name, fills in template.slots.items()}
    data: dict[str, Any] = {"type": template.type, "slots": slots}
    if template.identity:
        data["identity"] = sorted(template.identity)
    if template.sources:
        data["sources"] = list(map(_source_data, template.sources))
    return data


def _source_data(source: Source) -> dict[str, Any]:
    data = _record_data(source)
    data |= {"sentence": source.sentence, "paragraph": source.paragraph}
    data |= {"trigger": source.trigger, "candidate": source.candidate}
    if source.anchor:
        data["anchor"] = list(source.anchor)
    return data


def _record_data(record: Evidence | Source) -> dict[str, Any]:
    data: dict[str, Any] = {"start": record.start, "end": record.end, "rule": record.rule}
    if record.probability is not None:
        data["probability"] = round(record.probability, 3)
    return data


def _fill_data(fill: Fill) -> dict[str, Any]:
    value = fill.value
    data: dict[str, Any] = {
        "kind": _KINDS[type(value)],
        "value": _template_data(value) if isinstance(value, Template) else str(value),
        "evidence": list(map(_record_data, fill.evidence)),
    }
    if isinstance(value, Text) and value.key != value.text.casefold():
        data["key"] = value.key
    if (probability := fill.probability) is not None:
        data["probability"] = round(probability, 3)
    if fill.mentions:
        data["mentions"] = [
            {"text": each.text, "start": each.start, "end": each.end, "kind": each.kind}
            for each in fill.mentions
        ]
    if fill.tag:
        data["tag"] = _fill_data(fill.tag)
    return data


def template_from(data: dict[str, Any]) -> Template:
    """The inverse of a template's part of `Result.to_dict`."""
    slots = {name: tuple(map(_fill_from, fills)) for name, fills in data["slots"].items()}
    sources = tuple(map(_source_from, data.get("sources", ())))
    return Template(data["type"], slots, sources, frozenset(data.get("identity", ())))


def _source_from(data: dict[str, Any]) -> Source:
    if "anchor" in data:
        start, end = map(index, data["anchor"])
        data = data | {"anchor": (start, end)}
    return Source(**data)


def _fill_from(data: dict[str, Any]) -> Fill:
    given, kind = data["value"], data["kind"]
    value: Value
    if kind == "template":
        value = template_from(given)
    elif kind == "date":
        days = [None if day == ".." else date.fromisoformat(day) for day in given.split("/")]
        value = Period(days[0], days[-1])
    else:
        value = Text(given, data.get("key", given.casefold())) if kind == "text" else str(given)
    evidence = (
        Evidence(index(e["start"]), index(e["end"]), e["rule"], e.get("probability"))
        for e in data["evidence"]
    )
    mentions = (
        Mention(index(m["start"]), index(m["end"]), str(m["text"]), m["kind"])
        for m in data.get("mentions", ())
    )
    tag = _fill_from(data["tag"]) if "tag" in data else None
    return Fill(value, tuple(evidence), tag, tuple(mentions))
