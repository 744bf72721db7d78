"""The report in a browser, as the author of a grammar uses it."""

import json

import pytest
from attrs import evolve

import cascade
from cascade import Story, report
from cascade.formats import read_stories
from cascade.page.linked import render_linked_page
from merger import Action, Decision, WrapUp, unify
from merger.policies.classifiers import Linear
from merger.policies.incremental import Gated
from merger.policies.protocol import Question
from merger.policies.wrapup.stage import StageId, StageKind

PADDING = "".join(f"    # Note {number}.\n" for number in range(15))
GRAMMAR = f"""\
import english

entity Firm
    name: text = it

template Notice
    firm: Firm
    product_name: many text
    town: text
    overlap product_name

template Fine
    firm: Firm

define home_town = text(first(tokens(dateline.origin)))

phase domain
rule recall
    clause(subject = who:NG, verb = verb(recall), object = what:NG)
{PADDING}
    => Notice(firm = Firm(who), product_name = what, town = home_town)

# This comment is about the next rule.
rule fine
    clause(subject = who:NG, verb = verb(pay))
    => Fine(firm = Firm(who))
"""
TEXTS = {
    "one": "OSLO, March 3 (Wire) - Keld Corp. recalled toasters. Keld Corp. recalled toasters. "
    "Keld Corp. recalled kettles. Keld Corp. paid.",
    "two": "Brant Inc. recalled bicycles. Its kettles are safe.",
    "three": "Orla Ltd. recalled lamps. It also makes fans.",
}
STORIES = [Story(text, id) for id, text in TEXTS.items()]


def notice(*products):
    return {"type": "Notice", "slots": {"product_name": list(products)}}


KEY = {
    "one": [notice("toasters", "kettles")],
    "two": [notice("bicycles")],
    "three": [notice("lamps", "fans")],
}


@pytest.fixture(scope="module")
def recalls(tmp_path_factory):
    folder = tmp_path_factory.mktemp("authoring") / "recalls"
    folder.mkdir()
    (folder / "domain.toml").write_text('format = 1\nname = "recalls"\n')
    (folder / "rules.grammar").write_text(GRAMMAR)
    lines = (json.dumps({"id": id, "text": TEXTS[id], "events": KEY[id]}) for id in KEY)
    (folder.parent / "key.jsonl").write_text("\n".join(lines))
    return cascade.load(folder, policy="baseline")


@pytest.fixture(scope="module")
def pages(recalls):
    """Reports on the baseline's results, and on those after a filter has discarded some."""
    domain, key = recalls.domain, recalls.domain.folder.parent / "key.jsonl"
    before = list(recalls.extract_all(STORIES))
    discards = {Question(Action.DISCARD, "Notice"): Gated(Linear(2, {}), 0.6)}
    strict = evolve(recalls, policy=WrapUp({StageId(StageKind.TEMPLATE_FILTER): discards}))
    after = [before[0], strict.extract(STORIES[1]), before[2]]
    return {
        "events": report.of_results(before, domain).html,
        "score": report.of_score(cascade.score(domain, key, after), domain, after).html,
        "diff": report.of_diff(cascade.diff(domain, key, before, after), domain, after).html,
    }


def listed(page):
    return page.locator("#stories b").all_inner_texts()


def open_fill(page, text):
    page.locator("#cards .row", has_text=text).first.click()
    return page.inner_text("#why")


def place_of(text):
    return f"recalls/rules.grammar:{GRAMMAR[: GRAMMAR.index(text)].count(chr(10)) + 1}"


def test_the_address_survives_reload_back_and_forward(visit, pages):
    page = visit(pages["score"])

    def seen():
        controls = [page.input_value(f"#{name}") for name in ("query", "verdict")]
        heading = page.locator("#story h2, #tabs [aria-pressed=true], #why:visible h2")
        return controls, listed(page), heading.all_inner_texts()

    history = [seen()]
    for act in (
        lambda: page.click("#stories >> text=three"),
        lambda: page.click("#tabs >> text=Events"),
        lambda: open_fill(page, "lamps"),
        lambda: page.select_option("#verdict", "discarded"),
        lambda: page.type("#query", "brant"),
    ):
        act()
        assert seen() != history[-1]
        history.append(seen())
    for earlier in history[-2::-1]:
        page.go_back()
        assert seen() == earlier
    for later in history[1:]:
        page.go_forward()
        assert seen() == later
        page.reload()
        assert seen() == later
    page.goto(page.url.split("#")[0] + "#story=gone&tab=None&fill=x&slot=old&order=constructor")
    assert seen() == history[0]


def test_the_address_of_a_linked_table(visit):
    rows = [({"firm": f"Firm {n}", "amount": n}, []) for n in range(1, 6)]
    page = visit(render_linked_page("deals", ["firm", "amount"], rows))
    firms = page.locator("#rows td:first-child")
    page.click("#names >> text=amount")
    page.get_by_label("Filter by amount").fill("<3")
    firms.last.click()
    page.reload()
    assert firms.all_inner_texts() == ["Firm 2", "Firm 1"]
    assert "Firm 1" in page.inner_text("#rows [aria-current]")
    page.go_back()
    assert page.is_hidden("#why")
    page.go_back()
    assert (firms.count(), firms.first.inner_text()) == (5, "Firm 5")


def test_merges_show_both_sides_and_the_constraint(visit, pages):
    page = visit(pages["events"])
    open_fill(page, "toasters")
    assert "toasters (both)" in page.locator(".step", has_text="merged").first.inner_text()
    refusal = page.locator(".step", has_text="no value is shared").first
    assert refusal.locator("td").all_inner_texts() == ["toasters", "kettles"]
    assert f"overlap product_name {place_of('overlap')}" in refusal.inner_text()


def test_clashes_of_type_are_folded(visit, recalls):
    result = recalls.extract(STORIES[0])
    notice, fine = result.templates[0], result.templates[-1]
    clash = Decision(notice, fine, unify(recalls.domain.schema, notice, fine))
    page = visit(report.of_results([evolve(result, decisions=(clash,))]).html)
    assert "does not unify" not in open_fill(page, "toasters")
    page.click("text=Refused for a different type (1)")
    assert "'Notice' does not unify with 'Fine'" in page.inner_text("#why")


def test_a_model_shows_its_threshold_and_what_counted_for_and_against(visit, recalls):
    def merged(weights):
        return evolve(recalls, policy=Gated(Linear(0, weights), 0.9)).extract(STORIES[0])

    pro, con, *_ = sorted(merged({}).decisions[0].features)
    page = visit(report.of_results([merged({pro: 1.0, con: -0.5})]).html)
    assert "p = 0.62, not above the threshold of 0.90" in open_fill(page, "toasters")
    reasons = page.locator(".reasons").all_inner_texts()[:2]
    assert [each.split("\n") for each in reasons] == [["For", pro], ["Against", con]]


def test_sources_are_whole_and_names_and_definitions_have_their_rules(visit, pages):
    page = visit(pages["events"])
    open_fill(page, "toasters")
    assert page.inner_text("#why pre").endswith("town = home_town)")
    assert f"home_town {place_of('define home_town')}" in open_fill(page, "OSLO")
    assert f"recall {place_of('rule recall')}" in open_fill(page, "Keld")
    assert page.locator("#why details.step").count() > 1


def test_a_missing_fill_says_where_it_is(visit, pages):
    page = visit(pages["score"])
    page.select_option("#verdict", "mis")
    assert "In another template" in open_fill(page, "missing")
    page.click("#stories >> text=three")
    assert "Only the key has this fill" in open_fill(page, "fans")
    page.click("#stories >> text=two")
    assert "Discarded" in open_fill(page, "bicycles")
    page.click("#why .jump")
    assert page.inner_text("#tabs [aria-pressed=true]") == "Discarded"
    assert "p = 0.88, above the threshold of 0.60" in page.inner_text("#why")
    assert page.inner_text("mark.core") == "bicycles"


def test_the_search_takes_words_keeps_to_the_slot_and_marks_its_hits(visit, pages):
    page = visit(pages["events"])
    page.fill("#query", "kettles brant")
    assert listed(page) == ["two"]
    assert page.locator("#story .hit").all_inner_texts() == ["Brant", "kettles"]
    page.fill("#query", '"kettles brant"')
    assert listed(page) == []
    page.fill("#query", "kettles")
    assert listed(page) == ["one", "two"]
    page.select_option("#slot", "product_name")
    assert listed(page) == ["one"]
    assert page.locator("#cards .hit").all_inner_texts() == ["kettles"]
    page.press("#story", "n")
    page.keyboard.press("n")
    assert page.inner_text("#why h2") == "product_name kettles"


def test_scores_and_misses_lead_to_their_fills(visit, pages):
    page = visit(pages["score"])
    page.click("text=Scores by slot")
    page.click("#scores tr:has-text('product_name') [data-verdict=cor] button")
    assert (listed(page), page.input_value("#verdict")) == (["one", "three"], "cor")
    page.click("header >> text=Misses")
    heading, counts = page.locator("#misses table").first.locator("tr").all_inner_texts()
    assert heading.split("\t")[1:] == ["Missing", "In another template", "Discarded", "Not found"]
    assert counts.split()[1:] == ["3", "1", "1", "1"]
    page.click("#misses >> text=fans")
    assert listed(page) == ["three"]


def test_a_slot_has_one_spelling(visit):
    extractor = cascade.load("terrorism", policy="baseline")
    examples = extractor.domain.folder / "examples"
    results = list(extractor.extract_all(read_stories(examples)))
    score = cascade.score(extractor.domain, examples, results)
    page = visit(report.of_score(score, extractor.domain, results).html)
    slots = page.locator("#slot option").all_text_contents()
    assert [slot for slot in slots if slot.endswith("desc")] == ["hum_tgt_desc"]
    assert "hum-tgt-desc" not in page.text_content("#scores")


def test_a_diff_lists_all_that_got_worse_and_orders_by_change(visit, pages):
    page = visit(pages["diff"])
    page.select_option("#order", "fall")
    assert listed(page) == ["two", "one", "three"]
    page.click("text=What got worse")
    page.click("#worse .row:has-text('bicycles')")
    assert listed(page) == ["two"]
    assert "Discarded" in page.inner_text("#why")


def test_narrow_windows_and_the_keys(visit, pages):
    page = visit(pages["diff"])
    page.set_viewport_size({"width": 760, "height": 700})
    assert len({tab.bounding_box()["height"] for tab in page.locator("#tabs button").all()}) == 1
    page.set_viewport_size({"width": 390, "height": 700})
    open_fill(page, "bicycles")
    why, row = (page.locator(each).bounding_box() for each in ("#why", "#cards [aria-current]"))
    assert 0 <= row["y"] < row["y"] + row["height"] <= why["y"] < why["y"] + why["height"] <= 701
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.keyboard.press("?")
    assert "Next and previous story" in page.inner_text("#keys:popover-open")
