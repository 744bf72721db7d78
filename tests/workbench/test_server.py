"""The guard, the files and the Rules view's page, against one real server."""

import socket
from queue import Queue
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

import cascade
from cascade.workbench import running
from cascade.workbench.guard import LARGEST_REQUEST
from tests.in_process import run

STORIES = """\
{"id": "a", "text": "Acme Corp. recalled toasters. <img src=x>"}
{"id": "b", "text": "Sales rose \\ud83d\\ude00. Keld Inc. pulled kettles."}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = cascade.new_domain(tmp_path_factory.mktemp("workbench") / "recalls").folder
    (folder.parent / "news.jsonl").write_text(STORIES)
    return folder


@pytest.fixture(scope="module")
def address(folder):
    with running(folder, [folder.parent / "news.jsonl"]) as address:
        yield address


def client_of(address):
    origin = f"http://{urlsplit(address).netloc}"
    return httpx.Client(base_url=address, headers={"origin": origin}, trust_env=False, timeout=60)


@pytest.fixture(scope="module")
def client(address):
    with client_of(address) as client:
        yield client


def call(client, route, **arguments):
    return client.post(f"api/rules/{route}", json=arguments).json()


@pytest.mark.parametrize("path", ["/", "/wrong/", "/static/shell.js", "/%C3%A9/", "/api/overview"])
def test_nothing_is_served_without_the_token(client, path):
    response = client.get(client.base_url.join(path))
    assert response.status_code == 403
    assert client.base_url.path.strip("/") not in response.text


@pytest.mark.parametrize(
    "headers", [{"host": "example.test"}, {"origin": "http://example.test"}, {"origin": "null"}]
)
def test_another_host_or_origin_is_refused(client, headers):
    assert client.post("api/overview", json={}).status_code == 200
    assert client.post("api/overview", json={}, headers=headers).status_code == 403


def test_a_call_with_no_origin_is_refused(client):
    request = client.build_request("POST", "api/overview", json={})
    del request.headers["origin"]
    assert client.send(request).status_code == 403


def test_a_request_must_be_small_and_say_its_length(client):
    assert client.post("api/overview", content=b" " * (LARGEST_REQUEST + 1)).status_code == 413
    assert client.post("api/overview", content=iter([b"{}"])).status_code == 411


@pytest.mark.parametrize("body", ["{", "[]", "{}", '{"name": 1}', '{"name": "a", "more": 1}'])
def test_a_malformed_call_gets_a_message(client, body):
    response = client.post("api/rules/read", content=body)
    assert response.status_code == 400
    assert "not understood" in response.json()["error"]


def test_the_page_has_a_strict_policy_and_sends_no_referrer(client):
    headers = client.get("").headers
    assert headers["referrer-policy"] == "no-referrer"
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]


@pytest.mark.parametrize(
    "name",
    [
        *("../out.grammar", "a/../../out.grammar", "..\\out.grammar", "{outside}/out.grammar"),
        *("domain.toml", ".hidden.grammar", "general English:english.grammar", "a\0.grammar"),
        "link/out.grammar",
    ],
)
def test_only_the_domains_grammar_files_are_written(client, folder, tmp_path, name):
    (folder / "link").symlink_to(tmp_path)
    try:
        about = {"name": name.format(outside=tmp_path), "text": "# x", "version": None}
        assert "error" in call(client, "save", **about)
        assert "error" in call(client, "keep_draft", **about, replaces=None)
    finally:
        (folder / "link").unlink()
    assert not [*tmp_path.iterdir(), *folder.parent.glob("*.grammar")]


def test_a_restart_has_the_drafts_and_a_browser_gets_a_ticket_for_one_use(
    client, folder, monkeypatch, caplog
):
    about = {"name": "new.grammar", "version": None}
    first = call(client, "keep_draft", **about, text="# 1", replaces=None)
    # Two pages go on from the same draft.
    ids = {call(client, "keep_draft", **about, text=t, replaces=first) for t in ("# a", "# b")}
    opened = Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    caplog.set_level("INFO", "uvicorn")
    with running(folder, browser=True) as address, client_of(address) as second:
        assert {draft["text"] for draft in call(second, "files")["drafts"]} == {"# a", "# b"}
        ticket = opened.get(timeout=10)
        assert ticket != address
        assert second.get(ticket).next_request.url == address
        assert second.get(ticket).status_code == 403
    logged = [each.getMessage() for each in caplog.records if each.name.startswith("uvicorn")]
    assert urlsplit(address).path not in "".join(logged)
    for id in ids:
        call(client, "drop_draft", id=id)
    assert call(client, "files")["drafts"] == []


def test_the_command_names_a_port_that_is_taken(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ended = run("workbench", "-d", folder, "--no-browser", "--port", taken.getsockname()[1])
    assert ended.returncode == 1
    assert "Cannot listen on port" in ended.stderr


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        faults = []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        yield page
        # A call that is made while a rule is half typed is rightly answered with an error.
        assert [fault for fault in faults if "status of 400" not in str(fault)] == []


def test_an_author_drafts_a_rule_reloads_and_settles_a_conflict(page, address, folder):
    def shown(selector, text):
        expect(page.locator(f".rules-view {selector}")).to_contain_text(text, timeout=30_000)

    file = folder / "rules.grammar"
    page.goto(address)
    shown(".match", "recalled toasters")
    shown(".story-text", "Acme Corp.")
    assert not page.locator("img").count()

    file.write_text(file.read_text().replace("How the text", "How the news"))
    shown(".cm-content", "How the news")

    page.keyboard.press("F8")
    shown(".story-text", "kettles")
    page.locator(".rules-view .story-text span").evaluate(
        """(span) => {
            const text = span.firstChild;
            getSelection().setBaseAndExtent(text, text.data.indexOf("Keld"), text, text.length);
            span.dispatchEvent(new Event("pointerup", { bubbles: true }));
        }"""
    )
    shown(".story-details", "preprocess")
    page.keyboard.press("F4")
    shown(".why", "Recalling")
    page.keyboard.press("F2")
    shown(".match", "pulled kettles")
    shown(".figures", "+1")

    page.keyboard.type("rule r Frim => nothing")
    shown(".cm-lintRange-error", "Frim")
    page.keyboard.press("Shift+Home")
    page.keyboard.press("Delete")
    shown(".results:not(.stale)", "draft_pull")
    page.reload()
    shown(".file-status", "Not saved")
    shown(".story-text", "kettles")
    assert "file=rules.grammar" in page.url

    file.write_text(theirs := "# Theirs\n" + file.read_text())
    page.keyboard.press("Control+s")
    expect(page.locator("dialog .differs")).to_have_text("# Theirs", timeout=30_000)
    assert file.read_text() == theirs
    page.get_by_role("button", name="Keep yours").click()
    shown(".file-status", "Saved")
    assert "rule draft_pull" in file.read_text()
