"""`cascade.link`: read the reports, cluster them, and sum each cluster up in a row."""

from __future__ import annotations

import os

from cascade.errors import InputError
from cascade.extraction.extractor import Extractor, OnFailure
from cascade.linking.aliases import Aliases, read_aliases
from cascade.linking.clustering import Clusterer
from cascade.linking.inputs import Inputs, ReportReader
from cascade.linking.model import load_weights
from cascade.linking.names import Names
from cascade.linking.summary import Summariser, aligned_reports
from cascade.linking.table import LinkedEvent, LinkedTable


def link(
    domain: str | os.PathLike[str] | Extractor,
    inputs: Inputs,
    aliases: Aliases | None = None,
    min_confidence: float | None = None,
    model: str | os.PathLike[str] | None = None,
    workers: int = 1,
    on_failure: OnFailure | None = None,
    keep_texts: bool = False,
) -> LinkedTable:
    """Make one row for each real event, however many stories tell of it.

    Args:
        domain: A built-in domain's name, a domain's folder, or an extractor with the flat view.
        inputs: A path, or any mixture of paths, rows of the flat view, and `Story` objects. A file
            holds flat results or stories. Stories are extracted from first.
        aliases: A mapping from other names to the name to use, or a CSV file of them.
        min_confidence: Leave out the events whose confidence is lower.
        model: A file of trained weights, in place of the domain's own.
        workers: The number of processes that extract from stories.
        on_failure: Takes the error of each story that fails. Without it, the error is raised.
        keep_texts: Keep the text of each story that has an event, for `report.of_linked`.

    Returns:
        The events, by their first dates. They do not depend on the order of the inputs.

    Raises:
        InputError: An input, the aliases, the model or the domain's `[link]` table is unusable.

    Example:
        >>> import cascade
        >>> stories = [
        ...     cascade.Story("Ann Lee was named president of Acme Corp.", id="a"),
        ...     cascade.Story("Acme Inc. named Ann B. Lee president.", id="b"),
        ... ]
        >>> [(row["person"], row["story_ids"]) for row in cascade.link("succession", stories)]
        [('Ann B. Lee', ['a', 'b'])]
    """
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise InputError(f"The least confidence must be from 0 to 1, and is {min_confidence}.")
    reader = ReportReader(domain, workers, on_failure)
    settings = reader.settings
    weights = load_weights(reader.domain, settings, model)
    names = Names(reader.domain.grammar, read_aliases(aliases))
    clusters = Clusterer(
        reader.reports(inputs, keep_texts=keep_texts), settings, names, weights
    ).run()
    # The sort is stable, and the clusters come in an order that the input's does not affect.
    clusters.sort(key=lambda cluster: (cluster.first_day, cluster.identity), reverse=True)
    summariser = Summariser(settings, names)
    events = []
    while clusters:
        cluster = clusters.pop()
        reports = aligned_reports(cluster, settings)
        row = summariser.row(reports)
        if min_confidence and row["confidence"] is None:
            raise InputError("Some of these events have no confidence to be filtered by.")
        if not min_confidence or row["confidence"] >= min_confidence:
            events.append(LinkedEvent(row, reports, cluster.joins or ()))
    return LinkedTable(events, settings)
