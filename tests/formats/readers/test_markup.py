"""A story has the same text with entities or tags, and as Markdown, XHTML or e-mail."""

import csv
import datetime
import io
import json
from email.message import EmailMessage

import pytest

from tests.formats.samples import read

PLAIN = "Birch & Peña Corp. said that Una O'Dell was named president of the company on Monday."
TAGGED = (
    '<p class="lead">Birch &amp; Pe&ntilde;a Corp. said that <a href="/u?a>b">Una O&#39;Dell</a> '
    "was <B>named</B> president<!-- a note --> of the<br>company on Monday.</p>"
    "<script>if (a<b) go();</script>"
)


def words(stories):
    return [" ".join(story.text.split()) for story in stories]


def in_each_format(folder, text):
    table = io.StringIO()
    csv.writer(table).writerows([["text"], [text]])
    files = {"a.txt": text, "a.jsonl": json.dumps({"text": text}), "a.csv": table.getvalue()}
    return [story for name, data in files.items() for story in read(folder, name, data)]


@pytest.mark.parametrize(
    "text",
    [
        TAGGED,
        PLAIN.replace("&", "&amp;amp;"),
        f"&lt;p&gt;{PLAIN}&lt;/p&gt;",
        "> > " + PLAIN.replace("Una ", "Una\r\n> > "),
    ],
)
def test_markup_is_removed(tmp_path, text):
    assert words(in_each_format(tmp_path, text)) == [PLAIN] * 3


@pytest.mark.parametrize(
    "text",
    [
        "Acme Inc <ACME.N> bought <Birch Corp> and <Center Bank>.",
        "Rail Inc <BR> and Gas Co <P>, like Tin Co <B> and Dye Co <DD>, rose.",
        "If a < b and c > d, AT&T; R&D and Smith&copy lose. Ask <una@example.com>.",
    ],
)
def test_what_only_looks_like_markup_stays(tmp_path, text):
    stories = in_each_format(tmp_path, text) + read(tmp_path, "a.md", text.split(" Ask")[0])
    assert [story.text for story in stories] == [text] * 3 + [text.split(" Ask")[0]]


@pytest.mark.parametrize("end", ["\n", "\r", " \r\n"])
def test_markdown(tmp_path, end):
    body = PLAIN.replace("Una O'Dell", "[Una **O'Dell**](https://example.com)")
    source = f"---\ntitle: News\ndate: 2020-03-04\n---\n- {body}\n- Two"
    [story] = read(tmp_path, "a.md", source.replace("\n", end))
    assert story.text == PLAIN + "\n\nTwo"
    assert (story.title, story.date) == ("News", datetime.date(2020, 3, 4))


@pytest.mark.parametrize("name", ["a.xhtml", "a"])
def test_xhtml(tmp_path, name):
    page = f'<?xml version="1.0" encoding="UTF-8"?>\n<html><body>{TAGGED}</body></html>'
    assert words(read(tmp_path, name, page)) == [PLAIN]


def message(body, **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "una@example.com", "Peña"
    mail["Date"] = "Wed, 04 Mar 2020 10:00:00 +0000"
    mail.set_content(body, **options)
    return mail


@pytest.mark.parametrize("name", ["a.eml", "a.txt"])
@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize(("body", "subtype"), [(PLAIN, "plain"), (TAGGED, "html")])
def test_email(tmp_path, name, transfer, body, subtype):
    mail = message(body, subtype=subtype, cte=transfer, charset="latin-1")
    [story] = read(tmp_path, name, bytes(mail))
    assert words([story]) == [PLAIN]
    assert (story.title, story.date) == ("Peña", datetime.date(2020, 3, 4))


def test_a_mailbox_gives_each_body_once_and_names_an_attachment(tmp_path):
    mail = message(PLAIN)
    mail.add_alternative(TAGGED, subtype="html")
    mail.add_attachment(b"\0", "application", "pdf", filename="chart.pdf")
    box = (b"From una@example.com Wed Mar  4 10:00:00 2020\n" + bytes(mail) + b"\n") * 2
    with pytest.warns(UserWarning, match="chart.pdf"):
        assert words(read(tmp_path, "a.mbox", box)) == [PLAIN] * 2
