"""Completion and diagnostics, for text that is being typed."""

import pytest

from cascade.authoring.language_server.completion import complete
from cascade.authoring.language_server.diagnostics import diagnose, edited_lines, quick_look

RULE = "rule r who:NG "


@pytest.mark.parametrize(
    ("typed", "offered", "withheld"),
    [
        ("|", "template,rule,words", "Selling"),
        ("phase |", "parse,domain", "Selling"),
        ("import eng|", "english,schema", "main"),
        ("class A < |", "Selling,Person", "seller,Sale"),
        ("let a(b) = NG[Sel|", "Selling,b,seller,gap", "Sale,first"),
        ("rule r clause(|", "subject = ,NG", "firm = "),
        (RULE + "|", "unless,even if,VG", "who,template"),
        (RULE + "=> |", "Sale,first,who,named", "seller,firm"),
        (RULE + "=> Auction(firm = who, |", "lot = ,buyer = ", "firm = ,who,name = ,not"),
        (RULE + "=> Loan(firm = w|)", "who,lemma", "lot = "),
        (RULE + "=> Loan(firm = who.|", "head,plurality", "lot,who"),
        (RULE + '=> Sale(firm = who)\n  example "A" gives buyer.|', "name", "firm"),
        (RULE + '=> Sale(firm = who)\n  example "A" gives |', "firm,buyer", "NG"),
        ("view v: Sale => Loan(firm = v.|", "firm,lot", "head,name"),
        ("template T\n  a: |\n  b: text", "text,Party,many", "NG"),
        ("template T\n  a: text\n  differ |", "a", "firm"),
        ('guard g "why" NG\n' + RULE + "unless |", "g", "NG,named"),
        ('let a = "Sel|', "", "Selling"),
        ("let a = NG # Sel|", "", "Selling"),
    ],
)
def test_completion_offers_what_can_stand_there(editor, typed, offered, withheld):
    before = (editor.text + typed.partition("|")[0]).split("\n")
    unsaved = {editor.path: (editor.text + typed.replace("|", "")).replace("\n", "\r\n")}
    found = complete(editor.path, len(before), len(before[-1]) + 1, unsaved)
    texts = {each.text for each in found.items}
    assert set(filter(None, offered.split(","))) <= texts
    assert texts.isdisjoint(withheld.split(","))


def test_an_edit_shows_the_errors_that_it_causes_in_other_files(editor):
    schema = editor.folder / "schema.grammar"
    found = diagnose(editor.folder, {schema: schema.read_text().replace("buyer", "payer")})
    assert {(each.problem.place.file, each.is_error) for each in found} == {
        (str(editor.path), True)
    }


def test_a_quick_look_finds_the_errors_of_the_edited_statement_alone(editor):
    before = editor.text.replace("twice(Denying)", "Unheard")
    after = before.replace("buyer = who", "buyer = woh")
    edited = edited_lines(before.split("\n"), after.split("\n"))
    look = quick_look(editor.path, edited, {editor.path: after})
    assert look.lines == range(11, 15)
    assert ["'woh'" in each.problem.message for each in look.errors] == [True]


def test_a_definition_that_reads_its_callers_capture_passes_a_quick_look(editor):
    text = editor.text.replace("text(firm)", "text(who)")
    assert quick_look(editor.path, range(8, 9), {editor.path: text}).errors == []


def test_a_file_outside_any_domain_is_checked_alone(tmp_path):
    path = tmp_path.resolve() / "new.grammar"
    [found] = diagnose(path, {path: "class A < B"})
    assert (found.problem.place.line, found.problem.place.column) == (1, 11)
