"""Definitions, references, hover and renaming."""

from pathlib import Path

import pytest

from cascade import InputError
from cascade.authoring.language_server.hover import hover
from cascade.authoring.language_server.index import Index
from cascade.authoring.language_server.renaming import rename, renamed_texts
from cascade.extraction.actions.functions import FUNCTIONS
from cascade.files.locations import DOMAINS, GRAMMARS


def declared_at(index, mention):
    return [each.place for each in index.declarations(index.meaning[mention])]


@pytest.mark.parametrize(
    ("marked", "file", "line"),
    [
        ("VG[|Selling]", "main", 2),
        ("twice(Denying|)", "main", 3),
        ("firm = |firm or", "main", 4),
        ("text(|firm)", "main", 4),
        ("=> |Sale(", "schema", 4),
        ("Sale(|firm", "schema", 5),
        ("firm_of(deal) = deal.|firm", "schema", 5),
        ("lender(deal) = deal.|firm", "schema", 10),
        ("buyer.|name", "schema", 12),
    ],
)
def test_a_name_leads_to_its_declaration_despite_a_broken_statement(editor, marked, file, line):
    places = declared_at(*editor.name(marked, "let broken = (\n"))
    assert [(Path(each.file).stem, each.line) for each in places] == [(file, line)]


def test_general_english_and_imports_can_be_reached(editor):
    places = declared_at(*editor.name("who:|NG"))
    assert places and all(Path(each.file).is_relative_to(GRAMMARS) for each in places)
    index = Index(editor.folder / "schema.grammar", {})
    assert index.file_named_at(1, 10) == (GRAMMARS / "english.grammar").resolve()


def test_every_name_of_a_built_in_domain_has_a_meaning():
    index = Index(next((DOMAINS / "succession").resolve().glob("*.grammar")), {})
    mentions = [m for node in index.outline.statements for m in index.outline.mentions[node]]
    assert len(mentions) > 5000
    assert [(each.name, str(each.place)) for each in mentions if not index.meaning[each]] == []


def test_hover_shows_the_comment_as_text_and_the_examples(editor):
    assert r"Verbs of \<b\>selling\</b\>." in hover(*editor.name("VG[|Selling]"))
    assert 'example "The firm sold it."' in hover(*editor.name("rule |sale"))
    assert "A phrase's text." in hover(*editor.name("= |text(firm)"))
    assert [name for name, function in FUNCTIONS.items() if not function.run.__doc__] == []


@pytest.mark.parametrize(
    ("marked", "changed"),
    [
        (
            "= |firm:Organization",
            [
                "let seller = new:Organization",
                "define named = text(new)",
                "=> Sale(firm = new or named, buyer = who)",
            ],
        ),
        ("|firm:NG", ["new:NG twice(Denying) => Loan(firm = new)"]),
        (
            "Sale(|firm",
            [
                "define firm_of(deal) = deal.new",
                "=> Sale(new = firm or named, buyer = who)",
                "new: text",
            ],
        ),
        ("twice(|x)", ["let twice(new) = new new"]),
        ("for |x", ["view s: Loan => Loan(firm = lender(new)) for new in s"]),
        ("class |Denying", ["class new", "firm:NG twice(new) => Loan(firm = firm)"]),
    ],
)
def test_renaming_keeps_to_the_scope(editor, marked, changed):
    index, mention = editor.name(marked, "let broken = (\n")
    texts = renamed_texts(index, rename(index, mention, "new"), "new")
    pairs = (zip(index.lines(p), text.split("\n"), strict=True) for p, text in texts.items())
    assert sorted(b.strip() for each in pairs for a, b in each if a != b) == sorted(changed)


@pytest.mark.parametrize(
    ("marked", "new", "added", "reason"),
    [
        ("who:|NG", "Nouns", "", "general English's"),
        ("words |Person", "Human", "words Person = zed\n", "general English's|built in"),
        ("= |text(firm)", "spelt", "", "built in"),
        ("words |Selling", "seller", "", "already a macro"),
        ("words |Selling", "VG", "", "of general English"),
        ("|who:NG", "firm", "", "already means"),
        ("|who:NG", "head", "", "already means"),
        ("|who:NG", "named", "", "already means"),
        ("Sale(|firm", "lot", "", "already means"),
        ("|who:NG", "not", "", "keyword"),
        ("|who:NG", "two words", "", "not a name"),
        ("words |Selling", "Vending", "let broken = (Selling\n", "main.grammar:19 has a syntax"),
        ("= |Unheard", "Heard", "let a = Unheard\n", "Nothing declares"),
    ],
)
def test_renaming_is_refused_with_the_reason(editor, marked, new, added, reason):
    with pytest.raises(InputError, match=reason):
        rename(*editor.name(marked, added), new)
