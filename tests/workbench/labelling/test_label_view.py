"""The Label view in a real browser."""

import json
import socket
from threading import Thread

import pytest
import uvicorn
from playwright.sync_api import expect

from cascade.text.story import Story
from cascade.workbench.app import make_app
from cascade.workbench.session import Session

TEXT = "😀 It <b>rained</b>.\r\n\r\nAcme Corp. closed the old mill in Leeds."
STORIES = [Story(TEXT, "mill"), Story("It rained.", "rain")]


@pytest.fixture
def page(browser, folder, keys):
    with socket.create_server(("127.0.0.1", 0)) as listener, browser.new_context() as context:
        port = listener.getsockname()[1]
        app = make_app(Session(folder, STORIES, [keys]), "token", port)
        server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_level="warning"))
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"http://127.0.0.1:{port}/token/#view=label")
        shows(page, "mill")
        yield page
        page.close()
        server.should_exit = True
        thread.join()
    assert not errors


def shows(page, id):
    expect(page.locator(".label-heading h2")).to_have_text(id)
    expect(page.locator(".label-view[aria-busy=true]")).to_have_count(0)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def word(page, text):
    return page.locator(".label-text").get_by_text(text, exact=True)


def span(text):
    return {"start": TEXT.index(text), "end": TEXT.index(text) + len(text), "text": text}


def saved(keys):
    return [json.loads(line)["events"] for line in keys.read_text("utf-8").splitlines()]


def test_labelling_with_the_keyboard_alone(page, keys):
    expect(page.locator(".label-reason")).to_contain_text("clos")
    expect(page.locator(".label-text")).to_contain_text("<b>rained</b>")
    expect(page.locator(".label-selected")).to_have_text("“closed”")
    press(page, "Escape . . Shift+ArrowRight 1 ArrowRight t 3 2")
    press(page, "ArrowRight ArrowRight e 2 Backspace Shift+ArrowRight 2 m")
    press(page, "ArrowRight ArrowRight 2 Backspace u d u")
    page.reload()
    shows(page, "mill")
    press(page, "Enter")
    shows(page, "rain")
    press(page, "x")
    expect(page.locator(".label-message")).to_have_text("Every story is labelled.")
    places = [span("old mill"), span("Leeds")]
    slots = {"firm": [span("Acme Corp.")], "place": places, "stage": ["done"]}
    assert saved(keys) == [[{"type": "Closure", "triggers": [span("closed")], "slots": slots}], []]
    press(page, "b")
    shows(page, "rain")


def test_labelling_with_the_mouse_meets_a_conflict(page, keys):
    word(page, "old").drag_to(word(page, "mill"))
    page.locator(".label-slot", has_text="firm").click()
    page.locator(".label-button", has_text="Type").click()
    page.locator("dialog button", has_text="Recall").click()
    keys.write_text(json.dumps({"id": "mill", "text": TEXT, "events": []}))
    page.locator(".label-button", has_text="Accept").click()
    expect(page.locator(".label-alert")).to_contain_text("now has no events")
    assert saved(keys) == [[]]
    page.get_by_text("Replace it with mine").click()
    shows(page, "rain")
    event = {"type": "Recall", "triggers": [], "slots": {"firm": [span("old mill")]}}
    assert saved(keys) == [[event]]
    press(page, "s")
    expect(page.locator(".label-message")).to_contain_text("skipped")
