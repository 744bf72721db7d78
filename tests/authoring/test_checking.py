import pytest

from cascade.authoring.checking.check import check
from cascade.authoring.checking.yields import rule_yields
from tests import small_domain as d

BASE = """
    words Wind = storm, gale
    template Storm
        name: many text
    phase domain
    rule named Wind name:any => Storm(name = name) example "storm Ada"
    """
MAKES = '=> Storm(name = match) example "x"'


def findings(folder, text, files=None):
    """The findings, and the places that a `^` marks in the text."""
    marked = d.joined(BASE, text)
    lines = enumerate(marked.split("\n"), 1)
    places = [
        (number, len("".join(line.split("^")[: n + 1])) + 1)
        for number, line in lines
        for n in range(line.count("^"))
    ]
    return check(d.write(folder, marked.replace("^", ""), files)), places


@pytest.mark.parametrize(
    "text",
    [
        f"let m = ^]\nrule a m {MAKES}\nrule b ^Wnd {MAKES}",
        "rule a ^Wnd x:^Gle => Storm(^nme = x, name = ^y)",
        f"class A, ^, B\nrule a A B {MAKES}",
        "template T a: ^txt b: ^dte\nrule a Wind => T(a = match)\nlet m = ^Wnd",
        "template T < ^Strm\nrule a Wind => [T(name = match)]\nlet m = ^Wnd",
        "class ^A < B\nclass B < A\nlet m = ^Wnd",
        "import ^nowhere\nrule a Unknown => Storm(name = ^first(match, match))",
        f"rule a Wind^\n{MAKES}",
        f"phase ^domian\nrule a Wind {MAKES}",
        "define f(a) = ^lema(a)\ndefine g = Storm(^nme = name)",
        "rule a Wind => Storm(name = match.bit)\nphase parse\nrule p -> Wind { bit:^f(any) }",
        'role r [^Wnd] for ^nme => Storm(name = head) example "x"',
    ],
)
def test_each_error_is_reported_once(tmp_path, text):
    found, places = findings(tmp_path, text)
    assert [(each.place.line, each.place.column) for each in found.errors] == places


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("let ^a = b\nlet ^b = Wind", "No rule uses the macro"),
        (f"let ^a = Wind\nrule a Wind {MAKES}", "No rule uses the macro"),
        ("define ^f(t) = t.name or name", "No rule uses the definition"),
        ("table ^t = a = b", "No rule uses the table"),
        (
            f'guard ^g "r" followed_by("x")\nrule a Wind unless g {MAKES}',
            "guard 'g' has no example",
        ),
        (
            'define ^f = Storm(name = who or head)\nrule a Wind who:any => f example "x"',
            "reads 'head', 'who' from the rule",
        ),
        (
            f'guard ^g "r" if who and head example "x"\nrule a Wind who:any unless g {MAKES}',
            "reads 'who' from the rule",
        ),
        (
            'class Wet\nphase annotate\nrule ^a -> Wet { head:Wind by:any } example "x" gives Wet',
            "Nothing reads what 'a' gives: 'Wet', 'by'",
        ),
        (
            f"class Wet, Cold\nrule r Wind[Wet, Cold] {MAKES}\nphase annotate\n"
            'rule a -> Wet { Wind } example "x"\nrule ^b -> Cold { Wet } example "x"',
            "nothing before it gives 'Wet'",
        ),
        ("words ^Rain = drizzle", "No rule tests"),
        ("template Gust < Storm ^speed: text", "Nothing fills"),
        ('rule ^a Wind => Storm(name = match) counterexample "x"', "no example"),
        ("role ^r [Wind] for name => Storm(name = head)", "no example"),
        (f"rule ^a capitalised {MAKES}", "skipping"),
        (f"class Rain\nrule ^a Wind Rain {MAKES}", "gives 'Rain'"),
        (f"class Rain\nrole ^r [Rain] for name {MAKES}", "gives 'Rain'"),
        (f"rule ^a Wind[!Wind] {MAKES}", "contradicts"),
        (f'words Wind = "sea air"\nrule a "the" ^"Sea" "air" {MAKES}', '"Sea air" is listed'),
        (f'words Wind = noun("sea air")\nlet m = ^"sea" "airs"\nrule a m {MAKES}', "one token"),
        ('rule ^a Wind => nothing example "x"', "blocks nothing"),
        (f'rule ^a priority -1 "a" head:Wind any "b" {MAKES}', "shadowed: 'named'"),
        (
            'phase parse\nrule p -> Wind { "a"+ } example "x"\nrule ^q -> Wind { "a" } example "x"',
            "shadowed: 'p'",
        ),
    ],
)
def test_a_lint(tmp_path, text, said):
    found, places = findings(tmp_path, text)
    assert not found.errors
    assert [(each.place.line, each.place.column) for each in found.warnings] == places
    assert all(said in each.message for each in found.warnings)


@pytest.mark.parametrize(
    "text",
    [
        "words Gust < Wind = squall",
        'words Joined = "north wind"',
        f'words Wind = "sea air"\nrule a "sea air" | "sea" "salt"? "air" {MAKES}',
        f'words Wind = "Sea Air"\nrule a "sea" "air" | "sea air" "now" {MAKES}',
        f'rule a "sea" "air" | "sea air" {MAKES}',
        "words Abbreviation = approx",
        'define f(p = nothing) = Storm(name = p)\nrule a Wind who:any => f(who) example "x"',
        f'guard g "r" followed_by("x") example "x"\nrule a priority 1 Wind unless g {MAKES}',
        'rule r Wind => Storm(name = head.by) example "x"\n'
        'phase annotate\nrule a { head:Wind by:any } example "x"',
        'feature force = weak | strong\nrule r Wind => Storm(name = head.force) example "x"\n'
        'phase annotate\nrule a -> weak { head:Wind } example "x"',
        f"supporting rule a capitalised {MAKES}",
        f"rule a priority -1 Wind {MAKES}",
        f"candidate rule a priority 1 Wind {MAKES}",
        'phase parse\nrule p -> Wind { "a" } example "x"\nrule q -> Wind { "a"+ } example "x"',
        f'class Rain\nrule a Rain {MAKES}\nphase parse\nrule p -> Wind {{ "a"@Rain }} example "x"',
        "let m = Wind\ndefine f(p) = Gust(speed = p)\ntemplate Gust speed: text\n"
        'words Cue = strong\nrole r [m] for speed => f(head) example "x"',
    ],
)
def test_no_false_alarm(tmp_path, text):
    assert list(findings(tmp_path, text)[0].lines()) == ["0 errors, 0 warnings."]


@pytest.mark.parametrize(
    "setting",
    [
        'polcy = "tree"',
        'policy = "tree"',
        'muc = {scored = ["A.B"]}',
        "name = ",
        "name = 3",
        'policy = "tre"',
        "muc = {articles = 1}",
    ],
)
def test_a_mistake_in_the_manifest_has_its_line(tmp_path, setting):
    [error] = findings(tmp_path, "", {"domain.toml": f"format = 1\n{setting}"})[0].errors
    assert (error.place.file, error.place.line) == (str(tmp_path / "domain.toml"), 2)


def test_matches_and_precision(tmp_path):
    key = '<TEMPLATE-a-1> :=\n CONTENT: <STORM-a-1>\n<STORM-a-1> :=\n NAME: "Ada"'
    files = {"a.txt": "Storm Ada and gale force winds came.", "a.key": key}
    extractor = d.load(tmp_path, BASE, files)
    [row] = rule_yields(extractor, [tmp_path / "a.txt"], [tmp_path / "a.key"]).rules
    assert (row.rule, row.matches, row.stories, row.fills, row.precision) == ("named", 2, 1, 2, 0.5)


def test_rules_that_were_saved_as_text_are_missed(tmp_path):
    found = check(d.write(tmp_path, "template T v: text", {"more.grammar.txt": BASE}))
    shown = "\n".join(found.lines())
    assert "No domain rule" in shown and "rename it to 'more.grammar'" in shown
