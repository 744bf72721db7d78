import datetime
import sys

import pytest

from cascade.errors import InputError
from cascade.formats import read_stories
from cascade.text.story import Story
from tests.formats.samples import PAGE, TEXT, read


def test_a_page_gives_its_article(tmp_path):
    (tmp_path / "a_files").mkdir()
    (tmp_path / "a_files" / "logo.png").write_bytes(b"\x89PNG")
    (tmp_path / "a.html").write_bytes(PAGE.encode())
    [story] = read_stories(tmp_path)
    assert story.text.startswith(TEXT + "\n\nThe company")
    assert (story.title, story.date) == ("A new president", datetime.date(2020, 3, 4))


def test_a_page_with_no_article_is_warned_of(tmp_path):
    with pytest.warns(UserWarning, match=r"a\.html: This page has no article"):
        assert read(tmp_path, "a.html", "<html><body></body></html>") == [Story("", "a")]


def test_a_page_without_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "trafilatura", None)
    with pytest.raises(InputError, match=r"cascade-ie\[web\]"):
        read(tmp_path, "a.html", PAGE)


def test_a_short_page_keeps_its_paragraphs_apart(tmp_path):
    article = f"<article><h1>Acme names a president</h1><p>By Jane Doe</p><p>{TEXT}</p></article>"
    [story] = read(tmp_path, "a.html", f"<html><body>{article}</body></html>")
    assert story.text.split("\n\n")[-1] == TEXT


def test_each_article_is_a_story_but_not_a_teaser_or_a_comment(tmp_path):
    page = (
        f"<html><body><article><p>{TEXT}</p></article>"
        "<article><ul><li>Birch Inc. rose.</li><li>Elm Inc. fell.</li></ul></article>"
        '<article><a href="/more">More news</a></article>'
        '<div id="comments"><article><p>Well said.</p></article></div></body></html>'
    )
    found = [(story.id, story.text) for story in read(tmp_path, "a.html", page)]
    assert found == [("a", TEXT), ("a-2", "Birch Inc. rose.\n\nElm Inc. fell.")]


def test_an_old_page_has_its_date(tmp_path):
    [story] = read(tmp_path, "a.html", PAGE.replace("2020", "1961"))
    assert story.date == datetime.date(1961, 3, 4)


def test_a_page_behind_a_paywall_is_warned_of(tmp_path):
    mark = '<script type="application/ld+json">{"isAccessibleForFree": false}</script></head>'
    with pytest.warns(UserWarning, match="paywalled"):
        read(tmp_path, "a.html", PAGE.replace("</head>", mark))
