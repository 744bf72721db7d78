import pytest

import cascade
from cascade.files.locations import DOMAINS
from cascade.formats import read_stories


@pytest.fixture(scope="module")
def extractor():
    return cascade.load("succession", policy="baseline")


@pytest.fixture(scope="module")
def results(extractor):
    return list(extractor.extract_all(read_stories(DOMAINS / "succession/examples")))


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page, and fails on a script's error, a breach of its policy or a request."""
    page, troubles = browser.new_page(), []
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
    page.on("request", lambda sent: "/page.html" in sent.url or troubles.append(sent.url))

    def opened(html):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto("about:blank")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield opened
    page.close()
    assert not troubles
