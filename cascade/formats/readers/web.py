"""Saved web pages: the article, without the menus, comments and advertisements around it."""

from __future__ import annotations

import datetime
import re
import warnings
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any

from attrs import evolve

from cascade.errors import InputError, Place
from cascade.files.reading import LONGEST_RECORD
from cascade.formats.escapes import inert
from cascade.formats.readers.blocks import joined
from cascade.formats.readers.records import Columns
from cascade.text.story import OverlongStory, Story

SHORTEST_ARTICLE = 1
"""Characters. Below this, 250 by default, trafilatura runs the article's paragraphs together."""
_EARLIEST_DATE = "1800-01-01"
_ARTICLES = (
    "//article[not(ancestor::article or ancestor::aside or ancestor::nav or ancestor::footer)]"
    "[not(ancestor-or-self::*[not(self::body or self::html)]"
    "[starts-with(@id, 'comment') or starts-with(@class, 'comment')])]"
    "[.//text()[normalize-space()][not(ancestor::a)]]"
)
_PAYWALL = re.compile(r'"isAccessibleForFree"\s*:\s*"?false', re.IGNORECASE)
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^<>]*>")


def read(blocks: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    source = joined(blocks, LONGEST_RECORD)
    if source is None:
        yield OverlongStory("", name)
        return
    trafilatura = _trafilatura(file)
    source = _XML_DECLARATION.sub("", source)
    page = trafilatura.load_html(source if "<html" in source.lower() else f"<html>{source}</html>")
    found = [] if page is None else [_article(trafilatura, each) for each in _one_per_article(page)]
    stories = [story for story in found if story.text]
    if not stories:
        message = f"{inert(file)}: This page has no article, so its story is empty."
        warnings.warn(message, stacklevel=1)
    elif _PAYWALL.search(source):
        message = f"{inert(file)}: This page is marked as paywalled. Check that it was saved whole."
        warnings.warn(message, stacklevel=1)
    for number, story in enumerate(stories or [Story("")], 1):
        yield evolve(story, id=name if number == 1 else f"{name}-{number}")


def _one_per_article(page: Any) -> Iterator[Any]:
    """The page with each of its articles alone in turn, since trafilatura finds only one."""
    for item in page.xpath("//article//li[not(ancestor::nav)] | //li[not(parent::ul|parent::ol)]"):
        item.tag = "div" if item.xpath("p|ul|ol|div") else "p"
        if item.getparent().tag in ("ul", "ol"):
            item.getparent().tag = "div"
    articles = page.xpath(_ARTICLES)
    if len(articles) < 2:
        yield page
        return
    head = page.find("head")
    for article in articles:
        single = page.makeelement("html")
        # An article with a date of its own must not get the page's.
        if head is not None and (article is articles[0] or not article.xpath(".//time")):
            single.append(deepcopy(head))
        single.append(page.makeelement("body"))
        single[-1].append(deepcopy(article))
        single[-1][0].tail = None
        yield single


def _trafilatura(file: str) -> Any:
    try:
        # Its downloader, which we never use, warns of a missing proxy library.
        with warnings.catch_warnings(action="ignore"):
            import trafilatura
    except ImportError:
        message = "Web pages need trafilatura: pip install 'cascade-ie[web]'"
        raise InputError(message, Place(file)) from None
    return trafilatura


def _article(trafilatura: Any, page: Any) -> Story:
    config = deepcopy(trafilatura.settings.DEFAULT_CONFIG)
    config["DEFAULT"]["MIN_EXTRACTED_SIZE"] = str(SHORTEST_ARTICLE)
    article: Any = trafilatura.bare_extraction(
        page,
        config=config,
        include_comments=False,
        with_metadata=True,
        # The extensive search takes any year on the page, and a wrong date is worse than none.
        date_extraction_params={
            "extensive_search": False,
            "original_date": True,
            "min_date": _EARLIEST_DATE,
        },
    )
    if article is None or not article.text:
        return Story("")
    title = article.title or ""
    paragraphs = [line.strip().removeprefix("- ") for line in article.text.split("\n")]
    if paragraphs[0] == title and len(paragraphs) > 1 and not title.endswith("."):
        del paragraphs[0]
    date = datetime.date.fromisoformat(article.date) if article.date else None
    return Story("\n\n".join(paragraphs), "", title, date)
