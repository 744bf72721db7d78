"""The report of a linked table."""

from __future__ import annotations

from cascade.linking.table import LinkedEvent, LinkedTable
from cascade.page.linked import Member, ShownStory, render_linked_page
from cascade.report.reports import Report


def of_linked(table: LinkedTable, name: str = "") -> Report:
    """Make a page of a linked table, to sort and filter, with each row opening on its stories.

    Args:
        table: What `cascade.link` gave. If it was given stories and `keep_texts=True`, the page
            has their whole texts, and otherwise only their sentences.
        name: A name for the heading, such as the domain's.

    Returns:
        The report, which can be saved or shown in a notebook.

    Example:
        >>> import cascade
        >>> stories = [cascade.Story("Ann Lee was named president of Acme Corp.", id="a")]
        >>> of_linked(cascade.link("succession", stories, keep_texts=True)).save("linked.html")
    """

    def members(event: LinkedEvent) -> list[Member]:
        return [
            Member(
                ShownStory(each.story_id, each.title, each.date or "", each.text),
                each.sentence,
                dict(zip(table.settings.slots, each.values, strict=True))
                | {"confidence": each.confidence},
            )
            for each in event.reports
        ]

    rows = ((event.row, members(event)) for event in table.events)
    return Report(render_linked_page(name, list(table.columns), rows))
