"""The report, as a browser shows it."""

import json
import re
import subprocess
import sys

import pytest
from attrs import evolve

import cascade
from cascade import Story, report
from cascade.files.locations import DOMAINS
from cascade.formats import read_stories
from cascade.page.linked import Member, ShownStory, render_linked_page
from tests.learning.tagger.test_learned_phase import NEW, trained

EXAMPLES = DOMAINS / "succession/examples"
NEWS = "Acme Corp. named Ann Lee president."
MARKUP = "</script><script>document.title='ran'</script><!--<img src=x>\"'&amp;"


def run(*arguments):
    command = [sys.executable, "-m", "cascade", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def listed(page):
    return page.locator("#stories b").all_inner_texts()


def test_a_click_shows_the_rule_and_the_merges(visit):
    html = run("extract", "-d", "succession", "--format", "html", EXAMPLES).stdout
    assert str(DOMAINS.parent) not in html
    assert "default-src 'none'" in html
    page = visit(html)
    page.click("#stories >> text=lumen")
    page.locator("mark", has_text="CEO").first.click()
    why = page.inner_text("#why")
    file, line = re.search(r"executive_dismissal (\S+):(\d+)", why).groups()
    assert "rule executive_dismissal" in (DOMAINS / file).read_text().split("\n")[int(line) - 1]
    assert "merged" in why


def test_rulings(visit):
    stories = read_stories(DOMAINS / "terrorism/examples")
    result = next(r for r in cascade.load("terrorism").extract_all(stories) if r.rulings)
    page = visit(report.of_results([result], "terrorism").html)
    page.keyboard.press("n")
    assert result.rulings[0].question in page.text_content("#why")


def test_markup_stays_text_and_astral_characters_move_no_mark(visit, extractor):
    story = Story(f"🎉𝒳 \ud83d {MARKUP} 👩‍👩‍👧.\n\n{NEWS} 🎉", MARKUP, MARKUP)
    page = visit(report.of_results([extractor.extract(story)] * 2, extractor.domain).html)
    assert {"Ann Lee", "president"} <= set(page.locator("mark").all_inner_texts())
    assert MARKUP in page.text_content("#text")
    assert page.text_content("#story h2") == listed(page)[0] == MARKUP
    assert (page.title(), page.locator("script, img").count()) == ("Cascade: succession", 2)


def test_filters_and_keys(visit, results):
    page = visit(report.of_results(results).html)
    page.keyboard.press("j")
    assert page.inner_text("#story h2") == "lumen"
    page.keyboard.press("n")
    page.keyboard.press("ArrowDown")
    assert "Lumenfield" in page.inner_text("#why h2")
    page.keyboard.press("Escape")
    assert page.is_hidden("#why")
    page.keyboard.press("/")
    page.keyboard.type("pellam  glass")
    assert listed(page) == ["quiet"]
    page.check("#eventful")
    assert page.inner_text("#story") == "No story matches."
    page.fill("#query", "")
    page.select_option("#rule", "executive_dismissal")
    assert listed(page) == ["lumen"]
    page.select_option("#slot", "post")
    assert set(page.locator("mark").all_inner_texts()) == {"CEO"}


def test_many_stories_are_drawn_on_demand(visit, results):
    many = (evolve(results[0], story=evolve(results[0].story, id=f"s{n}")) for n in range(300))
    page = visit(report.of_results(many).html)
    assert len(listed(page)) < 100
    page.press("#stories button", "End")
    assert page.inner_text("#story h2") == "s299"


def test_no_stories(visit):
    assert visit(report.of_results([]).html).inner_text("#count") == "0 of 0"


@pytest.mark.parametrize("form", ["jsonl", "muc"])
def test_score(visit, tmp_path, form):
    response, html = tmp_path / "response", tmp_path / "score.html"
    run("extract", "-d", "succession", "--format", form, "-o", response, EXAMPLES)
    response.write_text(response.read_text().replace("Walter Brandt", "Nobody"))
    given = ["score", "-d", "succession", EXAMPLES, response, "--json", "--html", html]
    total = json.loads(run(*given, "--texts", EXAMPLES).stdout)["total"]
    page = visit(html.read_text("utf-8"))
    assert f"{total['f']:.1f} F" in page.inner_text("#figures")
    page.click("#stories >> text=lumen")
    page.locator("mark", has_text="Daniel Ferreira").click()
    assert ("merged" in page.inner_text("#why")) == (form == "jsonl")
    page.fill("#query", "nobody")
    assert listed(page) == ["harbour"]
    assert "Walter Brandt" in page.inner_text("#cards")
    assert run(*given).returncode == 0
    assert "no text" in visit(html.read_text("utf-8")).inner_text("#story")
    assert "do not match" in run(*given, "--texts", DOMAINS / "terrorism/examples").stderr
    assert "needs --html" in run(*given[:-2], "--texts", EXAMPLES).stderr


def test_diff(visit, tmp_path, results):
    files = [tmp_path / name for name in ("before", "after", "diff.html")]
    for file, some in zip(files, (results[1:], results[:-1]), strict=False):
        file.write_text("".join(json.dumps(result.to_dict()) + "\n" for result in some))
    run("diff", "-d", "succession", EXAMPLES, *files[:2], "--html", files[2], "--texts", EXAMPLES)
    page = visit(files[2].read_text("utf-8"))
    for verdict, result, card in (("gained", results[0], "Better"), ("lost", results[-1], "Worse")):
        page.select_option("#verdict", verdict)
        assert listed(page) == [result.story.id]
        assert card in page.locator(".card h3").all_inner_texts()
        assert page.locator("mark").count()


def test_several_results_in_a_notebook(visit, extractor):
    cells = [extractor.extract(text)._repr_html_() for text in (NEWS, f"{MARKUP}\n\n{NEWS}")]
    page = visit("<meta charset=utf-8>" + "".join(cells))
    first, second = page.frames[1:]
    first.click("mark >> text=Ann Lee")
    assert first.is_visible("#why")
    assert second.is_hidden("#why")
    assert second.text_content("#text").startswith(MARKUP)
    assert page.locator("script, img").count() == 0


def test_wrapped_lines_are_joined_and_paragraphs_are_not(visit, extractor):
    text = f"The weather in the valley was fine for\tthe time\r\nof year.\n\n{NEWS}"
    page = visit(report.of_results([extractor.extract(text)]).html)
    assert page.text_content("#text") == text.replace("\r\n", "  ")
    assert "Ann Lee" in page.locator("mark").all_inner_texts()


def test_learned_fills_show_their_features_and_the_rule_that_blocked_them(visit, tmp_path):
    trained(folder := tmp_path / "recalls")
    (folder / "rules.grammar").write_text('phase domain\nrule no_bikes head:"bicycles" => nothing')
    extractor = cascade.load(folder)
    result = extractor.extract(NEW.replace("Shares", "Sha\u00adres"))
    [evidence] = result.events[0].fills("firm")[0].evidence
    page = visit(report.of_results([result], extractor.domain).html)
    assert "recalled" in page.locator(".row", has_text="(trigger)").inner_text()
    page.locator(".row", has_text="Zorvan Corp").click()
    why = page.inner_text("#why")
    assert f"p = {round(evidence.probability, 3):.2f}" in why
    assert evidence.reasons[0] in why
    page.get_by_role("button", name="Overruled").click()
    page.locator(".row", has_text="blocked").click()
    assert "no_bikes" in page.inner_text("#why")
    assert page.inner_text("mark.core") == "bicycles"


def test_a_linked_table_is_sorted_filtered_and_opened(visit):
    said = "Keld (Paper) was sold."
    story = ShownStory("s1", MARKUP, "2012-03-14", f"{MARKUP} Keld (Paper)\n  was sold. The end.")
    members = [Member(story, said, {"firm": MARKUP}), Member(ShownStory("s2"), "It was sold.", {})]
    rows = [
        ({"firm": f"Firm {n}", "amount": n or None, "day": "2012-01-05"}, []) for n in range(20_000)
    ]
    rows.append(({"firm": MARKUP, "amount": 2.5, "day": "../2013-06-01"}, members))
    page = visit(render_linked_page("deals", ["firm", "amount", "day"], rows))
    page.set_viewport_size({"width": 375, "height": 700})
    firms = page.locator("#rows td:first-child")
    assert page.inner_text("#count") == "20,001 of 20,001"
    assert firms.count() < 500

    page.click("#names >> text=amount")
    assert firms.first.inner_text() == "Firm 19999"
    page.click("#names >> text=amount")
    assert firms.all_inner_texts()[:4] == ["Firm 1", "Firm 2", MARKUP, "Firm 3"]
    page.get_by_label("Filter by amount").fill(">2 <=4")
    assert firms.all_inner_texts() == [MARKUP, "Firm 3", "Firm 4"]
    page.fill("#query", "firm 4")
    assert firms.all_inner_texts() == ["Firm 4"]
    page.fill("#query", "")
    page.get_by_label("Filter by day").fill(">2012")
    assert firms.all_inner_texts() == [MARKUP]

    firms.first.click()
    assert page.inner_text("#why h2") == "2 stories"
    page.click("text=The whole story")
    assert page.inner_text("#why mark").split() == said.split()
    assert page.inner_text("#why").count(MARKUP) == 3
    assert page.title() == "Cascade: deals"
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_link_writes_a_page_with_the_stories_texts(visit, tmp_path):
    stories = [{"id": name, "date": "2012-03-14", "text": f"{NEWS} By {name}."} for name in "ab"]
    (tmp_path / "news.jsonl").write_text("\n".join(map(json.dumps, stories)))
    done = run("link", "-d", "succession", "-o", tmp_path / "out.html", tmp_path / "news.jsonl")
    assert done.returncode == 0, done.stderr
    page = visit((tmp_path / "out.html").read_text(encoding="utf-8"))
    assert page.inner_text("#count") == "1 of 1"
    page.click("#rows >> text=Ann Lee")
    page.locator("summary").last.click()
    assert page.inner_text("#why details p") == stories[1]["text"]
