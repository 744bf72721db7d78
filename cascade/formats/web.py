"""Saved web pages: the article, without the menus, comments and advertisements around it."""

from __future__ import annotations

import datetime
import warnings
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any

from cascade.errors import InputError, Place
from cascade.formats.escapes import inert
from cascade.formats.records import Columns
from cascade.story import Story

SHORTEST_ARTICLE = 70
"""Characters. Below this, 250 by default, trafilatura runs the article's paragraphs together."""


def read(lines: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    try:
        # Its downloader, which we never use, warns of a missing proxy library.
        with warnings.catch_warnings(action="ignore"):
            import trafilatura
    except ImportError:
        message = "Web pages need trafilatura: pip install 'cascade-ie[web]'"
        raise InputError(message, Place(file)) from None
    config = deepcopy(trafilatura.settings.DEFAULT_CONFIG)
    config["DEFAULT"]["MIN_EXTRACTED_SIZE"] = str(SHORTEST_ARTICLE)
    article: Any = trafilatura.bare_extraction(
        "".join(lines),
        config=config,
        include_comments=False,
        with_metadata=True,
        # The extensive search takes any year on the page, and a wrong date is worse than none.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if article is None or not article.text:
        message = f"{inert(file)}: This page has no article, so its story is empty."
        warnings.warn(message, stacklevel=1)
        yield Story("", name)
        return
    title = article.title or ""
    paragraphs = article.text.split("\n")
    if paragraphs[0] == title and len(paragraphs) > 1:
        del paragraphs[0]
    date = datetime.date.fromisoformat(article.date) if article.date else None
    yield Story("\n\n".join(paragraphs), name, title, date)
