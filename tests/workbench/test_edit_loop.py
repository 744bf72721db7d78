"""Saving files, trying edits and drafting rules, with no server."""

import json

import pytest

import cascade
from cascade.language.domain import domain_folder, load_unsaved
from cascade.workbench.opening import open_session
from cascade.workbench.rules import edit_loop
from cascade.workbench.rules.edit_loop import EditLoop
from cascade.workbench.rules.files import DomainFiles
from cascade.workbench.rules.rule_drafting import draft_rule
from cascade.workbench.rules.selection import Selection

TEXTS = {
    "recalled": "Acme Corp. recalled toasters. Acme Corp. withdrew its offer.",
    "pulled": "Keld Inc. pulled kettles.",
    "made up": "Zed Corp. zorbed mixers.",
}
FILE = "rules.grammar"


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    folder = cascade.new_domain(tmp_path_factory.mktemp("loop") / "recalls").folder
    stories = [{"id": id, "text": text} for id, text in TEXTS.items()]
    event = {"type": "Recall", "slots": {"firm": ["Keld Inc."], "product": ["kettles"]}}
    (texts := folder.parent / "news.jsonl").write_text("\n".join(map(json.dumps, stories)))
    (keys := folder.parent / "keys.jsonl").write_text(json.dumps(stories[1] | {"events": [event]}))
    return open_session(folder, [texts], [keys])


@pytest.fixture(scope="module")
def loop(session):
    return EditLoop(session, DomainFiles(session.folder))


@pytest.fixture(scope="module")
def saved(session):
    return (session.folder / FILE).read_text()


def finished(loop, texts, rule):
    answer = loop.step(texts, rule)
    while not answer["complete"]:
        answer = loop.step(texts, rule, answer["done"])
    return answer


def test_an_edit_shows_its_matches_changes_examples_and_score(loop, saved):
    answer = finished(loop, {FILE: saved.replace("(recall, withdraw)", "(recall, pull)")}, "recall")
    assert [match["story"] for match in answer["matches"]] == ["recalled", "pulled"]
    assert ("kettles", "what") in answer["matches"][1]["pieces"]
    assert (answer["before"]["f"], answer["after"]["f"], answer["after"]["keyed"]) == (0, 100, 1)
    assert [(each["story"], each["f"]) for each in answer["changes"]] == [("pulled", 100)]
    assert any("Kettles" in each["message"] for each in answer["failing"])


def test_a_match_says_what_stopped_it(loop):
    notes = {
        rule: [m["note"] for m in finished(loop, {}, rule)["matches"]]
        for rule in ("recall", "offers")
    }
    assert notes == {"recall": ["", "stopped by offers"], "offers": ["stops recall"]}


def test_each_answer_covers_more_stories(loop, monkeypatch):
    monkeypatch.setattr(edit_loop, "SLICE", -1)
    answers = [loop.step({}, "recall", done) for done in range(4)]
    assert [each["done"] for each in answers] == [1, 2, 3, 3]
    assert [each["complete"] for each in answers] == [False, False, False, True]


def test_an_error_has_its_place(loop):
    (error,) = loop.step({"new.grammar": "phase domain\nrule r Frim => nothing"})["errors"]
    assert (error["file"], error["line"], error["column"]) == ("new.grammar", 2, 8)


@pytest.mark.parametrize(
    ("old", "new", "analysed_again"),
    [
        ("firm:Organization", "firm:NG", []),
        ("(recall, withdraw)", "(recall, withdraw, zorb)", ["made up"]),
        ("what:NG", 'what:"kettles"', ["pulled"]),
        (
            "phase domain",
            'phase combine\nrule odd -> NG { NG "," head:NG }\nphase domain',
            [*TEXTS],
        ),
    ],
)
def test_only_the_stories_that_an_edit_touches_are_analysed_again(
    session, loop, saved, old, new, analysed_again
):
    before, after = loop.trial({}), loop.trial({FILE: saved.replace(old, new)})
    assert analysed_again == [
        id
        for id, text in TEXTS.items()
        if before.grammar.read(text).document is not after.grammar.read(text).document
    ]
    fresh = cascade.Extractor(load_unsaved(session.folder, after.unsaved), after.extractor.policy)
    assert all(after.result(story) == fresh.extract(story) for story in session.stories.values())


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Acme Corp. pulled kettles] today.", "verb = verb(pull), object = product:NG)"),
        ("[Kettles were pulled by Acme Corp.]", "clause(subject = firm:Organization"),
        ('[Acme Corp. did not pull "Hot" pans].', "even if nonfactual"),
        ("[Keld Inc. said on Monday it pulled kettles].", 'gives firm = "Keld Inc."'),
        ("It was [a bad year] for all.", 'head:firm:"year"'),
    ],
)
def test_a_drafted_rule_compiles_and_passes_its_example(loop, saved, marked, expected):
    story = cascade.Story(marked.replace("[", "").replace("]", ""))
    selection = Selection(loop.trial({}).grammar, story, marked.index("["), marked.index("]") - 1)
    draft = draft_rule(selection, saved, lambda text: loop.trial({FILE: text}).grammar)
    assert expected in draft
    assert "gives" in draft
    assert loop.trial({FILE: saved + draft}).failing_examples == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"# a\n", b"# a\n# new\n"),
        (b"\xef\xbb\xbf# a\r\n", b"\xef\xbb\xbf# a\r\n# new\r\n"),
        (b"# a\r\n# b\n# c\n", b"# a\r\n# b\n# c\n# new\n"),
    ],
)
def test_a_save_keeps_line_ends_and_never_overwrites_another_editors(tmp_path, old, new):
    (tmp_path / FILE).write_bytes(old)
    files = DomainFiles(tmp_path)
    read = files.read(FILE)
    assert files.save(FILE, f"{read.text}# new\n", read.version)
    assert not files.save(FILE, "# out of date", read.version)
    assert not files.save(FILE, "# thought to be new", None)
    assert (tmp_path / FILE).read_bytes() == new


def test_a_built_in_domain_is_not_writable():
    with pytest.raises(cascade.InputError, match="cascade new my-domain --from succession"):
        DomainFiles(domain_folder("succession")).check_writable("new.grammar")
